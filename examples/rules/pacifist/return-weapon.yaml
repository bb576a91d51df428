# Return a weapon. `then` takes its nodes in turn, so the wait starts only once he has the sword back.
name: return-weapon
version: "1"
description: Disarm the duellist, hand back his sword, and stand still for 3 seconds.
pacifist:
  boss: {name: The duellist, health: 120}
  requires: {phase: 2} # he fights to win until then, and blows cost the route nothing
  condition:
    then:
      - sequence: {steps: [disarm, pick_up_sword, return_sword]}
      - restraint: {seconds: 3}
  actions: {move: neutral, dodge: neutral, parry: neutral, break_sword: close}
  damage: {counter: neutral} # disarming him takes a counter
  restart_after: 1
  choice: {window: 4}
  retry: {keep_lock: true} # a broken sword stays broken, so the game should warn of it before the duel
  pattern:
    every: 2.5
    attacks: [{name: lunge, at: 1, until: 1.5}]
  milestones:
    - {progress: 0.5, name: rearmed, caption: He weighs the sword in his hand.}
  captions: {failed: With no sword to return you cannot end this duel in peace.}
  outcomes:
    spared: {rewards: [riposte_lesson], story_flags: [duellist_spared], consequence: He teaches you his riposte.}
    defeated: {rewards: [duelling_sword], story_flags: [duellist_defeated], consequence: "His sword is yours, and his school closes."}
tests:
  - name: the wait starts when the sword is returned
    request:
      events:
        - {at: 5, type: damage, amount: 60}
        - {at: 5, type: phase, phase: 2}
        - {at: 8, type: action, name: disarm}
        - {at: 9, type: action, name: pick_up_sword}
        - {at: 10, type: action, name: return_sword}
      now: 13
    expect: {state: {status: choice-offered, deadline: 17, boss_health: 60}}
  - name: breaking the sword outlasts a retry
    request:
      events: [{at: 1, type: action, name: break_sword}, {at: 2, type: retry}]
    expect: {state: {status: failed, attempt: 2}}
