extends RefCounted
## One fight, as a step machine with no I/O and no clock. Its caller tells it the real time, in
## milliseconds.
##
## After a tick or an answer, the caller calls [method wait], and takes [method next_notice] until
## that is empty. After a tick it then calls [method use_key], makes the call that
## [method next_call] gives, if any, and answers that with [method reply] or [method fail].
## While [method needs_no_tick], the caller does all of that by itself, for as long as
## [method has_work_ahead]. A tick may give up the call under way. The caller then finds that it no
## longer [method is_calling], and ignores the answer.

const _Clock = preload("clock.gd")
const _Failures = preload("failures.gd")
const _Fold = preload("fold.gd")
const _Forecast = preload("forecast.gd")
const _Json = preload("../json.gd")
const _Outbox = preload("outbox.gd")
const _Request = preload("request.gd")
const _Saves = preload("saves.gd")
const _Story = preload("story.gd")

const _REST_AFTER_FAILURE_MS := 1000.0
# It is far more than a valid event can be. One that fills a call would be refused with no blame,
# and stop the fight.
const _LONGEST_EVENT := 16384
const _NO_TIME := "at is no time; give seconds on the encounter's clock, or leave it out"

var clock := _Clock.new()
var stall_after_ms := 500.0
var is_stalled := false
var state := {}
var refusal := {}
var dry_run: bool:
	get:
		return _saved_dry_run if _chosen_dry_run == null else _chosen_dry_run
	set(is_on):
		_chosen_dry_run = is_on

# Every tick asks these of the snapshot, and reading a Dictionary is slow.
var _is_in_turns := false
var _has_unrecorded_result := false
var _snapshot_ms := 0

var _setup := {}
var _outbox := _Outbox.new()
var _forecast := _Forecast.new()
var _granted := {}
# What the game has set, which outranks any save.
var _chosen_dry_run: Variant = null
var _saved_dry_run := false
var _pays_any_payee := false
var _was_adopted_unpaid := false

var _call: _Call
var _must_call := true
# No call but a trial has been accepted since an upgrade left.
var _has_tried_upgrade := false
var _next_ms := -1
var _real_ms := 0.0
var _has_just_ticked := false
# The game has asked for something since its last tick.
var _is_unticked := false
var _has_ticked := false
# The last call left before any tick or snapshot, to learn which clock the rules have.
var _is_opening := false
# Such a call found that they count seconds.
var _awaits_tick := false
var _unanswered_since_ms := INF
var _rest_until_ms := -INF

var _key := ""
# The key has changed since the last call left.
var _has_new_key := false
# No call has been accepted since a new key lifted a refusal.
var _has_tried_new_key := false

# Each has "type" and "detail".
var _notices: Array[Dictionary] = []
var _may_grant := false
# It closes a reply or a failure.
var _last_notice := {}

# These are for a fight of a saved game.
var _story: _Story
var _id := ""
var _is_replaced := false
# The flags that a trial found the rules to ask about.
var _asked := PackedStringArray()
var _endings_at_last_call := 0


class _Call:
	var terms: Dictionary
	var events: Array
	## It is a dry run, to learn which flags of the story the rules ask about.
	var is_trial: bool
	## A restore has replaced its snapshot.
	var is_stale: bool
	var reply: Dictionary
	var error: Dictionary


func get_cue() -> Dictionary:
	return _forecast.cue


func get_progress() -> float:
	var elapsed: float = clock.ms / 1000.0 - state.get("now", 0.0)
	return clampf(state.get("progress", 0.0) + get_cue().get("progress_per_second", 0.0) * elapsed, 0.0, 1.0)


## Whether its ending is on the ledger, as far as it knows.
func is_owed() -> bool:
	return _was_adopted_unpaid or state.get("persisted", false)


## Whether a call is under way or due, or the game has more to hear of one.
func is_busy() -> bool:
	var has_work := refusal.is_empty() and (_is_due() or _outbox.get_first_ms() <= clock.settled_ms)
	var has_news := not (_notices.is_empty() and _last_notice.is_empty())
	return not _is_retired() and (has_work or _call != null or has_news)


func is_calling() -> bool:
	return _call != null


