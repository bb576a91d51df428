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
## A trigger calls for a line of dialogue, by the detail's "name".
signal say(detail: Dictionary)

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

const _Clock = preload("internal/machine/clock.gd")
const _Errors = preload("internal/errors.gd")
const _Fight = preload("internal/machine/fight.gd")
const _Saves = preload("internal/machine/saves.gd")

# More would need a longer look-ahead than the server gives.
const _MOST_GRACE_SECONDS := 3.0

## Whether the clock follows the physics frames. If not, call [method tick] yourself, unless the
## rules count turns.
@export var auto_tick: bool = true
## How many seconds late an event may be handed over and still be judged at its own time, up to 3.
## Every verdict waits that long.
@export var grace: float = 0.0:
	set(seconds):
		if not (seconds >= 0.0 and seconds <= _MOST_GRACE_SECONDS):
			push_error("grace is from 0 to %d seconds, not %s" % [_MOST_GRACE_SECONDS, seconds])
			return
		_machine.clock.grace_ms = _Clock.to_ms(seconds)
		grace = _machine.clock.grace_ms / 1000.0
## How many real seconds a call may go unanswered before the clock waits. INF is never.
@export var stall_after: float = 0.5:
	set(seconds):
		if not seconds >= 0.0:
			push_error("stall_after is 0 or more seconds, or INF, not %s" % seconds)
			return
		_machine.stall_after_ms = roundf(seconds * 1000.0)
		stall_after = seconds

## Makes the calls.
var client: RulesdClient
## While true, calls are predictions: nothing is recorded, and so nothing is granted. Until you set
## it, it is the save's.
var dry_run: bool:
	get:
		return _machine.dry_run
	set(is_on):
		_machine.dry_run = is_on
## The last snapshot. It is empty before the first reply.
var state: Dictionary:
	get:
		return _machine.state
## What to draw. Its "marker", "caption" and "key" follow the clock. It is empty until the first
## reply after [method begin] or [method restore].
var cue: Dictionary:
	get:
		return _machine.get_cue()
## The error that has stopped its calls. It is empty if none has.
var refusal: Dictionary:
	get:
		return _machine.refusal

var _machine := _Fight.new()
var _has_begun := false
var _is_raising := false
var _is_calling := false
var _pending: RulesdCall


func _physics_process(delta: float) -> void:
	if auto_tick:
		tick(delta)


## Starts a fight. The setup has "rules", and may have "start", "assists" and "overrides".
func begin(setup: Dictionary) -> void:
	_load(_Saves.first_save(setup))


## Queues an event at the present time, unless it has its own. It leaves with the next tick,
## so that one frame's events are judged together. Under turns it needs no tick.
func send(event: Dictionary) -> void:
	_machine.send(event)
	_wake()


## Replaces the assists. Within a second of the last change, they may wait until that second is up.
func set_assists(assists: Dictionary) -> void:
	_machine.set_assists(assists)
	_wake()


## Moves a fight that has no result to its rules' current version, as a new attempt.
func upgrade() -> void:
	_machine.upgrade()
	_wake()


## Makes another call, even after a refusal.
func try_again() -> void:
	_machine.try_again()
	_wake()


## Runs the clock, emits the signals whose time has come, and starts a call if one is due.
func tick(seconds: float) -> void:
	if not (seconds >= 0.0 and seconds <= _Clock.MOST_SECONDS):
		push_error("tick takes the frame's length in seconds, 0 or more, not %s" % seconds)
	elif _has_begun:
		_machine.tick(seconds)
		if _is_calling and not _machine.is_calling():
			_drop_call()
		_step()


## The encounter's clock in seconds, to the millisecond. Under turns, how many have ended.
func get_now() -> float:
	return _machine.clock.ms / 1000.0


## The condition's progress from 0 to 1, carried on from the last reply to this frame.
func get_progress() -> float:
	return _machine.get_progress()


## A variable's value in the last snapshot, or NAN if that has no such variable. In a group, say
## whose it is.
func get_variable(variable: String, foe: String = "") -> float:
	return _machine.get_variable(variable, foe)


