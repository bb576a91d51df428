# The group that every client's suite plays.
name: two-moths
pacifist:
  foes:
    - name: left
      pacifist: &moth
        boss: {name: The moth, health: 10}
        requires: {when: {not: {flag: dazzled}}}
        condition: {meter: {to: 10, by_amount: true, changes: {hum: 1}}}
        endings: [{name: netted, by: net, result: spared, chance: {full_health: 0, no_health: 0}}]
        outcomes: {spared: {rewards: [silk]}, defeated: {rewards: [dust]}}
    - {name: right, pacifist: *moth}
