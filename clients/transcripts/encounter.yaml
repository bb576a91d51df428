# One fight, outside any saved game. With a sheathe at 0.42, Kern tracks from 0.55 and offers from 2.82 to 3.88.

- name: Kern is spared at 60 frames a second
  steps:
    - &meet-kern {begin: {rules: kern, start: {playthrough: one}}}
    - frames: {count: 25}
    - {send: sheathe, frames: {count: 65}}
    # Tracking began at 25/60 + 0.13 s, and no call falls on this frame: (1.5 - 0.547) / 2.05.
    - want_fight: {now: 1.5, progress: 0.464878}
    - frames: {count: 118}
    - {send: spare, frames: {count: 92}}
    - want_heard:
        status: &route [unavailable, tracking, condition-complete, choice-offered, choice-committed, resolving, spared]
        boss_attack: [lane_1, lane_2, lane_3]
        open_exit: [open_exit]
    - {want_fight: {state: {resolved_at: 3.467, boss_health: 100}, busy: false}, want_paid: [open_rune]}
    - want_calls: 16 # the start, 2 events and 13 timers

- name: time is in whole milliseconds, and what is left over is carried, through a save too
  steps:
    - *meet-kern
    - {tick: [0.015625, 0.015625, 0.015625, 0.015625], want_fight: {now: 0.063}} # 62.5 rounds up
    - {tick: 0.0009, want_fight: {now: 0.063}, keep: slot}
    - {begin: {}, restore: slot, tick: 0.0001, want_fight: {now: 0.064}}
    - repeat: {times: 60, steps: [tick: 0.016666666666666666]}
    - want_fight: {now: 1.064}

- name: an event's time is rounded as the clock is, and may be text
  steps:
    - {begin: {rules: kern, start: {at: 20000}}, flush: , forget: }
    - send: [move@20000.0625, {type: action, name: move, at: "20000.063"}, move]
    - {tick: 1, want_sent: [{now: 20001, events: [{at: 20000}, {at: 20000.063}, {at: 20000.063}]}]}

- name: an event at the clock's 0 does not take the time of one sent before it
  steps:
    - *meet-kern
    - {send: [spare@3, sheathe], tick: 3, flush: }
    - want_fight: {state: {started_at: 0.13, result: spared}}

- name: a group ends mixed, with one grant
  steps:
    - begin: {rules: two-moths, start: {playthrough: one, seed: lamp, flags: [dazzled]}}
    - send:
        - {type: unflag, name: dazzled}
        - {type: action, name: net, target: right}
        - {type: action, name: hum, target: left, amount: 10}
        - {type: spare, target: left, at: 1}
    - {tick: 2, flush: , want_heard: {ending_failed: ["right:netted"]}, want_paid: []}
    - {keep: slot, restore: slot, play: {type: finish, target: right}}
    - want_fight: {state: {result: mixed, rolls: 1, foes: [{result: spared}, {result: defeated}]}}
    - want_heard: {stop_attacks: ["left:stop_attacks", "right:stop_attacks", stop_attacks], open_exit: [open_exit]}
    - {keep: slot, restore: slot, flush: , want_paid: [silk, dust]}

- name: events during a call wait their turn, and keep their times
  steps:
    - *meet-kern
    - {tick: 0.42, send: sheathe}
    - {tick: 3, send: spare}
    - {tick: 1, answer: , flush: }
    - want_sent: [{events: []}, {events: [{at: 0.42}, {at: 3.42}], now: 4.42}]
    - want_heard: {status: *route}

- name: a failed call keeps its events, and its ending is granted once
  steps:
    - *meet-kern
    - &rush {send: [sheathe@0.42, spare@3.46], tick: 4}
    - {lose: reply, want_heard: {call_failed: [unreachable]}, want_fight: {state: null, busy: true}}
    - {wait: 1, flush: , want_heard: {updated: [found], status: *route}, want_paid: [open_rune]}

- name: after a failure it rests for a second, or for as long as the server asked
  steps:
    - *meet-kern
    - {tick: 0, fail: {status: 429, code: rate_limited, retry_after: 600}}
    - {wait: 599.9, tick: 1000, want_calls: 1}
    - {wait: 0.1, want_calls: 1, lose: request}
    - {wait: 0.999, want_calls: 0}
    - {wait: 0.001, want_calls: 1}

- name: only rulesd's own refusals, and a call that cannot be sent, stop the calls
  steps:
    - *meet-kern
    - {tick: 0, fail: {status: 408, code: timeout}}
    - {wait: 1, fail: {status: 429, code: rate_limited}}
    - {wait: 1, fail: {status: 500, code: internal}}
    - {wait: 1, fail: {status: 403, code: bad_reply}}
    - {wait: 1, want_fight: {refusal: ""}, want_calls: 5, fail: {status: 401, code: unauthorized}}
    - {wait: 1, want_fight: {refusal: unauthorized, busy: false}, want_calls: 0}
    - {try_again: , tick: 0, fail: {status: 0, code: cannot_send}}
    - {wait: 9, want_fight: {refusal: cannot_send, stalled: false}, want_calls: 1}