## Whether a call is under way or due.
func is_busy() -> bool:
	return _has_begun and _machine.is_busy()


## Whether the clock is waiting for an answer.
func is_stalled() -> bool:
	return _machine.is_stalled


## Copies the encounter, at any moment, for a saved game or a rollback. It is plain JSON data.
func save() -> Dictionary:
	return _machine.save()


## Goes back to a save. Rewards that this node has granted stay granted, so restore
## into a new node whenever the player's inventory goes back too.
func restore(saved: Dictionary) -> void:
	_load(saved)
	_wake()


func _load(saved: Dictionary) -> void:
	var problem := _machine.restore(saved)
	if problem:
		push_error(problem)
	else:
		_has_begun = true


# A saved game brings its own machine, which outlives this node.
func _take_over(machine: _Fight) -> void:
	_machine = machine
	_has_begun = true
	_machine.watch_story(_follow_story)


# With no cue, it is already calling, or else still waits for the game to connect its signals.
func _follow_story() -> void:
	if cue:
		_wake()


func _wake() -> void:
	if _machine.needs_no_tick() and not _each_frame().is_connected(_run_alone):
		_each_frame().connect(_run_alone)


func _run_alone() -> void:
	# Such a node is about to tick, or waits to join the tree.
	var ticks_itself := auto_tick and (not is_inside_tree() or (can_process() and is_physics_processing()))
	# A new url may mend any refusal, and nothing says when one is set.
	var has_work := _machine.has_work_ahead() or not refusal.is_empty()
	if not (_has_begun and _machine.needs_no_tick() and has_work):
		_each_frame().disconnect(_run_alone)
	elif not ticks_itself:
		_step()


func _step() -> void:
	if _is_calling and not is_instance_valid(_pending):
		_is_calling = false
		_machine.fail(_Errors.make(0, "unreachable", "the client was freed during a call"))
	if not _raise():
		return
	if is_instance_valid(client):
		# A new url may mend a refusal, just as a new key may.
		_machine.use_key(client.url + " " + client.key)
	var request := _machine.next_call()
	if request.is_empty():
		return
	if not (is_instance_valid(client) and client.is_inside_tree()):
		var detail := "the encounter has no client in the tree; pass its RulesdReferee or RulesdClient to add_child"
		_on_finished({"error": _Errors.make(0, "unreachable", detail)})
		return
	_is_calling = true
	_pending = client.advance(request)
	_pending.finished.connect(_on_finished)


func _drop_call() -> void:
	_is_calling = false
	if is_instance_valid(_pending):
		_pending.finished.disconnect(_on_finished)
		_pending.queue_free()


func _on_finished(reply: Dictionary) -> void:
	_is_calling = false
	if reply.has("error"):
		_machine.fail(reply["error"])
	else:
		_machine.reply(reply)
	_wake()
	_raise()


# Emits what has happened, and says whether this node is still there.
func _raise() -> bool:
	_machine.wait(Time.get_ticks_msec())
	# A listener that ticks must not raise later signals among these.
	if _is_raising:
		return true
	_is_raising = true
	var notice := _machine.next_notice()
	while notice:
		_emit(notice["type"], notice["detail"])
		if not is_instance_valid(self):
			return false
		notice = _machine.next_notice()
	_is_raising = false
	return true


func _emit(type: String, detail: Dictionary) -> void:
	match type:
		"stalled":
			# A game that pauses now may stop whatever calls tick, and so the retries that would resume it.
			_each_frame().connect(_step)
			stalled.emit()
		"resumed":
			_each_frame().disconnect(_step)
			resumed.emit()
		"call_failed":
			# A game that is not listening would otherwise stand still with no word of why.
			if call_failed.get_connections().is_empty():
				push_warning("rulesd: %s" % detail["detail"])
			call_failed.emit(detail)
		"rejected", "grant_rewards", "updated":
			emit_signal(type, detail)
		_:
			# A newer server may have other types of signal.
			if detail["type"] in RulesdContract.SIGNAL_TYPES:
				emit_signal(type, detail)


func _each_frame() -> Signal:
	return Signal(Engine.get_main_loop(), &"physics_frame")
