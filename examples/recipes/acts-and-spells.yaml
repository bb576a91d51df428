name: acts-and-spells
description: In turns, win the bell ringer's mercy with kind acts, or let Isa sing her to sleep once she is tired.
pacifist:
  clock: turns
  boss: {name: Odile, health: 90}
  default_damage: neutral
  variables:
    mercy: {min: 0, max: 100}
    fatigue: {max: 3, drift: 1}
  triggers:
    - {by: hum_along, when: {actor: ren}, add: {mercy: 40}}
    - {by: hum_along, when: {actor: bram}, add: {mercy: 10}}
    - {by: hum_along, when: {actor: isa}, add: {mercy: 25}}
    - {by: mend_rope, once: true, add: {mercy: 35}, say: thanks}
  condition: {holds: {value: {of: mercy, at_least: 100}}}
  endings:
    - name: asleep
      by: lullaby
      when: {all: [{actor: isa}, {value: {of: fatigue, at_least: 3}}]}
      result: spared
      rewards: [earplugs]
      consequence: She sleeps through the night.
  labels: {hum_along: a hummed tune, mend_rope: a mended rope, lullaby: Isa's lullaby, thanks: "Nobody has seen to that rope in years."}
  outcomes:
    spared: {rewards: [hand_bell], consequence: She rings to warn you of danger.}
    defeated: {rewards: [bronze_clapper], consequence: The tower falls silent.}
tests:
  - name: each member's tune is worth its own share, and 40 + 35 + 25 earns the spare
    request:
      start: {players: [ren, bram, isa]}
      events:
        - {type: action, name: hum_along, actor: ren}
        - {type: action, name: mend_rope, actor: bram}
        - {type: action, name: hum_along, actor: isa}
        - {type: action, name: end_turn}
        - {type: spare, actor: ren}
    expect: {state: {status: spared, now: 1, rewards: [hand_bell]}}
  - name: Bram hums badly, and the rope counts only once
    request:
      start: {players: [ren, bram, isa]}
      events: [{type: action, name: hum_along, actor: bram}, {type: action, name: mend_rope}, {type: action, name: mend_rope}]
    expect: {state: {status: tracking, variables: [{name: fatigue, value: 0}, {name: mercy, value: 45}]}}
  - name: after three turns Isa's lullaby needs no mercy
    request:
      start: {players: [ren, bram, isa]}
      events: [&turn {type: action, name: end_turn}, *turn, *turn, {type: action, name: lullaby, actor: isa}]
    expect: {state: {result: spared, ending: asleep, claimant: isa, rewards: [earplugs]}}
  - name: it does nothing a turn too early, or from Ren
    request:
      start: {players: [ren, bram, isa]}
      events: [*turn, *turn, {type: action, name: lullaby, actor: isa}, *turn, {type: action, name: lullaby, actor: ren}]
    expect: {state: {result: ""}, cue: {endings: [{name: asleep}]}}
