name: taken-prisoner
description: Lose to the watch captain and you wake in a cell, unless you have drawn her blood.
pacifist:
  boss: {name: Captain Ysolde, health: 140}
  default_damage: neutral
  condition: {count: {action: show_warrant, times: 1}}
  endings:
    - {name: gave_in, by: surrender, result: lost, story_flags: [jailed], consequence: You walk to the cells.}
    - {name: dragged_off, by: party_down, when: {health: {at_least: 1}}, result: lost, story_flags: [jailed], consequence: You wake in the cells.}
    - {name: left_for_dead, by: party_down, result: lost, story_flags: [outlawed], consequence: You wake in a ditch.}
  labels: {show_warrant: show the duke's warrant}
  outcomes:
    spared: {consequence: She salutes and stands aside.}
    defeated: {story_flags: [outlawed], consequence: The whole watch hunts you.}
tests:
  - name: the fight goes on while one player stands
    request:
      start: {players: [ren, isa]}
      events: [{type: down, actor: ren}]
    expect: {state: {status: tracking, result: ""}}
  - name: when the last one falls, the story records the loss and the cell
    request:
      start: {players: [ren, isa]}
      events: [{type: down, actor: ren}, {type: down, actor: isa}]
    expect: {state: {result: lost, ending: dragged_off, story_gain: [{flag: jailed, count: 1}, {flag: "result:lost", count: 1}]}}
  - name: a party that has wounded her gets no cell
    request:
      events: [{type: damage, amount: 1}, {type: down}]
    expect: {state: {result: lost, ending: left_for_dead, story_flags: [outlawed]}}
  - name: surrender is open even then
    request:
      events: [{type: damage, amount: 1}, {type: action, name: surrender}]
    expect: {state: {result: lost, ending: gave_in, story_flags: [jailed]}}
