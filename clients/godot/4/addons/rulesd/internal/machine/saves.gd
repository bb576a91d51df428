extends RefCounted
## Reads saves of every released format. What a game loads has been on a player's disk, so none is
## trusted. Each reader gives a copy, or an object that has only "error".

const _Clock = preload("clock.gd")
const _Json = preload("../json.gd")
const _Shapes = preload("shapes.gd")

const FORMAT := 2

const _NEW_FIELDS := {"format": FORMAT, "carry_ns": 0, "ready": [], "held_assists": null, "hold_until": 0, "owed": false}


## It and the saves of its fights may be of any released format.
static func read_game_save(given: Variant) -> Dictionary:
	return _check("GameSave", "a saved game's", _Json.plain(given))


## Gives the save of a fight that has just begun.
static func first_save(setup: Dictionary) -> Dictionary:
	var clock := snapshot_ms(_Json.plain(setup), {}) / 1000.0
	var own := {"setup": setup, "clock": clock, "settled": clock, "dry_run": false, "any_payee": false}
	return _Json.with(_NEW_FIELDS, own)


static func read_encounter_save(given: Variant) -> Dictionary:
	var save := _check("EncounterSave", "an encounter's", _Json.plain(given))
	if save.has("error"):
		return save
	var state := _Json.object_at(save, "state")
	_Json.mend_integers(state)
	save["state"] = state
	for list in PackedStringArray(["events", "granted", "raised"]):
		save[list] = _Json.list_at(save, list)
	if save.get("format") == FORMAT:
		return save
	# Format 1 kept empty assists without turning the snapshot's off.
	var setup: Dictionary = save["setup"]
	if JSON.stringify(setup.get("assists")) == "{}":
		setup.erase("assists")
	var settled := snapshot_ms(setup, state) / 1000.0
	# Only a dry run leaves a result unrecorded.
	var own := {"settled": settled, "dry_run": has_unrecorded_result(state), "any_payee": true}
	return _Json.with(save, _Json.with(_NEW_FIELDS, own))


## Gives the time that the server's clock has reached.
static func snapshot_ms(setup: Dictionary, state: Dictionary) -> int:
	var time: Variant = state["now"] if state else _Json.object_at(setup, "start").get("at")
	return maxi(_Clock.read_time(time), 0)


static func has_unrecorded_result(state: Dictionary) -> bool:
	return _Json.text_at(state, "result") != "" and not state["persisted"] and not state["draft"]


static func _check(shape: String, whose: String, value: Variant) -> Dictionary:
	if not value is Dictionary:
		return {"error": "a save is an object; if this one was stored as text, parse it first"}
	var save: Dictionary = value
	var given: Variant = 1 if save.get("format") == null else save["format"]
	var format := 0 if _Shapes.misfit(given, "a whole number") else int(given)
	if format > FORMAT:
		var newer := "this save has format %d, and this client reads up to %d; update the game"
		return {"error": newer % [format, FORMAT]}
	var fault := _Shapes.misfit(save, shape + str(format)) if format > 0 else "/format should be 1 or 2"
	if fault:
		return {"error": "this save is damaged, or is not %s: %s" % [whose, fault]}
	save.erase("error")
	return save
