class_name RulesdSavedGame
extends RefCounted
## One player's game: the story so far, and the encounters that are still open.

const _Adoption = preload("internal/adoption.gd")
const _Chronicle = preload("internal/chronicle.gd")
const _Formats = preload("internal/formats.gd")
const _Json = preload("internal/json.gd")

var _client: RulesdClient
var _given_owner: String
var _given_playthrough: String
var _chronicle: _Chronicle


## Begins a game. The options may have "owner", the player's account, and one of "story", to carry
## flags over from another game, and "playthrough", which makes it an online game with that id.
func _init(client: RulesdClient, options: Dictionary = {}) -> void:
	var given: Dictionary = _Json.plain(options)
	_client = client
	_given_owner = given.get("owner", "")
	_given_playthrough = given.get("playthrough", "")
	var is_online := not _given_playthrough.is_empty()
	var id := _given_playthrough if is_online else RulesdClient.new_id()
	_chronicle = _Chronicle.new(id, is_online, _given_owner)
	var story: Variant = given.get("story", [])
	if not _Formats.is_story(story):
		push_error("a story is a list of {flag, count}, with whole counts of 0 or more")
	elif is_online and story:
		push_error("an online game's story is the ledger's; give playthrough or story, not both")
	else:
		_chronicle.add(story)


## The id that records are made under. Unless the game is online, each load changes it.
func get_playthrough() -> String:
	return _chronicle.playthrough


## How often each flag has been given, as a list of "flag" and "count".
func get_story() -> Array[Dictionary]:
	return _chronicle.get_story()


## The endings in the story, in the order in which they entered it.
func get_endings() -> Array[Dictionary]:
	return _Json.objects(_chronicle.endings.values().duplicate(true))


## The ids of the encounters that have begun and are not in the story. Resume them after a load.
func get_open() -> Array[String]:
	var ids: Array[String] = []
	ids.assign(_chronicle.open.keys())
	return ids


## Says how often a flag has been given.
func count(flag: String) -> int:
	return _chronicle.count(flag)


## Says how an encounter ended. It is empty if the encounter is not in the story.
func ending(id: String) -> Dictionary:
	return _Json.object_at(_chronicle.endings, id).duplicate()


## Begins an encounter, or resumes it if it is open, in a new node for you to add to a scene.
## Gives null if it is in the story. [param setup] is used only to begin, and its "rules" are
## [param id] unless given.
func encounter(id: String, setup: Dictionary = {}) -> RulesdEncounter:
	return null if _chronicle.endings.has(id) else _meet(id, id, setup)


## Gives the first of name, name#2, name#3... that is not in the story: a rematch, or a repeatable
## fight. [param setup] is used only to begin, and its "rules" are [param name] unless given.
func rematch(name: String, setup: Dictionary = {}) -> RulesdEncounter:
	var id := name
	var number := 1
	while _chronicle.endings.has(id):
		number += 1
		id = "%s#%d" % [name, number]
	return _meet(id, name, setup)


## Forgets an open encounter, so that it next begins afresh. One whose rewards are owed stays open.
func abandon(id: String) -> void:
	if not _chronicle.open.has(id):
		return
	var state: Dictionary = _chronicle.save_of(id)["state"]
	if not state.get("persisted"):
		_chronicle.forget(id)


## [method RulesdClient.strike], under this game's playthrough and owner.
func strike(request: Dictionary, record: bool = true) -> RulesdCall:
	return _client.strike(_stamped(request), record)


## [method RulesdClient.strike_round], under this game's playthrough and owner.
func strike_round(request: Dictionary, record: bool = true) -> RulesdCall:
	return _client.strike_round(_stamped(request), record)


## Copies the game, at any moment. It survives JSON.
func save() -> Dictionary:
	var open := []
	for id in get_open():
		open.append({"encounter": id, "save": _chronicle.save_of(id)})
	return {
		"format": _Formats.GAME_FORMAT,
		"playthrough": _chronicle.playthrough,
		"online": _chronicle.is_online,
		"owner": _chronicle.owner,
		"story": _Json.plain(get_story()),
		"endings": _Json.plain(get_endings()),
		"open": open,
	}


## Goes to a save. Every encounter node from before falls silent for good. Gives "", or else
## why the save was refused and nothing has changed.
func load(saved: Variant) -> String:
	var copy: Variant = _Json.plain(saved)
	var problem := _Formats.check_game_save(copy)
	if problem.is_empty() and not _given_playthrough.is_empty():
		if not (copy["online"] and copy["playthrough"] == _given_playthrough):
			problem = "this save is not one of the online game " + _given_playthrough
	if not problem.is_empty():
		push_error(problem)
		return problem
	var id: String = copy["playthrough"] if copy["online"] else RulesdClient.new_id()
	var account: String = copy["owner"] if _given_owner.is_empty() else _given_owner
	_chronicle.is_closed = true
	_chronicle = _Chronicle.new(id, copy["online"], account)
	_chronicle.add(copy["story"])
	for ended in _Json.objects(copy["endings"]):
		_chronicle.endings[ended["encounter"]] = ended
	for open in _Json.objects(copy["open"]):
		_chronicle.open[open["encounter"]] = open["save"]
	return ""


## Takes the ledger's story. Its endings count as paid, but for those of encounters that are open
## here. For a save made with no RulesdSavedGame, give its playthrough and its encounters' saves.
## Like a call, the result has a "finished" signal, whose reply is empty or has "error".
func adopt(playthrough: String = "", encounters: Array = []) -> Node:
	var id := _chronicle.playthrough if playthrough.is_empty() else playthrough
	var adoption := _Adoption.new(_client, _chronicle, id, _Json.plain(encounters))
	_client.add_child(adoption)
	return adoption


func _stamped(request: Dictionary) -> Dictionary:
	return _Json.with(request, {"playthrough": _chronicle.playthrough, "owner": _chronicle.owner})


func _meet(id: String, rules: String, setup: Dictionary) -> RulesdEncounter:
	if not _Formats.is_name(id):
		push_error("an encounter needs a name")
		return null
	# Always a new node: a game that came back to the old one would connect again, and pay twice.
	var fight := RulesdEncounter.new()
	fight.client = _client
	if _chronicle.open.has(id):
		fight.restore(_chronicle.save_of(id))
	else:
		fight.begin(setup if setup.get("rules") else _Json.with(setup, {"rules": rules}))
	fight._join(_chronicle, id)
	return fight
