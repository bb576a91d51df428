extends SceneTree
## Times work through the addon and its library, from a call to its finished signal, as
## speed_timers_test.go asks. Its argument is the folder of rules.

var referee := RulesdReferee.new(OS.get_cmdline_user_args()[0])


func _initialize() -> void:
	# Without this, a headless Godot sleeps between frames.
	OS.low_processor_usage_mode_sleep_usec = 0
	root.add_child(referee)
	await referee.opened
	assert(referee.kind == "library")
	var order := OS.read_string_from_stdin().strip_edges().split(" ", false, 2)
	while order.size() == 3:
		var request: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(order[2]))
		var began := Time.get_ticks_usec()
		for _time in order[1].to_int():
			if order[0] == "/v1/rules":
				await publish(order[2].get_base_dir())
			else:
				var reply: Dictionary = await send(order[0], request).finished
				assert(not reply.has("error"))
		print((Time.get_ticks_usec() - began) * 1000)
		order = OS.read_string_from_stdin().strip_edges().split(" ", false, 2)
	quit()


func send(route: String, request: Dictionary) -> RulesdCall:
	match route.get_file():
		"strike":
			return referee.client.strike(request, false)
		"round":
			return referee.client.strike_round(request, false)
	return referee.client.call(route.get_file(), request)


func publish(folder: String) -> void:
	var other := RulesdReferee.new(folder)
	root.add_child(other)
	await other.opened
	other.queue_free()
