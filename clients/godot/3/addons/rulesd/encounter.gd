class_name RulesdEncounter
extends Node
## One fight. It keeps the snapshot and the clock, and calls the server when either needs it.

# The server's signals, each with "at", "type", "name", "key", "caption", "sound" and "foe".
# In a group, "foe" is whom the signal is about. It is empty for the encounter as a whole.
signal status(detail)
signal milestone(detail)
signal boss_attack(detail)
signal boss_attack_end(detail)
signal stop_attacks(detail)
signal settle_projectiles(detail)
signal cancel_callbacks(detail)
signal open_exit(detail)
signal ending_failed(detail)

## A signal that was emitted on time did not happen after all. The last comes first.
signal retracted(detail)
## The clock waits for the server. Pause the fight: the retries go on, in a paused tree too.
signal stalled
## The clock runs again.
signal resumed
## An event had no effect. The rejection has "event", "code" and "message".
signal rejected(rejection)
## The ending is on record. Emitted once for each resolution_id, or in a saved game, for each fight.
signal grant_rewards(snapshot)
## A reply has been taken in, and its other signals emitted.
signal updated(reply)
## A call failed. Its events are kept, and it will be made again unless "refusal" is set.
signal call_failed(error)

const _Chronicle = preload("internal/chronicle.gd")
const _Forecast = preload("internal/forecast.gd")
const _Formats = preload("internal/formats.gd")
const _Msec = preload("internal/msec.gd")
const _Outbox = preload("internal/outbox.gd")
const _Pacing = preload("internal/pacing.gd")

const _REST_AFTER_FAILURE_SECONDS: int = 1
const _LOST_RULES_CODES: Array = ["unknown_rules", "rules_differ"]

## Whether the clock follows the physics frames. If not, call tick yourself.
export var auto_tick: bool = true

var client: RulesdClient
## While true, calls are predictions: nothing is recorded, and so nothing is granted.
var dry_run: bool = false
## How many seconds late an event may be handed over and still be judged at its own time: 0 at
## first, and up to 3. Every verdict waits that long.
var grace: float setget _set_grace, _get_grace
## How many real seconds a call may go unanswered before the clock waits: 0.5 at first, and INF for
## never.
var stall_after: float setget _set_stall_after, _get_stall_after
## The last snapshot. It is empty before the first reply.
var state: Dictionary = {}
## What to draw. It is empty until the first reply after begin or restore. Its "marker",
## "caption" and "key" follow the clock.
var cue: Dictionary = {}
## The error that has stopped its calls. It is empty if none has.
var refusal: Dictionary = {}

var _setup: Dictionary = {}
var _clock: float = 0.0
var _next_at: float = -1.0
var _outbox: _Outbox = _Outbox.new()
var _forecast: _Forecast = _Forecast.new()
var _pacing: _Pacing = _Pacing.new()
var _is_stalled: bool = false
# Keeps a listener that ticks from raising later signals among a reply's.
var _is_raising_reply: bool = false
var _granted: Array = []
var _must_call: bool = false
var _must_upgrade: bool = false
var _is_upgrading: bool = false
var _pending: RulesdCall
# Counts restores, to know a reply that belongs to a snapshot since replaced.
var _timeline: int = 0
var _timeline_of_call: int = 0
# Count the changes of assists or rules, which like an event may change what is coming.
var _terms_changed: int = 0
var _terms_of_call: int = 0
var _terms_answered: int = 0
# The URL and key of the last call.
var _last_address: Array = []
var _rest_until_msec: int = 0
# These three are for an encounter of a saved game.
var _chronicle: _Chronicle
var _id: String
var _has_entered_story: bool = false


func _physics_process(delta: float) -> void:
	if auto_tick:
		tick(delta)


func _notification(what: int) -> void:
	# A scene may be freed in mid-fight, and its saved game goes on.
	if what == NOTIFICATION_PREDELETE and _chronicle != null and _is_open():
		_chronicle.open[_id] = save()
		_chronicle.nodes.erase(_id)


## Starts a fight. The setup has "rules", and may have "start", "assists" and "overrides".
func begin(setup: Dictionary) -> void:
	restore({"setup": setup, "state": {}, "clock": _start_of(setup), "events": [], "granted": []})


## Queues an event at the present time, unless it has its own. It leaves with the next tick,
## so that one frame's events are judged together.
func send(event: Dictionary) -> void:
	var stamped: Dictionary = event.duplicate()
	if not stamped.get("at"):
		stamped["at"] = get_now()
	_outbox.add(stamped)


## Replaces the assists, from the next call on.
func set_assists(assists: Dictionary) -> void:
	_setup["assists"] = assists.duplicate()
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
	if not seconds >= 0.0 or is_inf(seconds):
		push_error("tick takes the frame's length in seconds, 0 or more, not %s" % seconds)
		return
	if _timeline == 0:
		return
	_check_stall()
	if not _is_stalled:
		_clock += seconds
	_reject_unsendable()
	_raise_ahead()
	if not refusal.empty() and is_instance_valid(client) and _address() != _last_address:
		try_again()
	if not is_instance_valid(_pending) and OS.get_ticks_msec() >= _rest_until_msec and _is_due():
		_start_call()