## Whether its rules count turns, or else may do so and no tick has come to find out.
func needs_no_tick() -> bool:
	var newest: Dictionary = state if _call == null or _call.is_stale else _call.reply.get("state", state)
	if newest.is_empty():
		return _is_unticked and not _awaits_tick
	return _Clock.is_in_turns(newest) or _is_in_turns


## Whether it is busy, or waits for a new key.
func has_work_ahead() -> bool:
	return is_busy() or (not refusal.is_empty() and _Failures.is_about_key(refusal) and not _is_retired())


## It gives NAN if there is no such variable.
func get_variable(name: String, foe: String) -> float:
	var holder := state if foe.is_empty() else _named(_Json.list_at(state, "foes"), foe)
	return _named(_Json.list_at(holder, "variables"), name).get("value", NAN)


func join(story: _Story, id: String) -> void:
	_story = story
	_id = id


## The watcher is called as an ending enters the story.
func watch_story(watcher: Callable) -> void:
	_story.ending_entered.connect(watcher)


## Silences it for good, since its saved game has resumed or abandoned this fight.
func retire() -> void:
	_is_replaced = true


func send(event: Dictionary) -> void:
	_is_unticked = true
	_queue(_Json.plain(event), clock.ms)


func set_assists(assists: Dictionary) -> void:
	# A game may set the same assists on every frame.
	if _Json.stringify(assists) != _Json.stringify(_outbox.last_assists(_setup.get("assists"))):
		_change({"assists": _Json.plain(assists)})
	if refusal:
		try_again()


func upgrade() -> void:
	_change({"upgrade": true})
	try_again()


func try_again() -> void:
	if refusal:
		_has_tried_upgrade = false
	refusal = {}
	_is_unticked = true
	_must_call = true


## Says which key or token the next call would bear. One that is newer than a refused call lifts
## the refusal.
func use_key(key: String) -> void:
	_has_new_key = _has_new_key or key != _key
	_key = key
	if refusal.is_empty() or not _has_new_key:
		return
	# A game may fetch a token at each refusal, so only the first one cuts the rest short.
	if not _has_tried_new_key:
		_rest_until_ms = -INF
	_has_tried_new_key = true
	try_again()


func tick(seconds: float) -> void:
	_is_unticked = false
	_has_ticked = true
	_awaits_tick = false
	if _is_opening and not needs_no_tick():
		_forget_opening()
	_is_opening = false
	if _is_in_turns:
		return
	var from_ms := clock.settled_ms
	# The tick that finds a stall counts in full, so a game that then pauses loses no time.
	clock.run(0.0 if is_stalled else seconds)
	_has_just_ticked = true
	_outbox.release(from_ms, clock.settled_ms)
	_forecast.follow(clock.ms)


## Says what the real time is. Unlike a tick, it has no part in a verdict.
func wait(real_ms: float) -> void:
	_real_ms = real_ms


func reply(answer: Dictionary) -> void:
	_call.reply = answer
	_unanswered_since_ms = INF
	if _is_opening and not (_call.is_stale or _Clock.is_in_turns(answer["state"])):
		_forget_opening()
		_awaits_tick = true


func fail(error: Dictionary) -> void:
	_call.error = error
	if _Failures.is_lasting(error):
		_unanswered_since_ms = INF


## Gives the next thing to tell the game. Each takes effect only as it is given, so a listener may
## save or restore.
func next_notice() -> Dictionary:
	if _is_retired():
		return {}
	# Only a tick starts a stall, so a game that has paused for itself is not told to resume.
	var is_overdue := _real_ms - _unanswered_since_ms >= stall_after_ms and not dry_run
	var must_wait := is_overdue and (is_stalled or _has_just_ticked)
	_has_just_ticked = false
	if must_wait != is_stalled:
		is_stalled = must_wait
		return _notice("stalled" if must_wait else "resumed", {})
	if _call != null:
		_finish_call()
	if _notices:
		return _notices.pop_front()
	if _may_grant and _take_grant():
		return _notice("grant_rewards", state)
	var detail := _forecast.take(clock, _outbox.get_first_ms())
	if detail:
		return _notice(detail["type"], detail)
	var last := _last_notice
	_last_notice = {}
	return last