- name: a refusal is reported once, and stands until the game changes something
  steps:
    - damage: {of: first-encounter.json, state/rules_hash: "00000000000000000000000000000000"}
    - {begin: {}, restore: damaged, flush: }
    - &stands [{wait: 1, play: sheathe}, {want_fight: {refusal: rules_differ}, want_heard: {call_failed: [rules_differ]}, want_calls: 1}]
    - {try_again: , flush: }
    - *stands
    - {restore: damaged, flush: }
    - *stands
    - {tick: 1, upgrade: , flush: }
    - {want_fight: {refusal: "", state: {attempt: 2}}, want_heard: {call_failed: []}}

- name: a cure that comes during the refused call is tried
  steps:
    - {begin: {rules: kern, assists: {choice_scale: -1}}, tick: 1}
    - {set_assists: {choice_scale: 2}, answer: , flush: }
    - want_fight: {refusal: "", state: {assists: {choice_scale: 2}}}
    - {try_again: , tick: 0}
    - {try_again: , fail: {status: 401, code: unauthorized}, want_fight: {refusal: ""}}

- name: a fresh token lifts a refusal at the next tick, each time, and no event is lost
  steps:
    - {key: first, begin: {rules: kern, start: {playthrough: one}}, flush: }
    - {send: sheathe@0.42, tick: 1, fail: &expired {status: 401, code: unauthorized}, want_calls: 2}
    - {key: first, wait: 5, tick: 1, want_fight: {refusal: unauthorized}, want_calls: 0}
    - {key: second, tick: 0, want_fight: {refusal: ""}, want_calls: 1, answer: }
    - {send: spare@3.46, tick: 2, fail: *expired, want_calls: 1}
    - {key: third, tick: 0, want_calls: 1, flush: }
    - {want_paid: [open_rune], want_fight: {state: {resolved_at: 3.46}}, want_heard: {call_failed: [unauthorized, unauthorized], rejected: []}}

- name: a token that comes during the refused call is tried
  steps:
    - {key: old, begin: {rules: guard, start: {playthrough: one}}, send: bribe, tick: 0}
    - {key: fresh, tick: 0, fail: *expired, flush: , want_paid: [key], want_calls: 2}

- name: a listener may give a token, but a second that is refused waits its turn
  steps:
    - {key: first, begin: {rules: kern}, tick: 0, when: {heard: call_failed, steps: [key: second]}}
    - {fail: *expired, tick: 0, want_calls: 2, fail: *expired}
    - {key: third, wait: 0.999, want_calls: 0}
    - {wait: 0.001, want_calls: 1}

- name: a token that is renewed in time costs no call, and does not cut an outage's rest short
  steps:
    - {key: first, begin: {rules: guard}, tick: 0, key: second, answer: , flush: , want_calls: 1}
    - {send: bribe, tick: 0, fail: {status: 429, code: rate_limited, retry_after: 20}}
    - {key: third, wait: 19, want_calls: 1}

- name: another player's token is refused until the right one is given
  steps:
    - {key: bo, begin: {rules: guard, start: {playthrough: ada~1}}, send: bribe, tick: 0, fail: {status: 403, code: forbidden}}
    - {wait: 5, want_fight: {refusal: forbidden}, key: ada, flush: , want_paid: [key]}

- name: an expired token does not bring assists forward
  steps:
    - {key: old, begin: {rules: kern, start: {playthrough: one}}, send: [sheathe@0.42, spare@3.46], tick: 4}
    - {set_assists: {duration_scale: 2}, fail: *expired, want_fight: {refusal: unauthorized}}
    - {key: fresh, flush: , want_paid: [open_rune]}

- name: an upgrade moves to the current version, once, and survives a save
  steps:
    - {begin: {rules: capture@1}, flush: , upgrade: , keep: slot}
    - {begin: {}, restore: slot, flush: , want_fight: {state: {rules: capture@2, attempt: 2}}}
    - {try_again: , flush: , want_sent: [{upgrade: true}, {upgrade: false}]}

- name: an upgrade to rules that are gone is reported and dropped
  steps:
    - {begin: {rules: rat}, flush: , upgrade: , tick: 0, fail: {status: 404, code: unknown_rules}, want_fight: {refusal: unknown_rules}}
    - {try_again: , wait: 1, flush: , want_sent: [{}, {upgrade: true}, {upgrade: false}]}

