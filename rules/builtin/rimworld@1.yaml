# The figures are those of RimWorld 1.6, read from its data. The game was not run to confirm them.
name: rimworld
version: 1
description: Mineuchi 1.1.0 with RimWorld's own figures for falling, bleeding, armor, animals' attacks, hitting and dodging.
extends: mineuchi@1.1.0
mercy:
  suppression: {down_at: 0.5} # where consciousness falls under 0.30
  kinds:
    animal: {death_on_downed: 0.5}
    mechanoid: {death_on_downed: 1}
  host:
    hit_curve:
      - {melee: -20, chance: 0.05}
      - {melee: -10, chance: 0.1}
      - {melee: 0, chance: 0.5}
      - {melee: 10, chance: 0.8}
      - {melee: 20, chance: 0.9}
      - {melee: 40, chance: 0.96}
      - {melee: 60, chance: 0.98}
    hit_per_consciousness: 12
    dodge_curve: [{melee: 5, chance: 0}, {melee: 20, chance: 0.3}, {melee: 60, chance: 0.5}]
    dodge_per_moving: 18
    bleeding_per_lost_hp: 0.12

  # A list is replaced whole, so the parts are repeated for the sake of their groups.
  bodies:
    human:
      parts:
        - {id: torso, max_hp: 40, weight: 15, vital: true}
        - {id: heart, parent: torso, max_hp: 15, weight: 2, vital: true, inside: true}
        - {id: liver, parent: torso, max_hp: 20, weight: 2.5, vital: true, inside: true}
        - {id: stomach, parent: torso, max_hp: 20, weight: 2.5, inside: true}
        - {id: left_lung, parent: torso, max_hp: 15, weight: 2.5, vital_group: lungs, inside: true}
        - {id: right_lung, parent: torso, max_hp: 15, weight: 2.5, vital_group: lungs, inside: true}
        - {id: left_kidney, parent: torso, max_hp: 15, weight: 1.7, vital_group: kidneys, inside: true}
        - {id: right_kidney, parent: torso, max_hp: 15, weight: 1.7, vital_group: kidneys, inside: true}
        - {id: neck, parent: torso, max_hp: 25, weight: 1.5, vital: true}
        - {id: head, parent: neck, max_hp: 25, weight: 1.7, vital: true}
        - {id: brain, parent: head, max_hp: 10, vital: true, inside: true}
        - {id: left_eye, parent: head, max_hp: 10, weight: 0.4}
        - {id: right_eye, parent: head, max_hp: 10, weight: 0.4}
        - {id: left_ear, parent: head, max_hp: 12, weight: 0.4}
        - {id: right_ear, parent: head, max_hp: 12, weight: 0.4}
        - {id: nose, parent: head, max_hp: 10, weight: 0.6}
        - {id: jaw, parent: head, max_hp: 20}
        - {id: left_shoulder, parent: torso, max_hp: 30, weight: 2.8}
        - {id: left_arm, parent: left_shoulder, max_hp: 30, weight: 8}
        - {id: left_hand, parent: left_arm, max_hp: 20}
        - {id: left_finger_1, parent: left_hand, max_hp: 8, weight: 0.1}
        - {id: left_finger_2, parent: left_hand, max_hp: 8, weight: 0.1}
        - {id: left_finger_3, parent: left_hand, max_hp: 8, weight: 0.1}
        - {id: left_finger_4, parent: left_hand, max_hp: 8, weight: 0.1}
        - {id: left_finger_5, parent: left_hand, max_hp: 8, weight: 0.1}
        - {id: right_shoulder, parent: torso, max_hp: 30, weight: 2.8}
        - {id: right_arm, parent: right_shoulder, max_hp: 30, weight: 8}
        - {id: right_hand, parent: right_arm, max_hp: 20}
        - {id: right_finger_1, parent: right_hand, max_hp: 8, weight: 0.1}
        - {id: right_finger_2, parent: right_hand, max_hp: 8, weight: 0.1}
        - {id: right_finger_3, parent: right_hand, max_hp: 8, weight: 0.1}
        - {id: right_finger_4, parent: right_hand, max_hp: 8, weight: 0.1}
        - {id: right_finger_5, parent: right_hand, max_hp: 8, weight: 0.1}
        - {id: left_leg, parent: torso, max_hp: 30, weight: 12.6, mobility: limb}
        - {id: left_foot, parent: left_leg, max_hp: 25, mobility: segment}
        - {id: left_toe_1, parent: left_foot, max_hp: 8, weight: 0.1, mobility: digit}
        - {id: left_toe_2, parent: left_foot, max_hp: 8, weight: 0.1, mobility: digit}
        - {id: left_toe_3, parent: left_foot, max_hp: 8, weight: 0.1, mobility: digit}
        - {id: left_toe_4, parent: left_foot, max_hp: 8, weight: 0.1, mobility: digit}
        - {id: left_toe_5, parent: left_foot, max_hp: 8, weight: 0.1, mobility: digit}
        - {id: right_leg, parent: torso, max_hp: 30, weight: 12.6, mobility: limb}
        - {id: right_foot, parent: right_leg, max_hp: 25, mobility: segment}
        - {id: right_toe_1, parent: right_foot, max_hp: 8, weight: 0.1, mobility: digit}
        - {id: right_toe_2, parent: right_foot, max_hp: 8, weight: 0.1, mobility: digit}
        - {id: right_toe_3, parent: right_foot, max_hp: 8, weight: 0.1, mobility: digit}
        - {id: right_toe_4, parent: right_foot, max_hp: 8, weight: 0.1, mobility: digit}
        - {id: right_toe_5, parent: right_foot, max_hp: 8, weight: 0.1, mobility: digit}
    wolf:
      natural_tools: [{id: claw, type: sharp, power: 10.9}, {id: teeth, type: sharp, power: 12}, {id: head, type: blunt, power: 6}]
      parts: &quadruped
        - {id: body, max_hp: 40, weight: 21, vital: true}
        - {id: tail, parent: body, max_hp: 10, weight: 7}
        - {id: heart, parent: body, max_hp: 15, weight: 2, vital: true, inside: true}
        - {id: liver, parent: body, max_hp: 20, weight: 2.5, vital: true, inside: true}
        - {id: stomach, parent: body, max_hp: 20, weight: 2.5, inside: true}
        - {id: left_lung, parent: body, max_hp: 15, weight: 2.5, vital_group: lungs, inside: true}
        - {id: right_lung, parent: body, max_hp: 15, weight: 2.5, vital_group: lungs, inside: true}
        - {id: left_kidney, parent: body, max_hp: 15, weight: 1.7, vital_group: kidneys, inside: true}
        - {id: right_kidney, parent: body, max_hp: 15, weight: 1.7, vital_group: kidneys, inside: true}
        - {id: neck, parent: body, max_hp: 25, weight: 1.5, vital: true}
        - {id: head, parent: neck, max_hp: 25, weight: 1.7, vital: true}
        - {id: brain, parent: head, max_hp: 10, vital: true, inside: true}
        - {id: left_eye, parent: head, max_hp: 10, weight: 0.4}
        - {id: right_eye, parent: head, max_hp: 10, weight: 0.4}
        - {id: left_ear, parent: head, max_hp: 12, weight: 0.4}
        - {id: right_ear, parent: head, max_hp: 12, weight: 0.4}
        - {id: nose, parent: head, max_hp: 10, weight: 0.6}
        - {id: jaw, parent: head, max_hp: 10}
        - {id: front_left_leg, parent: body, max_hp: 30, weight: 6, mobility: limb}
        - {id: front_left_paw, parent: front_left_leg, max_hp: 10, mobility: segment}
        - {id: front_right_leg, parent: body, max_hp: 30, weight: 6, mobility: limb}
        - {id: front_right_paw, parent: front_right_leg, max_hp: 10, mobility: segment}
        - {id: rear_left_leg, parent: body, max_hp: 30, weight: 6, mobility: limb}
        - {id: rear_left_paw, parent: rear_left_leg, max_hp: 10, mobility: segment}
        - {id: rear_right_leg, parent: body, max_hp: 30, weight: 6, mobility: limb}
        - {id: rear_right_paw, parent: rear_right_leg, max_hp: 10, mobility: segment}
    squirrel:
      natural_tools: [{id: claw, type: sharp, power: 4}, {id: teeth, type: sharp, power: 5}, {id: head, type: blunt, power: 2}]
      parts: *quadruped
    muffalo:
      natural_tools: [{id: head, type: blunt, power: 13, cooldown: 2.6}, {id: hoof, type: blunt, power: 10}, {id: teeth, type: sharp, power: 10}]
      parts: *quadruped
    thrumbo:
      armor: {blunt: 0.4, sharp: 0.6}
      natural_tools:
        - {id: horn, type: sharp, power: 23}
        - {id: teeth, type: sharp, power: 28, cooldown: 2.6}
        - {id: foot, type: blunt, power: 19}
        - {id: head, type: blunt, power: 17}
      parts: *quadruped
    scyther:
      armor: {blunt: 0.2, sharp: 0.4}

  weapons:
    longsword:
      tools:
        - {id: handle, type: blunt, power: 9}
        - {id: edge, type: sharp, power: 23, cooldown: 2.6}
        - {id: point, type: sharp, power: 23, cooldown: 2.6}
    knife:
      tools: [{id: handle, type: blunt, power: 9}, {id: blade, type: sharp, power: 12, cooldown: 1.5}, {id: point, type: sharp, power: 13}]
    spear:
      tools: [{id: shaft, type: blunt, power: 13, cooldown: 2.6}, {id: point, type: sharp, power: 23, cooldown: 2.6}]

