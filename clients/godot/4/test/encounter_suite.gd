extends "kit.gd"
## What the nodes add to the machines, whose own behaviour is pinned by the transcripts.

const BRIBE := {"type": "action", "name": "bribe"}
const ROUTE := ["unavailable", "tracking", "condition-complete", "choice-offered", "choice-committed", "resolving", "spared"]


func play(fight: RulesdEncounter, event: Dictionary) -> RulesdEncounter:
	watch(fight).send(event)
	await settle(fight)
	return fight


func test_every_signal_of_the_contract_is_declared() -> void:
	var fight := meet_kern(null)
	for type in RulesdContract.SIGNAL_TYPES:
		equal([type, fight.has_signal(type)], [type, true])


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


func test_a_players_token_allows_each_call_of_that_players_saved_game() -> void:
	var client := connect_client()
	client.key = OS.get_environment("SUITE_TOKEN")
	var game := RulesdSavedGame.new(client, {"owner": "ada"})
	equal(await game.adopt().finished, {})
	equal((await game.strike(blow()).finished).get("error"), null)
	var rest := {"elapsed_hours": 1, "targets": [{"name": "raider", "target": BLOW.target}]}
	equal((await game.strike_round(rest).finished).get("error"), null)
	var kern := watch(game.encounter("kern"))
	rush_to_spare(kern)
	await settle(kern)
	await play(game.encounter("guard"), {"type": "damage", "amount": 4})
	var loaded := RulesdSavedGame.new(client)
	loaded.load(through_json(game.save()))
	var guard := await play(loaded.encounter("guard"), BRIBE)
	equal([pluck(loaded.get_endings(), "result"), guard.state.get("boss_health")], [["spared", "spared"], 6])
	equal((await RulesdSavedGame.new(client, {"owner": "bo"}).strike(blow()).finished).error.code, "forbidden")


func test_a_players_token_plays_the_saves_of_an_earlier_release() -> void:
	var client := connect_client()
	client.key = OS.get_environment("SUITE_TOKEN")
	var loaded := RulesdSavedGame.new(client)
	loaded.load(JSON.parse_string(FileAccess.get_file_as_string("res://saves/godot.json")))
	var adopted := RulesdSavedGame.new(client, {"owner": "ada"})
	await adopted.adopt("", [old_save()]).finished
	var rewards := []
	for game: RulesdSavedGame in [loaded, adopted]:
		for id in game.get_open():
			var fight := watch(game.encounter(id))
			if game == adopted:
				fight.send(SPARE.merged({"at": 3.46}))
			fight.tick(4)
			await settle(fight)
			equal(fight.refusal, {})
			rewards.append_array(heard(fight, "grant_rewards", "rewards"))
	equal(rewards, [["rags"], ["open_rune"], ["open_rune"]])


func test_a_fresh_token_restarts_every_fight_that_an_expired_one_stopped() -> void:
	var client := connect_client()
	client.key = OS.get_environment("SUITE_TOKEN")
	var fights: Array[RulesdEncounter] = []
	for count in 2:
		fights.append(meet_kern(client, {"playthrough": "ada~" + RulesdClient.new_id()}))
		await settle(fights[count])
	client.key = OS.get_environment("SUITE_EXPIRED_TOKEN")
	for fight in fights:
		rush_to_spare(fight)
		await settle(fight)
		equal(fight.refusal.get("code"), "unauthorized")
	client.key = OS.get_environment("SUITE_TOKEN")
	for fight in fights:
		fight.tick(0)
		await settle(fight)
		equal([heard(fight, "status", "name"), heard(fight, "grant_rewards", "result")], [ROUTE, ["spared"]])


func test_a_new_url_lifts_a_refusal() -> void:
	var fight := meet_kern(connect_client())
	var url := fight.client.url
	fight.client.url = "nowhere"
	fight.tick(0)
	await fight.call_failed
	fight.tick(0)
	equal(fight.refusal.code, "cannot_send")
	fight.client.url = url
	fight.tick(0)
	await settle(fight)
	equal([fight.refusal, fight.state.attempt], [{}, 1])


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


func test_a_stalled_fight_retries_when_whatever_ticks_it_has_stopped() -> void:
	var fight := meet_kern(connect_client("drop"))
	fight.client.attempts = 1
	fight.stall_after = 0
	fight.process_mode = PROCESS_MODE_ALWAYS
	fight.stalled.connect(get_tree().set_pause.bind(true))
	fight.resumed.connect(get_tree().set_pause.bind(false))
	fight.tick(1)
	fight.tick(1)
	equal(get_tree().paused, true)
	await fight.updated
	equal([get_tree().paused, fight.get_now(), heard(fight, "call_failed", "code")], [false, 2, ["unreachable"]])

	fight.send(SHEATHE)
	for _frame in 3:
		await get_tree().physics_frame
	equal((await seen(fight.client)).size(), 2)


func test_input_is_stamped_before_its_frames_tick() -> void:
	var label: Label = load("res://guide.gd").new()
	var fight: RulesdEncounter = label.fight
	fight.stall_after = INF
	add_child(label)
	await get_tree().create_timer(0).timeout
	var seen_at := fight.get_now()
	var press := InputEventAction.new()
	press.action = "ui_accept"
	press.pressed = true
	Input.parse_input_event(press)
	OS.delay_msec(20)
	var rejection: Dictionary = await fight.rejected
	equal([rejection.event.at, fight.get_now() > seen_at], [seen_at, true])


func test_a_newer_servers_signal_is_not_retracted_since_it_was_never_emitted() -> void:
	var fight := meet_kern(connect_client())
	var saved := fight.save()
	for type: String in ["novelty", "milestone"]:
		saved.raised.append({"at": 1, "type": type, "name": "", "foe": "", "key": "", "caption": "", "sound": ""})
	fight.restore(saved)
	await settle(fight)
	equal(heard(fight, "retracted", "type"), ["milestone"])


