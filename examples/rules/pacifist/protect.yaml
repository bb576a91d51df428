# Protect an actor. Send harm to the cub as damage with `target: cub`,
# and its death as `down` with `actor: cub`.
name: protect
version: "1"
description: Keep the bear's cub from harm for 20 seconds while she attacks you.
pacifist:
  boss: {name: The bear, health: 300}
  condition: {protect: {actor: cub, seconds: 20}}
  actions: {move: neutral, dodge: neutral, block: neutral}
  damage: {wolf: neutral} # a new source; whatever its effect on the bear, harm to the cub resets
  restart_after: 2
  choice: {delay: 1, window: 5}
  # A wait with no danger in it is dull, so she keeps attacking.
  pattern:
    every: 5
    attacks: [{name: swipe, at: 2, until: 2.75}]
  milestones:
    - {progress: 0.5, name: notices, caption: The bear sees you stand between the wolves and her cub.}
  captions: {failed: The bear will not be calmed now.}
  outcomes:
    spared: {rewards: [den_shelter], story_flags: [bear_spared], consequence: You can rest in her den.}
    defeated: {rewards: [bear_pelt], story_flags: [bear_defeated], consequence: The wolves take over the valley.}
tests:
  - name: the offer stands from 21 to 26
    request: {now: 21}
    expect: {state: {status: choice-offered, deadline: 26}}
  - name: a bite restarts the watch 2 seconds later
    request:
      events: [{at: 15, type: damage, source: wolf, target: cub, amount: 3}]
      now: 22
    expect: {state: {status: tracking, started_at: 17, progress: 0.25, boss_health: 300}}
  - name: the cub's fall shuts the route
    request:
      events: [{at: 15, type: down, actor: cub}]
    expect: {state: {status: failed, disqualifier: protected_down}}
