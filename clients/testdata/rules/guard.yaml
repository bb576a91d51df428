# The first boss of the short game that every client's suite plays.
name: guard
pacifist:
  boss: {name: The guard, health: 10}
  endings: [{name: bribed, by: bribe, result: spared, rewards: [key], story_flags: [guard_spared]}]
  outcomes: {defeated: {rewards: [sword], story_flags: [guard_slain]}}
