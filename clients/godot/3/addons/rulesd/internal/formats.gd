extends Reference
# Tells saves from other data, since what a game loads has been on a player's disk.

const GAME_FORMAT: int = 1


static func is_name(value) -> bool:
	return value is String and value.strip_edges() != ""


static func is_story(story) -> bool:
	if not _is_list_of_dictionaries(story):
		return false
	for item in story:
		if not (is_name(item.get("flag")) and _is_number(item.get("count"))):
			return false
		if item["count"] < 0 or item["count"] != int(item["count"]):
			return false
	return true


static func is_list_of_signals(list) -> bool:
	if not _is_list_of_dictionaries(list):
		return false
	for item in list:
		if not (_is_number(item.get("at")) and item.has_all(["type", "name", "foe"])):
			return false
	return true


static func is_encounter_save(saved) -> bool:
	return (
		saved is Dictionary
		and saved.get("setup") is Dictionary
		and saved.get("state") is Dictionary
		and _is_number(saved.get("clock"))
		and _is_list_of_dictionaries(saved.get("events"))
		and saved.get("granted") is Array
		and is_list_of_signals(saved.get("raised", []))
	)


# Says why a game's save cannot be loaded, or gives "".
static func check_game_save(saved) -> String:
	if saved is Dictionary and _is_number(saved.get("format")):
		if saved["format"] > GAME_FORMAT:
			var newer: String = "this save has format %d, and this addon reads only %d; update the game"
			return newer % [saved["format"], GAME_FORMAT]
		if saved["format"] == GAME_FORMAT and _is_whole(saved):
			return ""
	return "load takes what a RulesdSavedGame's save() returned, whole; if that is text, parse it"


# Godot reads every JSON number as a float, which never matches an int in "match" or as a key.
static func mend_integers(json) -> void:
	if json is Array:
		for item in json:
			mend_integers(item)
	elif json is Dictionary:
		for field in json.keys():
			if json[field] is float and field in RulesdContract.INTEGER_FIELDS:
				json[field] = int(json[field])
			else:
				mend_integers(json[field])


static func _is_whole(saved: Dictionary) -> bool:
	var has_parts: bool = (
		is_name(saved.get("playthrough"))
		and saved.get("online") is bool
		and saved.get("owner") is String
		and is_story(saved.get("story"))
		and _is_list_of_dictionaries(saved.get("endings"))
		and _is_list_of_dictionaries(saved.get("open"))
	)
	if not has_parts:
		return false
	for ending in saved["endings"]:
		if not is_name(ending.get("encounter")):
			return false
	for open in saved["open"]:
		if not (is_name(open.get("encounter")) and is_encounter_save(open.get("save"))):
			return false
	return true


static func _is_number(value) -> bool:
	return value is int or value is float


static func _is_list_of_dictionaries(list) -> bool:
	if not list is Array:
		return false
	for item in list:
		if not item is Dictionary:
			return false
	return true