func next_call() -> Dictionary:
	if _call != null or _awaits_tick or not _last_notice.is_empty() or _real_ms < _rest_until_ms or not _is_due():
		return {}
	_call = _Call.new()
	_call.terms = _outbox.take_terms(_snapshot_ms)
	var is_upgrade: bool = _call.terms.get("upgrade") == true
	var request := _Request.describe_fight(_setup, state, _call.terms)
	if _story != null:
		# A whole story may be too large to send, and only a snapshot of these rules says which flags matter.
		var has_new_rules: bool = state.is_empty() or (is_upgrade and state["result"] == "")
		_call.is_trial = has_new_rules and not _story.identity["online"] and not _story.counts.is_empty()
		var flags := _asked if has_new_rules else _asked_by_snapshot()
		_Request.stamp(request, _story.identity, _id, _story.counts_to_send(flags, has_new_rules))
		_endings_at_last_call = _story.endings.size()
	_call.events = [] if _call.is_trial else _outbox.take_events(_is_in_turns and not is_upgrade)
	request["events"] = _call.events
	request["now"] = maxi(_outbox.end_of_call(clock.settled_ms), _snapshot_ms) / 1000.0
	request["lookahead"] = clock.get_lookahead_ms() / 1000.0
	request["dry_run"] = dry_run or _call.is_trial
	_is_opening = state.is_empty() and not _has_ticked
	_must_call = false
	_has_new_key = false
	_has_tried_upgrade = _has_tried_upgrade or is_upgrade
	_unanswered_since_ms = minf(_unanswered_since_ms, _real_ms)
	return request


func save() -> Dictionary:
	var as_sent: Variant = null
	if _outbox.keeps_order:
		as_sent = _outbox.as_sent
	return _Json.plain({
		"format": _Saves.FORMAT,
		"setup": _setup,
		"state": state,
		"clock": clock.ms / 1000.0,
		"carry_ns": clock.carry_ns,
		"settled": clock.settled_ms / 1000.0,
		"ready": _outbox.ready,
		"as_sent": as_sent,
		"held_assists": _outbox.held_assists,
		"hold_until": _outbox.hold_until_ms / 1000.0,
		"events": _outbox.waiting,
		"granted": _granted.keys(),
		"raised": _forecast.raised,
		"dry_run": dry_run,
		"any_payee": _pays_any_payee,
		"owed": _was_adopted_unpaid,
	})


## Gives "", or else why the save was refused and nothing has changed.
func restore(given: Variant) -> String:
	var saved := _Saves.read_encounter_save(given)
	if saved.has("error"):
		return saved["error"]
	_setup = saved["setup"]
	_keep_snapshot(saved["state"])
	clock.ms = maxi(_Clock.read_time(saved["clock"]), 0)
	clock.carry_ns = int(saved["carry_ns"])
	clock.settled_ms = _Clock.to_ms(saved["settled"])
	_saved_dry_run = saved["dry_run"]
	_pays_any_payee = saved["any_payee"]
	_was_adopted_unpaid = saved["owed"]
	_outbox = _Outbox.new()
	_outbox.ready = _Json.objects(saved["ready"])
	_outbox.held_assists = saved.get("held_assists")
	_outbox.hold_until_ms = _Clock.to_ms(saved["hold_until"])
	_forecast = _Forecast.new()
	_forecast.raised = _Json.objects(saved["raised"])
	_notices = []
	_may_grant = false
	_last_notice = {}
	_has_tried_upgrade = false
	_awaits_tick = false
	for event in _Json.objects(saved["events"]):
		_queue(event, 0)
	if state.is_empty() and saved.get("as_sent") != null:
		_outbox.as_sent = _Json.objects(saved["as_sent"])
		_outbox.keeps_order = true
	_follow_clock(false)
	for id in PackedStringArray(saved["granted"]):
		_granted[id] = true
	if _call != null:
		_call.is_stale = true
	# The ledger may know an ending that the save does not.
	try_again()
	return ""