func test_a_bad_grace_or_wait_is_refused() -> void:
	var fight := RulesdEncounter.new()
	for setting: Array in [["grace", -1], ["grace", 3.1], ["grace", NAN], ["stall_after", -1], ["stall_after", NAN]]:
		fight.set(setting[0], setting[1])
		equal(take_errors()[0].begins_with(setting[0] + " is"), true)
	equal([fight.grace, fight.stall_after], [0, 0.5])
	fight.free()


func test_a_listener_that_ticks_hears_the_signals_in_order() -> void:
	var fight := meet_kern(connect_client())
	var later := []
	fight.status.connect(func(_detail: Dictionary) -> void: fight.tick(2), CONNECT_ONE_SHOT)
	fight.status.connect(func(detail: Dictionary) -> void: later.append(detail.name))
	fight.send(SHEATHE)
	fight.tick(1)
	await settle(fight)
	equal([later, fight.get_now(), fight.get_progress()], [ROUTE.slice(0, 4), 3, 1])


func test_assists_an_upgrade_and_a_prediction_reach_the_server() -> void:
	var fight := meet(connect_client(), {"rules": "capture@1", "start": {"playthrough": RulesdClient.new_id()}})
	await settle(fight)
	fight.dry_run = true
	fight.set_assists({"buffer": 0.5})
	fight.upgrade()
	fight.send({"type": "finish"})
	await settle(fight)
	equal([fight.state.rules, fight.state.assists.buffer, fight.state.result, fight.state.persisted], ["capture@2", 0.5, "defeated", false])


func test_a_fight_outlives_its_scene_and_its_save_survives_json() -> void:
	var game := RulesdSavedGame.new(connect_client())
	var left := await play(game.encounter("guard"), {"type": "damage", "amount": 4})
	left.send(BRIBE)
	left.tick(0)
	left.free()
	equal(game.load(through_json(game.save())), "")
	var fight := await play(game.rematch("guard"), SPARE)
	equal([fight.state.boss_health, heard(fight, "grant_rewards", "rewards"), heard(fight, "rejected", "code")], [6, [["key"]], ["already_resolved"]])
	equal([game.encounter("guard"), game.ending("guard").ending, game.count("guard_spared"), game.get_open()], [null, "bribed", 1, []])
	equal([pluck(game.get_story(), "count"), pluck(game.get_endings(), "result")], [[1, 1], ["spared"]])


func test_progress_is_for_the_game_as_it_is_when_the_reply_comes() -> void:
	var game := RulesdSavedGame.new(connect_client("drop,busy"))
	var slot := game.save()
	equal(pluck((await game.progress("short-game").finished).open, "encounter"), ["guard"])
	await play(game.encounter("guard"), BRIBE)
	equal(pluck((await game.progress("short-game").finished).open, "rules"), ["judge", "rat"])
	var overtaken := game.progress("short-game")
	game.load.call_deferred(slot)  # just after the request has left
	equal(pluck((await overtaken.finished).open, "encounter"), ["guard"])
	equal((await game.progress("short-gam").finished).error.code, "unknown_rules")


func test_an_online_game_adopts_what_it_is_owed_or_says_why_not() -> void:
	var game := RulesdSavedGame.new(connect_client("pass,broken"), {"playthrough": RulesdClient.new_id()})
	var slot := game.save()
	await play(game.encounter("guard"), BRIBE)
	game.load(slot)
	equal((await game.adopt().finished).error.code, "internal")
	equal((await game.adopt("another").finished).error.code, "not_adopted")
	equal([await game.adopt().finished, game.get_open()], [{}, ["guard"]])
	game.encounter("rat").free()
	equal(game.get_open(), ["guard", "rat"])
	game.abandon("guard")
	game.abandon("rat")
	equal(game.get_open(), ["guard"])


func test_a_bad_save_name_or_frame_is_an_error() -> void:
	var game := RulesdSavedGame.new(connect_client(), {"story": [1]})
	var fight := meet_kern(null)
	fight.restore({})
	fight.tick(NAN)
	equal([game.load("{}") != "", game.encounter(" "), take_errors().size()], [true, null, 5])


func test_a_games_strikes_bear_its_playthrough_and_owner_and_need_not_be_recorded() -> void:
	var client := connect_client("pass,pass,drop")
	var game := RulesdSavedGame.new(client, {"owner": "ada"})
	var first: Dictionary = await game.strike(blow({"id": "1"})).finished
	var second: Dictionary = await RulesdSavedGame.new(client).strike(blow({"id": "1"})).finished
	equal(first.resolution_id == second.resolution_id, false)
	var unrecorded: Dictionary = await game.strike(blow({"id": "1"}), false).finished
	var bodies := await sent(client)
	equal([bodies[0].playthrough, bodies[0].owner], [game.get_playthrough(), "ada"])
	for body in [bodies[2], bodies[3]]:
		equal([body.has("id"), body["seed"]], [false, unrecorded["seed"]])


func test_the_guides_saves_fill_a_typed_inventory() -> void:
	var host: Node = load("res://guide_saves.gd").new()
	var relayed := connect_client()
	for setting: String in ["url", "key", "timeout_seconds"]:
		host.client.set(setting, relayed.get(setting))
	add_child(host)
	host.add_child(host.client)
	host.enter("kern")
	var fight: RulesdEncounter = host.fights.kern
	fight.auto_tick = false
	rush_to_spare(fight)
	await settle(fight)
	host.inventory.clear()
	host.load_slot(JSON.parse_string(host.stored))
	host.enter("kern")
	equal([host.inventory, host.aftermath], [["open_rune"], "spared"])
