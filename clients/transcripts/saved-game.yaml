# A single-player game, with the rules in ../testdata. The judge pardons a player who has
# bribed the guard, fed two rats and killed nothing.

- name: a short game, through a reload, a copied slot, a second machine, a rematch and a new game
  steps:
    - {game: {owner: ada}, as: mine}
    - {rematch: rat, play: feed, want_paid: [whisker]}
    - {rematch: rat, flush: , encounter: guard, play: {type: damage, amount: 4}, save: slot}
    - {encounter: guard, play: finish, want_paid: [sword]}

    - {load: slot, want_game: {open: ["rat#2", guard], endings: [rat spared], count: {guard_slain: 0}}}
    - {encounter: guard, play: bribe, want_paid: [key], want_fight: {state: {boss_health: 6}}}
    - {encounter: guard, want_error: it is in the story}
    - {rematch: rat, play: feed, want_paid: [whisker], save: later}
    - want_game: {story: [rat_fed 2, "result:spared 3", guard_spared 1], count: {" Rat_Fed": 2}, open: []}

    - {game: , load: slot, encounter: guard, play: finish}
    - {encounter: judge, play: plead, want_paid: [sword, rags]}

    - {server: second, game: , load: later, encounter: judge, play: plead, want_paid: [crown], want_fight: {state: {owner: ada}}}

    - game: {story: [{flag: guard_spared, count: 1}, {flag: rat_fed, count: 2}]}
    - {encounter: judge, play: plead, want_paid: [crown], want_game: {endings: [judge spared]}}

    - {server: first, use: mine, rematch: guard, play: finish, want_paid: [sword]}
    - {try_again: , flush: , want_paid: []}
    - {encounter: judge, play: plead, want_paid: [rags]}
    - want_game: {endings: [rat spared, guard spared, "rat#2 spared", "guard#2 defeated", judge escaped]}

- name: flags are the same where the server says so, and keep their first spelling
  steps:
    - game: {story: [{flag: Rat_Fed, count: 1}, {flag: "ẞ\u212AᲐ\U00010400", count: 1}]}
    - {rematch: rat, play: feed}
    - {rematch: sphinx, play: plead, save: slot, load: slot}
    - {rematch: sphinx, play: plead, want_paid: [whisker, map, riddle]}
    - want_game:
        story: [Rat_Fed 2, "ẞ\u212AᲐ\U00010400 1", "result:spared 2", ΟΔΟΣ 1, İzmir 1, "result:escaped 1"]
        count: {οδοσ: 1, οδος: 0, izmir: 1, "ßkა\U00010428": 1, "\u0085rat_fed\u3000": 2, "\u200Brat_fed": 0}

- name: a count stops at a billion
  steps:
    - {game: {story: [{flag: rat_fed, count: 1000000000}, {flag: never, count: 0}]}, rematch: rat, play: feed}
    - {want_game: {count: {rat_fed: 1000000000}}, encounter: judge, play: plead, want_paid: [whisker, rags]}
    - {game: {story: [{flag: rat_fed, count: 1.5}]}, want_error: story/0/count should be a count}

- name: a resumed fight is judged by the present story
  steps:
    - &earned {game: {story: [{flag: guard_spared, count: 1}, {flag: rat_fed, count: 2}]}}
    - {encounter: judge, flush: , want_fight: {cue: {endings: [{name: pardoned}]}}}
    - {rematch: rat, play: finish, save: slot}
    - {encounter: judge, play: plead, want_paid: [tail, rags]}
    - {load: slot, encounter: judge, play: plead, want_paid: [rags]}

- name: a fight in play hears of another's ending
  steps:
    - *earned
    - {encounter: judge, as: judge, flush: , forget: }
    - {rematch: rat, play: finish}
    - {use: judge, flush: , want_fight: {cue: {endings: [{name: banished}]}}, want_calls: 1}

