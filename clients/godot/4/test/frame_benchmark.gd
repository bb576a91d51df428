extends SceneTree
## Prints the longest frame of a large call, through the library and through the rulesd at
## SUITE_URL, as a share of the time that Godot's own JSON takes over the same request and reply.

const TURNS := 21
const ATTACKER := {"melee": 12, "weapon": "longsword"}

var referee := RulesdReferee.new("")
var loopback := RulesdClient.new()
var threadless := RulesdClient.new()


func _initialize() -> void:
	for client: RulesdClient in [loopback, threadless]:
		client.url = OS.get_environment("SUITE_URL")
		root.add_child(client)
	threadless._has_threads = false
	root.add_child(referee)
	await referee.opened
	assert(referee.kind == "library")
	# Without this, a headless Godot sleeps between frames.
	OS.low_processor_usage_mode_sleep_usec = 0
	for count: int in [20, 200, 1000]:
		var request := await wounded_round(count)
		var title := "a round of %d wounded targets, " % count
		await compare(title + "library", referee.client, request)
		await compare(title + "loopback", loopback, request)
		await compare(title + "loopback with no threads, as on the web", threadless, request)
	quit()


func wounded_round(count: int) -> Dictionary:
	var request := {"targets": [], "strikes": []}
	for index in count:
		request.targets.append({"name": "raider %d" % index, "target": {"body": "human"}})
		request.strikes.append({"attacker": ATTACKER.duplicate(), "target_name": "raider %d" % index})
	for blow in 6:
		request.seed = str(blow)
		request.targets = (await referee.client.strike_round(request, false).finished).targets
	return request


func compare(title: String, client: RulesdClient, request: Dictionary) -> void:
	var text := JSON.stringify(await client.strike_round(request, false).finished)
	var frames: Array[int] = []
	var engines: Array[int] = []
	for _turn in TURNS:
		frames.append(await longest_frame(client, request))
		var began := Time.get_ticks_usec()
		var _both := [JSON.stringify(request), JSON.parse_string(text)]
		engines.append(Time.get_ticks_usec() - began)
	frames.sort()
	engines.sort()
	print("%s, medians of %d: longest frame %d µs, engine's JSON %d µs, ratio %.2f" % [
		title, TURNS, frames[TURNS / 2], engines[TURNS / 2], float(frames[TURNS / 2]) / engines[TURNS / 2]
	])


## Gives the microseconds of the longest frame, from the one that calls to the one after the reply.
func longest_frame(client: RulesdClient, request: Dictionary) -> int:
	await process_frame
	var replies := []
	var longest := 0
	var began := Time.get_ticks_usec()
	client.strike_round(request, false).finished.connect(replies.append)
	var is_last := false
	while not is_last:
		is_last = not replies.is_empty()
		await process_frame
		longest = maxi(longest, Time.get_ticks_usec() - began)
		# As a game waits for its screen, which leaves the processor to other threads.
		OS.delay_msec(4)
		began = Time.get_ticks_usec()
	assert(not replies[0].has("error"))
	return longest