tests:
  - name: five steps of suppression down a human
    request:
      attacker: {melee: 10}
      target: {body: human, suppression: 0.4}
      rolls: [{name: hit, value: 0}, {name: suppress, value: 0}, {name: gain, value: 0}]
    expect: {target: {suppression: 0.5, consciousness: 0.25, status: downed, cause: suppression}}
  - name: the second lung is vital
    request:
      attacker: {melee: 10, weapon: spear, mercy: false}
      target: {body: human, wounds: [{part: left_lung, hp: 0}]}
      aim: {part: right_lung}
      rolls: [{name: hit, value: 0}]
    expect: {destroyed: true, target: {status: dead, cause: vital_part}}
  - name: a lost ear bleeds 0.12 for each of its 12 hit points
    request:
      attacker: {melee: 10, weapon: mace, mercy: false}
      target: {body: human}
      aim: {part: left_ear}
      rolls: [{name: hit, value: 0}]
    expect: {destroyed: true, target: {bleeding: 1.44}}
  - name: a felled animal dies on a roll under a half
    request:
      attacker: {melee: 10}
      target: {body: wolf, pain: 0.79}
      rolls: [{name: hit, value: 0}, {name: death, value: 0.499}]
    expect: {target: {status: dead, cause: death_on_downed}}
  - name: a felled mechanoid always dies
    request:
      attacker: {melee: 10, weapon: mace, mercy: false}
      target: {body: scyther, wounds: [{part: left_leg, hp: 0}, {part: right_leg, hp: 20}]}
      aim: {part: right_leg}
      rolls: [{name: hit, value: 0}, {name: armor, value: 0.9}, {name: death, value: 0.999}]
    expect: {target: {status: dead, cause: death_on_downed}}
  - name: a thrumbo's hide turns a fist
    request:
      attacker: {melee: 10}
      target: {body: thrumbo}
      rolls: [{name: hit, value: 0}, {name: armor, value: 0.138}] # under (0.4 - 0.015 x 8.2) / 2
    expect: {outcome: deflected}
  - name: a merciful wolf butts with its head
    request:
      attacker: {melee: 10, body: wolf}
      target: {body: human}
      rolls: [{name: hit, value: 0}]
    expect: {tool: head, damage_type: blunt}
