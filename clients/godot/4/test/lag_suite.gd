extends "kit.gd"
## Frames are never shorter than the 1/60 s that they tick, and the clock waits for a slow reply.
## So a slow machine changes when replies come, but not what the game may hear, or when.

const FRAME := 1.0 / 60
const TO_THE_OFFER := [
	"unavailable", "tracking", "lane_1", "lane_1", "challenge_fades", "lane_2", "question_forms",
	"lane_2", "lane_3", "lane_3", "condition-complete", "choice-offered",
]
const TO_THE_EXIT := ["choice-committed", "resolving", "spared", ""]
const MOVE := {"type": "action", "name": "move"}


## Notes each signal with the clock at which it was raised, and each stall and its end.
func log_signals(fight: RulesdEncounter) -> RulesdEncounter:
	var raised := []
	var pauses := []
	fight.set_meta("raised", raised)
	fight.set_meta("pauses", pauses)
	var note := func(detail: Dictionary) -> void: raised.append(detail.merged({"raised_at": fight.get_now()}))
	for each: Signal in [fight.status, fight.milestone, fight.boss_attack, fight.boss_attack_end, fight.open_exit]:
		each.connect(note)
	fight.stalled.connect(func() -> void: pauses.append("stalled"))
	fight.resumed.connect(func() -> void: pauses.append("resumed"))
	return fight


func names(fight: RulesdEncounter) -> Array:
	return heard(fight, "raised", "name")


func off_time(raised: Array, delay := 0.0) -> Array:
	return raised.filter(
		func(detail: Dictionary) -> bool:
			var late: float = detail.raised_at - detail.at - delay
			return late < -0.0001 or late > FRAME + 0.002
	)


## Kern, sheathed at 0.42. The offer is then open from 2.82 to 3.88.
func sheathed_kern(faults: String, grace := 0.0) -> RulesdEncounter:
	var start := {"playthrough": RulesdClient.new_id(), "players": ["host", "guest"]}
	var fight := log_signals(meet_kern(connect_client(faults), start))
	fight.grace = grace
	fight.send(SHEATHE.merged({"at": 0.42, "actor": "host"}))
	return fight


## Plays in real time, up to a time.
func play(fight: RulesdEncounter, to: float, each_frame := func() -> void: pass) -> void:
	fight.stall_after = 0.5
	if fight.state.is_empty():
		await settle(fight)
	while fight.get_now() < to:
		var due := Time.get_ticks_usec() + FRAME * 1e6
		await until(func() -> bool: return Time.get_ticks_usec() >= due)
		each_frame.call()
		fight.tick(FRAME)


## Kern with his clock at one time, and no reply since another.
func kern_ahead(answered_at: float, now: float) -> RulesdEncounter:
	var fight := sheathed_kern("pass")
	fight.tick(answered_at)
	await settle(fight)
	fight.tick(now - answered_at)
	return fight


func test_the_lag_table_holds() -> void:
	await together([on_time, last_moment_press, guests_press, expiry_after_grace, outage])


func on_time() -> void:
	var fight := sheathed_kern("lag")
	var shown := {}
	await play(fight, 4.2, func() -> void: if fight.cue.marker: shown[fight.get_now()] = true)
	await settle(fight)
	equal(names(fight), TO_THE_OFFER + ["failed"])
	equal(off_time(fight.get_meta("raised").slice(2)), [])  # tracking waits for the sheathe's answer
	equal([shown.keys().front(), shown.keys().back(), shown.size()], [2.833, 3.867, 63])


func last_moment_press() -> void:
	var fight := sheathed_kern("lag")
	await play(fight, 3.88 - FRAME)
	equal(fight.cue.marker, true)
	fight.send(SPARE.merged({"actor": "host"}))
	await play(fight, 4.5)
	await settle(fight)
	equal(names(fight), TO_THE_OFFER + TO_THE_EXIT)
	equal([heard(fight, "grant_rewards", "resolved_at"), fight.get_meta("rejected")], [[3.867], []])


func guests_press() -> void:
	var fight := sheathed_kern("lag", 0.25)
	# The host moves after the deadline, which must not take the server past the guest's stamp.
	await play(fight, 3.9)
	fight.send(MOVE)
	await play(fight, 4.1)
	fight.send(SPARE.merged({"actor": "guest", "at": 3.85}))
	await play(fight, 4.6)
	await settle(fight)
	equal(names(fight), TO_THE_OFFER + TO_THE_EXIT)
	equal([fight.state.claimant, fight.state.resolved_at, fight.get_meta("retracted")], ["guest", 3.85, []])


