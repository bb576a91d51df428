name: fleeing-a-group
description: Feed the three hounds one by one, or run from them all on one roll.
pacifist:
  clock: turns
  foes:
    - name: grey
      pacifist: &hound
        boss: {name: Hound, health: 20}
        default_damage: neutral
        condition: {count: {action: throw_meat, times: 1}}
        captions: {choice_offered: The hound is busy eating., spared: The hound trots off., defeated: The hound falls.}
        outcomes: {spared: {consequence: It troubles you no more.}, defeated: {rewards: [pelt], consequence: You skin it.}}
    - {name: brindle, pacifist: *hound}
    - {name: black, pacifist: *hound}
  endings:
    - {name: outran, by: run_away, result: escaped, chance: {full_health: 0.4, no_health: 1}, story_flags: [hunted], consequence: They have your scent.}
  labels: {run_away: a run for the river}
tests:
  - name: seed moss rolls 0.19, and one roll escapes all three
    request:
      start: {seed: moss}
      events: [&run {type: action, name: run_away}]
    expect: {state: {result: escaped, rolls: 1, story_flags: [hunted], foes: [{result: escaped}, {result: escaped}, {result: escaped}]}}
  - name: seed gate rolls 0.46, which misses 0.4 and escapes none
    request:
      start: {seed: gate}
      events: [*run]
    expect: {state: {result: "", rolls: 1, foes: [{result: ""}, {result: ""}, {result: ""}]}}
  - name: with one dead the chance is 0.6, and that roll escapes the other two
    request:
      start: {seed: gate}
      events: [{type: finish, target: grey}, *run]
    expect: {state: {result: mixed, rewards: [pelt], story_flags: [hunted], foes: [{result: defeated}, {result: escaped}, {result: escaped}]}}