func _keep_snapshot(snapshot: Dictionary) -> void:
	state = snapshot
	_is_in_turns = _Clock.is_in_turns(snapshot)
	_has_unrecorded_result = _Saves.has_unrecorded_result(snapshot)
	_snapshot_ms = _Saves.snapshot_ms(_setup, snapshot)


func _named(list: Array, name: String) -> Dictionary:
	for item in _Json.objects(list):
		if _Fold.fold(item["name"]) == _Fold.fold(name):
			return item
	return {}


func _is_retired() -> bool:
	return _is_replaced or (_story != null and _story.is_closed)


# The flags of the story that can still change this fight.
func _asked_by_snapshot() -> PackedStringArray:
	return PackedStringArray() if state.get("result") else _flags_of(state)


func _flags_of(snapshot: Dictionary) -> PackedStringArray:
	var flag_of := func(item: Dictionary) -> String: return item["flag"]
	return PackedStringArray(_Json.list_at(snapshot, "story").map(flag_of))


func _is_due() -> bool:
	if not refusal.is_empty() or _is_retired():
		return false
	if _must_call or state.is_empty() or not _outbox.ready.is_empty():
		return true
	var has_new_story := _story != null and _story.endings.size() != _endings_at_last_call
	if has_new_story and not _asked_by_snapshot().is_empty():
		return true
	if _has_unrecorded_result and not dry_run:
		return true
	return clock.is_timer_due(_snapshot_ms, _next_ms)


func _notice(type: String, detail: Dictionary) -> Dictionary:
	return {"type": type, "detail": detail}


func _queue(event: Dictionary, default_ms: int) -> void:
	if JSON.stringify(event).length() > _LONGEST_EVENT:
		_reject(event, RulesdContract.ERROR_CODE_TOO_LARGE, "the event is too large; a name is at most 200 bytes")
	elif _is_in_turns:
		_outbox.add_untimed({"events": [event]})
	else:
		_queue_by_time(event, default_ms)


func _queue_by_time(event: Dictionary, default_ms: int) -> void:
	var given_ms := _Clock.read_time(event.get("at"))
	# Left to the server, a late event would count from wherever the last call had left its clock.
	var at_ms := maxi(given_ms if given_ms > 0 else default_ms, clock.settled_ms)
	if state.is_empty() and (given_ms < 0 or _outbox.has_event_after(at_ms)):
		_outbox.keep_order()
	if _outbox.keeps_order:
		_outbox.as_sent.append({"at": 0.0, "events": [event]})
	if given_ms >= 0:
		_outbox.add(_Json.with(event, {"at": at_ms / 1000.0}))
	elif state:
		_reject(event, RulesdContract.ERROR_CODE_INVALID_REQUEST, _NO_TIME)


# The terms have assists or an upgrade.
func _change(terms: Dictionary) -> void:
	if _is_in_turns:
		_outbox.add_untimed(terms)
		return
	if state.is_empty() and _outbox.may_shift_change():
		_outbox.keep_order()
	if _outbox.keeps_order:
		_outbox.as_sent.append(_Json.with(terms, {"at": 0.0, "events": []}))
	if terms.has("assists"):
		_outbox.assist(clock.settled_ms, terms["assists"])
	else:
		_outbox.upgrade(clock.settled_ms)


# Reads what is unanswered by the clock that a new snapshot has.
func _follow_clock(was_in_turns: bool) -> void:
	if state.is_empty():
		return
	if _is_in_turns:
		if not was_in_turns:
			_outbox.use_turns()
		clock.show_turn(state["now"])
	for batch in _outbox.as_sent:
		for event in _Json.objects(batch["events"]):
			if _Clock.read_time(event.get("at")) < 0:
				_reject(event, RulesdContract.ERROR_CODE_INVALID_REQUEST, _NO_TIME)
	_outbox.forget_order()


func _reject(event: Dictionary, code: String, message: String) -> void:
	_notices.append(_notice("rejected", {"event": event, "code": code, "message": message}))


# A fight in seconds begins at its first tick, by the rules and the network as they are then.
func _forget_opening() -> void:
	_call = null
	_must_call = true
	refusal = {}
	_last_notice = {}
	_unanswered_since_ms = INF
	_has_tried_upgrade = false
	_has_tried_new_key = false
	_rest_until_ms = -INF


