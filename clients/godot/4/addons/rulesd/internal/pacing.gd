extends RefCounted
## How an encounter's clock and the server's keep pace: when to call, up to what time, and when
## to wait.

# Each signal is known at least this long before its time, so less lag than this does not show.
const _LEAD_MSEC := 1000.0

var grace_msec := 0.0

var _unanswered_since_msec := INF


## Whole milliseconds compare exactly, however Godot has parsed a decimal. A float keeps a NaN.
static func to_msec(seconds: float) -> float:
	return roundf(seconds * 1000.0)


## Long enough that a call made one lead before next_at also covers the reply to the call at
## next_at.
func get_lookahead_msec() -> float:
	return 2.0 * grace_msec + 3.0 * _LEAD_MSEC


## Whether a call has gone unanswered for so many real seconds, through any retries.
func has_waited(seconds: float) -> bool:
	return Time.get_ticks_msec() - _unanswered_since_msec >= seconds * 1000.0


func note_call() -> void:
	_unanswered_since_msec = minf(_unanswered_since_msec, Time.get_ticks_msec())


func note_answer() -> void:
	_unanswered_since_msec = INF


## The server's clock stays here, before any time that an event within its grace may still have.
func settled_msec(now: float) -> float:
	return to_msec(now) - (grace_msec + 1.0 if grace_msec > 0.0 else 0.0)


func is_timer_due(now: float, answered_at: float, next_at: float) -> bool:
	if next_at < 0.0:
		return false
	var next_msec := to_msec(next_at)
	var known_msec := to_msec(answered_at) + get_lookahead_msec()
	var falls_short := known_msec < next_msec + grace_msec + _LEAD_MSEC
	return settled_msec(now) >= next_msec or (falls_short and to_msec(now) >= next_msec - _LEAD_MSEC)
