name: a-boss-who-remembers
description: The abbess will not hear one who has killed twice, and lets a friend of Kern pass at a word.
pacifist:
  boss: {name: Abbess Orla, health: 80}
  condition: {count: {action: kneel, times: 3}}
  lock_when: {story: {flag: "result:defeated", at_least: 2}}
  endings:
    - {name: vouched_for, by: name_kern, when: {story: {flag: kern_spared}}, result: spared, rewards: [abbey_key], consequence: Kern has spoken well of you.}
  default_damage: neutral
  labels: {name_kern: Kern's name}
  captions: {failed: She knows what you have done.}
  outcomes:
    spared: {rewards: [abbey_key], consequence: She hands you the key.}
    defeated: {consequence: The abbey stays barred.}
tests:
  - name: Kern's name means nothing from a stranger
    request:
      events: [{type: action, name: name_kern}]
    expect: {state: {status: tracking, result: ""}}
  - name: it ends the fight for one who spared him
    request:
      start: {story: [{flag: kern_spared, count: 1}]}
      events: [{type: action, name: name_kern}]
    expect: {state: {result: spared, ending: vouched_for, rewards: [abbey_key]}}
  - name: one earlier kill can be forgiven
    request:
      start: {story: [{flag: "result:defeated", count: 1}]}
      events: [{type: action, name: kneel}, {type: action, name: kneel}, {type: action, name: kneel}, {type: spare}]
    expect: {state: {result: spared, ending: ""}}
  - name: two cannot, by Kern's name or by a retry
    request:
      start: {story: [{flag: kern_spared, count: 1}, {flag: "result:defeated", count: 2}]}
      events: [{type: retry}, {type: action, name: name_kern}]
    expect: {state: {attempt: 2, status: failed, disqualifier: locked, result: ""}}
