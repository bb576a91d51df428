name: morale-check
description: The hired spear tests his nerve at half health and at a quarter, and surrenders if it fails.
pacifist:
  boss: {name: Dunstan, health: 80}
  default_damage: neutral
  variables:
    nerve: {start: 7, min: 0, max: 10}
  triggers:
    - {by: war_cry, once: true, add: {nerve: -2}, say: flinches}
    - {when: {health: {at_most: 0.5}}, once: true, ending: surrenders}
    - {when: {health: {at_most: 0.25}}, once: true, ending: surrenders}
  endings:
    - {name: surrenders, by: trigger, result: spared, chance: {formula: 1 - nerve / 10}, rewards: [paymasters_name], consequence: He tells you who hired him.}
  labels: {flinches: He takes a step back.}
  captions: {unavailable: Dunstan holds his ground., spared: Dunstan throws down his spear.}
  outcomes:
    defeated: {rewards: [boar_spear], consequence: You never learn who paid him.}
tests:
  - name: at 41 of 80 he makes no check
    request:
      events: [{type: damage, amount: 39}]
    expect: {state: {result: "", rolls: 0}}
  - name: seed toll rolls 0.40 at half health, which misses a chance of 0.3, and a heal earns no second check
    request:
      start: {seed: toll}
      events: [{type: damage, amount: 40}, {type: heal, amount: 10}, {type: damage, amount: 10}]
    expect: {state: {result: "", rolls: 1}}
  - name: its next roll, 0.24, breaks him at a quarter
    request:
      start: {seed: toll}
      events: [{type: damage, amount: 40}, {type: damage, amount: 20}]
    expect: {state: {result: spared, ending: surrenders, rolls: 2}}
  - name: a war cry raises the chance to 0.5, so the first roll is enough
    request:
      start: {seed: toll}
      events: [{type: action, name: war_cry}, {type: damage, amount: 40}]
    expect: {state: {result: spared, boss_health: 40}}
  - name: a killing blow leaves no time to surrender
    request:
      events: [{type: damage, amount: 80}]
    expect: {state: {result: defeated, rolls: 0}}
