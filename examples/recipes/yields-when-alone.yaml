name: yields-when-alone
description: A smuggler can be bought off, but the last of the three gives up for nothing.
pacifist:
  foes:
    - name: lookout
      pacifist: &smuggler
        boss: {name: this smuggler, health: 20}
        condition: {any: [{holds: {alone: true}}, {count: {action: bribe, times: 1}}]}
        default_damage: neutral
        captions: {choice_offered: The smuggler drops the cudgel., spared: The smuggler gives up., defeated: The smuggler falls.}
        outcomes:
          spared: {rewards: [cove_password], consequence: You learn the way into the cove.}
          defeated: {consequence: The dead tell you nothing.}
    - {name: rower, pacifist: *smuggler}
    - {name: porter, pacifist: *smuggler}
  labels: {lookout: the lookout, rower: the rower, porter: the porter}
tests:
  - name: with two standing, neither yields
    request:
      events: [{type: finish, target: lookout}, {type: spare}]
    expect: {state: {status: tracking}, rejected: [{index: 1, code: not_offered}]}
  - name: the last one can be spared, for a mixed result
    request:
      events: [{type: finish, target: lookout}, {type: finish, target: porter}, {type: spare}]
    expect: {state: {result: mixed, rewards: [cove_password], foes: [{result: defeated}, {result: spared}, {result: defeated}]}}
  - name: a foe who is spared is out of the fight too
    request:
      events: [{type: finish, target: lookout}, {type: action, name: bribe, target: rower}, {type: spare}]
    expect: {state: {foes: [{result: defeated}, {result: spared}, {status: choice-offered}]}}
  - name: a blast that fells all three leaves nobody to yield
    request:
      events: [{type: damage, target: all, amount: 20}]
    expect: {state: {result: defeated, rewards: []}}
