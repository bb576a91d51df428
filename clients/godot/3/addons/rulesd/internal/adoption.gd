extends Node
# Takes a playthrough's story from the ledger, and then frees itself. Nothing changes until every
# call has been answered.

signal finished(reply)

const _Chronicle = preload("chronicle.gd")
const _Formats = preload("formats.gd")

var _client: RulesdClient
var _chronicle: _Chronicle
var _playthrough: String
var _saves: Array
var _unpaid: Dictionary = {}
var _endings_before: int
var _ledger: Dictionary
var _gains: Dictionary


func _init(client: RulesdClient, chronicle: _Chronicle, playthrough: String, saves: Array) -> void:
	_client = client
	_chronicle = chronicle
	_playthrough = playthrough
	_saves = saves.duplicate(true)


func _ready() -> void:
	# So that the caller can connect before a refusal.
	call_deferred("_read_ledger")


func _read_ledger() -> void:
	if _chronicle.is_online and _playthrough != _chronicle.playthrough:
		_refuse("an online game adopts only its own playthrough")
		return
	if not (_chronicle.is_online or _chronicle.counts.empty()):
		_refuse("this game has a story, which the ledger's would replace; adopt into a new game")
		return
	for saved in _saves:
		if not _Formats.is_encounter_save(saved):
			_refuse("adopt takes a list of what RulesdEncounter's save() returned")
			return
		if saved["granted"].empty():
			_unpaid[_id_of(saved)] = true
	_endings_before = _chronicle.endings.size()
	_gains = {}
	_client.story(_playthrough).connect("finished", self, "_on_story")


func _on_story(reply: Dictionary) -> void:
	if reply.has("error"):
		_finish(reply)
		return
	_ledger = reply
	_read_next_gain()


func _on_recorded(reply: Dictionary) -> void:
	if reply.has("error"):
		_finish(reply)
		return
	_gains[reply["state"]["encounter"]] = reply["state"]["story_gain"]
	_read_next_gain()


func _read_next_gain() -> void:
	# Searched afresh each time, since the game may open an encounter during a call.
	for ending in _ledger["endings"]:
		if _is_owed(ending["encounter"]) and not _gains.has(ending["encounter"]):
			# The ledger overrules a new start with the recorded snapshot, which has the gain.
			var start: Dictionary = {"playthrough": _playthrough, "encounter": ending["encounter"]}
			var pending: RulesdCall = _client.advance({"rules": ending["rules"], "start": start})
			pending.connect("finished", self, "_on_recorded")
			return
	if _chronicle.is_closed:
		_refuse("a save was loaded before the ledger answered, so nothing was adopted")
	elif _chronicle.endings.size() != _endings_before:
		# What was read may lack an ending that has been granted since.
		_read_ledger()
	else:
		_apply()
		_finish({})


func _apply() -> void:
	_chronicle.counts.clear()
	_chronicle.add(_ledger["story"])
	for ending in _ledger["endings"]:
		# An ending that is owed enters the story, with its gain, when it is paid.
		if _is_owed(ending["encounter"]):
			_chronicle.add(_gains[ending["encounter"]], -1)
		else:
			_chronicle.endings[ending["encounter"]] = ending
	for saved in _saves:
		var id: String = _id_of(saved)
		if _chronicle.open.has(id) or _chronicle.endings.has(id):
			continue
		if saved["granted"].empty():
			_chronicle.open[id] = saved
		elif saved["state"].get("result"):
			# It was paid on a machine with another ledger.
			_chronicle.enter(id, saved["state"])


func _is_owed(id: String) -> bool:
	return _chronicle.open.has(id) or (_unpaid.has(id) and not _chronicle.endings.has(id))


func _id_of(saved: Dictionary) -> String:
	for part in [saved["state"], saved["setup"].get("start", {})]:
		if part.get("encounter"):
			return part["encounter"]
	return saved["setup"].get("rules", "").split("@")[0]


func _refuse(detail: String) -> void:
	var error: Dictionary = {
		"status": 0, "code": "not_adopted", "detail": detail, "errors": [], "retry_after": 0
	}
	_finish({"error": error})


func _finish(reply: Dictionary) -> void:
	queue_free()
	emit_signal("finished", reply)
