name: negotiation
description: Read the imp's temper, answer its questions to suit, and choose when to ask it along.
pacifist:
  clock: turns
  boss: {name: Smut the imp, health: 30}
  default_damage: neutral
  damage: {attack: close}
  variables:
    favour: {min: 0, max: 3}
    patience: {start: 2}
  triggers:
    - by: start
      pick: [{weight: 2, flag: vain, say: preens}, {weight: 1, flag: gruff, say: scowls}]
    - by: talk
      when: {not: {flag: asking}}
      flag: asking
      pick: [{say: asks_why}, {say: asks_opinion}]
    - {by: flatter, when: {all: [{flag: asking}, {flag: vain}]}, add: {favour: 1}, unflag: asking}
    - {by: be_blunt, when: {all: [{flag: asking}, {flag: gruff}]}, add: {favour: 1}, unflag: asking}
    # A question that is still open here has had the wrong answer.
    - {by: flatter, when: {flag: asking}, add: {patience: -1}, unflag: asking}
    - {by: be_blunt, when: {flag: asking}, add: {patience: -1}, unflag: asking}
    - {name: offended, when: {value: {of: patience, at_most: 0}}, effect: close}
  endings:
    - name: recruited
      by: invite
      result: spared
      chance: {formula: favour / 3, on_fail: close}
      rewards: [imp_familiar]
      consequence: It climbs into your pack.
  retry: {clear_flags: [vain, gruff, asking]}
  labels:
    invite: an invitation
    preens: It admires itself in a spoon.
    scowls: It spits soot at your boots.
    asks_why: Why should I come with you?
    asks_opinion: What do you make of me?
  captions: {unavailable: The imp looks you over., failed: The imp has heard enough.}
  outcomes:
    defeated: {consequence: It goes up in smoke.}
tests:
  - name: seed gate picks vain with 0.10, and three compliments make the invitation certain
    request:
      start: {seed: gate}
      events: [&talk {type: action, name: talk}, &flatter {type: action, name: flatter}, *talk, *flatter, *talk, *flatter, &invite {type: action, name: invite}]
    expect: {state: {result: spared, ending: recruited, flags: [vain]}}
  - name: seed toll picks gruff with 0.82, and two compliments end the talk
    request:
      start: {seed: toll}
      events: [*talk, *flatter, *talk, *flatter]
    expect: {state: {status: failed, disqualifier: offended, flags: [gruff]}, cue: {endings: []}}
  - name: an answer counts only after a question
    request:
      start: {seed: toll}
      events: [*talk, {type: action, name: be_blunt}, {type: action, name: be_blunt}, *flatter]
    expect: {state: {variables: [{name: favour, value: 1}, {name: patience, value: 2}]}}
  - name: seed gate's third roll, 0.56, misses a chance of a third, and a second invitation gets no roll
    request:
      start: {seed: gate}
      events: [*talk, *flatter, *invite, *invite]
    expect: {state: {status: failed, disqualifier: invite, result: "", rolls: 3}}
  - name: a retry draws a new temper, here vain with 0.30 after gruff with 0.90
    request:
      start: {seed: dusk}
      events: [{type: retry}]
    expect: {state: {attempt: 2, flags: [vain]}}
