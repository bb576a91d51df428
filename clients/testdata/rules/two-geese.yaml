# A group that counts turns, with an ending of its own. It lets only a player whom the owl has carried off run away.
name: two-geese
pacifist:
  clock: turns
  foes:
    - name: left
      pacifist: &goose
        boss: {name: The goose, health: 10}
        variables: {hunger: {start: 2}}
        triggers: [{by: feed, add: {hunger: -1}, pick: [{say: honks}, {say: hisses}]}]
        condition: {restraint: {turns: 2}}
        choice: {agreement: unanimous}
        outcomes: {spared: {rewards: [egg]}, defeated: {}}
    - {name: right, pacifist: *goose}
  endings: [{name: fled, by: run, when: {story: {flag: carried_off}}, result: escaped, rewards: [blisters]}]