func _finish_call() -> void:
	var ended := _call
	if ended.reply.is_empty() and ended.error.is_empty():
		return
	_call = null
	if ended.is_stale:
		return
	if ended.reply:
		_accept(ended)
	else:
		_recover(ended)


func _accept(ended: _Call) -> void:
	var answer := ended.reply
	_must_call = _must_call or ended.is_trial
	_has_tried_upgrade = _has_tried_upgrade and ended.is_trial
	_has_tried_new_key = false
	if ended.is_trial and _Json.list_at(answer["state"], "story").any(_was_not_told):
		_asked = _flags_of(answer["state"])
		_is_unticked = _is_unticked or _Clock.is_in_turns(answer["state"])
		return
	_outbox.finish()
	if ended.terms.get("assists") != null:
		_setup["assists"] = ended.terms["assists"]
	var was_in_turns := _is_in_turns
	_keep_snapshot(answer["state"])
	_follow_clock(was_in_turns)
	_next_ms = _Clock.to_ms(answer["next_at"])
	var difference := _forecast.replace(answer)
	_forecast.hide_spent_markers(clock.ms)

	for detail in difference.retracted:
		_notices.append(_notice("retracted", detail))
	for detail in difference.fresh:
		_notices.append(_notice(detail["type"], detail))
	for entry in _Json.objects(answer["rejected"]):
		_reject(ended.events[entry["index"]], entry["code"], entry["message"])
	_may_grant = true
	_last_notice = _notice("updated", answer)


func _was_not_told(asked: Dictionary) -> bool:
	return asked["count"] != _story.count(asked["flag"]) and not _asked.has(asked["flag"])


func _take_grant() -> bool:
	_may_grant = false
	if not state.get("persisted"):
		return false
	# A resolution_id changes with the playthrough, so a saved game goes by the encounter's id.
	var is_new := _story.enter_snapshot(_id, state) if _story else not _granted.has(state["resolution_id"])
	var own := ["", _Json.text_at(_Json.object_at(_setup, "start"), "payee"), _story.identity["id"] if _story else ""]
	var is_anothers := own.count("") < own.size() and not own.has(_Json.text_at(state, "payee"))
	if not is_new or (is_anothers and not _pays_any_payee):
		return false
	_granted[state["resolution_id"]] = true
	return true


func _recover(ended: _Call) -> void:
	var error := ended.error
	# If the game has asked for another call meanwhile, it may have mended the cause.
	var is_refused := _Failures.is_lasting(error) and not _must_call
	_must_call = true
	if _Failures.is_lasting(error) and _mend_call(ended):
		return
	if is_refused:
		refusal = error
	# Left in the queue, an upgrade to rules that are gone would stop a fight that can still be played.
	if _Failures.are_rules_lost(error):
		ended.terms.erase("upgrade")
	_rest_until_ms = _real_ms + maxf(error["retry_after"] * 1000.0, _REST_AFTER_FAILURE_MS)
	# No reply will bring this ending again, so the snapshot's word is taken.
	_may_grant = _story != null and _Failures.are_rules_lost(error)
	_last_notice = _notice("call_failed", error)


# Changes a refused call so that it is worth making again, and says whether it could.
func _mend_call(ended: _Call) -> bool:
	# No change of terms mends a key, and one that was brought forward would change the verdict.
	if _Failures.is_about_key(ended.error):
		return false
	if _Failures.asks_for_fewer_events(ended.error) and _outbox.shorten():
		return true
	var blamed := _Failures.blamed_events(ended.error, ended.events.size())
	if blamed:
		for index in PackedInt32Array(blamed.keys()):
			_reject(ended.events[index], ended.error["code"], blamed[index])
		_outbox.drop(blamed)
		return true
	_outbox.release_assists(clock.settled_ms)
	var can_upgrade: bool = _story != null and state.get("result") == "" and not _has_tried_upgrade
	var must_upgrade := can_upgrade and _Failures.are_rules_lost(ended.error)
	if not (must_upgrade or _outbox.has_later_change()):
		return false
	_outbox.change_first({"upgrade": true} if must_upgrade else {})
	return true
