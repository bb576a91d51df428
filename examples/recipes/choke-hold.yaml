name: choke-hold
description: Hold the watchman for four seconds without letting go, and he passes out.
pacifist:
  boss: {name: Watchman Orrin, health: 40}
  default_damage: neutral
  variables:
    breath: {start: 4, min: 0, drift: -1} # it matters only while he is held
  triggers:
    - {by: grab, when: {not: {flag: held}}, flag: held, set: {breath: 4}}
    - {by: let_go, when: {flag: held}, unflag: held, say: gasps}
  condition: {holds: {all: [{flag: held}, {value: {of: breath, at_most: 0}}]}}
  choice: {mode: automatic}
  retry: {clear_flags: [held]}
  labels: {held: take hold of him, breath: his breath, gasps: He gulps for air.}
  captions: {spared: The watchman goes limp.}
  outcomes:
    spared: {rewards: [gate_key], consequence: He wakes with a sore throat.}
    defeated: {rewards: [gate_key], story_flags: [watchman_killed], consequence: His body is found at dawn.}
tests:
  - name: he passes out four seconds after the grab
    request:
      events: [{at: 10, type: action, name: grab}]
      now: 20
    expect: {state: {result: spared, resolved_at: 14}}
  - name: if he is let go just before, he never does
    request:
      events: [{at: 10, type: action, name: grab}, {at: 13.9, type: action, name: let_go}]
      now: 600
    expect: {state: {result: ""}, next_at: -1}
  - name: a new grab needs the whole four seconds again
    request:
      events: [{at: 10, type: action, name: grab}, {at: 13, type: action, name: let_go}, {at: 13.5, type: action, name: grab}]
    expect: {state: {result: ""}, next_at: 17.5}
  - name: pressing grab while he is held changes nothing
    request:
      events: [{at: 10, type: action, name: grab}, {at: 13, type: action, name: grab}]
    expect: {next_at: 14}
