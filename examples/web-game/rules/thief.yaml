# Mercy strikes: his body decides whether he falls or dies, and each strike's events tell this encounter.
name: thief
description: On the switchbacks a man sits on a cask of the beacon's oil. He sees your lantern, and pulls a knife.
pacifist:
  boss: {name: Tallow Jack, health: 1} # a strike's events carry no amount
  condition: {count: {action: subdued, times: 1}}
  damage: {attack: neutral, mercy_strike: neutral}
  labels: {subdued: bring him down alive}
  captions:
    tracking: Bring him down. Your pommel is slow, and your edge can kill.
    choice_offered: Jack is down and breathing. "It was a cold winter," he says.
    spared: Jack hands over the oil, and limps after you.
    defeated: Jack falls across the cask, and it splits.
  outcomes:
    spared: {rewards: [cask_of_oil], story_flags: [thief_spared], consequence: Tallow Jack gives back the oil that he stole.}
    defeated: {rewards: [notched_knife], consequence: "Tallow Jack dies on the road, and the beacon's oil is lost in the snow."}
tests:
  - name: he cannot be spared while he stands
    request:
      events: [{type: damage, source: mercy_strike}, {type: spare}]
    expect: {state: {result: ""}, rejected: [{index: 1, code: not_offered}]}
  - name: he can once he is down
    request:
      events: [{type: damage, source: mercy_strike}, {type: action, name: subdued}, {type: spare}]
    expect: {state: {result: spared, rewards: [cask_of_oil]}}
  - name: a killing blow loses the oil
    request:
      events: [{type: damage, source: attack}, {type: finish}]
    expect: {state: {result: defeated, rewards: [notched_knife]}}
