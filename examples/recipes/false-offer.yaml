name: false-offer
description: The cutpurse begs for mercy with a knife up his sleeve, so search him before you spare him.
pacifist:
  boss: {name: Silk Tam, health: 50}
  default_damage: neutral
  condition: {holds: {health: {at_most: 0.4}}}
  triggers:
    - {by: search_him, when: {health: {at_most: 0.4}}, once: true, flag: disarmed, say: knife_found}
  endings:
    - {name: stabbed, by: spare, when: {not: {flag: disarmed}}, result: lost, hidden: true, story_flags: [fooled_by_tam]}
  retry: {clear_flags: [disarmed]}
  labels: {knife_found: A knife slides out of his sleeve.}
  captions: {choice_offered: Silk Tam begs for his life., lost: You never saw the knife.}
  outcomes:
    spared: {rewards: [stolen_purse], consequence: He gives back what he took.}
    defeated: {consequence: He takes its hiding place to the grave.}
tests:
  - name: the offer looks like any other
    request:
      events: [{type: damage, amount: 30}]
    expect: {state: {status: choice-offered}, cue: {endings: [], stakes: {spared: {rewards: [stolen_purse]}}}}
  - name: taking it loses the fight
    request:
      events: [{type: damage, amount: 30}, {type: spare}]
    expect: {state: {result: lost, ending: stabbed, rewards: [], story_flags: [fooled_by_tam]}}
  - name: once he is searched, it is a true offer
    request:
      events: [{type: damage, amount: 30}, {type: action, name: search_him}, {type: spare}]
    expect: {state: {result: spared, ending: "", rewards: [stolen_purse]}}
  - name: he cannot be searched while he still fights
    request:
      events: [{type: action, name: search_him}, {type: damage, amount: 30}, {type: spare}]
    expect: {state: {result: lost}}
