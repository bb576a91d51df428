extends RefCounted
## Tells saves from other data, since what a game loads has been on a player's disk.

const _Json = preload("json.gd")

const GAME_FORMAT := 1


static func is_name(value: Variant) -> bool:
	return value is String and not str(value).strip_edges().is_empty()


static func is_story(story: Variant) -> bool:
	if not _is_list_of_objects(story):
		return false
	for item in _Json.objects(story):
		var count: Variant = item.get("count")
		if not (is_name(item.get("flag")) and _is_number(count)):
			return false
		if count < 0 or count != int(count):
			return false
	return true


static func is_encounter_save(value: Variant) -> bool:
	var saved: Dictionary = value if value is Dictionary else {}
	return (
		saved.get("setup") is Dictionary
		and saved.get("state") is Dictionary
		and _is_number(saved.get("clock"))
		and _is_list_of_objects(saved.get("events"))
		and saved.get("granted") is Array
		and _is_list_of_objects(saved.get("raised", []))
	)


## Says why a game's save cannot be loaded, or gives "".
static func check_game_save(value: Variant) -> String:
	var saved: Dictionary = value if value is Dictionary else {}
	var format: Variant = saved.get("format")
	if _is_number(format) and format > GAME_FORMAT:
		var newer := "this save has format %d, and this addon reads only %d; update the game"
		return newer % [format, GAME_FORMAT]
	if _is_number(format) and format == GAME_FORMAT and _is_whole(saved):
		return ""
	return "load takes what a RulesdSavedGame's save() returned, whole; if that is text, parse it"


static func _is_whole(saved: Dictionary) -> bool:
	var has_parts: bool = (
		is_name(saved.get("playthrough"))
		and saved.get("online") is bool
		and saved.get("owner") is String
		and is_story(saved.get("story"))
		and _is_list_of_objects(saved.get("endings"))
		and _is_list_of_objects(saved.get("open"))
	)
	if not has_parts:
		return false
	for ending in _Json.objects(saved["endings"]):
		if not is_name(ending.get("encounter")):
			return false
	for open in _Json.objects(saved["open"]):
		if not (is_name(open.get("encounter")) and is_encounter_save(open.get("save"))):
			return false
	return true


static func _is_number(value: Variant) -> bool:
	return value is int or (value is float and is_finite(value))


static func _is_list_of_objects(value: Variant) -> bool:
	if not value is Array:
		return false
	var list: Array = value
	return list.all(func(item: Variant) -> bool: return item is Dictionary)
