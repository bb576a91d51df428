# Joins the two systems. Strike with encounter_events: true, and send on the events that come back.
# The target's body decides whether it lives, so a mercy strike never empties the health kept here.
name: capture
version: "2"
extends: capture@1
description: Down the target with mercy strikes, then take it prisoner.
pacifist:
  nonlethal: [mercy_strike]
  labels: {subdued: bring them down alive, attack: an ordinary blow, dot: damage over time}
tests:
  - name: a large body outlasts its health here, and is still taken alive
    request:
      events:
        - {type: damage, source: mercy_strike, amount: 90}
        - {type: damage, source: mercy_strike, amount: 90}
        - {type: action, name: subdued}
        - {type: spare}
    expect: {state: {status: spared, boss_health: 1, rewards: [prisoner]}}
  - name: a strike that kills is a defeat
    request:
      events: [{type: damage, source: mercy_strike}, {type: finish}]
    expect: {state: {result: defeated, rewards: [raider_gear]}}
  - name: an ordinary blow takes the offer back
    request:
      events: [{type: action, name: subdued}, {type: damage}]
    expect: {state: {status: tracking, progress: 0}}
