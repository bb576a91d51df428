# What the clients save, in every engine. Each client gets these shapes from the code generator,
# and refuses a save that does not fit. A released format is never changed.
#
# A shape is a kind of value, a list of one shape, an object, or the name of a shape here or of the
# contract's EncounterState. A field that ends in ? may be missing or null, and a state may be {}. Fields that are not named are ignored.
# A setup and an event are the game's own words, so it is the server that judges them.

# Format 1 is what the released clients wrote. Its saved games have no id, and take that of the object that loads them.
GameSave1: &game
  format: a whole number
  playthrough: a name
  online: true or false
  owner: text
  story: Story
  endings: [{encounter: a name, rules: text, result: text, "ending?": text, resolution_id: text}]
  open: [{encounter: a name, save: EncounterSave1}]

EncounterSave1: &encounter
  setup: an object
  state?: EncounterState
  # Seconds on the encounter's clock.
  clock: a number
  # The events that no tick has made ready.
  events?: [an object]
  # The resolution ids whose rewards the game was told to grant.
  granted?: [text]
  # The signals that were raised ahead of the snapshot.
  raised?: [Signal]

GameSave2:
  <<: *game
  # It lasts from save to save, and is the payee of the endings that this game records.
  id: a name
  open: [{encounter: a name, save: EncounterSave2}]

EncounterSave2:
  <<: *encounter
  format: a whole number
  # What the ticks have added up to beyond the clock's whole milliseconds.
  carry_ns: a whole number
  # No event can come before this time any more.
  settled: a time
  # What awaits an answer, in order. Each is the events of one tick and time, or else a change of terms.
  ready: [{at: a time, events: [an object], "assists?": an object, "upgrade?": true or false}]
  # Until the first reply, which says if the rules count turns: all that is unanswered, as sent. It is kept only if that is not the order of time.
  as_sent?: [{at: a time, events: [an object], "assists?": an object, "upgrade?": true or false}]
  # Assists that are set before hold_until are held, and only the newest becomes ready.
  held_assists?: an object
  hold_until: a time
  dry_run: true or false
  # It is true for a fight from format 1. That save's id does not last, so its fights pay whoever the record names.
  any_payee: true or false
  # An adoption has found its ending on the ledger, and unpaid.
  owed: true or false

Signal: {at: a number, type: text, name: text, key: text, caption: text, sound: text, foe: text}

Story: [{flag: a name, count: a count}]
