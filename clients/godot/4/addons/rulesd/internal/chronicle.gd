extends RefCounted
## What a saved game shares with its encounters. A load makes a new one, which cuts the old
## encounters off.

const _Json = preload("json.gd")

const _ENDING_FIELDS: Array[String] = ["rules", "result", "ending", "resolution_id"]

var playthrough: String
var is_online: bool
var owner: String
var is_closed := false
## By folded flag. Each keeps its first spelling, since the server folds some letters otherwise.
var counts := {}
## By encounter id.
var endings := {}
## Each open encounter's save, which counts only while no node has the encounter.
var open := {}
## The save method of each node that has an open encounter.
var savers := {}


func _init(id: String, online: bool, account: String) -> void:
	playthrough = id
	is_online = online
	owner = account


func get_story() -> Array[Dictionary]:
	return _Json.objects(counts.values().duplicate(true))


## An empty story asks for the ledger's, which may have an ending whose reply never came.
func story_to_send() -> Array[Dictionary]:
	if is_online:
		return []
	if counts.is_empty():
		return [{"flag": "result:spared", "count": 0}]
	return get_story()


func count(flag: String) -> int:
	return _Json.object_at(counts, _fold(flag)).get("count", 0)


func add(story: Array, factor: int = 1) -> void:
	for item in _Json.objects(story):
		var key := _fold(item["flag"])
		var sum: Dictionary = counts.get(key, {"flag": item["flag"], "count": 0})
		sum["count"] += factor * int(item["count"])
		if sum["count"] > 0:
			counts[key] = sum
		else:
			counts.erase(key)


## Puts an ending in the story, unless its encounter has one there. Says whether it did, and so
## whether the rewards are due.
func enter(id: String, state: Dictionary) -> bool:
	if endings.has(id):
		return false
	endings[id] = {"encounter": id}
	for field in _ENDING_FIELDS:
		endings[id][field] = state.get(field, "")
	forget(id)
	if state.get("story_gain"):
		add(state["story_gain"])
		return true
	# A snapshot from before stories has no gain, and only one foe.
	for flag in PackedStringArray(state["story_flags"] + ["result:" + state["result"]]):
		add([{"flag": flag, "count": 1}])
	return true


func forget(id: String) -> void:
	open.erase(id)
	savers.erase(id)


func save_of(id: String) -> Dictionary:
	if not savers.has(id):
		return _Json.plain(open[id])
	var saver: Callable = savers[id]
	return saver.call()


func _fold(flag: String) -> String:
	return flag.strip_edges().to_lower()
