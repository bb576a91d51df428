extends Node
# What the suites share.

const SHEATHE = {"type": "action", "name": "sheathe"}
const SPARE = {"type": "spare"}

var checks = 0
var failures = 0


func equal(got, want):
	checks += 1
	if to_json(got) != to_json(want):
		failures += 1
		print("     check %d: got %s, want %s" % [checks, to_json(got), to_json(want)])


# A client whose requests meet these faults in turn.
func connect_client(faults = "pass", machine = "SUITE_RELAY"):
	var client = RulesdClient.new()
	client.name = RulesdClient.new_id()
	client.url = "%s/%s/%s/" % [OS.get_environment(machine), client.name, faults]
	client.key = OS.get_environment("SUITE_KEY")
	client.timeout_seconds = 300
	add_child(client)
	return client


# What a client has sent.
func seen(client):
	var http = HTTPRequest.new()
	add_child(http)
	http.request(client.url.get_base_dir().get_base_dir() + "/seen")
	return parse_json(yield(http, "request_completed")[3].get_string_from_utf8())


# Cuts a client off from its server, or lets it through again.
func set_away(client, is_away):
	var http = HTTPRequest.new()
	http.pause_mode = PAUSE_MODE_PROCESS
	add_child(http)
	var url = client.url.get_base_dir().get_base_dir() + ("/away" if is_away else "/back")
	http.request(url, [], true, HTTPClient.METHOD_POST, "{}")
	yield(http, "request_completed")


func sent(client):
	var bodies = []
	for sighting in yield(seen(client), "completed"):
		bodies.append(parse_json(sighting.body))
	return bodies


func meet_kern(client, start = {"playthrough": RulesdClient.new_id()}):
	return meet(client, {"rules": "kern", "start": start})


func meet(client, setup):
	var fight = RulesdEncounter.new()
	fight.client = client
	fight.begin(setup)
	return watch(fight)


# Adds a fight to the scene, and notes its signals. It never stalls, as it might on a slow machine.
func watch(fight):
	fight.auto_tick = false
	fight.stall_after = INF
	add_child(fight)
	var own = ["grant_rewards", "rejected", "call_failed", "updated", "retracted"]
	for type in RulesdContract.SIGNAL_TYPES + own:
		fight.set_meta(type, [])
		fight.connect(type, self, "hear", [fight.get_meta(type)])
	fight.set_meta("stalls", [])
	for type in ["stalled", "resumed"]:
		fight.connect(type, self, "hear", [type, fight.get_meta("stalls")])
	return fight


func hear(detail, list):
	list.append(detail)


func heard(fight, type, field):
	return pluck(fight.get_meta(type), field)


# Waits for the server with the clock stopped, so that no test depends on speed.
func settle(fight):
	yield(get_tree(), "idle_frame")
	while fight.is_busy():
		fight.tick(0)
		yield(get_tree(), "idle_frame")


func rush_to_spare(fight):
	fight.send({"type": "action", "name": "sheathe", "at": 0.42})
	fight.send({"type": "spare", "at": 3.46})
	fight.tick(4)


func blow(changes = {}):
	var request = {"attacker": {"melee": 12, "weapon": "longsword"}, "target": {"body": "human"}}
	for field in changes:
		request[field] = changes[field]
	return request


func round_of_one(changes = {}):
	var request = {
		"targets": [{"name": "raider", "target": blow().target}],
		"strikes": [{"attacker": blow().attacker, "target_name": "raider"}],
	}
	for field in changes:
		request[field] = changes[field]
	return request


func pluck(items, field):
	var values = []
	for item in items:
		values.append(item[field])
	return values
