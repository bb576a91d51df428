extends RefCounted
## The signals that a reply has said are coming, and which of them the game has been given.

const _Clock = preload("clock.gd")
const _Json = preload("../json.gd")

const _OFFERED := RulesdContract.ENCOUNTER_STATUS_CHOICE_OFFERED

## Raised on the client's clock, and not yet among a reply's "signals".
var raised: Array[Dictionary] = []
## The last reply's, kept in step with the signals.
var cue := {}

var _waiting: Array[_Coming] = []
# By foe, for the snapshot's own offers, whose expiry may lie beyond the forecast.
var _deadlines := {}
# No offer runs out before this.
var _first_expiry_ms := INF


class _Coming:
	var detail: Dictionary
	var ends_offer: bool
	var at_ms: int


class _Difference:
	## The reply's signals that are still to be raised.
	var fresh: Array[Dictionary] = []
	## Those that were raised and that the reply lacks, the last first.
	var retracted: Array[Dictionary] = []


## Takes a reply in place of the last one.
func replace(reply: Dictionary) -> _Difference:
	var difference := _Difference.new()
	var unmatched := raised
	raised = []
	cue = reply["cue"]
	_waiting.clear()
	for detail in _Json.objects(reply["signals"]):
		if not _cross_off(unmatched, detail):
			difference.fresh.append(detail)

	var statuses := {"": reply["state"]["status"]}
	_deadlines = {"": reply["state"]["deadline"]}
	for foe in _Json.objects(reply["state"]["foes"]):
		_deadlines[foe["name"]] = foe["deadline"]
		statuses[foe["name"]] = foe["status"]
	_first_expiry_ms = INF
	for deadline in PackedFloat64Array(_deadlines.values()):
		if deadline >= 0.0:
			_first_expiry_ms = minf(_first_expiry_ms, _Clock.to_ms(deadline))
	for detail in _Json.objects(reply["upcoming"]):
		var coming := _Coming.new()
		coming.detail = detail
		if detail["type"] == RulesdContract.SIGNAL_TYPE_STATUS:
			coming.ends_offer = statuses.get(detail["foe"]) == _OFFERED
			statuses[detail["foe"]] = detail["name"]
		# An offer is still open at its deadline.
		coming.at_ms = _Clock.to_ms(detail["at"]) + int(coming.ends_offer)
		if coming.ends_offer:
			_first_expiry_ms = minf(_first_expiry_ms, coming.at_ms)
		if _cross_off(unmatched, detail):
			_note(detail)
		else:
			_waiting.append(coming)
	unmatched.reverse()
	difference.retracted = unmatched
	return difference


## Gives the next signal, as raised, or nothing if its time has not come. What is unanswered holds
## back the signals after it.
func take(clock: _Clock, unanswered_ms: int) -> Dictionary:
	if _waiting.is_empty():
		return {}
	var next := _waiting[0]
	if clock.ms < next.at_ms + (clock.grace_ms if next.ends_offer else 0) or unanswered_ms < next.at_ms:
		return {}
	_waiting.pop_front()
	_note(next.detail)
	hide_spent_markers(clock.ms)
	return next.detail


## Follows a tick, at little cost while no offer has run out.
func follow(now_ms: int) -> void:
	if now_ms >= _first_expiry_ms:
		hide_spent_markers(now_ms)


## Hides each marker whose offer has run out, even if the expiry is held back.
func hide_spent_markers(now_ms: int) -> void:
	for coming in _waiting:
		if coming.ends_offer and now_ms >= coming.at_ms:
			_look_of(coming.detail["foe"])["marker"] = false
	for foe in PackedStringArray(_deadlines.keys()):
		if _deadlines[foe] >= 0.0 and now_ms > _Clock.to_ms(_deadlines[foe]):
			_look_of(foe)["marker"] = false
	var looks := _Json.objects(cue.get("foes", []))
	if not looks.is_empty():
		cue["marker"] = looks.any(func(look: Dictionary) -> bool: return look["marker"])


func _note(detail: Dictionary) -> void:
	raised.append(detail)
	if detail["type"] == RulesdContract.SIGNAL_TYPE_STATUS:
		_deadlines.erase(detail["foe"])
		var look := _look_of(detail["foe"])
		look["caption"] = detail["caption"]
		look["key"] = detail["key"]
		look["marker"] = detail["name"] == _OFFERED


func _look_of(foe: String) -> Dictionary:
	if foe.is_empty():
		return cue
	for look in _Json.objects(cue["foes"]):
		if look["foe"] == foe:
			return look
	return {}


# Removes a signal from a list, and says whether it was there.
func _cross_off(list: Array[Dictionary], detail: Dictionary) -> bool:
	for index in list.size():
		if _identity(list[index]) == _identity(detail):
			list.remove_at(index)
			return true
	return false


func _identity(detail: Dictionary) -> Array:
	return [_Clock.to_ms(detail["at"]), detail["type"], detail["name"], detail["foe"]]
