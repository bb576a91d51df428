extends "kit.gd"


func test_mercy_strikes_down_a_target_who_then_recovers() -> void:
	var client := connect_client()
	var target := {"body": "human"}
	for count in 200:
		var reply: Dictionary = await client.strike(blow({"target": target, "seed": count})).finished
		equal([reply.mercy_applied, reply.damage <= 5], [true, true])
		target = reply.target
		if target.status != RulesdContract.TARGET_STATUS_STANDING:
			break
	equal(target.status, "downed")
	var rested: Dictionary = await client.recover({"target": target, "elapsed_hours": 1000}).finished
	equal(rested.target.suppression, 0)


func test_a_snapshot_keeps_its_gear_through_a_save_and_a_plain_one_gains_none() -> void:
	var client := connect_client()
	var gear := {
		"apparel": ["flak_vest"],
		"added_parts": [{"part": "left_leg", "type": "bionic_leg"}],
		"pain_factor": 0.0,
		"damage_factor": 0.5,
	}
	for worn: Dictionary in [gear, {}]:
		var request := blow({"rules": "rimworld", "target": worn.merged({"body": "human"})})
		var struck: Dictionary = await client.strike(request).finished
		var saved: Dictionary = JSON.parse_string(JSON.stringify(struck.target))
		var rest := {"rules": "rimworld", "target": saved, "elapsed_hours": 0}
		var rested: Dictionary = await client.recover(rest).finished
		equal(rested.target, struck.target)
		for field: String in gear:
			equal(rested.target.get(field), worn.get(field))


func test_calls_run_side_by_side_in_a_paused_tree() -> void:
	var client := connect_client()
	get_tree().paused = true
	var replies := await together([
		func() -> Dictionary: return await client.odds(blow({"attacker": {"melee": 12, "mercy": false}})).finished,
		func() -> Dictionary: return await client.audit({"rules": "kern", "loadout": [{"action": "parry"}]}).finished,
	])
	get_tree().paused = false
	equal([replies[0].mercy_off_because, replies[1].viable], ["toggled_off", true])


func test_a_strike_keeps_its_id_through_dropped_replies() -> void:
	var client := connect_client("drop,cut")
	var request := blow()
	var reply: Dictionary = await client.strike(request).finished
	var bodies := pluck(await seen(client), "body")
	equal(bodies, [bodies[0], bodies[0], bodies[0]])
	equal(await client.strike(JSON.parse_string(bodies[0])).finished, reply)
	var next: Dictionary = await client.strike(request).finished
	equal(next.resolution_id == reply.resolution_id, false)


func test_a_strike_with_overrides_keeps_its_seed_instead() -> void:
	var client := connect_client("drop")
	var reply: Dictionary = await client.strike(blow({"overrides": {"force_blunt": false}})).finished
	for sighting in await seen(client):
		equal(JSON.parse_string(sighting.body)["seed"], reply["seed"])
	reply = await client.strike(blow({"document": "{name: mine, extends: mineuchi}"})).finished
	equal(reply["rules"], "mine@draft")


func test_a_round_is_its_strikes_and_keeps_its_id_through_a_dropped_reply() -> void:
	var client := connect_client("drop")
	var request := {
		"seed": "tick",
		"targets": [{"name": "raider", "target": BLOW.target}],
		"strikes": [{"attacker": BLOW.attacker, "target_name": "raider"}],
	}
	var reply: Dictionary = await client.strike_round(request).finished
	var bodies := await sent(client)
	equal([bodies[1], reply.resolution_id.left(4)], [bodies[0], "rnd_"])
	var strike: Dictionary = await client.strike(blow({"seed": "tick/1"}), false).finished
	equal(reply.targets, [{"name": "raider", "target": strike.target}])
	strike.erase("target")
	equal(reply.strikes, [strike])

	var game := RulesdSavedGame.new(client, {"owner": "ada"})
	await game.strike_round(request.merged({"id": "1"}), false).finished
	var body: Dictionary = (await sent(client)).back()
	equal([body.playthrough, body.owner, body.has("id")], [game.get_playthrough(), "ada", false])


