extends "kit.gd"

const ROUTE := [
	"unavailable",
	"tracking",
	"condition-complete",
	"choice-offered",
	"choice-committed",
	"resolving",
	"spared",
]


func play_frame(fight: RulesdEncounter, frame: int) -> void:
	if frame == 25:
		fight.send(SHEATHE)
	if frame == 208:
		fight.send(SPARE)
	fight.tick(1.0 / 60)


func test_every_signal_of_the_contract_is_declared() -> void:
	var fight := meet_kern(null)
	for type in RulesdContract.SIGNAL_TYPES:
		equal([type, fight.has_signal(type)], [type, true])


func test_kern_is_spared_at_60_frames_a_second() -> void:
	var client := connect_client()
	var playthrough := "slot 1/é" + RulesdClient.new_id()
	var fight := meet_kern(client, {"playthrough": playthrough, "players": ['Tävi "東" \\']})
	for frame in 300:
		play_frame(fight, frame)
		if fight.is_busy():
			await settle(fight)
		# Tracking began at 25/60 + 0.13 s, and no call falls on this frame.
		if frame == 89:
			equal(snappedf(fight.get_progress(), 0.001), snappedf((1.5 - 0.547) / 2.05, 0.001))
	equal(heard(fight, "status", "name"), ROUTE)
	equal(heard(fight, "boss_attack", "name"), ["lane_1", "lane_2", "lane_3"])
	equal(heard(fight, "grant_rewards", "rewards"), [["open_rune"]])
	equal([fight.state.claimant, fight.state.boss_health], ['Tävi "東" \\', 100])
	equal([typeof(fight.state.attempt), typeof(fight.state.boss_health)], [TYPE_INT, TYPE_FLOAT])
	equal((await seen(client)).size() <= 16, true)  # the start, 2 events and 13 timers
	equal((await client.playthrough(playthrough).finished).story_flags, ["kern_spared"])


func test_a_group_ends_mixed_with_one_record_and_one_grant() -> void:
	var client := connect_client()
	var start := {"playthrough": RulesdClient.new_id(), "seed": "lamp", "flags": ["dazzled"]}
	var fight := meet(client, {"rules": "two-moths", "start": start})
	fight.send({"type": "unflag", "name": "dazzled"})
	fight.send({"type": "action", "name": "net", "target": "right"})
	fight.send({"type": "action", "name": "hum", "target": "left", "amount": 10})
	fight.send({"type": "spare", "target": "left", "at": 1})
	fight.tick(2)
	await settle(fight)
	equal([pluck(fight.state.foes, "result"), fight.state.result], [["spared", ""], ""])
	equal(heard(fight, "grant_rewards", "result"), [])
	equal(heard(fight, "ending_failed", "foe"), ["right"])
	equal(heard(fight, "ending_failed", "name"), ["netted"])
	equal([typeof(fight.state.rolls), typeof(fight.state.foes[0].phase)], [TYPE_INT, TYPE_INT])

	fight.restore(through_json(fight.save()))
	var maul := {"id": "maul", "type": "blunt", "power": 1000}
	var request := {
		"attacker": {"melee": 20, "mercy": false, "hit_chance": 1, "tools": [maul]},
		"target": {"body": "human"},
		"aim": {"part": "torso"},
		"encounter_events": true,
		"foe": "right",
	}
	for event in (await client.strike(request).finished).encounter_events:
		fight.send(event)
	await settle(fight)
	equal([fight.state.result, fight.state.seed, fight.state.rolls], ["mixed", "lamp", 1])
	equal(heard(fight, "rejected", "message"), [])
	equal(heard(fight, "stop_attacks", "foe"), ["left", "right", ""])
	equal(heard(fight, "open_exit", "foe"), [""])
	var latest := {}
	for detail in fight.get_meta("status"):
		latest[detail.foe] = detail.name
	equal([latest["left"], latest["right"], latest[""]], ["spared", "failed", "failed"])

	fight.restore(fight.save())
	await settle(fight)
	equal(heard(fight, "grant_rewards", "rewards"), [["silk", "dust"]])
	var records = (await client.playthrough(start.playthrough).finished).resolutions
	equal(pluck(records, "result"), ["mixed"])


func test_a_save_of_the_first_release_plays_on() -> void:
	var fight := meet_kern(connect_client())
	fight.restore(old_save())
	fight.send({"type": "spare", "at": 3.46})
	fight.tick(4)
	await settle(fight)
	equal([fight.state.status, fight.state.foes], ["spared", []])
	equal(heard(fight, "grant_rewards", "rewards"), [["open_rune"]])


