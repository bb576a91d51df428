extends SceneTree
## Prints how long 100 encounters in mid-fight take over a tick in which nothing is due, beside 100
## calls of an empty function. They play the test rules, on the rulesd at SUITE_URL.

const FIGHTS := 100
# Together they are too short for anything to fall due.
const TURNS := 301
const TICK_SECONDS := 0.0001
const OPENINGS := {
	"kern": {"type": "action", "name": "sheathe"},
	"two-moths": {"type": "action", "name": "hum", "amount": 1},
}

var client := RulesdClient.new()


class Empty:
	extends Node

	func tick(_seconds: float) -> void:
		pass


func _initialize() -> void:
	client.url = OS.get_environment("SUITE_URL")
	root.add_child(client)
	await process_frame
	for rules: String in OPENINGS:
		var fights := []
		var empties := []
		for _fight in FIGHTS:
			fights.append(await begin(rules))
			empties.append(Empty.new())
			root.add_child(empties.back())
		compare(rules, fights, empties)
	quit()


func begin(rules: String) -> RulesdEncounter:
	var fight := RulesdSavedGame.new(client).encounter(rules)
	fight.auto_tick = false
	root.add_child(fight)
	fight.send(OPENINGS[rules])
	fight.tick(0.5)
	while fight.is_busy():
		await process_frame
		fight.tick(0)
	assert(fight.state.result == "")
	return fight


func compare(rules: String, fights: Array, empties: Array) -> void:
	var ours: Array[int] = []
	var floors: Array[int] = []
	for _turn in TURNS:
		ours.append(tick_all(fights))
		floors.append(tick_all(empties))
	assert(not fights.any(func(fight: RulesdEncounter) -> bool: return fight.is_busy()))
	ours.sort()
	floors.sort()
	print("%d idle ticks of %s, medians of %d: %d µs, empty calls %d µs, ratio %.1f" % [
		FIGHTS, rules, TURNS, ours[TURNS / 2], floors[TURNS / 2], float(ours[TURNS / 2]) / floors[TURNS / 2]
	])


func tick_all(nodes: Array) -> int:
	var began := Time.get_ticks_usec()
	for node: Node in nodes:
		node.tick(TICK_SECONDS)
	return Time.get_ticks_usec() - began
