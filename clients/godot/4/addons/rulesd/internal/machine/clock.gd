extends RefCounted
## An encounter's own time, in whole milliseconds, and how far the server may follow it.

## The latest time and the longest tick that a client takes.
const MOST_SECONDS := 1e12

# Each signal is known at least this long before its time, so less lag than this does not show.
const _LEAD_MS := 1000

var ms := 0
## What rounding has left over, so that short frames add up.
var carry_ns := 0
## The server may run to here, and no event can come before here any more.
var settled_ms := 0
var grace_ms := 0


static func to_ms(seconds: float) -> int:
	return floori(seconds * 1000.0 + 0.5)


## Reads a time that the game gave, as a number or as text. It gives whole milliseconds: 0 if it
## was left out, and -1 if it is no time.
static func read_time(value: Variant) -> int:
	if value == null:
		return 0
	var is_number: bool = value is float or value is int
	if value is String:
		is_number = RegEx.create_from_string("^[0-9]+(\\.[0-9]+)?\\z").search(value) != null
	var seconds := float(value) if is_number else NAN
	return to_ms(seconds) if seconds >= 0.0 and seconds <= MOST_SECONDS else -1


static func is_in_turns(state: Dictionary) -> bool:
	return str(state.get("clock")) == "turns"


## It is long enough that a call made one lead before next_at also covers the reply to the call at
## next_at.
func get_lookahead_ms() -> int:
	return 2 * grace_ms + 3 * _LEAD_MS


## Under turns, only a reply moves it.
func show_turn(turn: float) -> void:
	ms = to_ms(turn)
	carry_ns = 0
	settled_ms = ms


func run(seconds: float) -> void:
	var total_ns := carry_ns + floorf(seconds * 1e9 + 0.5)
	var whole_ms := floorf((total_ns + 5e5) / 1e6)
	carry_ns = int(total_ns - whole_ms * 1e6)
	ms += int(whole_ms)
	# An event that is exactly its grace late still joins its instant.
	settled_ms = maxi(settled_ms, ms - grace_ms - 1 if grace_ms > 0 else ms)


## Says whether the server's next timer needs a call: it has come, or it is near and beyond the
## forecast.
func is_timer_due(answered_ms: int, next_ms: int) -> bool:
	var is_near := ms >= next_ms - _LEAD_MS
	var must_look_ahead := is_near and answered_ms + get_lookahead_ms() < next_ms + grace_ms + _LEAD_MS
	return next_ms >= 0 and (settled_ms >= next_ms or must_look_ahead)
