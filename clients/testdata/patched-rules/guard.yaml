# A new database numbers this 1 too, so a snapshot of the first guard gets rules_differ.
name: guard
pacifist:
  boss: {name: The guard, health: 30}
  endings:
    - {name: befriended, by: bribe, when: {story: {flag: rat_fed}}, result: spared, rewards: [master_key]}
    - {name: bribed, by: bribe, result: spared, rewards: [bent_key]}
  outcomes: {defeated: {rewards: [sword]}}