## The encounter's clock in seconds, to the millisecond.
func get_now() -> float:
	return _Msec.of(_clock) / 1000.0


## The condition's progress from 0 to 1, carried on from the last reply to this frame.
func get_progress() -> float:
	var elapsed: float = get_now() - state.get("now", 0.0)
	var gained: float = cue.get("progress_per_second", 0.0) * elapsed
	return clamp(state.get("progress", 0.0) + gained, 0.0, 1.0)


## Whether a call is under way or due, or the next tick has an event to reject.
func is_busy() -> bool:
	return _is_due() or not (_outbox.unsendable.empty() or _is_retired())


## Whether the clock is waiting for an answer.
func is_stalled() -> bool:
	return _is_stalled


## Copies the encounter, at any moment, for a saved game or a rollback. It survives JSON.
func save() -> Dictionary:
	var saved: Dictionary = {
		"setup": _setup,
		"state": state,
		"clock": _clock,
		"events": _outbox.get_unanswered(),
		"granted": _granted,
		"raised": _forecast.raised,
	}
	return saved.duplicate(true)


## Goes back to a save. Rewards that this node has granted stay granted, so restore
## into a new node whenever the player's inventory goes back too.
func restore(saved: Dictionary) -> void:
	if not saved.has_all(["setup", "state", "clock", "events", "granted"]):
		push_error("restore takes what save() returned, and this lacks a part of it")
		return
	if not _Formats.is_list_of_signals(saved.get("raised", [])):
		push_error("restore takes what save() returned, and this one's \"raised\" is damaged")
		return
	var copy: Dictionary = saved.duplicate(true)
	_setup = copy["setup"]
	state = copy["state"]
	_Formats.mend_integers(state)
	_clock = copy["clock"]
	_outbox = _Outbox.new(copy["events"])
	_forecast = _Forecast.new(copy.get("raised", []))
	for id in copy["granted"]:
		if not id in _granted:
			_granted.append(id)
	cue = {}
	_timeline += 1
	_must_upgrade = false
	# The ledger may know an ending that the save does not.
	try_again()


func _set_grace(seconds: float) -> void:
	_pacing.grace = seconds


func _get_grace() -> float:
	return _pacing.grace


func _set_stall_after(seconds: float) -> void:
	_pacing.stall_after = seconds


func _get_stall_after() -> float:
	return _pacing.stall_after


func _join(chronicle: _Chronicle, id: String) -> void:
	_chronicle = chronicle
	_id = id
	chronicle.open[id] = {}
	chronicle.nodes[id] = self


func _is_open() -> bool:
	return _chronicle.nodes.get(_id) == self


# Whether its saved game has gone on without it: by a load, or by resuming or abandoning this fight.
func _is_retired() -> bool:
	return _chronicle != null and (_chronicle.is_closed or not (_has_entered_story or _is_open()))


func _is_current(timeline: int) -> bool:
	return timeline == _timeline and not _is_retired()


func _is_due() -> bool:
	if not refusal.empty() or _is_retired():
		return false
	if _must_call or _timeline_of_call != 0:
		return true
	if _pacing.is_timer_due(get_now(), state.get("now", 0.0), _next_at):
		return true
	if state.get("result") and not (state["persisted"] or state["draft"] or dry_run):
		return true
	return _outbox.has_due(_pacing.settled_until(get_now()))


func _check_stall() -> void:
	var must_wait: bool = not dry_run and _pacing.is_overdue()
	if must_wait == _is_stalled:
		return
	_is_stalled = must_wait
	# A game that pauses now may stop whatever calls tick, and so the retries that would resume it.
	# The tree emits idle_frame even in a pause, whereas a pause_mode would pass to our children.
	if must_wait:
		Engine.get_main_loop().connect("idle_frame", self, "tick", [0.0])
	else:
		Engine.get_main_loop().disconnect("idle_frame", self, "tick")
	if not _is_retired():
		emit_signal("stalled" if must_wait else "resumed")


func _raise_ahead() -> void:
	while not _is_raising_reply and _terms_answered == _terms_changed and not _is_retired():
		var first_at: float = _outbox.first_unanswered_at()
		var detail: Dictionary = _forecast.take(get_now(), _pacing.grace, first_at)
		if detail.empty():
			break
		_forecast.hide_spent_markers(get_now())
		_raise(detail["type"], detail)
	_forecast.hide_spent_markers(get_now())


func _raise(signal_name: String, detail: Dictionary) -> void:
	# A newer server may have types that this node lacks.
	if detail["type"] in RulesdContract.SIGNAL_TYPES:
		emit_signal(signal_name, detail)


