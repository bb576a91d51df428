# A saved game asks where it stands in a campaign.

- name: a game follows its campaign from an empty story to an ending
  steps:
    - {game: , progress: short-game, want_progress: {open: [guard], over: false, current: true}}
    - {enter: 0, play: bribe, progress: short-game}
    - want_progress:
        open: [trial, rat]
        request: {story: [{flag: guard_spared, count: 1}, {flag: "result:spared", count: 1}], endings: [{encounter: guard, result: spared}]}
    - {enter: 0, play: plead, progress: short-game, want_progress: {open: ["trial#2", rat]}}
    - repeat: {times: 2, steps: [{enter: 1, play: feed, progress: short-game}]}
    - {want_progress: {open: ["trial#2", "rat#3"]}, enter: 0, play: plead, want_paid: [key, rags, whisker, whisker, crown]}
    - {progress: short-game, want_progress: {open: [], over: true, ending: crowned, caption: Long may you reign.}}

- name: an offline game stands where its save does, whatever the ledger has
  steps:
    - {game: , save: start, encounter: guard, play: finish}
    - {encounter: {name: trial, rules: judge}, play: finish, save: end}
    - {load: start, progress: short-game, want_progress: {open: [guard]}}
    - {server: second, load: end, progress: short-game, want_progress: {ending: outlawed}}

- name: a story that is carried over is sent with the rest, and passes no fight
  steps:
    - {game: {story: [{flag: "result:defeated", count: 1}, {flag: rat_fed, count: 2}]}, progress: short-game, want_progress: {open: [guard]}}
    - {enter: 0, play: bribe, progress: short-game, want_progress: {request: {story: [{count: 1}, {count: 2}, {flag: guard_spared}, {flag: "result:spared"}]}}}

- name: a fight whose ending has not entered the story is still open, and pays when it is entered again
  steps:
    - {game: , encounter: guard, send: bribe, tick: 0, lose: reply}
    - {progress: short-game, want_progress: {open: [guard], current: true}}
    - {enter: 0, flush: , want_paid: [key], want_progress: {current: false}}

- name: a question from a fight's last signal is asked again, since the ending enters just after it
  steps:
    - {game: , encounter: guard, when: {heard: open_exit, steps: [progress: short-game]}, play: bribe}
    - want_progress: {open: [guard], current: false}
    - {progress: short-game, want_progress: {open: [trial, rat], current: true}}

- name: a load has a question asked again, even if the story is as long
  steps:
    - {game: , save: slot, progress: short-game, load: slot, want_progress: {current: false}}

- name: an online game stands where the ledger does, on any device
  steps:
    - {game: {playthrough: hero}, encounter: guard, play: bribe}
    - {game: {playthrough: hero}, progress: short-game, want_progress: {open: [trial, rat], request: {playthrough: hero}}}
    - {enter: 1, play: feed, progress: short-game, want_progress: {open: [trial, "rat#2"], current: true}}
