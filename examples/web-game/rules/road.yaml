# The whole game: the order of its fights, and the epilogue that each story earns.
name: road
campaign:
  fights: [{name: ram}, {name: thief}, {name: keeper}]
  endings: # the first that holds applies
    - name: the_long_light
      when: {story: {flag: bell_rung}}
      caption: Bellwether trots up at the sound, with Jack and the cask on her back. Isaude laughs for the first time in a year. The beacon burns until spring, and it has three keepers.
    - name: the_dark_pass
      when: {story: {flag: turned_back}}
      caption: You carry the lantern down again. The pass stays dark, and in time the valley forgets that there was a road.
    - name: the_new_keeper
      when: {story: {flag: keeper_killed}}
      caption: You burn her table and her bed to light the beacon. Travellers cross by it all winter, and none of them stops at your door.
    - name: a_steady_flame
      when: {story: {flag: thief_spared}}
      caption: Isaude fills the lamp from Jack's cask, and lights it from your lantern. She promises one winter, and no more. It is enough to bring the herds home.
    - name: one_small_lantern
      caption: Isaude opens the door, but there is no oil to burn. You hang your lantern in the great lens. On clear nights, those who know where to look can see it.
tests:
  - name: the game begins on the bridge
    expect: {open: [{name: ram}]}
  - name: with the oil and no bell, the beacon is lit
    request:
      story: [{flag: thief_spared, count: 1}]
      endings: [{encounter: ram, result: defeated}, {encounter: thief, result: spared}, {encounter: keeper, result: spared}]
    expect: {ending: a_steady_flame}
  - name: with no oil, there is only the lantern
    request:
      story: [{flag: ram_spared, count: 1}]
      endings: [{encounter: ram, result: spared}, {encounter: thief, result: defeated}, {encounter: keeper, result: spared}]
    expect: {ending: one_small_lantern}