func _start_call() -> void:
	_pacing.note_call()
	if not (is_instance_valid(client) and client.is_inside_tree()):
		var detail: String = "set the encounter's client to a RulesdClient that is in the tree"
		_rest(
			{"status": 0, "code": "unreachable", "detail": detail, "errors": [], "retry_after": 0}
		)
		return
	var request: Dictionary = _start_or_state()
	var until: float = _pacing.settled_until(get_now())
	request["events"] = _outbox.send_due(until)
	# The clock must not run past events that are left for the next call.
	if not _outbox.has_due(until):
		request["now"] = max(until, state.get("now", _start_of(_setup)))
	request["lookahead"] = _pacing.get_lookahead()
	request["dry_run"] = dry_run

	_must_call = false
	_is_upgrading = _must_upgrade
	_timeline_of_call = _timeline
	_terms_of_call = _terms_changed
	_last_address = _address()
	_pending = client.advance(request)
	_pending.connect("finished", self, "_on_finished")


func _start_of(setup: Dictionary) -> float:
	return float(setup.get("start", {}).get("at", 0.0))


func _address() -> Array:
	return [client.url, client.key]


func _start_or_state() -> Dictionary:
	var request: Dictionary = _setup.duplicate()
	var start: Dictionary = _setup.get("start", {}).duplicate()
	if _chronicle != null and (state.empty() or _must_upgrade):
		start["story"] = _chronicle.story_to_send()
	if state.empty():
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
	var stamped: Dictionary = part.duplicate()
	stamped["playthrough"] = _chronicle.playthrough
	stamped["encounter"] = _id
	stamped["owner"] = _chronicle.owner
	return stamped


func _on_finished(reply: Dictionary) -> void:
	# First, so that a listener that ticks or saves finds the call still under way.
	if not reply.has("error") or _is_lasting(reply["error"]):
		_pacing.note_answer()
		_check_stall()
	var is_stale: bool = not _is_current(_timeline_of_call)
	_pending = null
	_timeline_of_call = 0
	if is_stale:
		return
	if reply.has("error"):
		_recover(reply["error"])
	else:
		_accept(reply)


func _accept(reply: Dictionary) -> void:
	var sent: Array = _outbox.take_answered()
	state = reply["state"]
	cue = reply["cue"]
	_next_at = reply["next_at"]
	_terms_answered = _terms_of_call
	if _is_upgrading:
		_must_upgrade = false
	var news: Dictionary = _forecast.replace(reply)
	_forecast.hide_spent_markers(get_now())

	# A listener may restore or load a save, which makes the rest of this reply stale.
	var timeline: int = _timeline
	_is_raising_reply = true
	for detail in news["retracted"]:
		if _is_current(timeline):
			_raise("retracted", detail)
	for detail in news["fresh"]:
		if _is_current(timeline):
			_raise(detail["type"], detail)
	_is_raising_reply = false
	for rejection in reply["rejected"]:
		if _is_current(timeline):
			_reject(sent[rejection["index"]], rejection["code"], rejection["message"])
	if _is_current(timeline):
		_grant_once()
	if _is_current(timeline):
		_raise_ahead()
	if _is_current(timeline):
		emit_signal("updated", reply)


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
	emit_signal("grant_rewards", state)


func _recover(error: Dictionary) -> void:
	var blamed: Array = _outbox.take_blamed(error["errors"])
	if blamed.empty():
		_fail(error)
		return
	_must_call = true
	_reject_each(blamed, error["code"])


func _fail(error: Dictionary) -> void:
	var is_patched: bool = _chronicle != null and error["code"] in _LOST_RULES_CODES
	if is_patched and not (state.empty() or state.get("result") or _is_upgrading):
		upgrade()
		return
	# What the game changed during the call may be the cure.
	if _is_lasting(error) and not _must_call:
		refusal = error
	_must_call = true
	var timeline: int = _timeline
	# No reply will bring this ending again, so the snapshot's word is taken.
	if is_patched:
		_grant_once()
	if _is_current(timeline):
		_rest(error)


# Whether rulesd itself has refused the request as it stands. A proxy or a portal may yet get out
# of the way.
func _is_lasting(error: Dictionary) -> bool:
	var http_status: int = error["status"]
	if error["code"] == "bad_reply" or http_status in [408, 429]:
		return false
	return http_status >= 400 and http_status < 500


func _rest(error: Dictionary) -> void:
	var seconds: int = int(max(error["retry_after"], _REST_AFTER_FAILURE_SECONDS))
	_rest_until_msec = OS.get_ticks_msec() + seconds * 1000
	# A game that is not listening would otherwise stand still with no word of why.
	if get_signal_connection_list("call_failed").empty():
		push_warning("rulesd: %s" % error["detail"])
	emit_signal("call_failed", error)


func _reject_unsendable() -> void:
	var unsendable: Array = _outbox.unsendable
	_outbox.unsendable = []
	_reject_each(unsendable, RulesdContract.ERROR_CODE_INVALID_REQUEST)


func _reject_each(faults: Array, code: String) -> void:
	for fault in faults:
		if not _is_retired():
			_reject(fault["event"], code, fault["message"])


func _reject(event: Dictionary, code: String, message: String) -> void:
	emit_signal("rejected", {"event": event, "code": code, "message": message})
