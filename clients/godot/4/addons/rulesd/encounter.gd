class_name RulesdEncounter
extends Node
## One fight. It keeps the snapshot and the clock, and calls the server when either needs it.
##
## The server's signals are emitted on this node's clock. Each detail has "at", "type", "name",
## "key", "caption", "sound" and "foe". In a group, "foe" is whom the signal is about, and is empty
## for the encounter as a whole.

## The status has changed, to the detail's "name".
signal status(detail: Dictionary)
## Progress has passed a milestone.
signal milestone(detail: Dictionary)
## An attack of the pattern begins.
signal boss_attack(detail: Dictionary)
## An attack of the pattern ends.
signal boss_attack_end(detail: Dictionary)
## A step of the ending: stop the foe's attacks.
signal stop_attacks(detail: Dictionary)
## A step of the ending: make projectiles harmless.
signal settle_projectiles(detail: Dictionary)
## A step of the ending: cancel what the foe had scheduled.
signal cancel_callbacks(detail: Dictionary)
## A step of the ending: let the player leave.
signal open_exit(detail: Dictionary)
## The roll for an ending was lost.
signal ending_failed(detail: Dictionary)

## One of the server's signals was emitted on time, and did not happen after all.
signal retracted(detail: Dictionary)
## The clock waits for the server. It is safe to pause the tree until [signal resumed].
signal stalled
## The clock runs again.
signal resumed
## An event had no effect. The rejection has "event", "code" and "message".
signal rejected(rejection: Dictionary)
## The ending is on record. Emitted once for each resolution_id, or in a saved game, for each fight.
signal grant_rewards(snapshot: Dictionary)
## A reply has been taken in, and its other signals emitted.
signal updated(reply: Dictionary)
## A call failed. Its events are kept, and it will be made again unless [member refusal] is set.
signal call_failed(error: Dictionary)

const _Chronicle = preload("internal/chronicle.gd")
const _Errors = preload("internal/errors.gd")
const _Forecast = preload("internal/forecast.gd")
const _Formats = preload("internal/formats.gd")
const _Json = preload("internal/json.gd")
const _Outbox = preload("internal/outbox.gd")
const _Pacing = preload("internal/pacing.gd")

# Keeps the backlog of a long outage under the server's limit on a body.
const _MOST_EVENTS_IN_A_CALL := 1000
const _REST_AFTER_FAILURE_SECONDS := 1
# More would need a longer look-ahead than the server gives.
const _MOST_GRACE_SECONDS := 3.0
const _LOST_RULES_CODES: Array[String] = [
	RulesdContract.ERROR_CODE_UNKNOWN_RULES, RulesdContract.ERROR_CODE_RULES_DIFFER
]

## Whether the clock follows the physics frames. If not, call [method tick] yourself.
@export var auto_tick: bool = true
## How many seconds late an event may be handed over and still be judged at its own time, up to 3.
## Every verdict waits that long.
@export var grace: float = 0.0:
	set(seconds):
		if not (seconds >= 0.0 and seconds <= _MOST_GRACE_SECONDS):
			push_error("grace is from 0 to %d seconds, not %s" % [_MOST_GRACE_SECONDS, seconds])
			return
		_pacing.grace_msec = _Pacing.to_msec(seconds)
		grace = _pacing.grace_msec / 1000.0
## How many real seconds a call may go unanswered before the clock waits. INF is never.
@export var stall_after: float = 0.5:
	set(seconds):
		if not seconds >= 0.0:
			push_error("stall_after is 0 or more seconds, or INF, not %s" % seconds)
			return
		stall_after = seconds

## Makes the calls.
var client: RulesdClient
## While true, calls are predictions: nothing is recorded, and so nothing is granted.
var dry_run: bool = false
## The last snapshot. It is empty before the first reply.
var state: Dictionary = {}
## What to draw. Its "marker", "caption" and "key" follow the clock. It is empty until the first
## reply after [method begin] or [method restore].
var cue: Dictionary = {}
## The error that has stopped its calls. It is empty if none has.
var refusal: Dictionary = {}

