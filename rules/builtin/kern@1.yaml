# The pattern and this example come from the Boss Fight Atlas (CC BY 4.0).
name: kern
version: "1"
description: Sheathe your weapon and outlast three lanes of attack, then spare Kern before the moment passes.
pacifist:
  boss: {name: Kern, health: 100}
  start: {action: sheathe, delay: 0.13}
  condition: {restraint: {seconds: 2.05}}
  actions: {move: neutral, dodge: neutral, block: neutral, parry: neutral, swing: reset}
  restart_after: 0.5
  after_complete: close
  choice: {delay: 0.22, window: 1.06, on_expiry: close}
  resolve: {commit_seconds: 0.12, settle_seconds: 0.30}
  pattern:
    attacks:
      - {name: lane_1, at: 0.96, until: 1.22}
      - {name: lane_2, at: 1.72, until: 1.98}
      - {name: lane_3, at: 2.25, until: 2.50}
  milestones:
    - {progress: 0.34, name: challenge_fades, caption: "The words PROVE YOUR STRENGTH fade from Kern's chest."}
    - {progress: 0.67, name: question_forms, caption: "New words rise in the stone: WHY DO YOU WAIT?"}
  captions:
    unavailable: Kern stands guard. Sheathe your weapon to show restraint.
    tracking: Kern sees your empty hands. Hold back.
    reset: Your blow breaks the calm.
    condition_complete: Kern's arms sink.
    choice_offered: Kern waits for your answer. Spare it now.
    failed: Kern's inscription hardens. It can no longer be spared.
  outcomes:
    spared:
      rewards: [open_rune]
      story_flags: [kern_spared]
      consequence: Kern gives you the rune for the gate, and keeps its watch there.
    defeated:
      rewards: [kern_core]
      story_flags: [kern_defeated]
      consequence: Kern's core is yours, and the gate is left unguarded.
tests:
  - name: restraint and a spare end the fight at full health
    request:
      events: [{at: 0.42, type: action, name: sheathe}, {at: 3.46, type: spare}]
      now: 3.88
    expect: {state: {status: spared, boss_health: 100, rewards: [open_rune]}}
  - name: a swing resets the route
    request:
      events: [{at: 0.42, type: action, name: sheathe}, {at: 1, type: action, name: swing}]
    expect: {state: {status: reset, disqualifier: swing, progress: 0}}
  - name: the offer runs out after 3.88
    request:
      events: [{at: 0.42, type: action, name: sheathe}]
      now: 3.881
    expect: {state: {status: failed, disqualifier: expired, result: ""}}
