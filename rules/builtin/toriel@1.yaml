# After Toriel in Undertale.
name: toriel
version: "1"
description: A turn-based fight with no clock. Spare her on 24 turns, and then once more.
pacifist:
  boss: {name: Toriel, health: 100}
  condition: {count: {action: spare, times: 24, once_per: end_turn}}
  actions: {move: neutral, dodge: neutral, block: neutral, parry: neutral, talk: neutral, item: neutral}
  damage: {attack: neutral, projectile: neutral, mercy_strike: neutral, dot: neutral, counter: neutral, summon: neutral}
  milestones:
    - {progress: 0.25, name: falters, caption: Toriel's voice falters.}
    - {progress: 0.5, name: flames_part, caption: Her flames bend away from you.}
    - {progress: 0.75, name: attacks_cease, caption: She lets her hands fall.}
  captions:
    tracking: Toriel bars the door. Keep sparing her.
    choice_offered: Toriel has nothing left to say. Spare her once more.
    spared: Toriel steps aside.
  outcomes:
    spared:
      rewards: [way_out]
      story_flags: [toriel_spared]
      consequence: She lets you go, and stays behind in the ruins.
    defeated:
      rewards: [way_out, experience]
      story_flags: [toriel_defeated]
      consequence: The door is open, and her house stands empty.
tests:
  - name: only one spare counts in a turn
    request:
      events: [{type: spare}, {type: spare}, {type: spare}]
    expect: {state: {status: tracking, progress: 0.041667}}
  - name: the 25th spare ends it
    request:
      events: [
        &spare {type: spare}, &end {type: action, name: end_turn},
        *spare, *end, *spare, *end, *spare, *end, *spare, *end, *spare, *end,
        *spare, *end, *spare, *end, *spare, *end, *spare, *end, *spare, *end, *spare, *end,
        *spare, *end, *spare, *end, *spare, *end, *spare, *end, *spare, *end, *spare, *end,
        *spare, *end, *spare, *end, *spare, *end, *spare, *end, *spare, *end, *spare, *end,
        *spare]
    expect: {state: {status: spared}, rejected: []}