func test_events_during_a_call_wait_their_turn_and_keep_their_times() -> void:
	var fight := meet_kern(connect_client())
	for frame in 300:
		play_frame(fight, frame)
	await settle(fight)
	equal(heard(fight, "status", "name"), ROUTE)
	equal([fight.state.resolved_at, heard(fight, "updated", "record")], [3.467, ["none", "written"]])


func test_a_failed_call_keeps_its_events_and_its_ending_is_granted_once() -> void:
	var client := connect_client("drop,cut")
	client.attempts = 2
	var fight := meet_kern(client)
	rush_to_spare(fight)
	await settle(fight)
	equal(heard(fight, "call_failed", "code"), ["unreachable"])
	equal(heard(fight, "updated", "record"), ["found"])
	equal(heard(fight, "grant_rewards", "result"), ["spared"])
	var times := pluck(await seen(client), "seconds")
	equal(times[2] - times[1] > 0.99, true)


func test_a_refusal_is_reported_once_and_stands_until_the_game_changes_something() -> void:
	var client := connect_client()
	var fight := meet_kern(client)
	var stranded := old_save()
	stranded.state.playthrough = RulesdClient.new_id()
	stranded.state.rules_hash = "0".repeat(32)
	fight.restore(stranded)
	await settle(fight)
	fight.send(SHEATHE)
	# Past the rest that follows a failure.
	await get_tree().create_timer(1.1).timeout
	fight.tick(10)
	equal([fight.refusal.code, (await seen(client)).size()], ["rules_differ", 1])
	fight.try_again()
	await settle(fight)
	equal(heard(fight, "call_failed", "code"), ["rules_differ", "rules_differ"])
	fight.upgrade()
	await settle(fight)
	equal([fight.refusal, fight.state.attempt], [{}, 2])


func test_only_rulesds_own_refusals_stop_the_calls() -> void:
	for fault in ["pass", "drop", "swamped", "busy", "broken", "portal", "blocked"]:
		var fight := meet_kern(connect_client(fault))
		fight.client.attempts = 1
		fight.client.key = "wrong"
		fight.tick(0)
		await fight.call_failed
		equal([fault, fight.is_busy()], [fault, fault != "pass"])


func test_a_new_key_lifts_a_refusal() -> void:
	var fight := meet_kern(connect_client())
	fight.client.key = "expired"
	fight.tick(0)
	await fight.call_failed
	fight.tick(0)
	equal(fight.refusal.code, "unauthorized")
	fight.client.key = OS.get_environment("SUITE_KEY")
	fight.tick(0)
	await settle(fight)
	equal([fight.refusal, fight.state.attempt], [{}, 1])


func test_a_cure_that_comes_during_the_refused_call_is_tried() -> void:
	var fight := meet(connect_client(), {"rules": "kern", "assists": {"choice_scale": -1}})
	fight.tick(0)
	fight.set_assists({"choice_scale": 2})
	await fight.call_failed
	equal([fight.refusal, fight.is_busy()], [{}, true])


func test_an_upgrade_moves_to_the_current_version_once() -> void:
	var fight := meet(connect_client(), {"rules": "capture@1"})
	for change in ["try_again", "upgrade", "try_again"]:
		fight.call(change)
		await settle(fight)
	equal([fight.state.rules, fight.state.attempt], ["capture@2", 2])
	equal((await sent(fight.client)).back().has("upgrade"), false)


func test_a_client_outside_the_tree_is_reported() -> void:
	var fight := meet_kern(connect_client())
	remove_child(fight.client)
	fight.tick(0)
	add_child(fight.client)
	equal(heard(fight, "call_failed", "code"), ["unreachable"])


func test_a_call_freed_with_its_client_is_made_again() -> void:
	var fight := meet_kern(connect_client("hang"))
	fight.tick(0)
	fight.client.free()
	fight.client = connect_client("pass,hang")
	await settle(fight)
	equal(fight.state.status, "unavailable")
	rush_to_spare(fight)
	fight.client.free()
	fight.client = connect_client()
	await settle(fight)
	equal(heard(fight, "status", "name"), ROUTE)


func test_a_save_holds_the_clock_and_the_events_that_are_under_way() -> void:
	var client := connect_client()
	var fight := meet_kern(client)
	fight.tick(0.42)
	await settle(fight)
	fight.send(SHEATHE)
	fight.tick(3)
	var loaded := meet_kern(client)
	loaded.restore(through_json(fight.save()))
	loaded.send(SPARE)
	loaded.tick(1)
	await settle(loaded)
	equal([loaded.state.status, heard(loaded, "grant_rewards", "resolved_at")], ["spared", [3.42]])


