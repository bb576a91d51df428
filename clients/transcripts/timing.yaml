# A verdict depends only on the sequence of send and tick. With a sheathe at 0.42, Kern offers from 2.82 to 3.88.

# Bo's blow leaves the hare 0.001 of 20 health, so Ada's net all but surely holds after it, and never before it.
# In one instant the net would go first, since it can end the fight.
- name: presses in two ticks of no length are two instants, whenever the reply comes
  steps:
    - &hare {begin: {rules: hare, start: {players: [ada, bo], seed: a}}, tick: 1}
    - {answer: , send: &blow {type: damage, actor: bo, amount: 19.999}, tick: 0}
    - {answer: , send: &net {type: action, name: net, actor: ada}, flush: }
    - want_fight: {state: {ending: netted}}
    - *hare
    - {send: *blow, tick: 0}
    - {send: *net, flush: }
    - want_fight: {state: {ending: netted}}

- name: presses in one tick are one instant
  steps:
    - *hare
    - {play: [*blow, *net], want_fight: {state: {ending: ""}}, want_heard: {ending_failed: [netted]}}

- name: a save keeps two instants apart
  steps:
    - *hare
    - {send: *blow, tick: 0}
    - {send: *net, keep: slot}
    - {begin: {}, restore: slot, flush: , want_fight: {state: {ending: netted}}}

- name: an event that is later than its grace counts from the clock, however far the server has got
  steps:
    - {begin: {rules: kern}, send: sheathe@0.42, tick: [0, 4]}
    - {play: spare@3, want_heard: {rejected: [not_offered]}}
    - want_sent: [{now: 0}, {now: 4, events: [{at: 0.42}, {at: 4}]}]

- name: new assists count from when they were set, even behind a backlog
  steps:
    - {begin: {rules: kern}, send: sheathe@0.42, tick: [0, 3]}
    - {set_assists: {choice_scale: 2}, flush: }
    - want_fight: {state: {deadline: 3.88}} # the offer had opened
    - want_sent: [{now: 0}, {now: 3, assists: {choice_scale: 0}}, {now: 3, assists: {choice_scale: 2}}]

- name: a slider gives one verdict, whether its calls are answered or pile up
  steps:
    - &kern-tracks {begin: {rules: kern}, send: sheathe@0.42, flush: , tick: 2.7}
    - repeat: {times: 3, steps: [{tick: 0.01, set_assists: {choice_scale: 1.5}, flush: }, {tick: 0.01, set_assists: {choice_scale: 1.2}, flush: }]}
    - &too-late {tick: 0.12, set_assists: {choice_scale: 2}, flush: , want_fight: {state: {deadline: 4.41}}} # 2.82 + 1.5 * 1.06
    - *kern-tracks
    - repeat: {times: 3, steps: [{tick: 0.01, set_assists: {choice_scale: 1.5}}, {tick: 0.01, set_assists: {choice_scale: 1.2}}]}
    - *too-late

- name: with lag, each signal comes in the first frame that reaches its time
  steps:
    - &kern [{begin: {rules: kern, start: {playthrough: one, players: [host, guest]}}, send: sheathe@0.42, flush: }]
    - {frames: {count: 50, lag: 0.16}, want_heard: {signals: [unavailable, tracking]}, forget: }
    - {frames: {count: 119, lag: 0.16}, want_fight: {now: 2.817, cue: {marker: false}}}
    - {frames: {count: 1, lag: 0.16}, want_fight: {cue: {marker: true, key: status.choice-offered}, state: {status: condition-complete}}}
    - {frames: {count: 62, lag: 0.16}, want_fight: {now: 3.867, cue: {marker: true}}}
    - {frames: {count: 1, lag: 0.16}, want_fight: {cue: {marker: false}}}
    - want_heard:
        # The milestones are at 0.55 + 2.05 * 0.34 and * 0.67.
        timed: [lane_1@0.967, lane_1@1.233, challenge_fades@1.25, lane_2@1.733, question_forms@1.933, lane_2@1.983,
                lane_3@2.25, lane_3@2.5, condition-complete@2.6, choice-offered@2.833, failed@3.883]
        retracted: []
        stalls: []

- name: with lag, a press in the marker's last frame counts
  steps:
    - *kern
    - {frames: {count: 232, lag: 0.16}, want_fight: {cue: {marker: true}}, forget: }
    - {send: {type: spare, actor: host}, frames: {count: 60, lag: 0.16}}
    - {want_heard: {status: [choice-committed, resolving, spared], retracted: []}, want_paid: [open_rune]}

- name: a guest's press counts at its own time within grace, though the host has moved since
  steps:
    - *kern
    - {grace: 0.25, frames: {count: 234, lag: 0.16}, want_fight: {now: 3.9, cue: {marker: false}}, forget: }
    - {send: move, frames: {count: 12, lag: 0.16}}
    - {send: {type: spare, actor: guest, at: 3.85}, frames: {count: 60, lag: 0.16}}
    - {want_fight: {state: {claimant: guest, resolved_at: 3.85}}, want_heard: {status: [choice-committed, resolving, spared], retracted: []}}

- name: the marker goes at the deadline, and the expiry comes after grace
  steps:
    - *kern
    - {grace: 0.25, frames: {count: 233, lag: 0.16}, want_fight: {cue: {marker: false}}, forget: }
    - {frames: {count: 30, lag: 0.16}, want_heard: {timed: [failed@4.133]}}

