extends "kit.gd"
## Calls whose JSON is written and read aside: on a thread, or with none, a step in each frame.

const Stub = preload("stub_server.gd")


func clients(faults := "pass") -> Array[RulesdClient]:
	var threadless := connect_client(faults)
	threadless._has_threads = false
	return [connect_client(faults), threadless]


func test_a_large_round_is_its_strikes_whatever_the_game_does_with_the_request() -> void:
	for client in clients("drop"):
		var request := large_round()
		var striking := client.strike_round(request)
		request.strikes[-1].attacker.melee = 0
		request.targets.clear()
		get_tree().paused = true
		var reply: Dictionary = await striking.finished
		get_tree().paused = false
		var bodies := await sent(client)
		equal(bodies, [large_round().merged({"id": bodies[0].id}), bodies[0]])
		var strike: Dictionary = await client.strike(blow({"seed": "tick/%d" % CROWD}), false).finished
		equal([reply.targets.size(), reply.targets[-1].target], [CROWD, strike.target])


func test_a_large_request_is_written_as_a_small_one_is() -> void:
	var names: Dictionary[StringName, StringName] = {&"é 🗡": &"\v\\v\a"}
	var plain := [names, Vector2i(1, 2), 0.1, 123456789012345, null]
	for client in clients():
		for odd: Array in [plain, plain + [NAN], plain + [PackedByteArray([1])]]:
			await client.odds({"odd": odd}).finished
			await client.odds({"odd": odd, "pad": " ".repeat(1 << 16)}).finished
			var bodies := await sent(client)
			equal([bodies[-1].odd == bodies[-2].odd, bodies[-1].odd.size()], [true, odd.size()])


func test_no_call_leaves_before_an_earlier_one() -> void:
	for client in clients():
		var large := client.strike_round(large_round())
		var dropped := client.odds(blow())
		var small := client.odds(blow())
		dropped.free()
		equal(small._attempts_left, client.attempts)
		equal((await small.finished).mercy_applied, true)
		equal(not is_instance_valid(large) or large._attempts_left < client.attempts, true)


func test_a_large_answer_is_read_as_a_small_one_is() -> void:
	var stub := Stub.new()
	add_child(stub)
	var answer := func(status: int, body: String) -> Array:
		return ["HTTP/1.1 %d Any\r\nRetry-After: 60\r\nContent-Length: %d\r\n\r\n%s" % [status, 40_000, body.rpad(40_000)]]
	for client in clients():
		client.url = stub.url
		stub.responses = [
			answer.call(200, '{"story": [{"count": 2}]}'), answer.call(429, '{"code": "busy", "detail": ""}'), answer.call(200, "<html>")
		]
		equal(typeof((await client.story("any").finished).story[0].count), TYPE_INT)
		for want: Array in [[429, "busy", 60], [200, "bad_reply", 60]]:
			var error: Dictionary = (await client.story("any").finished).error
			equal([error.status, error.code, error.retry_after], want)


func test_a_client_may_be_freed_while_it_writes_or_reads() -> void:
	for stage: String in ["_writing", "_reading"]:
		for client in clients():
			var replies := []
			var pending := client.strike_round(large_round())
			pending.finished.connect(replies.append)
			# By hand, since one frame may poll twice, and so both begin and end a stage.
			pending.set_process(false)
			get_tree().physics_frame.disconnect(pending._poll)
			while pending.get(stage) == null:
				await get_tree().process_frame
				pending._poll()
			client.free()
			await get_tree().process_frame
			equal(replies, [])


## It is the last test, so the game quits with this call under way.
func test_a_game_may_quit_while_it_writes() -> void:
	var client := RulesdClient.new()
	client.url = connect_client().url
	get_tree().root.add_child(client)
	equal(client.odds({"list": range(500_000)})._writing != null, true)
