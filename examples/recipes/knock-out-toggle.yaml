name: knock-out-toggle
description: While you pull your punches, a melee blow that would kill knocks the jailer out.
pacifist:
  boss: {name: Jailer Crane, health: 35}
  endings:
    - name: out_cold
      by: kill
      when: {all: [{flag: pulling_punches}, {source: attack}]}
      result: spared
      rewards: [cell_keys]
      consequence: He wakes at dawn with a headache.
  captions: {unavailable: Pull your punches to take him alive., spared: Jailer Crane is out cold.}
  outcomes:
    defeated: {rewards: [cell_keys], story_flags: [jailer_killed], consequence: You are wanted for murder.}
tests:
  - name: with the toggle on, the last blow leaves 1 health
    request:
      events: [{type: flag, name: pulling_punches}, {type: damage, amount: 99}]
    expect: {state: {result: spared, ending: out_cold, boss_health: 1, story_flags: []}}
  - name: turned off again, it kills
    request:
      events: [{type: flag, name: pulling_punches}, {type: unflag, name: pulling_punches}, {type: damage, amount: 99}]
    expect: {state: {result: defeated, story_flags: [jailer_killed]}}
  - name: an arrow cannot be pulled
    request:
      events: [{type: flag, name: pulling_punches}, {type: damage, source: projectile, amount: 99}]
    expect: {state: {result: defeated, ending: ""}}
