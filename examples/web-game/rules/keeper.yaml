# The story decides which ways are open. Each ending's consequence is the game's epilogue.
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
  endings: # of those with the same `by`, the first that is open applies
    - name: the_long_light
      by: ring_the_bell
      when: {all: [{story: {flag: ram_spared}}, {story: {flag: thief_spared}}, {status: choice-offered}]}
      result: spared
      rewards: [tower_key]
      consequence: Bellwether trots up at the sound, with Jack and the cask on her back. Isaude laughs for the first time in a year. The beacon burns until spring, and it has three keepers.
    - name: a_steady_flame
      by: spare
      when: {story: {flag: thief_spared}}
      rewards: [tower_key]
      consequence: Isaude fills the lamp from Jack's cask, and lights it from your lantern. She promises one winter, and no more. It is enough to bring the herds home.
    - name: one_small_lantern
      by: spare
      rewards: [tower_key]
      consequence: Isaude opens the door, but there is no oil to burn. You hang your lantern in the great lens. On clear nights, those who know where to look can see it.
    - name: the_dark_pass
      by: turn_back
      result: escaped
      consequence: You carry the lantern down again. The pass stays dark, and in time the valley forgets that there was a road.
    - name: the_new_keeper
      by: kill
      result: defeated
      rewards: [tower_key]
      consequence: You burn her table and her bed to light the beacon. Travellers cross by it all winter, and none of them stops at your door.
  labels: {attack: a strike, ring_the_bell: the bell, turn_back: a retreat}
  captions:
    tracking: Isaude grips her staff, but she is listening.
    choice_offered: She lowers her staff, and looks down the road behind you.
    failed: '"Two dead on my road, and you ask for light?" She will not hear you.'
    spared: The door stands open.
    defeated: The staff rolls down the steps.
    escaped: She watches you go.
  outcomes: {spared: {}, defeated: {}} # a named ending always applies
tests:
  - name: the bell answers one who spared both
    request:
      start: {story: [{flag: ram_spared, count: 1}, {flag: thief_spared, count: 1}]}
      events: [&talk {type: action, name: talk}, *talk, *talk, *talk, {type: action, name: ring_the_bell}]
    expect: {state: {ending: the_long_light}}
  - name: with the oil and no bell, the beacon is lit
    request:
      start: {story: [{flag: "result:defeated", count: 1}, {flag: thief_spared, count: 1}]}
      events: [*talk, *talk, *talk, *talk, {type: action, name: ring_the_bell}, {type: spare}]
    expect: {state: {ending: a_steady_flame}}
  - name: with no oil, there is only the lantern
    request:
      start: {story: [{flag: ram_spared, count: 1}, {flag: "result:defeated", count: 1}]}
      events: [*talk, *talk, *talk, *talk, {type: action, name: ring_the_bell}, {type: spare}]
    expect: {state: {ending: one_small_lantern}}
  - name: after two kills she will not listen, but the player can leave
    request:
      start: {story: [{flag: "result:defeated", count: 2}]}
      events: [*talk, *talk, *talk, *talk, {type: spare}, {type: action, name: turn_back}]
    expect: {state: {ending: the_dark_pass}, rejected: [{index: 4, code: not_offered}]}
  - name: killing her is an ending too
    request:
      events: [{type: finish}]
    expect: {state: {ending: the_new_keeper}}
