extends Node
## Takes a playthrough's story from the ledger, and then frees itself. Nothing changes until every
## call has been answered.

signal finished(reply: Dictionary)

const _Chronicle = preload("chronicle.gd")
const _Errors = preload("errors.gd")
const _Formats = preload("formats.gd")
const _Json = preload("json.gd")

var _client: RulesdClient
var _chronicle: _Chronicle
var _playthrough: String
var _saves: Array
var _unpaid := {}


func _init(client: RulesdClient, chronicle: _Chronicle, playthrough: String, saves: Array) -> void:
	_client = client
	_chronicle = chronicle
	_playthrough = playthrough
	_saves = saves


func _ready() -> void:
	# So that the caller can connect before a refusal.
	_run.call_deferred()


func _run() -> void:
	var reply: Dictionary = await _adopt()
	queue_free()
	finished.emit(reply)


func _adopt() -> Dictionary:
	var obstacle := _find_obstacle()
	if not obstacle.is_empty():
		return _refusal(obstacle)
	for saved in _Json.objects(_saves):
		if not saved["granted"]:
			_unpaid[_id_of(saved)] = true
	var endings_before := _chronicle.endings.size()
	var ledger: Dictionary = await _client.story(_playthrough).finished
	if ledger.has("error"):
		return ledger

	var gains := {}
	var owed := _next_owed(ledger, gains)
	while not owed.is_empty():
		# The ledger overrules a new start with the recorded snapshot, which has the gain.
		var start := {"playthrough": _playthrough, "encounter": owed["encounter"]}
		var reply: Dictionary = await _client.advance({"rules": owed["rules"], "start": start}).finished
		if reply.has("error"):
			return reply
		gains[owed["encounter"]] = reply["state"]["story_gain"]
		owed = _next_owed(ledger, gains)

	if _chronicle.is_closed:
		return _refusal("a save was loaded before the ledger answered, so nothing was adopted")
	if _chronicle.endings.size() != endings_before:
		# What was read may lack an ending that has been granted since.
		return await _adopt()
	_apply(ledger, gains)
	return {}


func _find_obstacle() -> String:
	if _chronicle.is_online and _playthrough != _chronicle.playthrough:
		return "an online game adopts only its own playthrough"
	if not (_chronicle.is_online or _chronicle.counts.is_empty()):
		return "this game has a story, which the ledger's would replace; adopt into a new game"
	for index in _saves.size():
		if not _Formats.is_encounter_save(_saves[index]):
			return "adopt takes a list of what RulesdEncounter's save() returned"
	return ""


# Searched afresh each time, since the game may open an encounter during a call.
func _next_owed(ledger: Dictionary, gains: Dictionary) -> Dictionary:
	for ending in _Json.objects(ledger["endings"]):
		if _is_owed(ending["encounter"]) and not gains.has(ending["encounter"]):
			return ending
	return {}


func _apply(ledger: Dictionary, gains: Dictionary) -> void:
	_chronicle.counts.clear()
	_chronicle.add(ledger["story"])
	for ending in _Json.objects(ledger["endings"]):
		# An ending that is owed enters the story, with its gain, when it is paid.
		if _is_owed(ending["encounter"]):
			_chronicle.add(gains[ending["encounter"]], -1)
		else:
			_chronicle.endings[ending["encounter"]] = ending
	for saved in _Json.objects(_saves):
		var id := _id_of(saved)
		var state: Dictionary = saved["state"]
		if _chronicle.open.has(id) or _chronicle.endings.has(id):
			continue
		if not saved["granted"]:
			_chronicle.open[id] = saved
		elif state.get("result"):
			# It was paid on a machine with another ledger.
			_chronicle.enter(id, state)


func _is_owed(id: String) -> bool:
	return _chronicle.open.has(id) or (_unpaid.has(id) and not _chronicle.endings.has(id))


func _id_of(saved: Dictionary) -> String:
	var setup: Dictionary = saved["setup"]
	for part in _Json.objects([saved["state"], _Json.object_at(setup, "start")]):
		if part.get("encounter"):
			return part["encounter"]
	return str(setup.get("rules", "")).get_slice("@", 0)


func _refusal(detail: String) -> Dictionary:
	return {"error": _Errors.make(0, "not_adopted", detail)}
