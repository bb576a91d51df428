# yaml-language-server: $schema=http://127.0.0.1:8080/rules.schema.json
# The line above gives your editor completion while rulesd is serving.

# Each change is published as the next version: 1, 2, 3...
name: my-pacifist
description: A boss who yields to a player who bows, then holds back for five seconds.

pacifist:
  boss: {name: The Warden, health: 100}

  # What earns the spare. The nodes are restraint, count, sequence, meter, protect
  # and holds, and all, any and then, which take lists of nodes. holds takes a
  # check: health, flag, phase, story, value or alone, or all, any or not of those.
  # story asks about earlier fights, as in {story: {flag: kern_spared}}.
  condition:
    then:
      - count: {action: bow, times: 1}
      - restraint: {seconds: 5}

  # What an action or a source of damage does to the route: neutral, reset or close.
  actions: {dodge: neutral, block: neutral, swing: reset}
  # default_damage: neutral               # blows no longer wipe progress
  # damage: {thorns: neutral, attack: close}
  # nonlethal: [mercy_strike]             # these sources leave 1 health
  # lock_when: {health: {at_most: 0.1}}   # shuts the route as soon as it holds
  restart_after: 1        # seconds from a reset to the next try

  choice:
    window: 4             # seconds in which to spare; 0 for no deadline
    on_expiry: reset      # or close, to shut the route
    agreement: first      # in co-op: first, host, majority or unanimous

  # The boss goes on attacking, so that the wait is not an empty one.
  pattern:
    every: 3              # from: tracking would time it from each start of the route
    attacks: [{name: sweep, at: 1, until: 1.5}]

  milestones:
    - {progress: 0.75, name: hesitates, caption: The Warden's blade wavers.}

  # Numbers that rise and fall, and what moves them. Ask about one with a check
  # such as {value: {of: respect, at_least: 3}}.
  # variables:
  #   respect: {min: 0, max: 5, drift: -0.1}
  # triggers:
  #   - {by: bow, add: {respect: 2}}
  #   - {when: {value: {of: respect, at_least: 3}}, say: nods}

  # For a turn-based game, add clock: turns and send the action end_turn. Every
  # duration is then a whole number of turns, and restraint takes turns.

  # Other ways out, by an action, spare, kill, party_down or trigger. The first that
  # is open applies. A result is spared, defeated, escaped or lost.
  # endings:
  #   - {name: fled, by: flee, result: escaped, chance: {full_health: 0.3, no_health: 0.9}}
  #   - {name: betrayed, by: kill, when: {status: choice-offered}, result: defeated}

  # For several foes, this whole section is instead
  # foes: [{name: left, rules: kern}, {name: right, rules: kern}]

  outcomes:
    spared:
      rewards: [gate_key]
      story_flags: [warden_spared]
      consequence: The Warden opens the gate for you.
    defeated:
      rewards: [warden_blade]
      story_flags: [warden_defeated]
      consequence: You take the Warden's blade, and the gate stays shut.

# A test is an advance's request and a part of the reply that it must get.
# A version whose tests fail cannot be published.
tests:
  - name: a bow and five quiet seconds earn the spare
    request:
      events:
        - {at: 1, type: action, name: bow}
        - {at: 7, type: spare}
    expect:
      state: {status: spared, rewards: [gate_key]}

  - name: a swing wipes the progress
    request:
      events:
        - {at: 1, type: action, name: bow}
        - {at: 3, type: action, name: swing}
    expect:
      state: {status: reset, progress: 0, disqualifier: swing}
