name: mineuchi
version: 1.0.0
description: The first release strikes parts on their last hit point, and lets surplus damage spill in animals and mechanoids.
extends: mineuchi@1.0.2
mercy:
  targeting: {skip_last_hp: false, fallback: core}
  kinds:
    animal: {spill: true}
    mechanoid: {spill: true}
tests:
  - name: a mace's surplus goes from a squirrel's leg to its body
    request:
      attacker: {melee: 0, weapon: mace}
      target: {body: squirrel}
      rolls:
        - {name: hit, value: 0}
        - {name: mobility, value: 0}
        - {name: healthiest, value: 0}
        - {name: variance, value: 0.5}
        - {name: preserve, value: 0.9}
    # The leg has 8 HP, so 7.7 of the 15.7 are left for the body's 10.
    expect:
      damage: 8
      target: {wounds: [{part: body, hp: 2.3}, {part: front_left_leg, hp: 0}, {part: front_left_paw, hp: 0}]}
