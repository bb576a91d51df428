extends SceneTree
## Prints how many frames a call takes at 60 frames a second, against the rulesd at SUITE_URL.

const CALLS := 200


func _initialize() -> void:
	Engine.max_fps = 60
	var client := RulesdClient.new()
	client.url = OS.get_environment("SUITE_URL")
	root.add_child(client)
	await measure("advance", func() -> RulesdCall: return client.advance({"rules": "kern"}))
	var blow := {"attacker": {"melee": 12}, "target": {"body": "human"}}
	await measure("recorded strike", func() -> RulesdCall: return client.strike(blow))
	quit()


## Each call starts in a physics step, as an encounter's does. One frame is a reply in the next.
func measure(title: String, start: Callable) -> void:
	var frames: Array[int] = []
	for _call in CALLS:
		await process_frame
		await physics_frame
		var began := Engine.get_process_frames()
		var reply: Dictionary = await start.call().finished
		if reply.has("error"):
			push_error(reply.error.detail)
			quit(1)
		frames.append(Engine.get_process_frames() - began)
	var first := frames[0]
	frames.sort()
	print("%s, frames over %d calls: first %d, median %d, 95th percentile %d, most %d" % [
		title, CALLS, first, frames[CALLS / 2], frames[CALLS * 95 / 100], frames.back()
	])
