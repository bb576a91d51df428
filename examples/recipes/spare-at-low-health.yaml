name: spare-at-low-health
description: Beat the poacher down to 30% of his health, and you may let him go.
pacifist:
  boss: {name: Harl, health: 60}
  condition: {holds: {health: {at_most: 0.3}}}
  default_damage: neutral
  outcomes:
    spared: {rewards: [snare_map], consequence: He shows you where his snares are.}
    defeated: {rewards: [skinning_knife], consequence: His snares stay in the wood.}
tests:
  - name: at 18 of 60 he can be spared
    request:
      events: [{type: damage, amount: 42}, {type: spare}]
    expect: {state: {result: spared, boss_health: 18, rewards: [snare_map]}}
  - name: at 19 he cannot
    request:
      events: [{type: damage, amount: 41}, {type: spare}]
    expect: {state: {status: tracking}, rejected: [{index: 1, code: not_offered}]}
  - name: one blow too many still kills
    request:
      events: [{type: damage, amount: 42}, {type: damage, amount: 18}]
    expect: {state: {result: defeated, rewards: [skinning_knife]}}
  - name: a heal past 30% takes the offer back
    request:
      events: [{type: damage, amount: 42}, {type: heal, amount: 1}, {type: spare}]
    expect: {state: {status: tracking}, rejected: [{index: 2, code: not_offered}]}
