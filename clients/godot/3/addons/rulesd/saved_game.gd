class_name RulesdSavedGame
extends Reference
## One player's game: the story so far, and the encounters that are still open.

const _Adoption = preload("internal/adoption.gd")
const _Chronicle = preload("internal/chronicle.gd")
const _Formats = preload("internal/formats.gd")

var _client: RulesdClient
var _given_owner: String
var _given_playthrough: String
var _chronicle: _Chronicle


## Begins a game. The options may have "owner", the player's account, and one of "story", to carry
## flags over from another game, and "playthrough", which makes it an online game with that id.
func _init(client: RulesdClient, options: Dictionary = {}) -> void:
	_client = client
	_given_owner = options.get("owner", "")
	_given_playthrough = options.get("playthrough", "")
	var is_online: bool = _given_playthrough != ""
	var id: String = _given_playthrough if is_online else RulesdClient.new_id()
	_chronicle = _Chronicle.new(id, is_online, _given_owner)
	if not _Formats.is_story(options.get("story", [])):
		push_error("a story is a list of {flag, count}, with whole counts of 0 or more")
	elif is_online and options.get("story"):
		push_error("an online game's story is the ledger's; give playthrough or story, not both")
	else:
		_chronicle.add(options.get("story", []))


## The id that records are made under. Unless the game is online, each load changes it.
func get_playthrough() -> String:
	return _chronicle.playthrough


## How often each flag has been given, as a list of "flag" and "count".
func get_story() -> Array:
	return _chronicle.get_story()


## The endings in the story, in the order in which they entered it.
func get_endings() -> Array:
	return _chronicle.endings.values().duplicate(true)


## The ids of the encounters that have begun and are not in the story. Resume them after a load.
func get_open() -> Array:
	return _chronicle.open.keys()


## Says how often a flag has been given.
func count(flag: String) -> int:
	return _chronicle.count(flag)


## Says how an encounter ended. It is empty if the encounter is not in the story.
func ending(id: String) -> Dictionary:
	return _chronicle.endings.get(id, {}).duplicate()


## Begins an encounter, or resumes it if it is open, in a new node for you to add to a scene.
## Gives null if it is in the story. The setup is used only to begin, and its "rules" are the id
## unless given.
func encounter(id: String, setup: Dictionary = {}) -> RulesdEncounter:
	if _chronicle.endings.has(id):
		return null
	return _meet(id, id, setup)


## Gives the first of name, name#2, name#3... that is not in the story: a rematch, or a repeatable
## fight. The setup is used only to begin, and its "rules" are the name unless given.
func rematch(name: String, setup: Dictionary = {}) -> RulesdEncounter:
	var id: String = name
	var number: int = 1
	while _chronicle.endings.has(id):
		number += 1
		id = "%s#%d" % [name, number]
	return _meet(id, name, setup)


## Forgets an open encounter, so that it next begins afresh. One whose rewards are owed stays open.
func abandon(id: String) -> void:
	if _chronicle.open.has(id) and not _chronicle.save_of(id)["state"].get("persisted"):
		_chronicle.forget(id)


## Resolves one attack, under this game's playthrough and owner.
func strike(request: Dictionary, record: bool = true) -> RulesdCall:
	return _client.strike(_stamped(request), record)


## Resolves many attacks, under this game's playthrough and owner.
func strike_round(request: Dictionary, record: bool = true) -> RulesdCall:
	return _client.strike_round(_stamped(request), record)


## Copies the game, at any moment. It survives JSON.
func save() -> Dictionary:
	var open: Array = []
	for id in _chronicle.open:
		open.append({"encounter": id, "save": _chronicle.save_of(id)})
	return {
		"format": _Formats.GAME_FORMAT,
		"playthrough": _chronicle.playthrough,
		"online": _chronicle.is_online,
		"owner": _chronicle.owner,
		"story": get_story(),
		"endings": get_endings(),
		"open": open,
	}


## Goes to a save. Every encounter node from before falls silent for good. Gives "", or else
## why the save was refused and nothing has changed.
func load(saved) -> String:
	var problem: String = _Formats.check_game_save(saved)
	if problem == "" and _given_playthrough != "":
		if not (saved["online"] and saved["playthrough"] == _given_playthrough):
			problem = "this save is not one of the online game " + _given_playthrough
	if problem != "":
		push_error(problem)
		return problem
	var copy: Dictionary = saved.duplicate(true)
	var id: String = copy["playthrough"] if copy["online"] else RulesdClient.new_id()
	var account: String = copy["owner"] if _given_owner == "" else _given_owner
	_chronicle.is_closed = true
	_chronicle = _Chronicle.new(id, copy["online"], account)
	_chronicle.add(copy["story"])
	for ended in copy["endings"]:
		_chronicle.endings[ended["encounter"]] = ended
	for open in copy["open"]:
		_chronicle.open[open["encounter"]] = open["save"]
	return ""


## Takes the ledger's story. Its endings count as paid, but for those of encounters that are open
## here. For a save made with no RulesdSavedGame, give its playthrough and its encounters' saves.
## Like a call, the result has a "finished" signal, whose reply is empty or has "error".
func adopt(playthrough: String = "", encounters: Array = []) -> Node:
	var id: String = _chronicle.playthrough if playthrough == "" else playthrough
	var adoption: Node = _Adoption.new(_client, _chronicle, id, encounters)
	_client.add_child(adoption)
	return adoption


func _stamped(request: Dictionary) -> Dictionary:
	var stamped: Dictionary = request.duplicate()
	stamped["playthrough"] = _chronicle.playthrough
	stamped["owner"] = _chronicle.owner
	return stamped


func _meet(id: String, rules: String, setup: Dictionary) -> RulesdEncounter:
	if not _Formats.is_name(id):
		push_error("an encounter needs a name")
		return null
	# Always a new node: a game that came back to the old one would connect again, and pay twice.
	var fight: RulesdEncounter = RulesdEncounter.new()
	fight.client = _client
	if _chronicle.open.has(id):
		fight.restore(_chronicle.save_of(id))
	else:
		var named: Dictionary = setup.duplicate()
		if not named.get("rules"):
			named["rules"] = rules
		fight.begin(named)
	fight._join(_chronicle, id)
	return fight