- name: a story of 8,800 long flags stops nobody, since only the flags that the rules ask about are sent
  steps:
    - game: {long_flags: 8800, story: [{flag: GUARD_SPARED, count: 1}, {flag: rat_fed, count: 2}]}
    - {encounter: kern, send: [sheathe@0.42, spare@3], tick: 4, flush: }
    - want_sent: [{dry_run: true, events: [], start: {story: [{flag: "result:spared"}]}}, {dry_run: false, start: null}]
    - {encounter: judge, play: plead, want_paid: [open_rune, crown], want_heard: {status: [unavailable, choice-committed, resolving, spared]}}
    - want_sent:
        - {dry_run: true, start: {story: [{flag: "result:spared"}]}}
        - {dry_run: true, start: {story: &asked [{flag: guard_spared, count: 1}, {flag: rat_fed, count: 2}, {flag: "result:defeated", count: 0}]}}
        - {dry_run: false, start: {story: *asked}}

- name: an empty story is not filled from the ledger
  steps:
    - {game: , encounter: sphinx, send: plead, tick: 0, lose: reply, abandon: sphinx}
    - {encounter: {name: desert, rules: sphinx}, play: plead, want_paid: [map]}

- name: a prediction stays one when its fight is resumed or loaded, until the game confirms it
  steps:
    - {game: , encounter: guard, dry_run: true, play: finish, save: slot}
    - &still [{encounter: guard, flush: , want_fight: {dry_run: true, state: {result: defeated, persisted: false}}, want_paid: []}]
    - load: slot
    - *still
    - {dry_run: false, flush: , want_paid: [sword], want_game: {endings: [guard defeated]}}

- name: so does a predicted blow that no reply has answered
  steps:
    - {game: , encounter: guard, dry_run: true, send: finish, save: slot, load: slot}
    - *still

- name: a patch in mid-fight starts a new attempt, with the story
  steps:
    - {game: , rematch: rat, play: feed}
    - {encounter: guard, play: {type: damage, amount: 4}}
    - {encounter: judge, play: {type: damage, amount: 4}, save: slot}
    - {server: patched, load: slot, encounter: judge, flush: , want_fight: {state: {rules: judge@2, attempt: 2, boss_health: 80}}}
    - {encounter: guard, play: bribe, want_fight: {state: {rules: guard@1, attempt: 2}}}
    - {want_paid: [whisker, master_key], want_heard: {call_failed: []}}

- name: a patch loses no reward that was on record
  steps:
    - {game: , encounter: guard, when: {heard: stop_attacks, steps: [save: slot]}, play: bribe, want_paid: [key]}
    - {server: patched, load: slot, abandon: guard, encounter: guard, flush: }
    - {want_paid: [key], want_fight: {refusal: rules_differ}, want_game: {story: [guard_spared 1, "result:spared 1"]}}
    - {wait: 1, try_again: , flush: , want_paid: []}

- name: rules that a patch has removed are tried for an upgrade once, and reported once
  steps:
    - {game: , rematch: rat, flush: , save: slot}
    - {server: patched, load: slot, rematch: rat, flush: , wait: 1}
    - {want_sent: [{upgrade: false}, {upgrade: true}], want_heard: {call_failed: [unknown_rules]}}
    - {abandon: rat, want_game: {open: []}}

- name: an upgrade that does not cure lost rules is not tried again and again
  steps:
    - *earned
    - {encounter: guard, flush: , forget: , try_again: , tick: 0, fail: &lost {status: 404, code: unknown_rules}}
    - {tick: 0, try_again: , answer: }
    - {tick: 0, fail: *lost, want_fight: {refusal: unknown_rules}}
    - want_sent: [{upgrade: false}, {upgrade: true, dry_run: true}, {upgrade: false, dry_run: false}]

- name: an abandoned fight whose ending reached the ledger gets it when it next begins, and a lost call pays nothing
  steps:
    - *earned
    - {encounter: guard, flush: , send: bribe, tick: 0, lose: reply, abandon: guard}
    - {encounter: guard, when: {heard: stop_attacks, steps: [save: slot]}, flush: , want_paid: [key]}
    - {load: slot, encounter: guard, tick: 0, lose: request, want_paid: []}