func test_rewards_are_granted_once_across_a_rollback_and_a_load() -> void:
	var client := connect_client()
	var fight := meet_kern(client)
	var before := fight.save()
	rush_to_spare(fight)
	await fight.grant_rewards
	var while_granting: Dictionary = through_json(fight.save())
	fight.restore(before)
	await settle(fight)
	equal(heard(fight, "updated", "record"), ["overruled"])
	equal(heard(fight, "grant_rewards", "result"), ["spared"])

	# A saved game from before the ending lacks the rewards, and so is owed them.
	for case in [[while_granting, []], [before, ["spared"]]]:
		var loaded := meet_kern(client)
		loaded.restore(case[0])
		await settle(loaded)
		equal([loaded.state.status, heard(loaded, "grant_rewards", "result")], ["spared", case[1]])


func test_a_reply_for_a_snapshot_since_replaced_is_dropped() -> void:
	var fight := meet_kern(connect_client())
	await settle(fight)
	var saved := fight.save()
	fight.send({"type": "damage", "amount": 30})
	fight.tick(1)
	fight.restore(saved)
	await settle(fight)
	equal([fight.get_now(), pluck(heard(fight, "updated", "state"), "boss_health")], [0, [100, 100]])


func test_a_prediction_is_granted_only_when_confirmed_and_a_draft_never() -> void:
	var client := connect_client()
	var predicted := meet_kern(client)
	predicted.dry_run = true
	for fight in [predicted, meet_kern(client, {})]:
		rush_to_spare(fight)
		await settle(fight)
		equal([fight.state.status, heard(fight, "grant_rewards", "result")], ["spared", []])
	predicted.dry_run = false
	await settle(predicted)
	equal(heard(predicted, "grant_rewards", "result"), ["spared"])


func test_bad_events_are_rejected_and_hold_up_no_others() -> void:
	var fight := meet_kern(connect_client())
	for event in [{"type": "action"}, {"type": "damage", "amount": 7}, SPARE]:
		fight.send(event)
	fight.send({"type": "heal", "at": "soon"})
	await settle(fight)
	var types := pluck(heard(fight, "rejected", "event"), "type")
	types.sort()
	equal([types, fight.state.boss_health], [["action", "heal", "spare"], 93])


func test_equal_events_are_each_sent_once() -> void:
	var fight := meet_kern(connect_client())
	for _hit in 3:
		fight.send({"type": "damage", "amount": 7})
		fight.tick(0)
	await settle(fight)
	equal(fight.state.boss_health, 79)


func test_a_backlog_goes_in_parts_and_an_early_event_waits_for_its_time() -> void:
	var fight := meet_kern(connect_client(), {"boss_health": 5000})
	fight.send({"type": "damage", "source": "aura", "amount": 1000, "at": 60})
	for hit in range(1, 2501):
		fight.send({"type": "damage", "source": "aura", "amount": 1, "at": hit / 100.0})
	for _half in 2:
		fight.tick(30)
		await settle(fight)
	var states = heard(fight, "updated", "state")
	equal(pluck(states, "now"), [10, 20, 30, 60])
	equal(pluck(states, "boss_health"), [4000, 3000, 2500, 1500])


func test_assists_apply_from_the_next_call() -> void:
	var fight := meet_kern(connect_client())
	fight.set_assists({"choice_scale": 2})
	fight.send({"type": "action", "name": "sheathe", "at": 0.42})
	fight.tick(3)
	await settle(fight)
	equal(fight.state.deadline, 4.94)  # 2.82 + 2 * 1.06


func test_the_clock_follows_physics_frames_and_stops_in_a_pause() -> void:
	var fight := meet_kern(connect_client())
	fight.auto_tick = true
	for paused in [false, true]:
		await get_tree().physics_frame
		get_tree().paused = paused
		var before := fight.get_now()
		for _frame in 6:
			await get_tree().physics_frame
		equal(snappedf(fight.get_now() - before, 0.01), 0.0 if paused else 0.1)
	get_tree().paused = false


func test_the_guides_script_spares_kern() -> void:
	var label: Label = load("res://guide.gd").new()
	label.fight.auto_tick = false
	label.fight.stall_after = INF
	label.client.timeout_seconds = 300
	add_child(label)
	for step in [["ui_down", 3, "Spare it now"], ["ui_accept", 1, ""]]:
		var press := InputEventAction.new()
		press.action = step[0]
		press.pressed = true
		get_viewport().push_input(press)
		label.fight.tick(step[1])
		await settle(label.fight)
		for _frame in 2:  # the signal comes before a frame's _process
			await get_tree().process_frame
		equal(label.text.match("*%s*" % step[2]), true)
	equal(label.fight.state.status, "spared")
