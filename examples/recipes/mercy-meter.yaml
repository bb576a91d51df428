name: mercy-meter
description: Win the bell ringer's goodwill and spare her, or cast a lullaby once she is tired.
pacifist:
  boss: {name: Odile, health: 90}
  condition:
    meter: {name: goodwill, from: 0, to: 100, changes: {hum_along: 25, mend_rope: 50}}
  endings:
    - {name: asleep, by: lullaby, when: {flag: tired}, result: spared, rewards: [earplugs], consequence: She sleeps through the night.}
  damage: {attack: neutral, projectile: neutral, mercy_strike: neutral, dot: neutral, counter: neutral, summon: neutral}
  labels: {hum_along: a hummed tune, mend_rope: a mended rope, lullaby: a lullaby}
  outcomes:
    spared: {rewards: [hand_bell], consequence: She rings to warn you of danger.}
    defeated: {rewards: [bronze_clapper], consequence: The tower falls silent.}
tests:
  - name: a full meter earns a spare
    request:
      events: [{type: action, name: hum_along}, {type: action, name: mend_rope}, {type: action, name: hum_along}, {type: spare}]
    expect: {state: {result: spared, ending: "", rewards: [hand_bell]}}
  - name: the lullaby needs no goodwill once she is tired
    request:
      events: [{type: flag, name: tired}, {type: action, name: lullaby}]
    expect: {state: {result: spared, ending: asleep, rewards: [earplugs]}}
  - name: it does nothing once she is rested
    request:
      events: [{type: action, name: hum_along}, {type: flag, name: tired}, {type: unflag, name: tired}, {type: action, name: lullaby}]
    expect: {state: {status: tracking, progress: 0.25}, rejected: []}
