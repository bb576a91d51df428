# The story decides which ways are open.
name: keeper
description: The keeper bars the tower door. She put the beacon out herself, and she has watched you all the way up.
pacifist:
  boss: {name: Keeper Isaude, health: 80}
  condition: {count: {action: talk, times: 4}}
  lock_when: {story: {flag: "result:defeated", at_least: 2}}
  milestones:
    - {progress: 0.25, name: soldiers, caption: '"The last time I lit it, it showed an army the way."'}
    - {progress: 0.5, name: valley, caption: You tell her who has been lost on the pass since.}
    - {progress: 0.75, name: doubt, caption: '"And what sort of people would it guide now? People like you?"'}
  endings:
    - name: bell_rung
      by: ring_the_bell
      when: {all: [{story: {flag: ram_spared}}, {story: {flag: thief_spared}}, {status: choice-offered}]}
      result: spared
      rewards: [tower_key]
      story_flags: [bell_rung]
      consequence: The bell calls your friends up to the tower.
    - {name: turned_back, by: turn_back, result: escaped, story_flags: [turned_back], consequence: The tower stays shut.}
  labels: {attack: a strike, ring_the_bell: the bell, turn_back: a retreat}
  captions:
    tracking: Isaude grips her staff, but she is listening.
    choice_offered: She lowers her staff, and looks down the road behind you.
    failed: '"Two dead on my road, and you ask for light?" She will not hear you.'
    spared: The door stands open.
    defeated: The staff rolls down the steps.
    escaped: She watches you go.
  outcomes:
    spared: {rewards: [tower_key], consequence: Isaude lets you into the tower.}
    defeated: {rewards: [tower_key], story_flags: [keeper_killed], consequence: "Isaude dies at her door, and you must keep the beacon alone."}
tests:
  - name: the bell answers one who spared both
    request:
      start: {story: [{flag: ram_spared, count: 1}, {flag: thief_spared, count: 1}]}
      events: [&talk {type: action, name: talk}, *talk, *talk, *talk, {type: action, name: ring_the_bell}]
    expect: {state: {ending: bell_rung}}
  - name: one who killed the ram has no bell, but can still spare her
    request:
      start: {story: [{flag: "result:defeated", count: 1}, {flag: thief_spared, count: 1}]}
      events: [*talk, *talk, *talk, *talk, {type: action, name: ring_the_bell}, {type: spare}]
    expect: {state: {result: spared, ending: ""}}
  - name: after two kills she will not listen, but the player can leave
    request:
      start: {story: [{flag: "result:defeated", count: 2}]}
      events: [*talk, *talk, *talk, *talk, {type: spare}, {type: action, name: turn_back}]
    expect: {state: {ending: turned_back}, rejected: [{index: 4, code: not_offered}]}