- name: an outage stops the clock, and costs the player only the wait before it
  steps:
    - *kern
    - {tick: 2.5, flush: }
    - {tick: 0.1, lose: request, forget: }
    - {frames: {count: 200, lag: 1000}, want_heard: {stalls: [stalled]}}
    - want_fight: {stalled: true, now: 3.1, cue: {marker: true}} # half a second after 2.6
    - {answer: , want_heard: {stalls: [resumed]}, play: {type: spare, actor: host}, want_paid: [open_rune]}

- name: the tick that finds a stall counts, and the clock waits neither in a dry run nor after a refusal
  steps:
    - {begin: {rules: kern}, stall_after: 0, tick: [1, 1, 1]}
    - {want_fight: {now: 2, stalled: true}, dry_run: true, tick: [1, 1]}
    - {want_fight: {now: 3, stalled: false}, want_heard: {stalls: [stalled, resumed]}}
    - {begin: {rules: nobody}, stall_after: 0, tick: 0, answer: }
    - {tick: 1, want_fight: {now: 1, stalled: false, refusal: unknown_rules}}

- name: a game that has stopped ticking hears of no stall
  steps:
    - {begin: {rules: kern}, tick: 0, wait: 9, lose: request, want_heard: {stalls: [], call_failed: [unreachable]}}

- name: a save made on resumed loses none of the reply's signals
  steps:
    - {begin: {rules: kern}, tick: 0, wait: 1}
    - {tick: 0, when: {heard: resumed, steps: [keep: slot]}, answer: }
    - {begin: {}, restore: slot, flush: , want_heard: {signals: [unavailable]}}

- name: an unanswered event holds back the signals after it, but not the marker's end
  steps:
    - &ahead [{begin: {rules: kern, start: {players: [host, guest]}}, send: sheathe@0.42, tick: 2, flush: , forget: }]
    - {tick: 1.88, want_heard: {signals: &to-the-offer [lane_3, lane_3, condition-complete, choice-offered]}}
    - {send: move, want_fight: {cue: {marker: true}}, tick: 0.001}
    - {want_fight: {cue: {marker: false}}, want_heard: {signals: []}}
    - {flush: , want_heard: {signals: [failed], retracted: []}}

- name: an upgrade holds back every signal until it is answered
  steps:
    - *ahead
    - {upgrade: , tick: 1, want_heard: {signals: []}}
    - {flush: , want_heard: {signals: *to-the-offer}} # the rules were current

- name: an event within its grace retracts what it has prevented, the last first
  steps:
    - *ahead
    - {grace: 0.5, tick: 0.9, want_heard: {signals: *to-the-offer}}
    - {send: {type: action, name: swing, actor: guest, at: 2.55}, tick: 0.2, flush: }
    - {want_heard: {retracted: [choice-offered, condition-complete], status: [condition-complete, choice-offered, reset, tracking]}}
    - want_fight: {cue: {marker: false}}

- name: a save keeps what was raised ahead from being raised again
  steps:
    - *ahead
    - {tick: 0.7, keep: slot}
    - {begin: {}, restore: slot, tick: 0.2, flush: , want_heard: {signals: [choice-offered], retracted: []}}

- name: a listener that ticks hears the signals in order
  steps:
    - *ahead
    - {when: {heard: boss_attack, steps: [tick: 0.6]}, tick: 0.3, want_heard: {signals: *to-the-offer}}

- name: a signal after a long quiet is known before its time
  steps:
    - {begin: {rules: kern, overrides: {pattern: {attacks: [{name: late, at: 20, until: 20.1}]}}}, flush: }
    - repeat: {times: 19, steps: [{tick: 1, flush: }]}
    - {want_sent: [{now: 0}, {now: 19}], tick: 1.1, want_heard: {signals: [unavailable, late, late]}}

- name: each foe's marker follows its own offer
  steps:
    - {begin: {rules: two-lanterns}, flush: }
    - {tick: 0.9, want_fight: {cue: {marker: false, foes: [{marker: false}, {marker: false}]}}}
    - {tick: 0.1, want_fight: {cue: {marker: true, foes: [{marker: true}, {marker: false}]}}}
    - {tick: 1, want_fight: {cue: {marker: true, foes: [{marker: true}, {marker: true}]}}}
    - {tick: 0.001, want_fight: {cue: {marker: true, foes: [{marker: false}, {marker: true}]}}}
    - {tick: 0.5, want_fight: {cue: {marker: false, foes: [{marker: false}, {marker: false}]}}}

- name: a marker that has run out is not shown by a late reply, nor a group's once its foes' have gone
  steps:
    - {begin: {rules: two-lanterns}, tick: [1.6, 0], send: move}
    - {tick: 1, answer: , want_fight: {state: {status: choice-offered}, cue: {marker: false, foes: [{marker: false}, {marker: false}]}}}
    - {begin: {rules: two-lanterns}, flush: , send: move@1.2, tick: 2.1, want_fight: {cue: {marker: false}}}

- name: a second offer shows its marker, though the snapshot still has the first
  steps:
    - {begin: {rules: hare, overrides: {choice: {on_expiry: reset, delay: 0}, restart_after: 0.5}}, tick: 1, flush: }
    - {tick: 2.6, want_fight: {state: {deadline: 2}, cue: {marker: true}}} # reset at 2, tracking at 2.5, and offered at 3.5

- name: a marker goes at a deadline that is beyond the forecast
  steps:
    - {begin: {rules: kern, assists: {choice_scale: 5}}, send: sheathe@0.42, tick: 3, flush: }
    - {tick: 5.12, want_fight: {cue: {marker: true}}} # 2.82 + 5 * 1.06
    - {tick: 0.001, want_fight: {cue: {marker: false}}}