func test_a_call_that_the_game_prepares_runs_by_itself() -> void:
	var pending := RulesdCall.new()
	var headers := ["Authorization: Bearer " + OS.get_environment("SUITE_KEY")]
	pending.prepare(connect_client().url + "v1/playthroughs/nobody", headers, "", 1, 300)
	add_child(pending)
	equal((await pending.finished).resolutions, [])


func test_a_blocked_call_in_a_web_export_names_both_causes() -> void:
	var errors := preload("res://addons/rulesd/internal/errors.gd")
	for is_web: bool in [true, false]:
		var detail: String = errors.unreachable("there", is_web).detail
		equal(["--allow-origin" in detail, "Local Network Access" in detail], [is_web, is_web])


func test_a_retry_waits_for_retry_after_in_real_time() -> void:
	var client := connect_client("busy")
	Engine.time_scale = 100
	await client.odds(blow()).finished
	Engine.time_scale = 1
	var times := pluck(await seen(client), "seconds")
	equal(times[1] - times[0] >= 1, true)


func test_failures_are_named_and_only_passing_ones_are_retried() -> void:
	var cases := {
		"drop,drop,drop,drop": [0, "unreachable", 0, 4],
		"swamped": [429, "rate_limited", 600, 1],
		"portal": [200, "bad_reply", 0, 1],
		"stranger": [200, "bad_reply", 0, 1],
		"pass": [401, "unauthorized", 0, 1],
	}
	for faults in cases:
		var client := connect_client(faults)
		client.key = "wrong"
		var error: Dictionary = (await client.strike(blow()).finished).error
		var attempts := (await seen(client)).size()
		equal([error.status, error.code, error.retry_after, attempts], cases[faults])


func test_a_call_that_left_with_an_old_key_is_made_again_with_the_new_one() -> void:
	for faults: String in ["pass", "drop"]:
		var client := connect_client(faults)
		client.key = "old"
		client.attempts = 2
		var striking := client.strike(blow())
		client.key = OS.get_environment("SUITE_KEY")
		equal((await striking.finished).has("error"), false)
		var bodies := await sent(client)
		equal(bodies, [bodies[0], bodies[0]])


## A request of so many bytes, and about half as many characters.
func request_of(bytes: int) -> Dictionary:
	var spare := bytes - '{"pad":""}'.length()
	return {"pad": "é".repeat(spare >> 1) + "e".repeat(spare & 1)}


func test_a_body_that_is_too_large_is_refused_as_rulesd_would_and_never_sent() -> void:
	const LIMIT := 1 << 20
	var client := connect_client()
	var own: Dictionary = (await client.odds(request_of(LIMIT + 1)).finished).error
	equal((await seen(client)).size(), 0)
	equal((await client.odds(request_of(LIMIT)).finished).error.code, "invalid_request")

	# Zipped, it is small enough for rulesd's own refusal to arrive.
	var zipped := JSON.stringify(request_of(LIMIT + 1)).to_utf8_buffer().compress(FileAccess.COMPRESSION_GZIP)
	var http := HTTPRequest.new()
	add_child(http)
	var headers := ["Authorization: Bearer " + client.key, "Content-Encoding: gzip"]
	http.request_raw(client.url + "v1/mercy/odds", headers, HTTPClient.METHOD_POST, zipped)
	var servers: Dictionary = JSON.parse_string((await http.request_completed)[3].get_string_from_utf8())
	equal([own.status, own.code, own.detail], [servers.status, servers.code, servers.detail])


func test_an_attempt_times_out() -> void:
	var client := connect_client("hang")
	client.attempts = 1
	client.timeout_seconds = 0.05
	equal((await client.odds(blow()).finished).error.code, "unreachable")


func test_a_url_with_no_scheme_cannot_send() -> void:
	var client := connect_client()
	for url: String in ["127.0.0.1:8080", ""]:
		client.url = url
		equal((await client.odds(blow()).finished).error.code, "cannot_send")


func test_an_id_that_a_url_takes_for_a_folder_is_never_sent() -> void:
	var client := connect_client()
	for id: String in [".", ".."]:
		for ask: Callable in [client.story, client.playthrough]:
			equal((await ask.call(id).finished).error.code, "cannot_send")
	equal([await seen(client), (await client.story("..a").finished).story], [[], []])
