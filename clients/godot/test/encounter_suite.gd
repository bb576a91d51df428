extends "kit.gd"

const ROUTE = [
	"unavailable",
	"tracking",
	"condition-complete",
	"choice-offered",
	"choice-committed",
	"resolving",
	"spared",
]


func play_frame(fight, frame):
	if frame == 25:
		fight.send(SHEATHE)
	if frame == 208:
		fight.send(SPARE)
	fight.tick(1.0 / 60)


func test_every_signal_of_the_contract_is_declared():
	var fight = meet_kern(null)
	for type in RulesdContract.SIGNAL_TYPES:
		equal([type, fight.has_signal(type)], [type, true])


func test_kern_is_spared_at_60_frames_a_second():
	var client = connect_client()
	var playthrough = "slot 1/é" + RulesdClient.new_id()
	var fight = meet_kern(client, {"playthrough": playthrough, "players": ['Tävi "東" \\']})
	for frame in 300:
		play_frame(fight, frame)
		if fight.is_busy():
			yield(settle(fight), "completed")
		# Tracking began at 25/60 + 0.13 s, and no call falls on this frame.
		if frame == 89:
			equal(stepify(fight.get_progress(), 0.001), stepify((1.5 - 0.547) / 2.05, 0.001))
	equal(heard(fight, "status", "name"), ROUTE)
	equal(heard(fight, "boss_attack", "name"), ["lane_1", "lane_2", "lane_3"])
	equal(heard(fight, "grant_rewards", "rewards"), [["open_rune"]])
	equal([fight.state.claimant, fight.state.boss_health], ['Tävi "東" \\', 100])
	equal([typeof(fight.state.attempt), typeof(fight.state.boss_health)], [TYPE_INT, TYPE_REAL])
	equal(yield(seen(client), "completed").size() <= 16, true)  # the start, 2 events and 13 timers
	equal(yield(client.playthrough(playthrough), "finished").story_flags, ["kern_spared"])


func test_a_group_ends_mixed_with_one_record_and_one_grant():
	var client = connect_client()
	var start = {"playthrough": RulesdClient.new_id(), "seed": "lamp", "flags": ["dazzled"]}
	var fight = meet(client, {"rules": "two-moths", "start": start})
	fight.send({"type": "unflag", "name": "dazzled"})
	fight.send({"type": "action", "name": "net", "target": "right"})
	fight.send({"type": "action", "name": "hum", "target": "left", "amount": 10})
	fight.send({"type": "spare", "target": "left", "at": 1})
	fight.tick(2)
	yield(settle(fight), "completed")
	equal([pluck(fight.state.foes, "result"), fight.state.result], [["spared", ""], ""])
	equal(heard(fight, "grant_rewards", "result"), [])
	equal(heard(fight, "ending_failed", "foe"), ["right"])
	equal(heard(fight, "ending_failed", "name"), ["netted"])
	equal([typeof(fight.state.rolls), typeof(fight.state.foes[0].phase)], [TYPE_INT, TYPE_INT])

	fight.restore(parse_json(to_json(fight.save())))
	var maul = {"id": "maul", "type": "blunt", "power": 1000}
	var blow = {
		"attacker": {"melee": 20, "mercy": false, "hit_chance": 1, "tools": [maul]},
		"target": {"body": "human"},
		"aim": {"part": "torso"},
		"encounter_events": true,
		"foe": "right",
	}
	for event in yield(client.strike(blow), "finished").encounter_events:
		fight.send(event)
	yield(settle(fight), "completed")
	equal([fight.state.result, fight.state.seed, fight.state.rolls], ["mixed", "lamp", 1])
	equal(heard(fight, "rejected", "message"), [])
	equal(heard(fight, "stop_attacks", "foe"), ["left", "right", ""])
	equal(heard(fight, "open_exit", "foe"), [""])
	var latest = {}
	for detail in fight.get_meta("status"):
		latest[detail.foe] = detail.name
	equal([latest["left"], latest["right"], latest[""]], ["spared", "failed", "failed"])

	fight.restore(fight.save())
	yield(settle(fight), "completed")
	equal(heard(fight, "grant_rewards", "rewards"), [["silk", "dust"]])
	var records = yield(client.playthrough(start.playthrough), "finished").resolutions
	equal(pluck(records, "result"), ["mixed"])


