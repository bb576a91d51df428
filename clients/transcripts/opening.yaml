# A fight that is sent an event before any tick calls to learn its clock, as the step wait does here.
# Unless the reply says turns, the first tick goes on as if that call had never been made.
# Kern tracks from 0.13 seconds after a sheathe.

- name: a refusal of the opening call does not outlast the first tick
  steps:
    - &sheathe-early {begin: {rules: kern}, send: sheathe, want_fight: {needs_no_tick: true}, wait: 0, want_sent: [{events: []}]}
    - {fail: {status: 404, code: unknown_rules}, want_fight: {refusal: unknown_rules}}
    - &first-tick {tick: 0.1, want_sent: [{events: [{name: sheathe}]}], want_fight: {refusal: null, stalled: false}}
    - &on-time {tick: 0.1, answer: , want_fight: {now: 0.2}, want_heard: {stalls: [], status: [unavailable, tracking]}}

- name: an event does not wait behind the opening call
  steps: [*sheathe-early, wait: 0.1, *first-tick, *on-time]

- name: a slow opening call starts no stall
  steps: [*sheathe-early, wait: 0.6, *first-tick, wait: 0.4, *on-time]

- name: an outage before the first tick leaves no rest and no stall
  steps:
    - *sheathe-early
    - {wait: 0.6, lose: request, want_heard: {call_failed: [unreachable]}}
    - *first-tick
    - *on-time

- name: the first tick's own call still stalls, and a second tick does not give it up
  steps:
    - *sheathe-early
    - *first-tick
    - {wait: 0.5, tick: 0.1, want_fight: {stalled: true}, want_calls: 0}

- name: an opening reply in seconds is dropped, and more events make no more calls
  steps:
    - {begin: {rules: hare}, send: move, wait: 0, answer: , send: move, wait: 5}
    - {want_calls: 1, want_fight: {needs_no_tick: false, state: null}, want_heard: {signals: [], updated: []}}
    - {server: patched, flush: , want_fight: {state: {rules: hare@2, attempt: 1}}}

- name: a restore after such a reply asks again
  steps:
    - {begin: {rules: owl}, send: hum, keep: owl}
    - *sheathe-early
    - {answer: , restore: owl, idle: , want_variables: {calm: 3}}

- name: an opening reply says nothing of the save that has since been restored
  steps:
    - {begin: {rules: owl}, send: hum, keep: owl}
    - *sheathe-early
    - {restore: owl, answer: , idle: , want_variables: {calm: 3}}

- name: a fight that is restored in seconds does not wait for the opening call
  steps:
    - {begin: {rules: kern}, flush: , send: sheathe, keep: slot}
    - *sheathe-early
    - {wait: 0.6, restore: slot}
    - *first-tick
    - {tick: 0.1, answer: , want_heard: {stalls: [], status: [tracking]}}

- name: a fight in turns with no tick hears that its opening call failed, and makes it again
  steps:
    - {begin: {rules: owl}, send: hum, wait: 0, lose: request, want_heard: {call_failed: [unreachable]}}
    - {wait: 0.9, want_calls: 1, wait: 0.1, idle: , want_variables: {calm: 3}}

- name: a fight in turns whose opening call is given up plays each event once
  steps:
    - {begin: {rules: owl}, send: [hum, end_turn], wait: 0, tick: 1, answer: , idle: }
    - {want_variables: {calm: 2}, want_fight: {now: 1}, want_heard: {say: [who, listens]}}

- name: the first tick keeps the call of a fight that is known to count turns
  steps:
    - {begin: {rules: owl}, send: hum, wait: 0, answer: , wait: 0, want_calls: 2}
    - {tick: 1, want_calls: 0, answer: , want_variables: {calm: 3}}
