# yaml-language-server: $schema=http://127.0.0.1:8080/rules.schema.json
# The line above gives your editor completion while rulesd is serving.

# To prove that each ending can be reached, and see what forfeits it, run: rulesd check FILE
name: my-campaign
description: A short game of three built-in bosses, with three endings.

campaign:
  # Each fight waits for the nearest one above it that is not optional, unless it has its own after.
  fights:
    - name: kern              # its rules: a file beside this one, or a published or built-in set
    - name: playmate
      rules: baby-plum
      optional: true          # nothing waits for it
      when: {story: {flag: kern_spared}}
    - name: toriel
      # after: []             # open from the start
      # repeat: until_resolved   # comes back after an escape or a loss

  # Once the game is over, the first ending whose when holds is the one.
  endings:
    - name: peace
      when: {story: {flag: "result:defeated", at_most: 0}}
      caption: Nobody fell by your hand.
    - name: remorse
      when: {story: {flag: toriel_spared}}
    - name: alone

# A test is what has happened so far, and a part of the reply that progress must give.
# A version whose tests fail cannot be published.
tests:
  - name: a new game starts with Kern
    expect: {open: [{name: kern}], over: false}
  - name: sparing Kern and Toriel brings peace
    request:
      story: [{flag: kern_spared, count: 1}, {flag: toriel_spared, count: 1}]
      endings: [{encounter: kern, result: spared}, {encounter: toriel, result: spared}]
    expect: {over: true, ending: peace}
