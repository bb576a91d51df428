name: catch-by-formula
description: A net is likelier to hold the eel if the eel is weak or stunned, or the net is a good one.
pacifist:
  boss: {name: The lantern eel, health: 40}
  default_damage: neutral
  damage: {paddle_slap: neutral}
  nonlethal: [paddle_slap]
  variables:
    daze: {start: 1, min: 1, max: 2} # the game sets 1.5 for dazzled, and 2 for stunned
  endings:
    - name: netted
      by: cast_net
      result: spared
      chance: {formula: (0.5 - 0.4 * health / max_health) * daze * amount}
      rewards: [live_eel]
      consequence: It lights your boat.
  labels: {cast_net: a net}
  captions: {unavailable: The lantern eel circles the boat., spared: The net holds.}
  outcomes:
    defeated: {rewards: [eel_oil], consequence: Its light goes out.}
tests:
  - name: the paddle leaves 1 health, where the chance is 0.49
    request:
      events: [{type: damage, source: paddle_slap, amount: 500}]
    expect: {state: {boss_health: 1, result: ""}, cue: {endings: [{name: netted, chance: 0.49}]}}
  - name: seed gate rolls 0.46, which misses at half health, where the chance is 0.3
    request:
      start: {seed: gate, health_left: 20}
      events: [{type: action, name: cast_net}]
    expect: {state: {result: "", rolls: 1}, cue: {endings: [{chance: 0.3}]}}
  - name: stunning it doubles that to 0.6, and the same roll is a catch
    request:
      start: {seed: gate, health_left: 20}
      events: [{type: set, name: daze, amount: 2}, {type: action, name: cast_net}]
    expect: {state: {result: spared, ending: netted, rewards: [live_eel]}}
  - name: a net five times as good makes that catch at full health
    request:
      start: {seed: gate}
      events: [{type: action, name: cast_net, amount: 5}]
    expect: {state: {result: spared, boss_health: 40}}
