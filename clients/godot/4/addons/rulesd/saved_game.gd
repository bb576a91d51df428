class_name RulesdSavedGame
extends RefCounted
## One player's game: the story so far, and the encounters that are still open.

const _Adoption = preload("internal/adoption.gd")
const _Fight = preload("internal/machine/fight.gd")
const _Game = preload("internal/machine/game.gd")
const _Json = preload("internal/json.gd")
const _Link = preload("internal/link.gd")
const _Progress = preload("internal/progress.gd")

var _client: RulesdClient
var _machine: _Game


## Begins a game. The options may have "owner", the player's account, and one of "story", to carry
## flags over from another game, and "playthrough", which makes it an online game with that id.
## With a token, the owner is that token's player.
func _init(client: RulesdClient, options: Dictionary = {}) -> void:
	_client = client
	_machine = _Game.new(_Json.plain(options), RulesdClient.new_id())
	_report(_machine.problem)


## The id that records are made under. Unless the game is online, each load changes it.
func get_playthrough() -> String:
	return _machine.story.identity["playthrough"]


## How often each flag has been given, as a list of "flag" and "count".
func get_story() -> Array[Dictionary]:
	return _Json.objects(_machine.story.counts.values().duplicate(true))


## The endings in the story, in the order in which they entered it.
func get_endings() -> Array[Dictionary]:
	return _Json.objects(_machine.story.endings.values().duplicate(true))


## The ids of the encounters that have begun and are not in the story. Resume them after a load.
func get_open() -> Array[String]:
	return _machine.get_open()


## Says how often a flag has been given.
func count(flag: String) -> int:
	return _machine.story.count(flag)


## Says how an encounter ended. It is empty if the encounter is not in the story.
func ending(id: String) -> Dictionary:
	return _Json.object_at(_machine.story.endings, id).duplicate()


## Says which fights of a campaign are open, or how this game has ended. It asks again if the story
## changes meanwhile. Like a call, the result has a "finished" signal, which carries the reply.
func progress(campaign: String) -> Node:
	var asking := _Progress.new(_get_client(), _machine, campaign)
	_get_client().add_child(asking)
	return asking


## Begins an encounter, or resumes it if it is open, in a new node for you to add to a scene.
## Gives null if it is in the story. [param setup] is used only to begin, and its "rules" are
## [param id] unless given.
func encounter(id: String, setup: Dictionary = {}) -> RulesdEncounter:
	return _wrap(_machine.encounter(id, setup))


## Gives the first of name, name#2, name#3... that is not in the story: a rematch, or a repeatable
## fight. [param setup] is used only to begin, and its "rules" are [param name] unless given.
func rematch(name: String, setup: Dictionary = {}) -> RulesdEncounter:
	return _wrap(_machine.rematch(name, setup))


## Forgets an open encounter, so that it next begins afresh. One whose rewards are owed stays open.
func abandon(id: String) -> void:
	_machine.abandon(id)


## [method RulesdClient.strike], under this game's playthrough and owner.
func strike(request: Dictionary, record: bool = true) -> RulesdCall:
	return _get_client().strike(_stamped(request), record)


## [method RulesdClient.strike_round], under this game's playthrough and owner.
func strike_round(request: Dictionary, record: bool = true) -> RulesdCall:
	return _get_client().strike_round(_stamped(request), record)


## Copies the game, at any moment. It is plain JSON data, which any engine's client loads.
func save() -> Dictionary:
	return _machine.save()


## Goes to a save. Every encounter node from before falls silent for good. Gives "", or else
## why the save was refused and nothing has changed.
func load(saved: Variant) -> String:
	return _report(_machine.load(saved, RulesdClient.new_id()))


## Takes the ledger's story. An ending that is still owed to this game becomes open, and pays when
## it is resumed. For a save made with no RulesdSavedGame, give its playthrough and its encounters'
## saves. Like a call, the result has a "finished" signal, whose reply is empty or has "error".
func adopt(playthrough: String = "", encounters: Array = []) -> Node:
	var id := playthrough if playthrough else get_playthrough()
	var adoption := _Adoption.new(_get_client(), _machine, id, encounters)
	_get_client().add_child(adoption)
	return adoption


# A game may outlive the scene that held its client. Its calls then fail, and say why.
func _get_client() -> RulesdClient:
	if not is_instance_valid(_client):
		_client = RulesdClient.new()
		_client.url = ""
		_client._link = _Link.new()
		_client._link.problem = _report("this game's RulesdReferee or RulesdClient has been freed; keep it in an autoload")
		(Engine.get_main_loop() as SceneTree).root.add_child.call_deferred(_client)
	return _client


func _stamped(request: Dictionary) -> Dictionary:
	return _Json.with(request, {"playthrough": get_playthrough(), "owner": _machine.story.identity["owner"]})


func _wrap(machine: _Fight) -> RulesdEncounter:
	_report(_machine.problem)
	if machine == null:
		return null
	var fight := RulesdEncounter.new()
	fight.client = _get_client()
	fight._take_over(machine)
	return fight


func _report(problem: String) -> String:
	if problem:
		push_error(problem)
	return problem