func test_a_save_of_the_first_release_plays_on():
	var fight = meet_kern(connect_client())
	fight.restore(parse_json(OS.get_environment("SUITE_OLD_SAVE")))
	fight.send({"type": "spare", "at": 3.46})
	fight.tick(4)
	yield(settle(fight), "completed")
	equal([fight.state.status, fight.state.foes], ["spared", []])
	equal(heard(fight, "grant_rewards", "rewards"), [["open_rune"]])


func test_events_during_a_call_wait_their_turn_and_keep_their_times():
	var fight = meet_kern(connect_client())
	for frame in 300:
		play_frame(fight, frame)
	yield(settle(fight), "completed")
	equal(heard(fight, "status", "name"), ROUTE)
	equal([fight.state.resolved_at, heard(fight, "updated", "record")], [3.467, ["none", "written"]])


func test_a_failed_call_keeps_its_events_and_its_ending_is_granted_once():
	var client = connect_client("drop,cut")
	client.attempts = 2
	var fight = meet_kern(client)
	rush_to_spare(fight)
	yield(settle(fight), "completed")
	equal(heard(fight, "call_failed", "code"), ["unreachable"])
	equal(heard(fight, "updated", "record"), ["found"])
	equal(heard(fight, "grant_rewards", "result"), ["spared"])
	var times = pluck(yield(seen(client), "completed"), "seconds")
	equal(times[2] - times[1] > 0.99, true)


func test_a_refusal_is_reported_once_and_stands_until_the_game_changes_something():
	var client = connect_client()
	var fight = meet_kern(client)
	var stranded = parse_json(OS.get_environment("SUITE_OLD_SAVE"))
	stranded.state.playthrough = RulesdClient.new_id()
	stranded.state.rules_hash = "0".repeat(32)
	fight.restore(stranded)
	yield(settle(fight), "completed")
	fight.send(SHEATHE)
	# Past the rest that follows a failure.
	yield(get_tree().create_timer(1.1), "timeout")
	fight.tick(10)
	equal([fight.refusal.code, yield(seen(client), "completed").size()], ["rules_differ", 1])
	fight.try_again()
	yield(settle(fight), "completed")
	equal(heard(fight, "call_failed", "code"), ["rules_differ", "rules_differ"])
	fight.upgrade()
	yield(settle(fight), "completed")
	equal([fight.refusal, fight.state.attempt], [{}, 2])


func test_only_rulesds_own_refusals_stop_the_calls():
	for fault in ["pass", "drop", "swamped", "busy", "broken", "portal", "blocked"]:
		var fight = meet_kern(connect_client(fault))
		fight.client.attempts = 1
		fight.client.key = "wrong"
		fight.tick(0)
		yield(fight, "call_failed")
		equal([fault, fight.is_busy()], [fault, fault != "pass"])


func test_a_new_key_lifts_a_refusal():
	var fight = meet_kern(connect_client())
	fight.client.key = "expired"
	fight.tick(0)
	yield(fight, "call_failed")
	fight.tick(0)
	equal(fight.refusal.code, "unauthorized")
	fight.client.key = OS.get_environment("SUITE_KEY")
	fight.tick(0)
	yield(settle(fight), "completed")
	equal([fight.refusal, fight.state.attempt], [{}, 1])


func test_a_cure_that_comes_during_the_refused_call_is_tried():
	var fight = meet(connect_client(), {"rules": "kern", "assists": {"choice_scale": -1}})
	fight.tick(0)
	fight.set_assists({"choice_scale": 2})
	yield(fight, "call_failed")
	equal([fight.refusal, fight.is_busy()], [{}, true])


