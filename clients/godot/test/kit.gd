extends Node
# What the suites share.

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


# Adds a fight to the scene, and notes its signals.
func watch(fight):
	fight.auto_tick = false
	add_child(fight)
	for type in RulesdContract.SIGNAL_TYPES + ["grant_rewards", "rejected", "call_failed", "updated"]:
		fight.set_meta(type, [])
		fight.connect(type, self, "hear", [fight.get_meta(type)])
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


func pluck(items, field):
	var values = []
	for item in items:
		values.append(item[field])
	return values
