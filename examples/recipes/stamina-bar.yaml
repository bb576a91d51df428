name: stamina-bar
description: Drain the wrestler's stamina faster than it returns, and he sits down.
pacifist:
  boss: {name: Anselm, health: 150}
  condition:
    meter: {name: his stamina, from: 60, to: 0, by_amount: true, changes: {grapple: -1, cudgel: -2}, drift_per_second: 3}
  choice: {mode: automatic}
  default_damage: neutral
  damage: {cudgel: neutral}
  labels: {grapple: a hold, cudgel: the cudgel}
  outcomes:
    spared: {rewards: [champions_belt], consequence: He asks for a rematch.}
    defeated: {consequence: The fair closes in mourning.}
tests:
  - name: the cudgel takes health, and twice as much stamina
    request:
      events: [{type: damage, source: cudgel, amount: 15}]
    expect: {state: {boss_health: 135, progress: 0.5}}
  - name: a hold takes only stamina, and five seconds give 15 back
    request:
      events: [{at: 1, type: action, name: grapple, amount: 30}]
      now: 6
    expect: {state: {boss_health: 150, progress: 0.25}}
  - name: an empty bar ends the fight, with no spare
    request:
      events: [{type: action, name: grapple, amount: 30}, {type: damage, source: cudgel, amount: 15}]
    expect: {state: {result: spared, boss_health: 135}}
