name: flight-and-betrayal
description: Run from the sentry, make peace with her, or cut her down once she trusts you.
pacifist:
  boss: {name: Sentry Maud, health: 50}
  condition: {count: {action: parley, times: 2}}
  endings:
    - {name: ran, by: run_away, result: escaped, consequence: She will be waiting next time.}
    - {name: treachery, by: kill, when: {status: choice-offered}, result: defeated, story_flags: [oathbreaker], consequence: No guard will parley with you again.}
  default_damage: neutral
  labels: {run_away: a dash for the gate}
  outcomes:
    spared: {story_flags: [sentry_spared], consequence: She waves you through.}
    defeated: {story_flags: [sentry_killed], consequence: The gate stands unguarded.}
tests:
  - name: running is neither a spare nor a kill
    request:
      events: [{type: action, name: run_away}]
    expect: {state: {result: escaped, ending: ran, story_flags: []}}
  - name: a kill during the offer is treachery
    request:
      events: [{type: action, name: parley}, {type: action, name: parley}, {type: damage, amount: 50}]
    expect: {state: {result: defeated, ending: treachery, story_flags: [oathbreaker]}}
  - name: a kill before the offer is an ordinary one
    request:
      events: [{type: action, name: parley}, {type: damage, amount: 50}]
    expect: {state: {result: defeated, ending: "", story_flags: [sentry_killed]}}
