# Lower a meter. It creeps back up, so the player has to keep at it.
name: hostility
version: "1"
description: Bring the hound's hostility from 100 to 0 faster than it returns.
pacifist:
  boss: {name: The hound, health: 60}
  condition:
    meter:
      name: hostility
      from: 100
      to: 0
      changes: {offer_food: -40, speak_softly: -15, shout: 25}
      drift_per_second: 2
  actions: {move: neutral, dodge: neutral}
  choice: {mode: automatic, delay: 1} # it lies down by itself
  pattern:
    every: 4
    attacks: [{name: snap, at: 2, until: 2.5}]
  milestones:
    - {progress: 0.5, name: hackles_fall, caption: The hound's hackles fall.}
  outcomes:
    spared: {rewards: [hound_companion], story_flags: [hound_spared], consequence: The hound follows you.}
    defeated: {rewards: [studded_collar], story_flags: [hound_defeated], consequence: The yard is left unguarded.}
tests:
  - name: five seconds undo ten points
    request:
      events: [{at: 1, type: action, name: offer_food}]
      now: 6
    expect: {state: {progress: 0.3}, cue: {progress_per_second: -0.02}}
  - name: three quick meals calm it, with no spare
    request:
      events:
        - {at: 1, type: action, name: offer_food}
        - {at: 2, type: action, name: offer_food}
        - {at: 3, type: action, name: offer_food}
      now: 4
    expect: {state: {status: spared, claimant: player}}