- name: an upgrade sends the story that the fight began with
  steps:
    - {begin: {rules: judge, start: {story: &story [{flag: rat_fed, count: 1}]}}, flush: , forget: }
    - {upgrade: , flush: , want_sent: [{upgrade: true, start: {story: *story}}]}

- name: the same assists on every frame are one change, which later calls and saves keep
  steps:
    - *meet-kern
    - {flush: , forget: , repeat: {times: 5, steps: [{set_assists: {buffer: 0.1}, tick: 0.01}]}, flush: }
    - {set_assists: {buffer: 0.1}, keep: slot, restore: slot, flush: }
    - want_sent: [{assists: {buffer: 0.1}, state: {assists: {buffer: 0}}}, {assists: {buffer: 0.1}, state: {assists: {buffer: 0.1}}}]

- name: it is busy while an event or a call is due
  steps:
    - *meet-kern
    - {flush: , send: move@9, want_fight: {busy: false}}
    - {send: move, want_fight: {busy: true}, flush: }
    - {try_again: , want_fight: {busy: true}, tick: 0, fail: {status: 400, code: unreadable}, want_fight: {busy: false}}

- name: assists apply to later offers, and empty ones turn them off
  steps:
    - *meet-kern
    - {flush: , set_assists: {choice_scale: 2}}
    - {send: sheathe@0.42, tick: 3, flush: , want_fight: {state: {deadline: 4.94}}} # 2.82 + 2 * 1.06
    - {set_assists: {}, flush: , want_fight: {state: {assists: {choice_scale: 0}}}}

- name: a slider in a pause sends its first value, and its last as the clock starts
  steps:
    - *meet-kern
    - {flush: , forget: , set_assists: {buffer: 0.1}, flush: , set_assists: {buffer: 0.2}, flush: , set_assists: {buffer: 0.3}, flush: }
    - {want_fight: {state: {assists: {buffer: 0.1}}}}
    - {tick: 0.01, flush: , want_sent: [{now: 0, assists: {buffer: 0.1}}, {state: {now: 0}, assists: {buffer: 0.3}}]}

- name: held assists survive a save, and go before the next turn or upgrade
  steps:
    - *meet-kern
    - {flush: , set_assists: {buffer: 0.1}, tick: 0.1, set_assists: {choice_scale: 2}, keep: slot, restore: slot, tick: 0.1, flush: }
    - {want_fight: {state: {assists: {buffer: 0.1}}}, play: move, want_fight: {state: {assists: {choice_scale: 2}}}}
    - {set_assists: {}, upgrade: , flush: , want_fight: {state: {assists: {choice_scale: 0}}}}

- name: held assists cure refused ones
  steps:
    - *meet-kern
    - {flush: , set_assists: {choice_scale: -1}, flush: , want_fight: {refusal: invalid_request}}
    - {set_assists: {choice_scale: 2}, wait: 1, flush: , want_fight: {refusal: "", state: {assists: {choice_scale: 2}}}}

- name: a slider makes no backlog while the clock runs
  steps:
    - *meet-kern
    - repeat: {times: 50, steps: [{send: move, tick: 0.01, set_assists: {buffer: 0.1}}, {tick: 0.01, set_assists: {buffer: 0.2}}]}
    # One call begins the fight, and the others change it at 0.01 and 1.
    - {tick: 0.5, flush: , want_calls: 3, want_fight: {state: {assists: {buffer: 0.2}}}}

- name: the same assists make no call
  steps:
    - {begin: {rules: kern, assists: {buffer: 0.1}}, flush: , set_assists: {buffer: 0.1}, flush: , want_calls: 1}

- name: empty assists turn off those that a released save has left on
  steps:
    - damage: {of: first-encounter.json, setup/assists: {}, state/assists/buffer: 0.5}
    - {begin: {}, restore: damaged, set_assists: {}, flush: , want_fight: {state: {assists: {buffer: 0}}}}

- name: a save holds the clock and the events that are under way
  steps:
    - *meet-kern
    - {tick: 0.42, flush: , send: sheathe}
    - {tick: 3, keep: slot}
    - {begin: {}, restore: slot, send: spare, tick: 1, flush: }
    - {want_fight: {state: {status: spared, resolved_at: 3.42}}, want_paid: [open_rune]}

- name: rewards are granted once, across a rollback and a load
  steps:
    - *meet-kern
    - {keep: before, when: {heard: grant_rewards, steps: [keep: granting]}}
    - *rush
    - {flush: , restore: before}
    - {flush: , want_heard: {updated: [written, overruled]}, want_paid: [open_rune]}
    - {begin: {}, restore: granting, flush: , want_fight: {state: {status: spared}}, want_paid: []}
    # A save from before the ending lacks the rewards, and so is owed them.
    - {begin: {}, restore: before, flush: , want_paid: [open_rune]}

