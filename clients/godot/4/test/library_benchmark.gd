extends SceneTree
## Times strikes through the library and through the rulesd at SUITE_URL, in turn, from
## client.strike to its finished signal.

const BLOW := {"attacker": {"melee": 12, "weapon": "longsword"}, "target": {"body": "human"}}

var referee := RulesdReferee.new("")
var loopback := RulesdClient.new()


func _initialize() -> void:
	loopback.url = OS.get_environment("SUITE_URL")
	root.add_child(referee)
	root.add_child(loopback)
	await referee.opened
	assert(referee.kind == "library")
	# Without this, a headless Godot sleeps between frames.
	OS.low_processor_usage_mode_sleep_usec = 0
	await compare("no frame limit, recorded", true, 2000)
	await compare("no frame limit, not recorded", false, 2000)
	Engine.max_fps = 60
	await compare("60 frames a second, recorded", true, 120)
	quit()


func compare(title: String, record: bool, calls: int) -> void:
	var inside: Array[Vector2i] = []
	var outside: Array[Vector2i] = []
	for _call in calls:
		inside.append(await measure(referee.client, record))
		outside.append(await measure(loopback, record))
	inside.sort()
	outside.sort()
	var ours := inside[calls / 2]
	var theirs := outside[calls / 2]
	print("%s, medians of %d: library %d µs and %d frames, loopback %d µs and %d frames, ratio %.2f" % [
		title, calls, ours.x, ours.y, theirs.x, theirs.y, float(ours.x) / theirs.x
	])


## Gives the microseconds, and the frames that began meanwhile.
func measure(client: RulesdClient, record: bool) -> Vector2i:
	await (physics_frame if Engine.max_fps else process_frame)
	var frame := Engine.get_process_frames()
	var began := Time.get_ticks_usec()
	var reply: Dictionary = await client.strike(BLOW, record).finished
	var taken := Time.get_ticks_usec() - began
	assert(not reply.has("error"))
	return Vector2i(taken, Engine.get_process_frames() - frame)
