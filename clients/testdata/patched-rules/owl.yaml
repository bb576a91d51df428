# The patch moves the owl from turns to seconds.
name: owl
version: "2"
pacifist:
  boss: {name: The owl, health: 20}
  condition: {restraint: {seconds: 1}}
  outcomes: {spared: {rewards: [wisdom]}, defeated: {}}
