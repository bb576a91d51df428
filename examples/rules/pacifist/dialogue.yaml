# Talk a boss down. Each line of dialogue is an action, and no clock is needed.
name: dialogue
version: "1"
description: Hear the ferryman out, in the right order, and he lets you cross.
pacifist:
  boss: {name: The ferryman, health: 80}
  condition:
    sequence:
      steps: [ask_name, ask_about_daughter, promise_to_look]
      wrong_step: reset # promising before you have listened starts the talk again
  # The steps are known already. Any other line must be listed, or it is rejected as a typo.
  actions: {small_talk: neutral, mock: close}
  milestones:
    - {progress: 0.3, name: gives_name, caption: "\"Osk,\" he says. \"Nobody asks.\""}
    - {progress: 0.6, name: lowers_pole, caption: He lowers the pole and looks at the water.}
  captions:
    tracking: The ferryman has something on his mind.
    reset: He turns away. You will have to begin again.
    failed: He has heard enough.
  outcomes:
    spared: {rewards: [ferry_pass], story_flags: [ferryman_spared], consequence: He rows you over whenever you ask.}
    defeated: {rewards: [iron_pole], story_flags: [ferryman_defeated], consequence: You must row yourself from now on.}
tests:
  - name: three lines and a spare end it
    request:
      events:
        - {type: action, name: ask_name}
        - {type: action, name: small_talk}
        - {type: action, name: ask_about_daughter}
        - {type: action, name: promise_to_look}
        - {type: spare}
    expect: {state: {status: spared, rewards: [ferry_pass]}}
  - name: an early promise starts the talk again
    request:
      events: [{type: action, name: ask_name}, {type: action, name: promise_to_look}]
    expect: {state: {status: tracking, progress: 0}}
  - name: mockery shuts the route
    request:
      events: [{type: action, name: mock}]
    expect: {state: {status: failed, disqualifier: mock, result: ""}}
