extends "kit.gd"
# With a stall_after of 0, any tick during a call stalls, however fast the machine.

# Only ends a test that would otherwise hang.
const PATIENCE_MSEC = 30000


func impatient(fight):
	fight.stall_after = 0
	return fight


func pause(is_paused):
	get_tree().paused = is_paused


func save_into(fight, saves):
	saves.append(fight.save())


func test_the_clock_waits_for_an_answer_but_not_in_a_dry_run():
	var fight = impatient(meet_kern(connect_client()))
	fight.tick(1)
	fight.tick(1)
	equal([fight.get_now(), fight.is_stalled(), fight.get_meta("stalls")], [1, true, ["stalled"]])
	fight.dry_run = true
	fight.tick(1)
	equal([fight.get_now(), fight.is_stalled(), fight.get_meta("stalls").back()], [2, false, "resumed"])
	fight.dry_run = false
	fight.tick(1)
	yield(fight, "updated")
	equal([fight.get_now(), fight.is_stalled()], [2, false])
	equal(fight.get_meta("stalls"), ["stalled", "resumed", "stalled", "resumed"])


func test_a_refusal_is_an_answer_and_no_other_failure_is():
	for fault in ["pass", "drop", "swamped", "broken", "blocked"]:
		var fight = impatient(meet(connect_client(fault), {"rules": "nobody"}))
		fight.client.attempts = 1
		fight.tick(0)
		yield(fight, "call_failed")
		fight.tick(1)
		var is_answer = fault == "pass"
		equal([fault, fight.get_now(), fight.is_stalled()], [fault, int(is_answer), not is_answer])


func test_a_game_that_pauses_its_tree_on_a_stall_is_resumed_whoever_ticks():
	for auto_tick in [true, false]:
		# Only the encounter can make the second call.
		var fight = impatient(meet_kern(connect_client("drop")))
		fight.client.attempts = 1
		fight.auto_tick = auto_tick
		var boss = Node.new()
		fight.add_child(boss)
		fight.connect("stalled", self, "pause", [true])
		fight.connect("resumed", self, "pause", [false])
		fight.tick(1)
		fight.tick(1)
		equal([get_tree().paused, boss.can_process()], [true, false])
		var give_up_at = OS.get_ticks_msec() + PATIENCE_MSEC
		while fight.is_stalled() and OS.get_ticks_msec() < give_up_at:
			yield(get_tree(), "idle_frame")
		equal([get_tree().paused, heard(fight, "call_failed", "code")], [false, ["unreachable"]])
		equal(pluck(heard(fight, "updated", "state"), "now"), [1])
		fight.free()
		pause(false)


func test_a_fight_that_has_resumed_makes_no_calls_in_a_pause():
	var fight = impatient(meet_kern(connect_client()))
	fight.tick(0)
	fight.tick(0)
	yield(fight, "updated")
	pause(true)
	fight.send(SHEATHE)
	for _frame in 3:
		yield(get_tree(), "idle_frame")
	equal([fight.client.get_child_count(), fight.get_meta("stalls")], [0, ["stalled", "resumed"]])
	pause(false)


func test_a_save_on_resuming_has_the_events_of_the_call():
	var fight = impatient(meet_kern(connect_client()))
	var saves = []
	fight.connect("resumed", self, "save_into", [fight, saves])
	rush_to_spare(fight)
	fight.tick(0)
	yield(fight, "updated")
	equal([saves[0].state, pluck(saves[0].events, "type")], [{}, ["action", "spare"]])


func test_an_event_that_is_not_finite_does_not_end_a_stall():
	var fight = impatient(meet_kern(connect_client("open")))
	fight.client.attempts = 1
	yield(set_away(fight.client, true), "completed")
	fight.tick(0)
	yield(fight, "call_failed")
	fight.send({"type": "heal", "amount": NAN})
	fight.tick(0)
	yield(fight, "call_failed")
	equal([heard(fight, "rejected", "code"), fight.get_meta("stalls")], [["invalid_request"], ["stalled"]])
