# A net holds it only once it is hurt, so the order of a blow and a net decides the fight.
name: hare
pacifist:
  boss: {name: The hare, health: 20}
  condition: {restraint: {seconds: 1}}
  choice: {window: 1}
  endings: [{name: netted, by: net, result: spared, rewards: [pelt], chance: {full_health: 0, no_health: 1}}]
  outcomes: {spared: {rewards: [luck]}, defeated: {rewards: [stew]}}
