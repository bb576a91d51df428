name: ratings
description: Keep the crowd roaring until the champion will share a bow, and never let it go quiet.
pacifist:
  clock: turns
  boss: {name: Madame Vesper, health: 120}
  default_damage: neutral
  variables:
    applause: {start: 30, min: 0, max: 100, drift: -10}
    flourishes: {}
  triggers:
    - {by: flourish, add: {applause: 'max(30 - 10 * flourishes, 0)', flourishes: 1}}
    - {by: take_a_fall, once: true, add: {applause: 20}, set: {flourishes: 0}}
    - {by: attack, add: {applause: -15}, say: boos}
    - {when: {value: {of: applause, at_most: 0}}, ending: booed_off}
  condition: {holds: {value: {of: applause, at_least: 80}}}
  endings:
    - {name: booed_off, by: trigger, result: lost, consequence: The ring is closed to you.}
  labels: {flourish: a flourish, take_a_fall: a staged fall, boos: The crowd boos.}
  outcomes:
    spared: {rewards: [top_billing], consequence: You tour together.}
    defeated: {consequence: The crowd leaves in silence.}
tests:
  - name: two flourishes give 30 and 20, which reaches 80
    request:
      events: [&flourish {type: action, name: flourish}, *flourish, {type: spare}]
    expect: {state: {result: spared, rewards: [top_billing]}}
  - name: a turn later the applause is 70, and the offer has lapsed
    request:
      events: [*flourish, *flourish, &turn {type: action, name: end_turn}, {type: spare}]
    expect: {state: {status: tracking, variables: [{name: applause, value: 70}, {}]}, rejected: [{index: 3, code: not_offered}]}
  - name: the crowd tires of flourishes, so five give only 30 + 20 + 10
    request:
      events: [*flourish, *flourish, *flourish, *flourish, *flourish]
    expect: {state: {variables: [{name: applause, value: 90}, {name: flourishes, value: 5}]}}
  - name: a real blow costs 15, and two dull turns then lose the show
    request:
      events: [{type: damage, amount: 5}, *turn, *turn]
    expect: {state: {result: lost, ending: booed_off, resolved_at: 2}}