- name: a reply for a snapshot since replaced is dropped
  steps:
    - *meet-kern
    - {flush: , keep: slot, send: {type: damage, amount: 30}, tick: 1}
    - {restore: slot, flush: , want_fight: {now: 0, state: {boss_health: 100}}, want_heard: {updated: [none, none]}}

- name: a listener that restores hears no more of that reply
  steps:
    - {begin: {rules: kern}, keep: slot, when: {heard: boss_attack, steps: [restore: slot]}}
    - *rush
    - {flush: , want_heard: {status: [unavailable, tracking, unavailable], updated: [none]}}

- name: a prediction is granted only when confirmed, and a draft never
  steps:
    - begin: {rules: kern}
    - *rush
    - {flush: , want_fight: {state: {status: spared}, busy: false}, want_paid: []}
    - *meet-kern
    - dry_run: true
    - *rush
    - {flush: , want_fight: {state: {status: spared}, busy: false}, want_paid: []}
    - {dry_run: false, flush: , want_heard: {updated: [none, written]}, want_paid: [open_rune]}

- name: what the game has said of dry_run outranks a save
  steps:
    - *meet-kern
    - {keep: plain, dry_run: true, restore: plain, play: finish, keep: predicted, want_paid: []}
    - {dry_run: false, restore: predicted, flush: , want_paid: [kern_core]}

- name: bad events are rejected, and hold up no others
  steps:
    - *meet-kern
    - play: [{type: action}, {type: damage, amount: 7}, spare, {type: heal, amount: NaN}]
    - {want_heard: {rejected: [invalid_request, invalid_request, not_offered], call_failed: []}, want_fight: {state: {boss_health: 93}}}

- name: an event whose time is no time is rejected
  steps:
    - *meet-kern
    - play: [sheathe@-1, sheathe@1e13, {type: spare, at: NaN}, {type: spare, at: "1,5"}, {type: spare, at: [1]}]
    - want_heard: {rejected: [invalid_request, invalid_request, invalid_request, invalid_request, invalid_request]}
    - want_sent: [{events: []}]

- name: a backlog goes in parts, and an early event waits for its time
  steps:
    - {begin: {rules: kern, start: {boss_health: 5000}}, tick: 0}
    - send: {type: damage, source: aura, amount: 1000, at: 60}
    - repeat: {times: 21, steps: [{tick: 1, repeat: {times: 100, steps: [send: {type: damage, source: aura, amount: 1}]}}]}
    - {tick: 9, flush: , want_fight: {state: {boss_health: 2900}}}
    # Each call runs the clock only to the first event that it leaves behind.
    - want_sent: [{now: 0}, {now: 11}, {now: 21}, {now: 30}]
    - {tick: 30, flush: , want_fight: {state: {boss_health: 1900}}}

- name: a backlog that is too much work for one call is halved
  steps:
    - *meet-kern
    - {flush: , forget: , send: [move@1, move@2, move@3, move@4], tick: 5}
    - fail: {status: 422, code: invalid_request, errors: [{pointer: /events, message: are too much work}]}
    - {flush: , want_sent: [{now: 5}, {now: 3, events: [{at: 1}, {at: 2}]}, {now: 5, events: [{at: 3}, {at: 4}]}]}
    - {send: [move@6, move@7, move@8], tick: 3, want_sent: [{events: [{at: 6}, {at: 7}, {at: 8}]}]}

- name: an event that is too large is rejected, and holds up no others
  steps:
    - *meet-kern
    - {send_long: 2000000, play: finish, want_heard: {rejected: [too_large]}, want_paid: [kern_core]}

- name: the events of one instant that are too large together are halved
  steps:
    - *meet-kern
    - {flush: , forget: , send: [move, move, finish], tick: 0, fail: {status: 413, code: too_large}, flush: , want_paid: [kern_core]}
    - want_sent: [{}, {events: [{name: move}]}, {events: [{name: move}, {type: finish}]}]
    # One event cannot be the cause.
    - {begin: {rules: kern}, send: move, tick: 0, fail: {status: 413, code: too_large}, want_fight: {refusal: too_large}}

- name: a save of the first release plays on
  steps:
    - {begin: {}, restore: first-encounter.json, send: spare@3.46, tick: 4, flush: }
    - {want_fight: {state: {status: spared}}, want_paid: [open_rune]}

- name: what is not an encounter's save is refused, and changes nothing
  steps:
    - *meet-kern
    - {tick: 1, keep: slot}
    - {damage: {of: slot, clock: soon}, restore: damaged, want_error: /clock should be a number}
    - {damage: {of: slot, ready: [{at: -1, events: []}]}, restore: damaged, want_error: /ready/0/at should be a time}
    - {damage: {of: slot, format: 3}, restore: damaged, want_error: this save has format 3}
    - {restore: web.json, want_error: is not an encounter's}
    - want_fight: {now: 1}
