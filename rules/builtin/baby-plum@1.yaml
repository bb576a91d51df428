# After Baby Plum in The Binding of Isaac: Repentance.
name: baby-plum
version: "1"
description: Do her no harm for 30 seconds while she keeps attacking, and she leaves by herself.
pacifist:
  boss: {name: Baby Plum, health: 100}
  condition: {restraint: {seconds: 30}}
  actions: {move: neutral, dodge: neutral, block: neutral, parry: neutral}
  # Any harm at all restarts the timer.
  damage: {auto_attack: reset, companion: reset, reflect: reset, thorns: reset, aura: reset, hazard: reset}
  in_flight: counts
  choice: {mode: automatic}
  pattern:
    every: 9
    attacks:
      - {name: spin, at: 1.5, until: 3}
      - {name: slam, at: 4.5, until: 5.25}
      - {name: bounce, at: 6.5, until: 8.5}
  milestones:
    - {progress: 0.5, name: curious, caption: Baby Plum tilts her head at you.}
    - {progress: 0.9, name: smiling, caption: Baby Plum begins to smile.}
  captions:
    tracking: Baby Plum wants to play. Stay out of her way, and do her no harm.
    reset: Baby Plum is hurt. The wait begins again.
    spared: Baby Plum waves, and flies away.
  outcomes:
    spared:
      rewards: [plum_flute]
      story_flags: [baby_plum_spared]
      consequence: She leaves a flute that calls her to your side.
    defeated:
      rewards: [boss_item]
      story_flags: [baby_plum_defeated]
      consequence: She leaves the room's usual prize.
tests:
  - name: she leaves after 30 seconds
    request: {now: 30}
    expect: {state: {status: spared, rewards: [plum_flute]}}
  - name: even thorns restart the timer
    request:
      events: [{at: 10, type: damage, source: thorns, amount: 1}]
      now: 39.999
    expect: {state: {status: tracking, started_at: 10}}
