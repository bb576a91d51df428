extends Node
## What the suites share. Replies are taken in only between frames, so a test that does not await
## holds them back.

const SHEATHE := {"type": "action", "name": "sheathe"}
const SPARE := {"type": "spare"}
const BLOW := {"attacker": {"melee": 12, "weapon": "longsword"}, "target": {"body": "human"}}
## A round on this many targets is too large to write or read within a frame.
const CROWD := 300

var _checks := 0
var _failures := 0
var _errors := ErrorLog.new()


class ErrorLog:
	extends Logger
	var messages: Array[String] = []

	func _log_error(_function, _file, _line, code, rationale, _notify, _type, _traces) -> void:
		messages.append(rationale if rationale else code)


func _enter_tree() -> void:
	OS.add_logger(_errors)


func _exit_tree() -> void:
	OS.remove_logger(_errors)


## A test fails if it checks nothing, or leaves an error or a warning that it has not taken.
func has_passed() -> bool:
	return _checks > 0 and _failures == 0 and _errors.messages.is_empty()


func take_errors() -> Array[String]:
	var taken := _errors.messages
	_errors.messages = []
	return taken


## Compares as JSON, where 1 and 1.0 are the same.
func equal(got: Variant, want: Variant) -> void:
	_checks += 1
	if through_json(got) != through_json(want):
		_failures += 1
		print("     line %d: got %s, want %s" % [get_stack()[1].line, got, want])


func through_json(value: Variant) -> Variant:
	return JSON.parse_string(JSON.stringify(value))


func pluck(items: Array, field: String) -> Array:
	return items.map(func(item: Dictionary) -> Variant: return item[field])


func until(condition: Callable) -> void:
	while not condition.call():
		await get_tree().process_frame


## Starts the coroutines together, and gives their results.
func together(tasks: Array[Callable]) -> Array:
	var results := {}
	var run := func(index: int) -> void: results[index] = await tasks[index].call()
	for index in tasks.size():
		run.call(index)
	await until(func() -> bool: return results.size() == tasks.size())
	return range(tasks.size()).map(func(index: int) -> Variant: return results[index])


## A client whose requests meet these faults in turn.
func connect_client(faults := "pass", front := "SUITE_RELAY") -> RulesdClient:
	var client := RulesdClient.new()
	client.url = "%s/%s/%s/" % [OS.get_environment(front), RulesdClient.new_id(), faults]
	client.key = OS.get_environment("SUITE_KEY")
	client.timeout_seconds = 300
	add_child(client)
	return client


func fetch(url: String, method := HTTPClient.METHOD_GET) -> Variant:
	var http := HTTPRequest.new()
	http.process_mode = PROCESS_MODE_ALWAYS
	add_child(http)
	http.request(url, [], method)
	var response: Array = await http.request_completed
	http.queue_free()
	return JSON.parse_string(response[3].get_string_from_utf8())


## The relay's notes of a client's requests.
func seen(client: RulesdClient) -> Array:
	return await fetch(client.url.get_base_dir().get_base_dir() + "/seen")


func sent(client: RulesdClient) -> Array:
	return pluck(await seen(client), "body").map(JSON.parse_string)


func blow(changes := {}) -> Dictionary:
	return BLOW.merged(changes, true)


func large_round() -> Dictionary:
	var request := {"seed": "tick", "targets": [], "strikes": []}
	for index in CROWD:
		request.targets.append({"name": "raider %d" % index, "target": BLOW.target.duplicate()})
		request.strikes.append({"attacker": BLOW.attacker.duplicate(), "target_name": "raider %d" % index})
	return request


func old_save() -> Dictionary:
	return JSON.parse_string(FileAccess.get_file_as_string("res://saves/first-encounter.json"))


func meet_kern(client: RulesdClient, start := {"playthrough": RulesdClient.new_id()}) -> RulesdEncounter:
	return meet(client, {"rules": "kern", "start": start})


func meet(client: RulesdClient, setup: Dictionary) -> RulesdEncounter:
	var fight := RulesdEncounter.new()
	fight.client = client
	fight.begin(setup)
	return watch(fight)


## Adds a fight to the scene, with a clock that only the test moves, and notes its signals.
func watch(fight: RulesdEncounter) -> RulesdEncounter:
	fight.auto_tick = false
	fight.stall_after = INF
	add_child(fight)
	var own := ["grant_rewards", "rejected", "retracted", "call_failed", "updated"]
	for type: String in RulesdContract.SIGNAL_TYPES + own:
		var details := []
		fight.set_meta(type, details)
		fight.connect(type, func(detail: Dictionary) -> void: details.append(detail))
	return fight


func heard(fight: RulesdEncounter, type: String, field: String) -> Array:
	return pluck(fight.get_meta(type), field)


## Waits for the server with the clock stopped, so that no test depends on speed.
func settle(fight: RulesdEncounter) -> void:
	while fight.is_busy():
		fight.tick(0)
		await get_tree().process_frame


func rush_to_spare(fight: RulesdEncounter) -> void:
	fight.send(SHEATHE.merged({"at": 0.42}))
	fight.send(SPARE.merged({"at": 3.46}))
	fight.tick(4)
