# After Fajar in Sifu.
name: fajar
version: "1"
description: Once the route is unlocked, break his structure twice in phase 2 and pass up the takedown in between.
pacifist:
  boss: {name: Fajar, health: 100}
  requires: {flags: [spare_route_unlocked], phase: 2}
  condition:
    sequence:
      steps: [structure_break, decline_takedown, structure_recover, structure_break]
  actions: {move: neutral, dodge: neutral, block: neutral, parry: neutral, swing: neutral}
  damage: {attack: neutral, projectile: neutral, mercy_strike: neutral, dot: neutral, counter: neutral, summon: neutral}
  pattern:
    every: 6
    attacks:
      - {name: machete_flurry, at: 1, until: 2.5}
      - {name: ambush, at: 4, until: 4.75}
  milestones:
    - {progress: 0.5, name: takedown_declined, caption: Fajar braces for a blow that does not come.}
  captions:
    tracking: Break Fajar's structure, let him recover, and break it again.
    choice_offered: Fajar is at your mercy. You can spare him.
  outcomes:
    spared:
      rewards: [wood_talisman]
      story_flags: [fajar_spared]
      consequence: Fajar lives, and gives up his talisman.
    defeated:
      rewards: [wood_talisman]
      story_flags: [fajar_defeated]
      consequence: Fajar dies, and you take his talisman.
tests:
  - name: the second break opens the offer, whatever the damage
    request:
      start: {flags: [spare_route_unlocked], phase: 2}
      events:
        - {type: damage, amount: 40}
        - {type: action, name: structure_break}
        - {type: action, name: decline_takedown}
        - {type: action, name: structure_recover}
        - {type: action, name: structure_break}
    expect: {state: {status: choice-offered, boss_health: 60}}
  - name: without the flag the route stays unavailable
    request: {start: {phase: 2}, now: 60}
    expect: {state: {status: unavailable}}
