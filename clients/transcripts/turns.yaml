# Fights that count turns. The step idle answers the calls that a shell makes by itself, with no tick.
# A hum adds 3 to the owl's calm, and each turn takes 1 away. At 6 it offers peace, until the turn ends.

- name: the owl is spared with no tick
  steps:
    - &meet-owl {begin: {rules: owl, start: {playthrough: one}}}
    - {want_variables: {calm: none}, send: hum, idle: }
    # The first call only finds out which clock it has.
    - want_sent: [{events: []}, {events: [{name: hum}]}]
    - {want_heard: {say: [who, listens]}, want_variables: {calm: 3, " CALM": 3, fear: none, "left:calm": none}}
    - {send: [end_turn, hum, hum], idle: , want_calls: 1}
    - want_fight: {now: 1, state: {clock: turns, clock_turns: 1, status: choice-offered}, cue: {marker: true}, work_ahead: false}
    - {want_variables: {calm: 8}, send: spare, idle: }
    - {want_fight: {state: {result: spared}, busy: false}, want_paid: [wisdom]}

- name: ticks move no clock, hide no marker, make no call and never stall
  steps:
    - *meet-owl
    - {send: [hum, hum], tick: 50, answer: , forget: }
    - {tick: [100, 100], want_fight: {now: 0, cue: {marker: true}}, want_calls: 0}
    - {send: spare, tick: 1, wait: 5, tick: 1, want_fight: {stalled: false}}
    - {answer: , want_paid: [wisdom]}

- name: events run as sent, whatever their times
  steps:
    - *meet-owl
    - {flush: , grace: 3}
    - &jumbled {send: [hum@900, {type: action, name: hum, at: soon}, end_turn@-4, {type: set, name: calm, amount: 5, at: 2}, hum]}
    - idle
    - &in-order {want_variables: {calm: 8}, want_fight: {now: 1}, want_heard: {rejected: []}}

- name: they do so before the first reply too
  steps: [*meet-owl, *jumbled, idle, *in-order]

- name: a tick before the first reply lets no event overtake another
  steps:
    - *meet-owl
    - {send: [hum@900, hum@800, spare], tick: 1, want_sent: [{events: []}]}
    - {answer: , idle: , want_paid: [wisdom]}

- name: that order outlasts an outage and a save
  steps:
    - *meet-owl
    - *jumbled
    - {tick: 3, lose: request, keep: slot}
    - {begin: {}, restore: slot, idle: }
    - *in-order

- name: events that were already on their way are played once
  steps:
    - *meet-owl
    - {send: hum, tick: 0, send: [end_turn@5, hum@2], answer: , idle: }
    - {want_sent: [{events: [{name: hum}]}, {events: [{name: end_turn}, {name: hum}]}], want_variables: {calm: 5}}

- name: an event that the first call is refused for is rejected once
  steps:
    - *meet-owl
    - {send: [{type: set, name: calm}, hum], tick: 0, send: [end_turn@5, hum@2], answer: , idle: }
    - {want_heard: {rejected: [invalid_request]}, want_variables: {calm: 5}}

- name: a fight in seconds still orders by time, and rejects what is no time, once it knows its clock
  steps:
    - begin: {rules: kern}
    - {send: [spare@3, sheathe@0.42, move@-1], tick: 0, answer: }
    - {want_fight: {needs_no_tick: false}, want_heard: {rejected: [invalid_request]}, want_sent: [{events: []}]}
    - {tick: 3, flush: , want_fight: {state: {result: spared}}}

- name: assists count from where they were set, and none is held
  steps:
    - *meet-owl
    # The first offer is open for one turn, and the second for three.
    - {send: [hum, hum], set_assists: {choice_scale: 2}, set_assists: {choice_scale: 3}, idle: }
    - want_fight: {state: {deadline: 0, assists: {choice_scale: 3}}}
    - {send: [end_turn, hum, end_turn, hum], idle: , want_fight: {now: 2, state: {status: choice-offered, deadline: 3}}}

- name: assists that are set later mend a setup that was refused
  steps:
    - begin: {rules: owl, assists: {buffer: -1}}
    - {send: hum, set_assists: {buffer: 0}, idle: , want_fight: {refusal: null}, want_variables: {calm: 3}}

