name: offer-that-lapses
description: The bog giant will take a truce while badly hurt, but not once the mud has healed it.
pacifist:
  boss: {name: Mother Peat, health: 120}
  condition:
    all:
      - count: {action: offer_truce, times: 1}
      - holds: {health: {at_most: 0.5}}
  damage: {attack: neutral, projectile: neutral, mercy_strike: neutral, dot: neutral, counter: neutral, summon: neutral}
  labels: {offer_truce: offer a truce}
  outcomes:
    spared: {rewards: [dry_path], consequence: The bog lets you pass.}
    defeated: {rewards: [bog_iron], consequence: The bog drains and dies.}
tests:
  - name: healing to exactly half keeps the offer
    request:
      events: [{type: action, name: offer_truce}, {type: damage, amount: 70}, {type: heal, amount: 10}]
    expect: {state: {status: choice-offered, boss_health: 60}}
  - name: one point more takes it back
    request:
      events: [{type: action, name: offer_truce}, {type: damage, amount: 70}, {type: heal, amount: 11}, {type: spare}]
    expect: {state: {status: tracking, progress: 0.5}, rejected: [{index: 3, code: not_offered}]}
  - name: another blow brings it back, with no second truce
    request:
      events: [{type: action, name: offer_truce}, {type: damage, amount: 70}, {type: heal, amount: 11}, {type: damage, amount: 1}, {type: spare}]
    expect: {state: {result: spared}}
