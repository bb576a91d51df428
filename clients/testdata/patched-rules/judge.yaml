# A snapshot of the first judge gets unknown_rules. So does one of the rat, whom the patch removes.
name: judge
version: "2"
pacifist:
  boss: {name: The judge, health: 80}
  outcomes: {defeated: {rewards: [gavel]}}
  endings: [{name: banished, by: plead, result: escaped, rewards: [rags]}]
