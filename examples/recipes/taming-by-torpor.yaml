name: taming-by-torpor
description: Drug the elk until it lies down, and feed it before the drug wears off.
pacifist:
  boss: {name: Old Mossback, health: 160}
  default_damage: neutral
  damage: {poppy_arrow: neutral}
  variables:
    torpor: {min: 0, max: 60, drift: -2}
    meals: {}
  triggers:
    - {by: poppy_arrow, add: {torpor: 3 * amount}}
    - {when: {value: {of: torpor, at_least: 50}}, flag: lying_down, say: lies_down}
    - {by: offer_apples, when: {flag: lying_down}, add: {meals: 1}}
    - {when: {all: [{flag: lying_down}, {value: {of: torpor, at_most: 10}}]}, unflag: lying_down, set: {meals: 0}, say: gets_up}
  condition: {holds: {value: {of: meals, at_least: 3}}}
  choice: {mode: automatic}
  retry: {clear_flags: [lying_down]}
  labels: {offer_apples: apples, poppy_arrow: a poppy arrow, lies_down: Its legs fold., gets_up: It shakes itself awake.}
  outcomes:
    spared: {rewards: [riding_elk], consequence: It follows you home.}
    defeated: {rewards: [antlers], consequence: The moor is emptier.}
tests:
  - name: 20 damage is 60 torpor, and three meals then tame it
    request:
      events: [{type: damage, source: poppy_arrow, amount: 20}, {at: 5, type: action, name: offer_apples}, &meal {type: action, name: offer_apples}, *meal]
    expect: {state: {result: spared, boss_health: 140, rewards: [riding_elk]}}
  - name: two arrows ten seconds apart reach only 40, and it will not eat
    request:
      events: [{type: damage, source: poppy_arrow, amount: 10}, {at: 10, type: damage, source: poppy_arrow, amount: 10}, *meal]
    expect: {state: {flags: [], variables: [{name: meals, value: 0}, {name: torpor, value: 40}]}}
  - name: from 60 it gets up after 25 seconds, and forgets its meals
    request:
      events: [{type: damage, source: poppy_arrow, amount: 20}, *meal, *meal, {at: 25, type: action, name: offer_apples}]
    expect: {state: {result: "", flags: [], variables: [{name: meals, value: 0}, {name: torpor, value: 10}]}}
  - name: too many arrows kill it
    request:
      events: [{type: damage, source: poppy_arrow, amount: 80}, {type: damage, source: poppy_arrow, amount: 80}]
    expect: {state: {result: defeated}}
