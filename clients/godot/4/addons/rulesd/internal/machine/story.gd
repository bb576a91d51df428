extends RefCounted
## What a saved game shares with its fights. A load makes a new one, which cuts the old fights off.

signal ending_entered

const _Fold = preload("fold.gd")
const _Json = preload("../json.gd")
const _Shapes = preload("shapes.gd")

## It has "id", "playthrough", "online" and "owner". The id lasts from save to save, and unless the
## game is online, the playthrough does not.
var identity: Dictionary
var is_closed := false
## By encounter.
var endings := {}
## By folded flag. Each keeps its first spelling.
var counts := {}


func _init(of_game: Dictionary, first_counts: Array) -> void:
	identity = of_game
	add(first_counts)


func count(flag: String) -> int:
	return _Json.object_at(counts, _Fold.fold(flag)).get("count", 0)


## Gives the counts of some flags, for a request. An empty list asks for the ledger's story, or
## keeps the snapshot's.
func counts_to_send(flags: PackedStringArray, has_new_rules: bool) -> Array:
	var list := []
	if identity["online"]:
		return list
	for flag in PackedStringArray(["result:spared"]) if has_new_rules and flags.is_empty() else flags:
		list.append({"flag": flag, "count": count(flag)})
	return list


func add(gain: Array) -> void:
	for item in _Json.objects(gain):
		var key := _Fold.fold(item["flag"])
		var sum: Dictionary = counts.get(key, {"flag": item["flag"], "count": 0})
		sum["count"] = mini(sum["count"] + int(item["count"]), _Shapes.MOST_COUNT)
		if sum["count"] > 0:
			counts[key] = sum


## Puts an ending in the story, unless its encounter has one there, and says whether it did.
func enter(ending: Dictionary, gain: Array) -> bool:
	if endings.has(ending["encounter"]):
		return false
	var kept := {}
	for field in PackedStringArray(["encounter", "rules", "result", "ending", "resolution_id"]):
		kept[field] = _Json.text_at(ending, field)
	endings[ending["encounter"]] = kept
	add(gain)
	ending_entered.emit()
	return true


## Does the same for the ending that a snapshot has.
func enter_snapshot(encounter: String, state: Dictionary) -> bool:
	var gain := _Json.list_at(state, "story_gain").duplicate()
	if gain.is_empty():
		# A snapshot from before stories has no gain, and only one foe.
		for flag in PackedStringArray(state["story_flags"] + ["result:" + state["result"]]):
			gain.append({"flag": flag, "count": 1})
	return enter(_Json.with(state, {"encounter": encounter}), gain)
