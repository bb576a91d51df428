name: capture-by-strikes
description: Fell the deserter alive, by the mercy rules' own strikes, and take him prisoner.
pacifist:
  boss: {name: Corporal Venn, health: 100} # a strike's events carry no amount: his body decides whether he lives
  condition: {count: {action: subdued, times: 1}}
  default_damage: neutral
  labels: {subdued: bring him down alive}
  captions: {choice_offered: He is down and breathing., spared: Corporal Venn is your prisoner.}
  outcomes:
    spared: {rewards: [full_bounty], consequence: He stands trial.}
    defeated: {rewards: [half_bounty], consequence: Nobody learns why he ran.}
tests:
  - name: a hit that leaves him standing earns no offer
    request:
      events: [{type: damage, source: mercy_strike}, {type: spare}]
    expect: {state: {status: tracking}, rejected: [{index: 1, code: not_offered}]}
  - name: a hit that fells him does
    request:
      events: [{type: damage, source: mercy_strike}, {type: action, name: subdued}, {type: spare}]
    expect: {state: {result: spared, rewards: [full_bounty]}}
  - name: a hit that kills is a defeat, even after he is down
    request:
      events: [{type: action, name: subdued}, {type: damage, source: attack}, {type: finish}]
    expect: {state: {result: defeated, rewards: [half_bounty]}}
