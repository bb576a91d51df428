extends RefCounted

const _Json = preload("../json.gd")

# The server reads empty assists as none given, and would keep the snapshot's.
const _NO_ASSISTS := {"duration_scale": 0, "choice_scale": 0, "buffer": 0}


## Gives the part of a request that says which fight it is, and on what terms.
static func describe_fight(setup: Dictionary, state: Dictionary, terms: Dictionary) -> Dictionary:
	var has_assists: bool = terms.get("assists") != null
	var assists: Variant = terms["assists"] if has_assists else setup.get("assists")
	var request := _given({"assists": assists, "overrides": setup.get("overrides")})
	if state.is_empty():
		return _Json.with(request, _given({"rules": setup.get("rules"), "start": setup.get("start")}))
	request["state"] = _Json.with(state, {"assists": _NO_ASSISTS} if has_assists else {})
	if terms.get("upgrade"):
		request["upgrade"] = true
		request["start"] = _given({"story": _Json.object_at(setup, "start").get("story")})
	return request


## Makes a request a saved game's. It is done on each call, so that a snapshot moves to this game
## whichever save it came from.
static func stamp(request: Dictionary, game: Dictionary, encounter: String, story: Array) -> void:
	var start := {"story": story}
	var fields := {
		"playthrough": game["playthrough"], "encounter": encounter, "owner": game["owner"], "payee": game["id"]
	}
	if not request.has("state"):
		request["start"] = _Json.with(_Json.object_at(request, "start"), _Json.with(start, fields))
		return
	var state: Dictionary = request["state"]
	# A dry run only carries a payee, so one that the ledger has given must stay.
	if state["persisted"] and state["playthrough"] == game["playthrough"]:
		fields.erase("payee")
	state.merge(fields, true)
	state["story_from_ledger"] = game["online"]
	request["start"] = start


# The contract has no null, and a server with --check-contract would log each one.
static func _given(fields: Dictionary) -> Dictionary:
	var keys: Array[String] = []
	keys.assign(fields.keys())
	for key in keys:
		if fields[key] == null:
			fields.erase(key)
	return fields