var _setup := {}
var _clock := 0.0
var _next_at := -1.0
var _pacing := _Pacing.new()
var _forecast := _Forecast.new()
var _outbox := _Outbox.new()
var _granted: Array = []
var _must_call := false
var _must_upgrade := false
var _is_stalled := false
var _is_catching_up := false
var _pending: RulesdCall
# Counts restores, to know a reply that belongs to a snapshot since replaced.
var _timeline := 0
# These count the changes of assists or rules, which like an event may change what is coming.
var _terms_changed := 0
var _terms_answered := 0
var _last_address: Array[String] = []
var _rest_until_msec := 0
# These three are for an encounter of a saved game.
var _chronicle: _Chronicle
var _id: String
var _has_entered_story := false


# What a call was made with.
class _Sent:
	var events: Array[Dictionary]
	var timeline: int
	var terms: int
	var is_upgrade: bool


func _physics_process(delta: float) -> void:
	if auto_tick:
		tick(delta)


func _notification(what: int) -> void:
	# A scene may be freed in mid-fight, and its saved game goes on.
	if what == NOTIFICATION_PREDELETE and _chronicle != null and _is_open():
		_chronicle.open[_id] = save()
		_chronicle.savers.erase(_id)


## Starts a fight. The setup has "rules", and may have "start", "assists" and "overrides".
func begin(setup: Dictionary) -> void:
	var at := _start_time(setup)
	restore({"setup": setup, "state": {}, "clock": at, "events": [], "granted": []})


## Queues an event at the present time, unless it has its own. It leaves with the next tick,
## so that one frame's events are judged together.
func send(event: Dictionary) -> void:
	var stamped: Dictionary = _Json.plain(event)
	if not stamped.get("at"):
		stamped["at"] = get_now()
	_outbox.add(stamped)


## Replaces the assists, from the next call on.
func set_assists(assists: Dictionary) -> void:
	_setup["assists"] = _Json.plain(assists)
	_terms_changed += 1
	try_again()


## Moves a fight that has no result to its rules' current version, as a new attempt, with the
## next call.
func upgrade() -> void:
	_must_upgrade = true
	_terms_changed += 1
	try_again()


## Makes another call, even after a refusal.
func try_again() -> void:
	refusal = {}
	_must_call = true


## Runs the clock, emits the signals whose time has come, and starts a call if one is due.
func tick(seconds: float) -> void:
	if not (is_finite(seconds) and seconds >= 0.0):
		push_error("tick takes the frame's length in seconds, 0 or more, not %s" % seconds)
		return
	if _timeline == 0:
		return
	_check_stall()
	if not _is_stalled:
		_clock += seconds
	_reject_unsendable()
	_raise_ahead()
	if not refusal.is_empty() and is_instance_valid(client) and _address() != _last_address:
		try_again()
	if not is_instance_valid(_pending) and Time.get_ticks_msec() >= _rest_until_msec and _is_due():
		_start_call()


## The encounter's clock in seconds, to the millisecond.
func get_now() -> float:
	return _Pacing.to_msec(_clock) / 1000.0


## The condition's progress from 0 to 1, carried on from the last reply to this frame.
func get_progress() -> float:
	var elapsed: float = get_now() - state.get("now", 0.0)
	var gained: float = cue.get("progress_per_second", 0.0) * elapsed
	return clampf(state.get("progress", 0.0) + gained, 0.0, 1.0)


## Whether a call is under way or due.
func is_busy() -> bool:
	if not refusal.is_empty() or _is_retired():
		return false
	return is_instance_valid(_pending) or _outbox.has_rejections() or _is_due()


## Whether the clock is waiting for an answer.
func is_stalled() -> bool:
	return _is_stalled


## Copies the encounter, at any moment, for a saved game or a rollback. It survives JSON.
func save() -> Dictionary:
	return _Json.plain({
		"setup": _setup,
		"state": state,
		"clock": _clock,
		"events": _outbox.events,
		"granted": _granted,
		"raised": _forecast.raised,
	})


## Goes back to a save. Rewards that this node has granted stay granted, so restore
## into a new node whenever the player's inventory goes back too.
func restore(saved: Dictionary) -> void:
	var copy: Dictionary = _Json.plain(saved)
	if not _Formats.is_encounter_save(copy):
		push_error("restore takes what save() returned, and this lacks a part of it")
		return
	_setup = copy["setup"]
	state = copy["state"]
	_Json.mend_integers(state)
	cue = {}
	_clock = copy["clock"]
	_outbox = _Outbox.new()
	_outbox.events = _Json.objects(copy["events"])
	for id in PackedStringArray(copy["granted"]):
		if id not in _granted:
			_granted.append(id)
	_forecast = _Forecast.new()
	_forecast.raised = _Json.objects(copy.get("raised", []))
	_timeline += 1
	_must_upgrade = false
	# The ledger may know an ending that the save does not.
	try_again()


