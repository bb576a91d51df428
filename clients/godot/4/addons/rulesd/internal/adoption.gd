extends Node
## Takes a playthrough's story from the ledger, and then frees itself.

signal finished(reply: Dictionary)

const _Errors = preload("errors.gd")
const _Game = preload("machine/game.gd")


func _init(client: RulesdClient, game: _Game, playthrough: String, saves: Array) -> void:
	# Deferred, so that the caller can connect before a refusal.
	_run.call_deferred(client, game, playthrough, game.begin_adoption(playthrough, saves))


func _run(client: RulesdClient, game: _Game, playthrough: String, adoption: _Game._Adoption) -> void:
	var reply := _refusal(adoption.problem)
	if reply.is_empty():
		reply = await client.story(playthrough).finished
	if not reply.has("error"):
		reply = _refusal(game.finish_adoption(adoption, reply))
	queue_free()
	finished.emit(reply)


func _refusal(problem: String) -> Dictionary:
	return {"error": _Errors.make(0, "not_adopted", problem)} if problem else {}