func test_an_upgrade_moves_to_the_current_version_once():
	var fight = meet(connect_client(), {"rules": "capture@1"})
	for change in ["try_again", "upgrade", "try_again"]:
		fight.call(change)
		yield(settle(fight), "completed")
	equal([fight.state.rules, fight.state.attempt], ["capture@2", 2])
	equal(yield(sent(fight.client), "completed").back().has("upgrade"), false)


func test_a_client_outside_the_tree_is_reported():
	var fight = meet_kern(connect_client())
	remove_child(fight.client)
	fight.tick(0)
	add_child(fight.client)
	equal(heard(fight, "call_failed", "code"), ["unreachable"])


func test_a_call_freed_with_its_client_is_made_again():
	var fight = meet_kern(connect_client("hang"))
	rush_to_spare(fight)
	fight.client.free()
	fight.client = connect_client()
	yield(settle(fight), "completed")
	equal(heard(fight, "status", "name"), ROUTE)


func test_a_save_holds_the_clock_and_the_events_that_are_under_way():
	var client = connect_client()
	var fight = meet_kern(client)
	fight.tick(0.42)
	yield(settle(fight), "completed")
	fight.send(SHEATHE)
	fight.tick(3)
	var loaded = meet_kern(client)
	loaded.restore(parse_json(to_json(fight.save())))
	loaded.send(SPARE)
	loaded.tick(1)
	yield(settle(loaded), "completed")
	equal([loaded.state.status, heard(loaded, "grant_rewards", "resolved_at")], ["spared", [3.42]])


func test_rewards_are_granted_once_across_a_rollback_and_a_load():
	var client = connect_client()
	var fight = meet_kern(client)
	var before = fight.save()
	rush_to_spare(fight)
	yield(fight, "grant_rewards")
	var while_granting = parse_json(to_json(fight.save()))
	fight.restore(before)
	yield(settle(fight), "completed")
	equal(heard(fight, "updated", "record"), ["overruled"])
	equal(heard(fight, "grant_rewards", "result"), ["spared"])

	# A saved game from before the ending lacks the rewards, and so is owed them.
	for case in [[while_granting, []], [before, ["spared"]]]:
		var loaded = meet_kern(client)
		loaded.restore(case[0])
		yield(settle(loaded), "completed")
		equal([loaded.state.status, heard(loaded, "grant_rewards", "result")], ["spared", case[1]])


func test_a_reply_for_a_snapshot_since_replaced_is_dropped():
	var fight = meet_kern(connect_client())
	yield(settle(fight), "completed")
	var saved = fight.save()
	fight.send({"type": "damage", "amount": 30})
	fight.tick(1)
	fight.restore(saved)
	yield(settle(fight), "completed")
	equal([fight.get_now(), pluck(heard(fight, "updated", "state"), "boss_health")], [0, [100, 100]])


func test_a_prediction_is_granted_only_when_confirmed_and_a_draft_never():
	var client = connect_client()
	var predicted = meet_kern(client)
	predicted.dry_run = true
	for fight in [predicted, meet_kern(client, {})]:
		rush_to_spare(fight)
		yield(settle(fight), "completed")
		equal([fight.state.status, heard(fight, "grant_rewards", "result")], ["spared", []])
	predicted.dry_run = false
	yield(settle(predicted), "completed")
	equal(heard(predicted, "grant_rewards", "result"), ["spared"])


func test_bad_events_are_rejected_and_hold_up_no_others():
	var fight = meet_kern(connect_client())
	for event in [{"type": "action"}, {"type": "damage", "amount": 7}, SPARE]:
		fight.send(event)
	fight.send({"type": "heal", "amount": NAN})
	yield(settle(fight), "completed")
	var types = pluck(heard(fight, "rejected", "event"), "type")
	types.sort()
	equal([types, fight.state.boss_health], [["action", "heal", "spare"], 93])