- name: an offline game that adopts an earlier playthrough of its own takes its endings as paid
  steps:
    - {game: {playthrough: old}, save: slot, encounter: guard, play: bribe, damage: {of: slot, online: false}}
    - {game: , load: damaged, adopt: {playthrough: old}, want_game: {open: [], endings: [guard spared]}}

- name: an adopted fight keeps its own id, and a paid one with no result is dropped
  steps:
    - {begin: {rules: rat@1, start: {playthrough: old, encounter: cellar}}, keep: unsent, flush: , keep: going}
    - {begin: {rules: guard@1}, keep: unnamed, damage: {of: going, state/encounter: attic}}
    - {game: , adopt: {playthrough: old, encounters: [unsent, unnamed, damaged]}, want_game: {open: [cellar, guard, attic]}}
    - {damage: {of: going, granted: [enc_1]}, game: , adopt: {playthrough: old, encounters: [damaged]}, want_game: {open: [], endings: []}}

- name: a save pays after a load unless it was taken once the rewards were granted
  steps:
    - {game: , encounter: guard, when: {heard: stop_attacks, steps: [save: ending]}}
    - {when: {heard: grant_rewards, steps: [save: granting]}, send: bribe, tick: 0, save: calling, flush: , want_paid: [key]}
    - {load: calling, resume_all: , want_paid: [key], want_game: &once {count: {guard_spared: 1}, open: []}}
    - {load: ending, resume_all: , want_paid: [key], want_game: *once}
    - {load: granting, resume_all: , want_paid: [], want_game: *once}

- name: a paid ending plays on to its exit
  steps:
    - {game: , encounter: kern, send: [sheathe@0.42, spare@3.46], tick: 3.46, flush: }
    - {want_paid: [open_rune], want_heard: {open_exit: []}, want_game: {open: []}, abandon: kern}
    - {tick: 10, flush: , want_paid: [], want_heard: {open_exit: [open_exit]}}

- name: a game's own owner replaces a loaded save's
  steps:
    - {game: {owner: ada}, encounter: guard, flush: , save: slot}
    - {game: {owner: bo}, load: slot, encounter: guard, play: bribe, want_fight: {state: {owner: bo}}}

- name: each playthrough's id begins with the owner, and the payee does not
  steps:
    - {game: {owner: ada}, want_game: {id: id1, playthrough: ada~id1}, encounter: guard, flush: , save: slot}
    - {load: slot, want_game: {id: id1, playthrough: ada~id2}}
    - {game: , want_game: {playthrough: id3}, save: unowned, load: slot, want_game: {playthrough: ada~id4}}
    - {load: unowned, want_game: {playthrough: id5}}
    - {game: {owner: bo~2}, load: slot, encounter: guard, play: bribe}
    - want_fight: {state: {playthrough: bo~2~id7, payee: id1, persisted: true}}
    - {game: {owner: ada, playthrough: hero}, save: online, load: online, want_game: {playthrough: hero}}

- name: an owner of over 160 bytes is left out of the id, and still plays
  steps:
    - game: {owner: éééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééé}
    - want_game: {playthrough: éééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééé~id1}
    - {rematch: rat, play: feed, want_paid: [whisker]}
    - game: {owner: éééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééée}
    - {want_game: {playthrough: id2}, save: slot, load: slot, want_game: {playthrough: id3}}
    - {rematch: rat, play: feed, want_paid: [whisker]}

- name: an encounter from before a load grants nothing
  steps:
    - {game: , save: slot, encounter: guard, send: bribe, tick: 0, load: slot, answer: , want_heard: {signals: []}}
    - {encounter: guard, when: {heard: stop_attacks, steps: [load: slot]}, play: bribe}
    - {try_again: , flush: , want_paid: [], want_heard: {updated: []}, want_game: {story: [], endings: []}, want_fight: {busy: false}}

