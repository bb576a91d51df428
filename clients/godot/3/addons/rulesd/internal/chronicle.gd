extends Reference
# What a saved game shares with its encounters. A load makes a new one, which cuts the old
# encounters off.

var playthrough: String
var is_online: bool
var owner: String
var is_closed: bool = false
# By folded flag. Each keeps its first spelling, since the server folds some letters otherwise.
var counts: Dictionary = {}
# The next three are by encounter id. An open encounter's save counts only while no node has it.
var endings: Dictionary = {}
var open: Dictionary = {}
var nodes: Dictionary = {}


func _init(id: String, online: bool, account: String) -> void:
	playthrough = id
	is_online = online
	owner = account


func get_story() -> Array:
	return counts.values().duplicate(true)


# An empty story asks for the ledger's, which may have an ending whose reply never came.
func story_to_send() -> Array:
	if is_online:
		return []
	return [{"flag": "result:spared", "count": 0}] if counts.empty() else get_story()


func count(flag: String) -> int:
	return counts.get(_fold(flag), {}).get("count", 0)


func add(story: Array, factor: int = 1) -> void:
	for item in story:
		var key: String = _fold(item["flag"])
		var sum: Dictionary = counts.get(key, {"flag": item["flag"], "count": 0})
		sum["count"] += factor * int(item["count"])
		if sum["count"] > 0:
			counts[key] = sum
		else:
			counts.erase(key)


# Puts an ending in the story, unless its encounter has one there. Says whether it did, and so
# whether the rewards are due.
func enter(id: String, state: Dictionary) -> bool:
	if endings.has(id):
		return false
	endings[id] = {"encounter": id}
	for field in ["rules", "result", "ending", "resolution_id"]:
		endings[id][field] = state.get(field, "")
	forget(id)
	if state.get("story_gain"):
		add(state["story_gain"])
		return true
	# A snapshot from before stories has no gain, and only one foe.
	for flag in state["story_flags"] + ["result:" + state["result"]]:
		add([{"flag": flag, "count": 1}])
	return true


func forget(id: String) -> void:
	open.erase(id)
	nodes.erase(id)


func save_of(id: String) -> Dictionary:
	return nodes[id].save() if nodes.has(id) else open[id].duplicate(true)


func _fold(flag: String) -> String:
	return flag.strip_edges().to_lower()
