# It counts turns. Two hums in one turn earn an offer, which is gone when that turn ends.
name: owl
pacifist:
  clock: turns
  boss: {name: The owl, health: 20}
  variables: {calm: {min: -10, max: 10, drift: -1}}
  triggers:
    - {by: start, say: who}
    - {by: hum, add: {calm: 3 * amount}, say: listens}
  condition: {holds: {value: {of: calm, at_least: 6}}}
  choice: {window: 1}
  endings: [{name: carried_off, by: cower, result: lost, rewards: [feather], story_flags: [carried_off]}]
  outcomes: {spared: {rewards: [wisdom]}, defeated: {rewards: [talon]}}