func test_an_event_that_is_not_finite_is_rejected_unsent_and_spoils_no_save():
	var fight = meet_kern(connect_client())
	yield(settle(fight), "completed")
	for number in [NAN, INF, -INF]:
		fight.send({"type": "damage", "amount": number})
		fight.send({"type": "damage", "amount": 1, "at": number})
	equal(parse_json(to_json(fight.save())).events, [])
	yield(settle(fight), "completed")
	var faults = []
	for message in heard(fight, "rejected", "message"):
		faults.append(message.split(",")[0])
	equal(faults.slice(0, 3), ["/amount: is NAN", "/at: is NAN", "/amount: is INF", "/at: is INF"])
	equal([faults.size(), heard(fight, "rejected", "code")[0]], [6, "invalid_request"])
	equal(yield(seen(fight.client), "completed").size(), 1)

	# An earlier release kept such events, and store_var preserves them.
	var saved = fight.save()
	saved.events = [{"type": "spare", "at": INF}, {"type": "damage", "amount": 7, "at": 0}]
	fight.restore(saved)
	yield(settle(fight), "completed")
	equal([fight.get_meta("rejected").size(), fight.state.boss_health], [7, 93])


func test_assists_that_are_not_finite_are_a_refusal_that_new_ones_lift():
	var fight = meet_kern(connect_client())
	fight.set_assists({"choice_scale": INF})
	rush_to_spare(fight)
	yield(settle(fight), "completed")
	equal(pluck(fight.refusal.errors, "pointer"), ["/assists/choice_scale"])
	fight.set_assists({})
	yield(settle(fight), "completed")
	equal([fight.state.status, yield(seen(fight.client), "completed").size()], ["spared", 1])


func test_a_backlog_goes_in_parts_and_an_early_event_waits_for_its_time():
	var fight = meet_kern(connect_client(), {"boss_health": 5000})
	fight.send({"type": "damage", "source": "aura", "amount": 1000, "at": 60})
	for hit in range(1, 2501):
		fight.send({"type": "damage", "source": "aura", "amount": 1, "at": hit / 100.0})
	for _half in 2:
		fight.tick(30)
		yield(settle(fight), "completed")
	var states = heard(fight, "updated", "state")
	equal(pluck(states, "now"), [10, 20, 30, 60])
	equal(pluck(states, "boss_health"), [4000, 3000, 2500, 1500])


func test_assists_apply_from_the_next_call():
	var fight = meet_kern(connect_client())
	fight.set_assists({"choice_scale": 2})
	fight.send({"type": "action", "name": "sheathe", "at": 0.42})
	fight.tick(3)
	yield(settle(fight), "completed")
	equal(fight.state.deadline, 4.94)  # 2.82 + 2 * 1.06


func test_the_clock_follows_physics_frames_and_stops_in_a_pause():
	var fight = meet_kern(connect_client())
	fight.auto_tick = true
	for paused in [false, true]:
		yield(get_tree(), "physics_frame")
		get_tree().paused = paused
		var before = fight.get_now()
		for _frame in 6:
			yield(get_tree(), "physics_frame")
		equal(stepify(fight.get_now() - before, 0.01), 0.0 if paused else 0.1)
	get_tree().paused = false


func test_the_guides_script_spares_kern():
	var label = load("res://guide.gd").new()
	label.fight.auto_tick = false
	label.client.timeout_seconds = 300
	add_child(label)
	for step in [["ui_down", 3, "Spare it now"], ["ui_accept", 1, ""]]:
		var press = InputEventAction.new()
		press.action = step[0]
		press.pressed = true
		get_tree().input_event(press)
		label.fight.tick(step[1])
		yield(settle(label.fight), "completed")
		for _frame in 2: # the signal comes before a frame's _process
			yield(get_tree(), "idle_frame")
		equal(label.text.match("*%s*" % step[2]), true)
	equal(label.fight.state.status, "spared")
