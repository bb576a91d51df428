name: linked-foes
description: Spare the smith and her apprentice yields too, but kill her and he never will.
pacifist:
  foes:
    - name: smith
      pacifist:
        boss: {name: Brenna, health: 80}
        condition: {count: {action: pay_debt, times: 1}}
        default_damage: neutral
        labels: {pay_debt: pay what you owe}
        outcomes: {spared: {story_flags: [smith_spared]}, defeated: {story_flags: [smith_killed]}}
    - name: apprentice
      pacifist:
        boss: {name: Wick, health: 30}
        condition: {holds: {flag: smith_spared}}
        lock_when: {flag: smith_killed}
        default_damage: neutral
        labels: {smith_spared: spare Brenna first}
        captions: {failed: Wick picks up her hammer.}
        outcomes: {spared: {}, defeated: {}}
  labels: {smith: Brenna, apprentice: Wick}
tests:
  - name: sparing the smith opens the apprentice's offer
    request:
      events: [{type: action, name: pay_debt, target: smith}, {type: spare, target: smith}]
    expect: {state: {result: "", foes: [{result: spared}, {status: choice-offered}]}}
  - name: the fight ends when both are spared
    request:
      events: [{type: action, name: pay_debt, target: smith}, {type: spare, target: smith}, {type: spare, target: apprentice}]
    expect: {state: {result: spared, story_flags: [smith_spared]}}
  - name: killing the smith shuts his route
    request:
      events: [{type: damage, target: smith, amount: 80}]
    expect: {state: {result: "", foes: [{result: defeated}, {status: failed, disqualifier: locked}]}}
