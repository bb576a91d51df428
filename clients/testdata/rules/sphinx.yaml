# It asks about flags that JavaScript and the server put into lower case differently.
name: sphinx
pacifist:
  boss: {name: The sphinx, health: 10}
  endings:
    - {name: answered, by: plead, when: {all: [{story: {flag: ΟΔΟΣ}}, {story: {flag: İzmir}}]}, result: spared, rewards: [riddle]}
    - {name: taught, by: plead, result: escaped, rewards: [map], story_flags: [ΟΔΟΣ, İzmir]}
  outcomes: {defeated: {rewards: [paw]}}
