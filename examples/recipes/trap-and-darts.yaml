name: trap-and-darts
description: Weaken the boar, hold it in a trap, and two darts put it to sleep.
pacifist:
  boss: {name: Old Slatehide, health: 200}
  condition:
    count: {action: dart, times: 2, when: {all: [{health: {at_most: 0.4}}, {flag: trapped}]}}
  choice: {mode: automatic}
  default_damage: neutral
  labels: {dart: land a dart, trapped: get it into a trap}
  outcomes:
    spared: {rewards: [live_boar], consequence: The boar is carted to the far hills.}
    defeated: {rewards: [slate_tusks], consequence: The herd loses its leader.}
tests:
  - name: two darts take it, weak and trapped
    request:
      events: [{type: damage, amount: 120}, {type: flag, name: trapped}, {type: action, name: dart}, {type: action, name: dart}]
    expect: {state: {result: spared, rewards: [live_boar]}}
  - name: at 81 of 200 a dart is wasted
    request:
      events: [{type: damage, amount: 119}, {type: flag, name: trapped}, {type: action, name: dart}]
    expect: {state: {status: tracking, progress: 0}}
  - name: once it breaks free, the first dart is kept and the second wasted
    request:
      start: {flags: [trapped]}
      events: [{type: damage, amount: 120}, {type: action, name: dart}, {type: unflag, name: trapped}, {type: action, name: dart}]
    expect: {state: {status: tracking, progress: 0.5}}
