extends Reference
# How an encounter's clock and the server's keep pace: when to call, up to what time, and when to
# wait.

const _Msec = preload("msec.gd")

# Each signal is known at least this long before its time, so less lag than this does not show.
const _LEAD_SECONDS: float = 1.0
# More would need a longer look-ahead than the server gives.
const _MOST_GRACE_SECONDS: float = 3.0

var grace: float = 0.0 setget _set_grace
var stall_after: float = 0.5 setget _set_stall_after

var _unanswered_since_msec: float = INF


# Long enough that a call made one lead before next_at also covers the reply to the call at next_at.
func get_lookahead() -> float:
	return 2.0 * grace + 3.0 * _LEAD_SECONDS


# Whether a call has gone unanswered for too long, through any retries.
func is_overdue() -> bool:
	return OS.get_ticks_msec() - _unanswered_since_msec >= stall_after * 1000.0


func note_call() -> void:
	_unanswered_since_msec = min(_unanswered_since_msec, OS.get_ticks_msec())


func note_answer() -> void:
	_unanswered_since_msec = INF


# The server's clock stays here, before any time that an event within its grace may still have.
func settled_until(now: float) -> float:
	var behind_msec: float = _Msec.of(grace) + 1.0 if grace > 0.0 else 0.0
	return (_Msec.of(now) - behind_msec) / 1000.0


func is_timer_due(now: float, answered_at: float, next_at: float) -> bool:
	if next_at < 0.0:
		return false
	if _Msec.of(settled_until(now)) >= _Msec.of(next_at):
		return true
	var forecast_falls_short: bool = (
		_Msec.of(answered_at + get_lookahead())
		< _Msec.of(next_at + grace + _LEAD_SECONDS)
	)
	return forecast_falls_short and _Msec.of(now) >= _Msec.of(next_at - _LEAD_SECONDS)


func _set_grace(seconds: float) -> void:
	if seconds >= 0.0 and seconds <= _MOST_GRACE_SECONDS:
		grace = _Msec.of(seconds) / 1000.0
	else:
		push_error("grace is from 0 to %s seconds, not %s" % [_MOST_GRACE_SECONDS, seconds])


func _set_stall_after(seconds: float) -> void:
	if seconds >= 0.0:
		stall_after = seconds
	else:
		push_error("stall_after is 0 or more seconds, or INF, not %s" % seconds)
