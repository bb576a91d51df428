name: mineuchi
version: 1.0.2
description: Before support for Combat Extended, a called shot costs a mercy strike accuracy.
extends: mineuchi@1.1.0
mercy:
  accuracy: {ignores_aim: false}
tests:
  - name: a called shot halves the chance to hit
    request:
      attacker: {melee: 10}
      target: {body: human}
      aim: {part: head, accuracy: 0.5}
    expect: {hit_chance: 0.3}
