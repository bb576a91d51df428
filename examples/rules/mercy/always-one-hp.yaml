# Like False Swipe in Pokémon: under mercy, a tool never takes a part's last hit
# point. Extra damage and a death roll can still kill.
name: always-one-hp
version: "1"
description: A mercy strike hits at full force and always leaves 1 HP.
extends: mineuchi@1.1.0
mercy:
  preserve: {base: 1, per_melee: 0}
  kinds:
    human: {damage_cap: null} # null deletes the cap
tests:
  - name: a novice with the worst luck leaves a squirrel its leg
    request:
      attacker: {melee: 0, weapon: mace}
      target: {body: squirrel}
      rolls:
        - {name: hit, value: 0}
        - {name: mobility, value: 0}
        - {name: healthiest, value: 0}
        - {name: preserve, value: 0.999999}
    expect:
      preserve_chance: 1
      preserved: true
      target: {wounds: [{part: front_left_leg, hp: 1}]}
  - name: a human takes the whole blow, but for the last hit point
    request:
      attacker: {melee: 0, tools: [{id: maul, type: blunt, power: 500}]}
      target: {body: human}
      rolls: [{name: hit, value: 0}, {name: mobility, value: 0}, {name: healthiest, value: 0}]
    expect: {part: left_leg, damage: 29, destroyed: false}
