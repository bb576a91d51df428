# An alien race needs three entries: a kind, a body and a weapon. Maps merge, so
# humans, animals and their weapons are still there.
name: tripod
version: "1"
description: Adds the tripod, a frail three-legged alien, and the stun rod that it carries.
extends: mineuchi@1.1.0
mercy:
  kinds:
    # How mercy treats the race. A flag that is left out is false.
    xeno: {damage_cap: 3, suppressible: true, flesh: true}
  bodies:
    tripod:
      kind: xeno
      health_scale: 0.8 # multiplies max_hp, rounding up
      natural_tools:
        - {id: beak, type: sharp, power: 9}
      parts:
        # The root has no parent and is always vital.
        - {id: mantle, max_hp: 40, weight: 12}
        - {id: nerve_ring, parent: mantle, max_hp: 10, vital: true, inside: true}
        # Mercy spares the stalk, because a vital part hangs from it.
        - {id: stalk, parent: mantle, max_hp: 15, weight: 2}
        - {id: eye_cluster, parent: stalk, max_hp: 10, vital: true}
        - {id: tendril, parent: mantle, max_hp: 15, weight: 3}
        # Each limb and its segments carry a third of the body.
        - {id: fore_leg, parent: mantle, max_hp: 25, weight: 6, mobility: limb}
        - {id: fore_pad, parent: fore_leg, max_hp: 10, mobility: segment}
        - {id: left_leg, parent: mantle, max_hp: 25, weight: 6, mobility: limb}
        - {id: left_pad, parent: left_leg, max_hp: 10, mobility: segment}
        - {id: right_leg, parent: mantle, max_hp: 25, weight: 6, mobility: limb}
        - {id: right_pad, parent: right_leg, max_hp: 10, mobility: segment}
  weapons:
    stun_rod:
      tools:
        - {id: prong, type: sharp, power: 11}
        - {id: coil, type: blunt, power: 6, extra: [{type: shock, amount: 2}]}
tests:
  - name: a tripod takes at most 3
    request:
      attacker: {melee: 10, weapon: longsword}
      target: {body: tripod}
      rolls: [{name: hit, value: 0}, {name: mobility, value: 0}, {name: healthiest, value: 0}]
    # The leg has 25 × 0.8 = 20 HP, and the pain is 3 × 0.0125 / 0.8.
    expect:
      damage: 3
      target: {kind: xeno, pain: 0.046875, wounds: [{part: fore_leg, hp: 17}]}
  - name: the first safe part is the tendril, not the stalk
    request:
      attacker: {melee: 10}
      target: {body: tripod}
      rolls: [{name: hit, value: 0}, {name: mobility, value: 0.9}, {name: part, value: 0}]
    expect: {part: tendril}
  - name: one leg of three cannot carry it
    request:
      attacker: {melee: 10}
      target: {body: tripod, pain: 0, wounds: [{part: left_leg, hp: 0}, {part: right_leg, hp: 0}]}
    expect:
      outcome: withheld
      target: {moving: 0, status: downed, cause: mobility}
  - name: a stun rod's shock is not held back
    request:
      attacker: {melee: 10, body: tripod, weapon: stun_rod}
      target: {body: human}
      rolls: [{name: hit, value: 0}, {name: extra_part, value: 0}]
    expect:
      tool: coil
      extra: [{type: shock, part: torso, damage: 2}]
      warnings: [{code: extra_damage}]