func _join(chronicle: _Chronicle, id: String) -> void:
	_chronicle = chronicle
	_id = id
	chronicle.open[id] = {}
	chronicle.savers[id] = save


func _is_open() -> bool:
	return _chronicle.savers.get(_id) == save


# Whether its saved game has gone on without it: by a load, or by resuming or abandoning this fight.
func _is_retired() -> bool:
	return _chronicle != null and (_chronicle.is_closed or not (_has_entered_story or _is_open()))


func _is_current(timeline: int) -> bool:
	return timeline == _timeline and not _is_retired()


func _is_due() -> bool:
	if not refusal.is_empty() or _is_retired():
		return false
	if _must_call or not _due_events().is_empty():
		return true
	if state.get("result") and not (state["persisted"] or state["draft"] or dry_run):
		return true
	return not state.is_empty() and _pacing.is_timer_due(get_now(), state["now"], _next_at)


func _due_events() -> Array[Dictionary]:
	return _outbox.get_due(_pacing.settled_msec(get_now()))


func _check_stall() -> void:
	var must_wait := not dry_run and _pacing.has_waited(stall_after)
	if must_wait == _is_stalled:
		return
	_is_stalled = must_wait
	# A game that pauses now may stop whatever calls tick, and so the retries that would resume it.
	var each_frame := Signal(Engine.get_main_loop(), &"physics_frame")
	if must_wait:
		each_frame.connect(_retry)
	else:
		each_frame.disconnect(_retry)
	if not _is_retired():
		(stalled if must_wait else resumed).emit()


func _retry() -> void:
	# A reply earlier in this frame may have ended the stall.
	if _is_stalled:
		tick(0.0)


func _reject_unsendable() -> void:
	var timeline := _timeline
	for rejection in _outbox.take_rejections():
		if _is_current(timeline):
			rejected.emit(rejection)


func _raise_ahead() -> void:
	while _terms_answered == _terms_changed and not (_is_catching_up or _is_retired()):
		var detail := _forecast.take(get_now(), _pacing.grace_msec, _outbox.events)
		if detail.is_empty():
			break
		_forecast.hide_spent_markers(get_now())
		_raise(detail)
	_forecast.hide_spent_markers(get_now())


func _raise(detail: Dictionary) -> void:
	if _is_known(detail):
		Signal(self, detail["type"]).emit(detail)


# A newer server may have other types of signal.
func _is_known(detail: Dictionary) -> bool:
	return detail.get("type") in RulesdContract.SIGNAL_TYPES


func _start_call() -> void:
	_pacing.note_call()
	if not (is_instance_valid(client) and client.is_inside_tree()):
		var detail := "set the encounter's client to a RulesdClient that is in the tree"
		_rest(_Errors.make(0, "unreachable", detail))
		return
	var due := _due_events()
	var sent := _Sent.new()
	sent.events = _Json.objects(due.slice(0, _MOST_EVENTS_IN_A_CALL))
	sent.timeline = _timeline
	sent.terms = _terms_changed
	sent.is_upgrade = _must_upgrade

	var request := _start_or_state()
	request["events"] = sent.events
	# The clock must not run past events that are left for the next call.
	if sent.events.size() == due.size():
		var earliest: float = state.get("now", _start_time(_setup))
		request["now"] = maxf(_pacing.settled_msec(get_now()) / 1000.0, earliest)
	request["lookahead"] = _pacing.get_lookahead_msec() / 1000.0
	request["dry_run"] = dry_run

	_must_call = false
	_last_address = _address()
	_pending = client.advance(request)
	_pending.finished.connect(_on_finished.bind(sent))
	# A call that is freed along with its client never finishes.
	_pending.tree_exiting.connect(_on_call_leaving.bind(_pending))


func _on_call_leaving(leaving: RulesdCall) -> void:
	if leaving == _pending:
		_must_call = true


func _address() -> Array[String]:
	return [client.url, client.key]