func expiry_after_grace() -> void:
	var fight := sheathed_kern("lag", 0.25)
	var shown := []
	await play(fight, 4.4, func() -> void: if fight.cue.marker: shown.append(fight.get_now()))
	await settle(fight)
	var raised: Array = fight.get_meta("raised")
	equal([names(fight), shown.back()], [TO_THE_OFFER + ["failed"], 3.867])
	equal([off_time(raised.slice(5, -1)), off_time(raised.slice(-1), 0.25)], [[], []])


func outage() -> void:
	var fight := sheathed_kern("lag")
	await play(fight, 2)
	await set_away(fight.client, true)
	var come_back := func() -> void:
		await get_tree().create_timer(2.2).timeout
		await until(fight.is_stalled)
		await set_away(fight.client, false)
	come_back.call()
	await play(fight, 3.5)
	equal(fight.cue.marker, true)
	fight.send(SPARE.merged({"actor": "host"}))
	await play(fight, 4.2)
	await settle(fight)
	equal([names(fight), heard(fight, "grant_rewards", "resolved_at")], [TO_THE_OFFER + TO_THE_EXIT, [3.5]])
	var pauses: Array = fight.get_meta("pauses")
	equal([pauses.back(), pauses.count("stalled"), fight.is_stalled()], ["resumed", pauses.count("resumed"), false])


func test_a_game_that_pauses_for_a_stall_is_resumed_after_failed_calls() -> void:
	var fight := log_signals(meet_kern(connect_client("drop,drop")))
	fight.client.attempts = 1
	fight.stall_after = 0
	fight.auto_tick = true
	await fight.stalled
	get_tree().paused = true
	var stalled_at := fight.get_now()
	await fight.resumed
	get_tree().paused = false
	equal([fight.get_now(), heard(fight, "call_failed", "code")], [stalled_at, ["unreachable", "unreachable"]])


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
	equal([get_tree().paused, fight.get_now(), heard(fight, "call_failed", "code")], [false, 1, ["unreachable"]])

	fight.send(SHEATHE)
	for _frame in 3:
		await get_tree().physics_frame
	equal((await seen(fight.client)).size(), 2)


func test_a_game_that_has_paused_for_itself_hears_of_no_stall() -> void:
	var fight := log_signals(meet_kern(connect_client("drop")))
	fight.client.attempts = 1
	fight.stall_after = 0
	fight.auto_tick = true
	fight.tick(0)
	get_tree().paused = true
	await fight.call_failed
	for _frame in 2:
		await get_tree().physics_frame
	get_tree().paused = false
	equal(fight.get_meta("pauses"), [])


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


func test_an_unanswered_event_holds_back_the_signals_after_it_but_not_the_markers_end() -> void:
	var fight := await kern_ahead(2, 3)
	equal([names(fight), fight.state.status], [TO_THE_OFFER, "tracking"])
	equal([fight.cue.marker, fight.cue.key, fight.cue.caption], [true, "status.choice-offered", heard(fight, "status", "caption").back()])
	fight.tick(0.88)
	fight.send(MOVE)
	equal(fight.cue.marker, true)
	fight.tick(0.001)
	equal([names(fight), fight.cue.marker], [TO_THE_OFFER, false])
	await settle(fight)
	equal(names(fight), TO_THE_OFFER + ["failed"])


func test_new_assists_hold_back_every_signal_until_they_are_answered() -> void:
	var fight := await kern_ahead(2.9, 3)
	fight.set_assists({"choice_scale": 2})
	fight.tick(1)
	equal(names(fight), TO_THE_OFFER)
	await settle(fight)
	equal([names(fight), fight.get_meta("retracted")], [TO_THE_OFFER + ["failed"], []])  # the scale is for later offers


func test_an_event_that_is_handed_over_late_retracts_what_it_has_prevented() -> void:
	var fight := await kern_ahead(2, 2.3)
	fight.tick(0.6)
	fight.send({"type": "action", "name": "swing", "actor": "guest", "at": 2.55})
	await settle(fight)
	equal([heard(fight, "retracted", "name"), fight.cue.marker], [["choice-offered", "condition-complete"], false])
	equal(names(fight), TO_THE_OFFER + ["reset"])


