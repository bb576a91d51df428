extends Node
## Asks where a game stands until the reply is for the game as it then is, and frees itself.

signal finished(reply: Dictionary)

const _Game = preload("machine/game.gd")


func _init(client: RulesdClient, game: _Game, campaign: String) -> void:
	_ask.call_deferred(client, game, campaign)


func _ask(client: RulesdClient, game: _Game, campaign: String) -> void:
	var question := game.ask_progress(campaign)
	var reply: Dictionary = await client.progress(question.request).finished
	if reply.has("error") or game.is_current(question):
		queue_free()
		finished.emit(reply)
	else:
		await _ask(client, game, campaign)
