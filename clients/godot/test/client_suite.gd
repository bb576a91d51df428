extends "kit.gd"


func test_mercy_strikes_down_a_target_who_then_recovers():
	var client = connect_client()
	var target = {"body": "human"}
	for count in 200:
		var reply = yield(client.strike(blow({"target": target, "seed": count})), "finished")
		equal([reply.mercy_applied, reply.damage <= 5], [true, true])
		target = reply.target
		if target.status != RulesdContract.TARGET_STATUS_STANDING:
			break
	equal(target.status, "downed")
	var rested = yield(client.recover({"target": target, "elapsed_hours": 1000}), "finished")
	equal(rested.target.suppression, 0)


func test_calls_run_side_by_side_in_a_paused_tree():
	var client = connect_client()
	get_tree().paused = true
	var other = client.odds(blow({"attacker": {"melee": 12, "mercy": false}}))
	var replies = []
	other.connect("finished", self, "keep", [replies])
	var audit = yield(client.audit({"rules": "kern", "loadout": [{"action": "parry"}]}), "finished")
	while replies.empty():
		yield(get_tree(), "idle_frame")
	get_tree().paused = false
	equal([replies[0].mercy_off_because, audit.viable], ["toggled_off", true])


func keep(reply, replies):
	replies.append(reply)


func test_a_strike_keeps_its_id_through_dropped_replies():
	var client = connect_client("drop,cut")
	var request = blow()
	var reply = yield(client.strike(request), "finished")
	var bodies = pluck(yield(seen(client), "completed"), "body")
	equal(bodies, [bodies[0], bodies[0], bodies[0]])
	equal(yield(client.strike(parse_json(bodies[0])), "finished"), reply)
	var next = yield(client.strike(request), "finished")
	equal(next.resolution_id == reply.resolution_id, false)


func test_a_strike_with_overrides_keeps_its_seed_instead():
	var client = connect_client("drop")
	var reply = yield(client.strike(blow({"overrides": {"force_blunt": false}})), "finished")
	for sighting in yield(seen(client), "completed"):
		equal(parse_json(sighting.body)["seed"], reply["seed"])


func test_a_round_is_its_strikes_and_keeps_its_id_through_a_dropped_reply():
	var client = connect_client("drop")
	var reply = yield(client.strike_round(round_of_one({"seed": "tick"})), "finished")
	var bodies = pluck(yield(seen(client), "completed"), "body")
	equal([bodies, reply.resolution_id.left(4)], [[bodies[0], bodies[0]], "rnd_"])
	var strike = yield(client.strike(blow({"seed": "tick/1"}), false), "finished")
	equal(reply.targets, [{"name": "raider", "target": strike.target}])
	strike.erase("target")
	equal(JSON.print(reply.strikes, "", true), JSON.print([strike], "", true))


func test_a_number_that_is_not_finite_is_refused_by_name_and_never_sent():
	var client = connect_client()
	var request = round_of_one({"elapsed_hours": INF, "overrides": {"a/b~": PoolRealArray([1, -INF])}})
	request.strikes[0].attacker.melee = NAN
	var error = yield(client.strike_round(request), "finished").error
	var pointers = ["/strikes/0/attacker/melee", "/elapsed_hours", "/overrides/a~1b~0/1"]
	equal([error.status, error.code, pluck(error.errors, "pointer")], [422, "invalid_request", pointers])
	equal(error.detail.match("/strikes/0/attacker/melee: is NAN*give a finite number*"), true)
	equal(yield(seen(client), "completed"), [])


func test_only_in_a_browser_does_unreachable_name_what_blocks_a_page():
	for is_in_browser in [false, true]:
		var client = connect_client("drop")
		client.attempts = 1
		var pending = client.odds(blow())
		if is_in_browser:
			pending._is_in_browser = true
		var detail = yield(pending, "finished").error.detail
		equal(["--allow-origin" in detail, "Local Network Access" in detail], [is_in_browser, is_in_browser])


func test_a_retry_waits_for_retry_after_in_real_time():
	var client = connect_client("busy")
	Engine.time_scale = 100
	yield(client.odds(blow()), "finished")
	Engine.time_scale = 1
	var times = pluck(yield(seen(client), "completed"), "seconds")
	equal(times[1] - times[0] >= 1, true)


func test_failures_are_named_and_only_passing_ones_are_retried():
	var cases = {
		"drop,drop,drop,drop": [0, "unreachable", 0, 4],
		"swamped": [429, "rate_limited", 600, 1],
		"portal": [200, "bad_reply", 0, 1],
		"stranger": [200, "bad_reply", 0, 1],
		"pass": [401, "unauthorized", 0, 1],
	}
	for faults in cases:
		var client = connect_client(faults)
		client.key = "wrong"
		var error = yield(client.strike(blow()), "finished").error
		var attempts = yield(seen(client), "completed").size()
		equal([error.status, error.code, error.retry_after, attempts], cases[faults])


func test_an_attempt_times_out():
	var client = connect_client("hang")
	client.attempts = 1
	client.timeout_seconds = 0.05
	equal(yield(client.odds(blow()), "finished").error.code, "unreachable")


func test_a_url_that_godot_refuses_still_finishes():
	var client = connect_client()
	client.url = "no scheme"
	client.attempts = 1
	equal(yield(client.odds(blow()), "finished").error.code, "unreachable")
