# An online game keeps one playthrough, on any number of devices. Each ending pays the saved game that recorded it.

- name: of two devices that are both signed in, only the first to end a fight is paid
  steps:
    - &online {game: {playthrough: hero}}
    - {adopt: , encounter: guard, as: desk, flush: }
    - *online
    - {adopt: , encounter: guard, as: phone, flush: }
    - {use: desk, play: bribe, want_paid: [key]}
    - {use: phone, play: bribe, want_paid: [], want_heard: {updated: [none, found], open_exit: [open_exit]}}
    - want_game: {endings: [guard spared], story: [guard_spared 1, "result:spared 1"], open: []}

- name: a device that fights before it adopts is not paid again
  steps:
    - *online
    - {encounter: guard, play: bribe, want_paid: [key]}
    - *online
    - {encounter: guard, play: finish, want_paid: [], want_game: {endings: [guard spared]}}
    - {adopt: , want_game: {story: [guard_spared 1, "result:spared 1"], open: []}}

- name: a crash after an ending, with the last save before the fight, is paid after adopt
  steps:
    - *online
    - {save: slot, encounter: guard, send: bribe, tick: 0, lose: reply}
    - *online
    - {load: slot, adopt: , want_game: {open: [guard], endings: [], story: []}}
    - {save: adopted, load: adopted, resume_all: , want_paid: [key]}
    - {adopt: , resume_all: , want_paid: [], want_game: {story: [guard_spared 1, "result:spared 1"], open: []}}

- name: what is owed to one device is not paid to another that adopts first
  steps:
    - *online
    - {save: slot, encounter: guard, send: bribe, tick: 0, lose: reply}
    - *online
    - {adopt: , want_game: {open: [], endings: [guard spared]}}
    - {load: slot, adopt: , resume_all: , want_paid: [key]}

- name: a dry run does not take another device's ending for its own
  steps:
    - *online
    - {encounter: guard, play: bribe, want_paid: [key]}
    - *online
    - {encounter: guard, when: {heard: open_exit, steps: [save: slot]}, flush: }
    - {load: slot, encounter: guard, dry_run: true, flush: , want_paid: [], want_game: {endings: [guard spared]}}

- name: a record with no payee pays the game that has its fight open, and otherwise counts as paid
  steps:
    - *online
    - {encounter: guard, flush: }
    - {begin: {rules: guard, start: {playthrough: hero}}, play: bribe}
    - {begin: {rules: rat, start: {playthrough: hero}}, play: feed, want_paid: [key, whisker]}
    - {adopt: , want_game: {open: [guard], endings: [rat spared], story: [rat_fed 1, "result:spared 1"]}}
    - {resume_all: , want_paid: [key], want_game: {count: {"result:spared": 2}}}

- name: two devices with the same released save become two saved games
  steps:
    - damage: {of: web.json, online: true, playthrough: hero, open: []}
    - *online
    - {load: damaged, save: desk, rematch: rat, play: feed, want_paid: [whisker]}
    - *online
    - {load: damaged, adopt: , resume_all: , want_paid: [], want_game: {count: {rat_fed: 1}}}
    - {load: desk, adopt: , resume_all: , want_paid: [whisker]}

- name: a released save that is loaded again is paid again, into the inventory that it brings back
  steps:
    - damage: {of: web.json, online: true, playthrough: hero, open: []}
    - *online
    - {load: damaged, rematch: rat, play: feed, want_paid: [whisker]}
    - {load: damaged, adopt: , resume_all: , want_paid: [whisker]}

- name: a fight that a released save has open pays as it did, so a crash loses it nothing
  steps:
    - damage: {of: web.json, online: true, playthrough: hero}
    - *online
    - {load: damaged, encounter: kern, tick: 1, lose: reply}
    - *online
    - {load: damaged, adopt: , encounter: kern, flush: , want_paid: [open_rune]}

- name: an owed ending cannot be abandoned
  steps:
    - *online
    - {save: slot, encounter: guard, send: bribe, tick: 0, lose: reply}
    - {load: slot, adopt: , save: adopted, load: adopted, abandon: guard, resume_all: , want_paid: [key]}

- name: a fight that is handed over is recorded for the game that ends it
  steps:
    - *online
    - {encounter: guard, flush: , keep: going}
    - {game: , encounter: rat, when: {heard: stop_attacks, steps: [keep: recorded elsewhere]}, play: feed, want_paid: [whisker]}
    - *online
    - {encounter: guard, restore: going, play: bribe}
    - {encounter: rat, restore: recorded elsewhere, flush: , want_paid: [key, whisker]}

- name: outside a saved game, a fight that names a payee pays only that one, even once it is adopted
  steps:
    - {begin: {rules: guard, start: {playthrough: hero, payee: desk}}, keep: unpaid, play: bribe, want_paid: [key]}
    - {begin: {rules: guard, start: {playthrough: hero, payee: phone}}, play: bribe, want_paid: []}
    - {begin: {rules: guard, start: {playthrough: hero}}, flush: , want_paid: [key]}
    - *online
    - {adopt: {encounters: [unpaid]}, resume_all: , want_paid: [key]}

- name: its story is the ledger's, even for a fight that began with another
  steps:
    - {game: , encounter: judge, flush: , save: slot}
    - damage: {of: slot, online: true, playthrough: hero}
    - *online
    - {encounter: guard, play: bribe, want_sent: [{start: {story: []}}]}
    - repeat: {times: 2, steps: [{rematch: rat, play: feed}]}
    - *online
    - {load: damaged, encounter: judge, play: plead, want_paid: [key, whisker, whisker, crown], want_game: {playthrough: hero}}

- name: an adoption keeps an ending that is granted meanwhile, and yields to a load
  steps:
    - *online
    - {begin_adoption: , encounter: guard, play: bribe, finish_adoption: , want_game: {count: {guard_spared: 1}}}
    - {save: slot, begin_adoption: , load: slot, finish_adoption: , want_error: nothing was adopted}

- name: it takes no other game's save, playthrough or story
  steps:
    - {game: , save: offline}
    - *online
    - {load: offline, want_error: this save is not one of the online game hero}
    - {adopt: {playthrough: another}, want_error: an online game adopts only its own playthrough}
    - {game: {playthrough: hero, story: [{flag: a, count: 1}]}, want_error: "give playthrough or story, not both"}
