# The short game's repeatable foe.
name: rat
pacifist:
  boss: {name: A rat, health: 5}
  endings: [{name: fed, by: feed, result: spared, rewards: [whisker], story_flags: [rat_fed]}]
  outcomes: {defeated: {rewards: [tail]}}
