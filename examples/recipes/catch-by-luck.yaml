name: catch-by-luck
description: Wear the eel down with a blow that cannot kill, and a net is likelier to hold it.
pacifist:
  boss: {name: The lantern eel, health: 40}
  damage: {paddle_slap: neutral}
  nonlethal: [paddle_slap]
  endings:
    - {name: netted, by: cast_net, result: spared, chance: {full_health: 0.1, no_health: 0.9}, rewards: [live_eel], consequence: It lights your boat.}
  labels: {cast_net: a net}
  captions: {unavailable: The lantern eel circles the boat., spared: The net holds.}
  outcomes:
    defeated: {rewards: [eel_oil], consequence: Its light goes out.}
tests:
  - name: the paddle leaves 1 health, where the chance is 0.88
    request:
      events: [{type: damage, source: paddle_slap, amount: 500}]
    expect: {state: {boss_health: 1, result: ""}, cue: {endings: [{name: netted, chance: 0.88}]}}
  - name: seed gate rolls 0.46, which misses at full health
    request:
      start: {seed: gate}
      events: [{type: action, name: cast_net}]
    expect: {state: {result: "", rolls: 1}}
  - name: the same roll is a catch at half health, where the chance is 0.5
    request:
      start: {seed: gate}
      events: [{type: damage, source: paddle_slap, amount: 20}, {type: action, name: cast_net}]
    expect: {state: {result: spared, ending: netted, rewards: [live_eel]}}
  - name: a net five times as good makes that catch at full health
    request:
      start: {seed: gate}
      events: [{type: action, name: cast_net, amount: 5}]
    expect: {state: {result: spared, boss_health: 40}}
