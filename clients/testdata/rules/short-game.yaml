# The judge's trial is held again after each banishment.
name: short-game
campaign:
  fights:
    - {name: guard}
    - {name: trial, rules: judge, repeat: until_resolved}
    - {name: rat, repeat: always, after: [guard]}
  endings:
    - {name: crowned, when: {story: {flag: "result:defeated", at_most: 0}}, caption: Long may you reign.}
    - {name: outlawed}
