# The mechanics and figures are those that the RimWorld mod Mineuchi (Mercy Strike) publishes.
# This version also gives the default of every mercy parameter.
name: mineuchi
version: 1.1.0
description: Mercy strikes go for the limbs with the blunt side of the weapon, and pay no heed to called shots.
mercy:
  drafted_only: true
  force_blunt: true
  accuracy: {penalty: 0.40, relief_per_melee: 0.015, mode: multiply, ignores_aim: true}
  targeting: {mobility: 0.67, healthiest: 0.50, skip_last_hp: true, fallback: random}
  preserve: {base: 0.50, per_melee: 0.02}
  suppression:
    chance_per_melee: 0.01
    chance_per_pain: 0.75
    pain_after_hit: false
    gain_per_melee: 0.01
    bonus_per_melee: 0.02
    step: 0.1
    consciousness_per_step: 0.15
    max: 0.6
    down_at: 0.6
    hours_per_step: 2
  kinds:
    human: {damage_cap: 5, suppressible: true, flesh: true, spill: false}
    animal: {suppressible: false, flesh: true, spill: false}
    mechanoid: {suppressible: false, flesh: false, spill: false}

  # A simplified stand-in for the game's own combat.
  host:
    hit_curve:
      - {melee: 0, chance: 0.5}
      - {melee: 10, chance: 0.8}
      - {melee: 20, chance: 0.9}
      - {melee: 40, chance: 0.96}
      - {melee: 60, chance: 0.98}
    variance_low: 0.8
    variance_high: 1.2
    penetration_per_power: 0.015
    pain_per_hp: 0.0125
    bleeding_per_hp: 0.06
    down_at_pain: 0.8
    down_at_moving: 0.15
    clear_headed_pain: 0.1
    consciousness_floor: 0.6
    useless_at: 0.1
    digit_share: 0.4
    limbs_needed: 0.5

  bodies:
    human:
      kind: human
      natural_tools:
        - {id: fist, type: blunt, power: 8.2}
        - {id: headbutt, type: blunt, power: 5}
        - {id: teeth, type: sharp, power: 8.2}
      parts:
        - {id: torso, max_hp: 40, weight: 15, vital: true}
        - {id: heart, parent: torso, max_hp: 15, weight: 2, vital: true, inside: true}
        - {id: liver, parent: torso, max_hp: 20, weight: 2.5, vital: true, inside: true}
        - {id: stomach, parent: torso, max_hp: 20, weight: 2.5, inside: true}
        - {id: left_lung, parent: torso, max_hp: 15, weight: 2.5, inside: true}
        - {id: right_lung, parent: torso, max_hp: 15, weight: 2.5, inside: true}
        - {id: left_kidney, parent: torso, max_hp: 15, weight: 1.7, inside: true}
        - {id: right_kidney, parent: torso, max_hp: 15, weight: 1.7, inside: true}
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
    wolf: &quadruped
      kind: animal
      natural_tools:
        - {id: teeth, type: sharp, power: 12}
        - {id: claw, type: sharp, power: 10.9}
      parts:
        - {id: body, max_hp: 40, weight: 21, vital: true}
        - {id: tail, parent: body, max_hp: 10, weight: 7}
        - {id: heart, parent: body, max_hp: 15, weight: 2, vital: true, inside: true}
        - {id: liver, parent: body, max_hp: 20, weight: 2.5, vital: true, inside: true}
        - {id: stomach, parent: body, max_hp: 20, weight: 2.5, inside: true}
        - {id: left_lung, parent: body, max_hp: 15, weight: 2.5, inside: true}
        - {id: right_lung, parent: body, max_hp: 15, weight: 2.5, inside: true}
        - {id: left_kidney, parent: body, max_hp: 15, weight: 1.7, inside: true}
        - {id: right_kidney, parent: body, max_hp: 15, weight: 1.7, inside: true}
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
    squirrel: {<<: *quadruped, health_scale: 0.25}
    muffalo: {<<: *quadruped, health_scale: 1.75}
    thrumbo: {<<: *quadruped, health_scale: 8}
    scyther:
      kind: mechanoid
      health_scale: 1.32
      natural_tools:
        - {id: blade, type: sharp, power: 20}
        - {id: head, type: blunt, power: 9}
      parts:
        - {id: thorax, max_hp: 40, weight: 2, vital: true}
        - {id: reactor, parent: thorax, max_hp: 20, weight: 6, vital: true, inside: true}
        - {id: neck, parent: thorax, max_hp: 30, weight: 2, vital: true}
        - {id: head, parent: neck, max_hp: 30, weight: 2.7, vital: true}
        - {id: brain, parent: head, max_hp: 10, vital: true, inside: true}
        - {id: left_shoulder, parent: thorax, max_hp: 25, weight: 2.6}
        - {id: left_arm, parent: left_shoulder, max_hp: 30, weight: 7}
        - {id: left_blade, parent: left_arm, max_hp: 20, weight: 4}
        - {id: left_hand, parent: left_arm, max_hp: 20}
        - {id: right_shoulder, parent: thorax, max_hp: 25, weight: 2.6}
        - {id: right_arm, parent: right_shoulder, max_hp: 30, weight: 7}
        - {id: right_blade, parent: right_arm, max_hp: 20, weight: 4}
        - {id: right_hand, parent: right_arm, max_hp: 20}
        - {id: left_leg, parent: thorax, max_hp: 30, weight: 16, mobility: limb}
        - {id: left_foot, parent: left_leg, max_hp: 20, weight: 4, mobility: segment}
        - {id: right_leg, parent: thorax, max_hp: 30, weight: 16, mobility: limb}
        - {id: right_foot, parent: right_leg, max_hp: 20, weight: 4, mobility: segment}

  weapons:
    longsword:
      tools: [{id: handle, type: blunt, power: 9}, {id: edge, type: sharp, power: 23}, {id: point, type: sharp, power: 23}]
    knife:
      tools: [{id: handle, type: blunt, power: 9}, {id: blade, type: sharp, power: 12}, {id: point, type: sharp, power: 13}]
    spear:
      tools: [{id: shaft, type: blunt, power: 13}, {id: point, type: sharp, power: 23}]
    mace:
      tools: [{id: head, type: blunt, power: 15.7}]
    club:
      tools: [{id: head, type: blunt, power: 14}]
    branding_iron:
      tools: [{id: head, type: blunt, power: 10, extra: [{type: fire, amount: 6}]}]

tests:
  - name: a sword's handle takes 5 from a leg
    request:
      attacker: {melee: 10, weapon: longsword}
      target: {body: human}
      rolls: [{name: hit, value: 0}, {name: mobility, value: 0}, {name: healthiest, value: 0}]
    expect: {hit_chance: 0.6, tool: handle, part: left_leg, damage: 5}
  - name: a called shot changes nothing
    request:
      attacker: {melee: 10}
      target: {body: human}
      aim: {part: head, accuracy: 0.5}
    expect: {hit_chance: 0.6}
  - name: full suppression downs the target alive
    request:
      attacker: {melee: 10}
      target: {body: human, suppression: 0.5}
      death_on_downed: 1
      rolls: [{name: hit, value: 0}, {name: suppress, value: 0}]
    expect: {suppression_added: 0.1, target: {status: downed, cause: suppression}}