func _start_time(setup: Dictionary) -> float:
	var at := _Json.number_at(_Json.object_at(setup, "start"), "at")
	return at if is_finite(at) else 0.0


func _start_or_state() -> Dictionary:
	var request := _setup.duplicate()
	var start := _Json.object_at(_setup, "start").duplicate()
	if _chronicle != null and (state.is_empty() or _must_upgrade):
		start["story"] = _chronicle.story_to_send()
	if state.is_empty():
		request["start"] = _stamped(start)
		return request
	request.erase("rules")
	request.erase("start")
	request["state"] = _stamped(state)
	if _must_upgrade:
		request["upgrade"] = true
		request["start"] = {"story": start.get("story", [])}
	return request


# Done on each call, so that a snapshot moves to this playthrough whichever save it came from.
func _stamped(part: Dictionary) -> Dictionary:
	if _chronicle == null:
		return part
	var stamp := {"playthrough": _chronicle.playthrough, "encounter": _id, "owner": _chronicle.owner}
	return _Json.with(part, stamp)


func _on_finished(reply: Dictionary, sent: _Sent) -> void:
	var error: Dictionary = reply.get("error", {})
	if error.is_empty() or _Errors.is_lasting(error):
		_pacing.note_answer()
		_check_stall()
	# Only now, or a tick in a listener of "resumed" would send the same events again.
	_pending = null
	if not _is_current(sent.timeline):
		return
	if error.is_empty():
		_accept(reply, sent)
	else:
		_recover(error, sent)


func _accept(reply: Dictionary, sent: _Sent) -> void:
	_outbox.forget(sent.events)
	state = reply["state"]
	cue = reply["cue"]
	_next_at = reply["next_at"]
	_terms_answered = sent.terms
	if sent.is_upgrade:
		_must_upgrade = false
	var difference := _forecast.replace(reply)
	_forecast.hide_spent_markers(get_now())

	# A listener may restore or load a save, which makes the rest of this reply stale. Or it may
	# tick, which must not raise a later signal before these.
	_is_catching_up = true
	for detail in difference.retracted:
		if _is_current(sent.timeline) and _is_known(detail):
			retracted.emit(detail)
	for detail in difference.fresh:
		if _is_current(sent.timeline):
			_raise(detail)
	_is_catching_up = false
	for entry in _Json.objects(reply["rejected"]):
		if _is_current(sent.timeline):
			var event := sent.events[entry["index"]]
			rejected.emit(_Outbox.rejection(event, entry["code"], entry["message"]))
	if _is_current(sent.timeline):
		_grant_once()
	if _is_current(sent.timeline):
		_raise_ahead()
	if _is_current(sent.timeline):
		updated.emit(reply)


func _grant_once() -> void:
	if not state.get("persisted"):
		return
	# A resolution_id changes with the playthrough, so a saved game goes by the encounter's id.
	if _chronicle != null:
		if not _chronicle.enter(_id, state):
			return
		_has_entered_story = true
	elif state["resolution_id"] in _granted:
		return
	_granted.append(state["resolution_id"])
	grant_rewards.emit(state)


func _recover(error: Dictionary, sent: _Sent) -> void:
	if _outbox.reject_blamed(sent.events, error):
		_must_call = true
		_reject_unsendable()
	else:
		_fail(error, sent)


func _fail(error: Dictionary, sent: _Sent) -> void:
	var is_patched: bool = _chronicle != null and error["code"] in _LOST_RULES_CODES
	if is_patched and not (state.is_empty() or state.get("result") or sent.is_upgrade):
		upgrade()
		return
	# What the game changed during the call may be the cure.
	if _Errors.is_lasting(error) and not _must_call:
		refusal = error
	_must_call = true
	# No reply will bring this ending again, so the snapshot's word is taken.
	if is_patched:
		_grant_once()
	if _is_current(sent.timeline):
		_rest(error)


func _rest(error: Dictionary) -> void:
	var seconds := maxi(error["retry_after"], _REST_AFTER_FAILURE_SECONDS)
	_rest_until_msec = Time.get_ticks_msec() + seconds * 1000
	# A game that is not listening would otherwise stand still with no word of why.
	if call_failed.get_connections().is_empty():
		push_warning("rulesd: %s" % error["detail"])
	call_failed.emit(error)