- name: only the newest object of an encounter pays, and an abandoned one begins afresh
  steps:
    - {game: , encounter: guard, as: first, send: bribe, tick: 0}
    - {encounter: guard, as: second, use: first, send: finish, flush: , want_paid: []}
    - {use: second, flush: , want_paid: [key], want_heard: {rejected: []}}
    - {encounter: {name: cellar, rules: rat, start: {boss_health: 9}}, as: left, play: {type: damage, amount: 2}, abandon: cellar}
    - {encounter: {name: cellar, rules: rat}, as: again, use: left, play: finish, want_paid: []}
    - {use: again, play: feed, want_paid: [whisker], want_fight: {state: {boss_health: 5}}}
    - {encounter: " ", want_error: an encounter needs a name}

- name: a game from before stories is adopted with its encounters' saves
  steps:
    - {begin: {rules: rat, start: {playthrough: old}}, play: feed}
    - {begin: {rules: guard, start: {playthrough: old}}, send: bribe, keep: unpaid, flush: }
    # This one was paid under another ledger, and like a snapshot of that time it has no gain.
    - {begin: {rules: kern, start: {playthrough: elsewhere}}, send: [sheathe@0.42, spare@3], tick: 4, flush: , keep: paid}
    - {damage: {of: paid, state/story_gain: null}, want_paid: [whisker, key, open_rune]}
    - {game: , adopt: {playthrough: old, encounters: [unpaid, damaged]}}
    - want_game: {story: [rat_fed 1, "result:spared 2", kern_spared 1], open: [guard], endings: [rat spared, kern spared]}
    - {resume_all: , want_paid: [key], want_game: {count: {"result:spared": 3}}}
    - {adopt: {playthrough: old}, want_error: adopt into a new game}
    - {game: , adopt: {playthrough: old, encounters: [web.json]}, want_error: is not an encounter's, want_game: {endings: []}}
    - {adopt: {playthrough: none, encounters: [first-encounter.json]}, encounter: kern, send: spare@3.46, tick: 4, flush: , want_paid: [open_rune]}

# In each, the guard is paid, the rat's death is predicted, a plea waits for the judge, and Kern's offer is raised ahead.
- name: the web client's released save opens whole
  steps:
    - {game: , load: web.json}
    - &released
      - want_game: {owner: ada, story: [guard_spared 1, "result:spared 1"], endings: [guard spared], open: [rat, judge, kern]}
      - {encounter: rat, flush: , want_fight: {dry_run: true, state: {result: defeated}}, want_paid: []}
      - {encounter: judge, flush: , want_paid: [rags], want_fight: {state: {playthrough: ada~id2}}}
      - {encounter: kern, want_fight: {now: 2.9}, tick: 1, flush: , want_paid: [open_rune]}
      - {want_heard: {status: [choice-committed, resolving, spared], retracted: []}, want_fight: {state: {resolved_at: 3.46}}}

- name: Godot's released save opens whole
  steps: [{game: , load: godot.json}, *released]

- name: Unity's released save opens whole
  steps: [{game: , load: unity.json}, *released]

- name: what is not a save is refused by its field, and changes nothing
  steps:
    - {game: {story: [{flag: rat_fed, count: 1}]}, encounter: guard, flush: , save: good, keep: fight}
    - {damage: {of: good, /: null}, load: damaged, want_error: a save is an object}
    - {damage: {of: good, /: '{"format": 2}'}, load: damaged, want_error: parse it first}
    - {load: fight, want_error: is not a saved game's}
    - {damage: {of: good, format: 0}, load: damaged, want_error: /format should be 1 or 2}
    - {damage: {of: good, format: 3, story: 7}, load: damaged, want_error: this save has format 3}
    - {damage: {of: good, id: null}, load: damaged, want_error: /id should be a name}
    - {damage: {of: good, playthrough: " "}, load: damaged, want_error: /playthrough should be a name}
    - {damage: {of: good, story/0/count: "1"}, load: damaged, want_error: /story/0/count should be a count}
    - {damage: {of: good, endings: [null]}, load: damaged, want_error: /endings/0 should be an object}
    - {damage: {of: good, open/0/save/state/attempt: 1.5}, load: damaged, want_error: /open/0/save/state/attempt should be a whole number}
    - {play: bribe, want_paid: [key], want_game: {count: {rat_fed: 1}}}