- name: a set takes 0 and numbers below it, and a start takes variables and wounds
  steps:
    - begin: {rules: owl, start: {health_left: 5, variables: [{name: calm, value: 4}]}}
    - {flush: , want_variables: {calm: 4}, want_fight: {state: {boss_health: 5, start_health: 20}}}
    - {send: {type: set, name: calm, amount: -1}, idle: , want_variables: {calm: -1}}
    - {send: [{type: set, name: calm, amount: 0}, {type: set, name: fear, amount: 1}], idle: , want_variables: {calm: 0}}
    - {want_heard: {rejected: [unknown_variable]}, keep: slot, begin: {}, restore: slot}
    - {send: [{type: damage, amount: 1}, retry], idle: , want_variables: {calm: 4}, want_fight: {state: {boss_health: 5}}}

- name: an outage is waited out, and a lost reply plays no turn twice
  steps:
    - *meet-owl
    - {flush: , forget: , send: [hum, end_turn], wait: 0, lose: reply}
    - {send: [hum, hum, spare], wait: 0.9, want_calls: 1, want_fight: {work_ahead: true, stalled: false}}
    - {wait: 0.1, lose: reply, wait: 1, idle: }
    - {want_heard: {say: [listens, listens, listens], updated: [found]}, want_fight: {now: 1}, want_paid: [wisdom]}

- name: it waits for a new key, but not for the cure of another refusal
  steps:
    - *meet-owl
    - {flush: , send: hum, wait: 0, fail: {status: 401, code: unauthorized}, want_fight: {busy: false, work_ahead: true}}
    - {key: fresh, idle: , want_variables: {calm: 3}}
    - {send: hum, wait: 1, fail: {status: 403, code: forbidden}, want_fight: {work_ahead: false}}

- name: a long backlog goes in parts
  steps:
    - *meet-owl
    - {flush: , forget: }
    - repeat: {times: 1001, steps: [send: end_turn]}
    - {idle: , want_calls: 2, want_fight: {now: 1001}}

- name: a lost fight pays once, and enters the story
  steps:
    - {game: , encounter: owl, send: cower, save: before, idle: }
    - {want_paid: [feather], want_heard: {open_exit: []}, want_game: {endings: [owl lost], count: {"result:lost": 1, carried_off: 1}, open: []}}
    - {save: after, load: after, resume_all: , want_paid: [], want_paid_once: }
    - {load: before, encounter: owl, try_again: , idle: , want_paid: [feather], want_paid_once: }

- name: a group's own ending reads the story, and pays once for all its foes
  steps:
    - {game: {story: [{flag: carried_off, count: 1}]}, encounter: two-geese}
    # The first of the story's dry runs already says that no more ticks are needed.
    - {send: {type: action, name: feed, target: right}, tick: 0, answer: , idle: }
    - want_variables: {"left:hunger": 2, "Right:hunger": 1, hunger: none, "middle:hunger": none}
    - {save: slot, load: slot, encounter: two-geese, send: run, idle: }
    - want_fight: {state: {result: escaped, ending: fled, foes: [{ended_with_group: true}, {ended_with_group: true}]}}
    - {want_paid: [blisters], want_game: {count: {"result:escaped": 2}}}

- name: two players vote on a group, and no grace holds them back
  steps:
    - {begin: {rules: two-geese, start: {playthrough: one, players: [ada, bo]}}, grace: 0.25}
    - {send: [end_turn, end_turn, {type: spare, actor: ada, at: 70}], idle: , want_fight: {now: 2, state: {result: ""}}}
    - {send: {type: spare, actor: bo, at: 60}, idle: , want_paid: [egg, egg]}

- name: a patch from seconds to turns frees what was waiting for the clock
  steps:
    - {game: , encounter: hare, tick: 0.5, flush: , want_fight: {now: 0.5, needs_no_tick: false}}
    - {server: patched, send: [end_turn@7, spare@8], try_again: , flush: }
    - {want_fight: {now: 1, state: {rules: hare@2, attempt: 2}, needs_no_tick: true}, want_paid: [luck]}

- name: a patch from turns to seconds starts the clock
  steps:
    - {game: , encounter: owl, send: [end_turn, end_turn], idle: }
    - {server: patched, upgrade: , idle: , want_fight: {now: 2, state: {rules: owl@2}, needs_no_tick: false}}
    - {tick: 1, play: spare, want_fight: {now: 3}, want_paid: [wisdom]}

- name: a snapshot's clock is a number or the word
  steps:
    - {game: , encounter: owl, flush: , save: whole}
    - {damage: {of: whole, open/0/save/state/clock: rounds}, load: damaged, want_error: /clock should be a time or turns}
    # C# holds the word as -1, which must not make it a word for the others.
    - {damage: {of: whole, open/0/save/state/clock: -1}, load: damaged, want_error: /clock should be a time or turns}
