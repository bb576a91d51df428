extends "kit.gd"
# Frames are never shorter than the 1/60 s that they tick, and the clock waits for a slow reply.
# So a slow machine changes when replies come, but not what the game may hear, or when.
#
# No reply can come between two yields, which is how the shorter tests hold one back.

const FRAME = 1.0 / 60
const TO_THE_OFFER = [
	"unavailable",
	"tracking",
	"lane_1",
	"lane_1",
	"challenge_fades",
	"lane_2",
	"question_forms",
	"lane_2",
	"lane_3",
	"lane_3",
	"condition-complete",
	"choice-offered",
]
const TO_THE_EXIT = TO_THE_OFFER + ["choice-committed", "resolving", "spared", ""]
const GUEST = ["host", "guest"]
const MOVE = {"type": "action", "name": "move"}


# Notes each signal with the clock at which it was raised.
func logged(fight):
	fight.set_meta("log", [])
	for type in ["status", "milestone", "boss_attack", "boss_attack_end", "open_exit"]:
		fight.connect(type, self, "log_signal", [fight])
	return fight


func log_signal(detail, fight):
	fight.get_meta("log").append({"name": detail.name, "at": detail.at, "raised_at": fight.get_now()})


func names(fight):
	return heard(fight, "log", "name")


# Of the logged signals from first to last, those not raised in the frame that reached at + by.
func mistimed(fight, first, last, by = 0):
	var wrong = []
	for entry in fight.get_meta("log").slice(first, last):
		if entry.raised_at < entry.at + by - 0.0001 or entry.raised_at > entry.at + by + FRAME + 0.002:
			wrong.append(entry)
	return wrong


# Kern, sheathed at 0.42. The offer is then open from 2.82 to 3.88.
func sheathed_kern(faults = "pass", players = ["host"]):
	var start = {"playthrough": RulesdClient.new_id(), "players": players}
	var fight = logged(meet_kern(connect_client(faults), start))
	fight.send({"type": "action", "name": "sheathe", "at": 0.42})
	return fight


func lagging_kern(players = ["host"], grace = 0):
	var fight = sheathed_kern("lag", players)
	fight.stall_after = 0.5
	fight.grace = grace
	fight.set_meta("shown", [])
	return fight


# Plays in real time, and notes the frames that show the marker.
func play(fight, until):
	if fight.state.empty():
		yield(settle(fight), "completed")
	while fight.get_now() < until:
		yield(sleep(0.017), "completed")
		fight.tick(FRAME)
		if fight.cue.marker and not fight.get_now() in fight.get_meta("shown"):
			fight.get_meta("shown").append(fight.get_now())


# A Timer counts whole frames, and so may end early.
func sleep(seconds):
	var until = OS.get_ticks_usec() + seconds * 1000000
	while OS.get_ticks_usec() < until:
		yield(get_tree(), "idle_frame")


# The same fight with its clock at now, and no reply since answered_at.
func kern_ahead(answered_at, now, players = ["host"]):
	var fight = sheathed_kern("pass", players)
	fight.tick(answered_at)
	yield(settle(fight), "completed")
	fight.tick(now - answered_at)
	return fight


func test_the_lag_table_holds():
	var rows = ["on_time", "last_moment_press", "guests_press", "expiry_after_grace", "outage"]
	var finished = []
	for row in rows:
		call(row).connect("completed", self, "hear", [finished])
	while finished.size() < rows.size():
		yield(get_tree(), "idle_frame")


func on_time():
	var fight = lagging_kern()
	yield(play(fight, 4.2), "completed")
	yield(settle(fight), "completed")
	equal(names(fight), TO_THE_OFFER + ["failed"])
	equal(mistimed(fight, 2, 12), [])  # tracking waits for the sheathe's answer
	var shown = fight.get_meta("shown")
	equal([shown.front(), shown.back(), shown.size()], [2.833, 3.867, 63])
	return fight


func last_moment_press():
	var fight = lagging_kern()
	yield(play(fight, 3.88 - FRAME), "completed")
	equal(fight.cue.marker, true)
	fight.send(SPARE)
	yield(play(fight, 4.5), "completed")
	yield(settle(fight), "completed")
	equal([names(fight), heard(fight, "rejected", "code")], [TO_THE_EXIT, []])
	equal(heard(fight, "grant_rewards", "resolved_at"), [3.867])
	return fight


func guests_press():
	var fight = lagging_kern(GUEST, 0.25)
	yield(play(fight, 3.89), "completed")
	# The host moves after the deadline, which must not take the server past the guest's stamp.
	fight.send(MOVE)
	yield(play(fight, 4.09), "completed")
	fight.send({"type": "spare", "actor": "guest", "at": 3.85})
	yield(play(fight, 4.6), "completed")
	yield(settle(fight), "completed")
	equal([names(fight), heard(fight, "retracted", "name")], [TO_THE_EXIT, []])
	equal([fight.state.claimant, fight.state.resolved_at], ["guest", 3.85])
	return fight


func expiry_after_grace():
	var fight = lagging_kern(GUEST, 0.25)
	yield(play(fight, 4.4), "completed")
	yield(settle(fight), "completed")
	equal([names(fight), fight.get_meta("shown").back()], [TO_THE_OFFER + ["failed"], 3.867])
	equal([mistimed(fight, 5, 11), mistimed(fight, 12, 12, 0.25)], [[], []])
	return fight


