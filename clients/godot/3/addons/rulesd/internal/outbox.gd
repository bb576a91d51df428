extends Reference
# An encounter's events, from when they are sent until they are answered.

const _Finite = preload("finite.gd")
const _Msec = preload("msec.gd")

# Keeps the backlog of a long outage under the server's limit on a body.
const _MOST_EVENTS_IN_A_CALL: int = 1000

# Those that JSON cannot hold, each an "event" and a "message". They are kept apart, since they
# would spoil a call or a save.
var unsendable: Array = []

var _queued: Array = []
var _sent: Array = []


func _init(events: Array = []) -> void:
	for event in events:
		add(event)


func add(event: Dictionary) -> void:
	var errors: Array = _Finite.check(event)
	if errors.empty():
		_queued.append(event)
	else:
		unsendable.append({"event": event, "message": _Finite.describe(errors[0])})


func get_unanswered() -> Array:
	return _sent + _queued


# Gives INF if every event has been answered.
func first_unanswered_at() -> float:
	var first: float = INF
	for event in get_unanswered():
		first = min(first, float(event["at"]))
	return first


func has_due(until: float) -> bool:
	for event in _queued:
		if _is_due(event, until):
			return true
	return false


# Gives the events for the next call.
func send_due(until: float) -> Array:
	# A call that was freed along with its client has left its events behind.
	var events: Array = get_unanswered()
	_sent = []
	_queued = []
	for event in events:
		if _sent.size() < _MOST_EVENTS_IN_A_CALL and _is_due(event, until):
			_sent.append(event)
		else:
			_queued.append(event)
	return _sent


# Forgets the events of a call that has succeeded, and gives them.
func take_answered() -> Array:
	var answered: Array = _sent
	_sent = []
	return answered


# Queues a failed call's events again, but for those that its errors blame, which would block the
# queue for ever. Gives those, each as an "event" and a "message".
func take_blamed(errors: Array) -> Array:
	var blamed: Dictionary = {}
	for error in errors:
		var index: String = error["pointer"].trim_prefix("/events/").split("/")[0]
		if index.is_valid_integer() and index.to_int() < _sent.size():
			var event: Dictionary = _sent[index.to_int()]
			blamed[index.to_int()] = {"event": event, "message": _Finite.describe(error)}
	var kept: Array = []
	for position in _sent.size():
		if not blamed.has(position):
			kept.append(_sent[position])
	_queued = kept + _queued
	_sent = []
	return blamed.values()


static func _is_due(event: Dictionary, until: float) -> bool:
	return _Msec.of(float(event["at"])) <= _Msec.of(until)