func test_a_newer_servers_signal_is_not_retracted_since_it_was_never_emitted() -> void:
	var fight := meet_kern(connect_client())
	var saved := fight.save()
	for type: String in ["novelty", "milestone"]:
		saved.raised.append({"at": 1, "type": type, "name": "", "foe": ""})
	fight.restore(saved)
	await settle(fight)
	equal(heard(fight, "retracted", "type"), ["milestone"])


func test_a_save_keeps_what_was_raised_ahead_from_being_raised_again() -> void:
	var fight := await kern_ahead(2, 2.7)
	var loaded := log_signals(meet_kern(connect_client()))
	loaded.restore(through_json(fight.save()))
	loaded.tick(0.2)
	await settle(loaded)
	equal(names(loaded), ["choice-offered"])


func test_a_signal_after_a_long_quiet_is_known_before_its_time() -> void:
	var pattern := {"attacks": [{"name": "late", "at": 20, "until": 20.1}]}
	var fight := log_signals(meet(connect_client(), {"rules": "kern", "overrides": {"pattern": pattern}}))
	for second in 20:
		fight.tick(mini(second, 1))
		await settle(fight)
	equal((await seen(fight.client)).size(), 2)
	fight.tick(1.1)
	equal(names(fight), ["unavailable", "late", "late"])


func test_each_foes_marker_follows_its_own_offer() -> void:
	var fight := meet(connect_client(), {"rules": "two-lanterns"})
	await settle(fight)
	var markers := []
	for seconds: float in [0.9, 0.1, 1, 0.001, 0.5]:
		fight.tick(seconds)
		markers.append("%d%d%d" % pluck([fight.cue] + fight.cue.foes, "marker").map(func(on: bool) -> int: return int(on)))
	equal(markers, ["000", "110", "111", "101", "000"])


func test_a_marker_goes_at_a_deadline_that_is_beyond_the_forecast() -> void:
	var fight := meet(connect_client(), {"rules": "kern", "assists": {"choice_scale": 5}})
	fight.send({"type": "action", "name": "sheathe", "at": 0.42})
	fight.tick(3)
	await settle(fight)
	fight.stall_after = INF
	fight.tick(5.12)  # to 2.82 + 5 * 1.06
	equal(fight.cue.marker, true)
	fight.tick(0.001)
	equal(fight.cue.marker, false)


func test_the_clock_waits_for_an_answer_but_not_in_a_dry_run_or_after_a_refusal() -> void:
	var fight := log_signals(meet_kern(connect_client()))
	fight.stall_after = 0
	fight.tick(1)
	fight.tick(1)
	equal([fight.get_now(), fight.is_stalled()], [1, true])
	fight.dry_run = true
	fight.tick(1)
	equal([fight.get_now(), fight.is_stalled()], [2, false])
	fight.dry_run = false
	fight.tick(1)
	await fight.updated
	equal([fight.get_now(), fight.get_meta("pauses")], [2, ["stalled", "resumed", "stalled", "resumed"]])

	var refused := meet(connect_client(), {"rules": "nobody"})
	refused.stall_after = 0
	await settle(refused)
	refused.tick(1)
	equal([refused.get_now(), refused.is_stalled()], [1, false])


func test_a_listener_that_ticks_keeps_the_order_and_repeats_no_event() -> void:
	var fight := sheathed_kern("pass")
	fight.send({"type": "heal", "amount": 1, "at": 0.1})
	fight.stall_after = 0
	fight.resumed.connect(fight.tick.bind(0))
	fight.status.connect(func(_detail: Dictionary) -> void: fight.tick(2), CONNECT_ONE_SHOT)
	fight.tick(1)
	fight.tick(0)
	await settle(fight)
	equal(names(fight), TO_THE_OFFER)
	equal(pluck(await sent(fight.client), "events").map(func(events: Array) -> int: return events.size()), [2, 0])


func test_a_bad_grace_or_wait_is_refused() -> void:
	var fight := RulesdEncounter.new()
	for setting: Array in [["grace", -1], ["grace", 3.1], ["grace", NAN], ["stall_after", -1], ["stall_after", NAN]]:
		fight.set(setting[0], setting[1])
		equal(take_errors()[0].begins_with(setting[0] + " is"), true)
	equal([fight.grace, fight.stall_after], [0, 0.5])
	fight.free()