func outage():
	var fight = lagging_kern()
	yield(play(fight, 2), "completed")
	yield(set_away(fight.client, true), "completed")
	end_outage(fight, 2.2)
	yield(play(fight, 3.49), "completed")
	equal(fight.cue.marker, true)
	fight.send(SPARE)
	yield(play(fight, 4.2), "completed")
	yield(settle(fight), "completed")
	equal([names(fight), heard(fight, "grant_rewards", "resolved_at")], [TO_THE_EXIT, [3.5]])
	var stalls = fight.get_meta("stalls")
	equal([stalls.count("stalled") > 0, stalls.count("resumed")], [true, stalls.count("stalled")])
	equal(fight.is_stalled(), false)
	return fight


func end_outage(fight, seconds):
	yield(sleep(seconds), "completed")
	# A slow machine may not have come to its next call yet.
	while not fight.is_stalled() and fight.get_now() < 4.2:
		yield(get_tree(), "idle_frame")
	set_away(fight.client, false)


func test_an_unanswered_event_holds_back_the_signals_after_it_but_not_the_markers_end():
	var fight = yield(kern_ahead(2, 3), "completed")
	equal([names(fight), fight.state.status], [TO_THE_OFFER, "tracking"])
	equal([fight.cue.marker, fight.cue.key], [true, "status.choice-offered"])
	equal(fight.cue.caption, heard(fight, "status", "caption").back())
	fight.tick(0.88)
	fight.send(MOVE)
	equal(fight.cue.marker, true)
	fight.tick(0.001)
	equal([names(fight), fight.cue.marker], [TO_THE_OFFER, false])
	yield(settle(fight), "completed")
	equal(names(fight), TO_THE_OFFER + ["failed"])


func test_new_assists_hold_back_every_signal_until_they_are_answered():
	var fight = yield(kern_ahead(2.9, 3), "completed")
	fight.set_assists({"choice_scale": 2})
	fight.tick(1)
	equal(names(fight), TO_THE_OFFER)
	yield(settle(fight), "completed")
	# The scale is for later offers.
	equal([names(fight), heard(fight, "retracted", "name")], [TO_THE_OFFER + ["failed"], []])


func test_an_upgrade_holds_back_the_old_attempts_signals():
	var fight = yield(kern_ahead(2.9, 3), "completed")
	fight.upgrade()
	fight.tick(1)
	equal(names(fight), TO_THE_OFFER)


func test_an_event_that_is_handed_over_late_retracts_what_it_has_prevented():
	var fight = yield(kern_ahead(2, 2.3, GUEST), "completed")
	fight.tick(0.6)
	fight.send({"type": "action", "name": "swing", "actor": "guest", "at": 2.55})
	yield(settle(fight), "completed")
	equal(heard(fight, "retracted", "name"), ["choice-offered", "condition-complete"])
	equal([names(fight), fight.cue.marker], [TO_THE_OFFER + ["reset"], false])


func test_a_save_keeps_what_was_raised_ahead_from_being_raised_again():
	var fight = yield(kern_ahead(2, 2.7), "completed")
	var loaded = logged(meet_kern(connect_client()))
	loaded.restore(parse_json(to_json(fight.save())))
	loaded.tick(0.2)
	yield(settle(loaded), "completed")
	equal(names(loaded), ["choice-offered"])


func test_a_signal_after_a_long_quiet_is_known_before_its_time():
	var overrides = {"pattern": {"attacks": [{"name": "late", "at": 20, "until": 20.1}]}}
	var fight = logged(meet(connect_client(), {"rules": "kern", "overrides": overrides}))
	for second in 20:
		fight.tick(min(second, 1))
		yield(settle(fight), "completed")
	equal(yield(seen(fight.client), "completed").size(), 2)
	fight.tick(1.1)
	equal(names(fight), ["unavailable", "late", "late"])


func test_each_foes_marker_follows_its_own_offer():
	var fight = meet(connect_client(), {"rules": "two-lanterns"})
	yield(settle(fight), "completed")
	var markers = []
	for seconds in [0.9, 0.1, 1, 0.001, 0.5]:
		fight.tick(seconds)
		var row = ""
		for look in [fight.cue] + fight.cue.foes:
			row += str(int(look.marker))
		markers.append(row)
	equal(markers, ["000", "110", "111", "101", "000"])


func test_a_marker_goes_at_a_deadline_that_is_beyond_the_forecast():
	var fight = sheathed_kern()
	fight.set_assists({"choice_scale": 5})
	fight.tick(3)
	yield(settle(fight), "completed")
	fight.tick(5.12) # to 2.82 + 5 * 1.06
	equal(fight.cue.marker, true)
	fight.tick(0.001)
	equal(fight.cue.marker, false)


func test_a_listener_that_ticks_hears_the_signals_in_order():
	var fight = sheathed_kern()
	fight.connect("status", self, "tick_a_second", [fight])
	fight.tick(2)
	yield(settle(fight), "completed")
	equal(names(fight), TO_THE_OFFER)


func tick_a_second(detail, fight):
	if detail.name == "unavailable":
		fight.tick(1)


func test_a_bad_grace_or_wait_changes_nothing():
	var fight = RulesdEncounter.new()
	add_child(fight)
	for want in [[0, 0.5], [3, 2]]:
		for seconds in [-1, 3.1, NAN, INF]:
			fight.grace = seconds
		for seconds in [-1, NAN]:
			fight.stall_after = seconds
		equal([fight.grace, fight.stall_after], want)
		fight.grace = 3
		fight.stall_after = 2


func test_the_longest_grace_is_one_that_the_server_takes():
	var fight = sheathed_kern()
	fight.grace = 3
	fight.tick(6.88)
	yield(settle(fight), "completed")
	equal([names(fight), fight.state.now, fight.cue.marker], [TO_THE_OFFER, 3.879, false])
	fight.tick(0.001)
	equal(names(fight), TO_THE_OFFER + ["failed"])
