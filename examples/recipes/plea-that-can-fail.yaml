name: plea-that-can-fail
description: You get one plea to the bailiff, with an even chance that she listens.
pacifist:
  boss: {name: Bailiff Thorne, health: 70}
  endings:
    - name: relented
      by: plead
      result: spared
      chance: {full_health: 0.5, no_health: 0.5, on_fail: close}
      consequence: She gives you until harvest to pay.
  labels: {plead: a plea}
  captions: {unavailable: She will hear one plea., failed: She has heard it all before.}
  outcomes:
    defeated: {consequence: The court sends two more.}
tests:
  - name: seed toll rolls 0.40, and she relents
    request:
      start: {seed: toll}
      events: [{type: action, name: plead}]
    expect: {state: {result: spared, ending: relented}}
  - name: seed dusk rolls 0.74, and a second plea gets no roll
    request:
      start: {seed: dusk}
      events: [{type: action, name: plead}, {type: action, name: plead}]
    expect: {state: {status: failed, disqualifier: plead, result: "", rolls: 1}, cue: {endings: []}}
  - name: after a retry it rolls 0.24, and she relents
    request:
      start: {seed: dusk}
      events: [{type: action, name: plead}, {type: retry}, {type: action, name: plead}]
    expect: {state: {result: spared, attempt: 2, rolls: 2}}
