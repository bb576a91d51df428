# RimWorld downs anyone whose consciousness is under 0.30. Suppression of 0.5
# leaves 0.25, so in the game a target falls one step before the mod's 0.6.
name: host-collapse
version: "1"
description: Targets collapse at 0.5 suppression, as they do in the host game.
extends: mineuchi@1.1.0
mercy:
  suppression: {down_at: 0.5}
tests:
  - name: 0.5 downs the target, with no death roll
    request:
      attacker: {melee: 10}
      target: {body: human, suppression: 0.4}
      death_on_downed: 1
      # The least gain at melee 10 is 0.1.
      rolls: [{name: hit, value: 0}, {name: suppress, value: 0}, {name: gain, value: 0}]
    expect:
      target: {suppression: 0.5, consciousness: 0.25, status: downed, cause: suppression}
  - name: 0.49 does not
    request:
      attacker: {melee: 9}
      target: {body: human, suppression: 0.4}
      rolls: [{name: hit, value: 0}, {name: suppress, value: 0}, {name: gain, value: 0}]
    expect:
      target: {suppression: 0.49, consciousness: 0.4, status: standing}
