# The short game's last boss, who pardons only a player who has bribed the guard, fed two rats and killed nothing.
name: judge
pacifist:
  boss: {name: The judge, health: 50}
  endings:
    - name: pardoned
      by: plead
      when: {all: [{story: {flag: guard_spared}}, {story: {flag: rat_fed, at_least: 2}}, {not: {story: {flag: "result:defeated"}}}]}
      result: spared
      rewards: [crown]
    - {name: banished, by: plead, result: escaped, rewards: [rags]}
  outcomes: {defeated: {rewards: [gavel]}}
