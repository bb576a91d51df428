# Kern with assists. The rules here are gentler for everyone. A request's `assists`
# ease one player's encounter further, and its ending is still recorded.
name: kern-assisted
version: "1"
description: Kern with a longer offer, an early-press buffer, and no mistake that shuts the route.
extends: kern@1
pacifist:
  after_complete: reset
  choice: {window: 3, on_expiry: reset, buffer: 0.5}
  damage: {dot: neutral, summon: neutral} # neither can be called off in time
tests:
  - name: a spare half a second early counts as the offer opens
    request:
      events: [{at: 0.42, type: action, name: sheathe}, {at: 2.32, type: spare}]
      now: 2.82
    expect: {state: {result: spared, resolved_at: 2.82}}
  - name: a missed offer comes round again
    request:
      events: [{at: 0.42, type: action, name: sheathe}]
      now: 7
    expect: {state: {status: tracking, started_at: 6.32}}
  - name: assists halve the wait and double the window
    request:
      assists: {duration_scale: 0.5, choice_scale: 2}
      events: [{at: 0.42, type: action, name: sheathe}]
      now: 2
    expect: {state: {status: choice-offered, deadline: 7.795}} # 0.55 + 1.025 + 0.22 + 6
