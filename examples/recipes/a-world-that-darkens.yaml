name: a-world-that-darkens
description: The more of your foes you have killed, the more the ferryman asks, until no price will do.
pacifist:
  boss: {name: Garrick the ferryman, health: 70}
  default_damage: neutral
  variables:
    gloom: {}
    fare: {min: 0}
  triggers:
    - by: start
      set:
        gloom: story("result:defeated") / (story("result:defeated") + story("result:spared"))
    - {by: start, set: {fare: 1 + floor(4 * gloom)}}
    - {by: start, when: {value: {of: gloom, at_least: 0.5}}, say: black_water}
    - {by: pay_coin, add: {fare: -1}}
  condition: {holds: {value: {of: fare, at_most: 0}}}
  lock_when: {value: {of: gloom, at_least: 0.9}}
  labels: {fare: what you owe, pay_coin: a coin, black_water: The river has run black since you came.}
  captions: {failed: He will not carry the likes of you.}
  outcomes:
    spared: {rewards: [crossing], consequence: He rows you over.}
    defeated: {consequence: You must row yourself.}
tests:
  - name: with no past, 0 / 0 is 0, and one coin is enough
    request:
      events: [&coin {type: action, name: pay_coin}, {type: spare}]
    expect: {state: {result: spared}}
  - name: two kills in four make it three coins, so two are too few
    request:
      start: {story: [{flag: "result:defeated", count: 2}, {flag: "result:spared", count: 2}]}
      events: [*coin, *coin, {type: spare}, *coin, {type: spare}]
    expect: {state: {result: spared, variables: [{name: fare, value: 0}, {name: gloom, value: 0.5}]}, rejected: [{index: 2, code: not_offered}]}
  - name: it is the share that counts, so nine kills in thirty-six make it two
    request:
      start: {story: [{flag: "result:defeated", count: 9}, {flag: "result:spared", count: 27}]}
      events: [*coin, *coin]
    expect: {state: {status: choice-offered}}
  - name: nine in ten shut the route
    request:
      start: {story: [{flag: "result:defeated", count: 9}, {flag: "result:spared", count: 1}]}
    expect: {state: {status: failed, disqualifier: locked}}
