# Joins the two systems. Send each mercy strike's damage with the source mercy_strike,
# and the action subdued when its target is downed.
name: capture
version: "1"
description: Down the target with mercy strikes, then take it prisoner.
pacifist:
  boss: {name: The raider, health: 100}
  condition: {count: {action: subdued, times: 1}}
  actions: {move: neutral, dodge: neutral, block: neutral, parry: neutral}
  damage: {mercy_strike: neutral}
  captions:
    tracking: Down the raider with mercy strikes.
    reset: That blow was meant to kill.
    choice_offered: The raider is down and alive. You can take a prisoner.
    spared: The raider is your prisoner.
  outcomes:
    spared:
      rewards: [prisoner]
      story_flags: [raider_captured]
      consequence: You gain a prisoner, who must be fed and tended.
    defeated:
      rewards: [raider_gear]
      story_flags: [raider_killed]
      consequence: The raider dies and leaves their gear.
tests:
  - name: mercy strikes keep the route open
    request:
      events: [{type: damage, source: mercy_strike, amount: 5}, {type: action, name: subdued}, {type: spare}]
    expect: {state: {status: spared, boss_health: 95, rewards: [prisoner]}}
  - name: an ordinary blow takes the offer back
    request:
      events: [{type: action, name: subdued}, {type: damage, amount: 5}]
    expect: {state: {status: tracking, progress: 0}}
