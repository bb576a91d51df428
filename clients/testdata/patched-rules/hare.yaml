# The patch moves the hare from seconds to turns.
name: hare
version: "2"
pacifist:
  clock: turns
  boss: {name: The hare, health: 20}
  condition: {restraint: {turns: 1}}
  outcomes: {spared: {rewards: [luck]}, defeated: {}}
