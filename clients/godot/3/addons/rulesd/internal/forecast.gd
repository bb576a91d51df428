extends Reference
# The signals that a reply has said are coming, and which of them the game has been given.

const _Msec = preload("msec.gd")

const _OFFERED: String = RulesdContract.ENCOUNTER_STATUS_CHOICE_OFFERED

# Raised on the client's clock, and not yet among a reply's "signals".
var raised: Array

# The last reply's, which is kept in step with the signals.
var _cue: Dictionary = {}
# Each has "detail" and "ends_offer".
var _waiting: Array = []
# By foe, for the snapshot's own offers, whose expiry may lie beyond the forecast.
var _deadlines: Dictionary = {}


func _init(already_raised: Array = []) -> void:
	raised = already_raised


# Takes a reply in place of the last one. Gives "fresh", its signals that are still to be raised,
# and "retracted", those raised that it lacks.
func replace(reply: Dictionary) -> Dictionary:
	var unmatched: Array = raised
	var fresh: Array = []
	for detail in reply["signals"]:
		if not _cross_off(unmatched, detail):
			fresh.append(detail)

	raised = []
	_cue = reply["cue"]
	_waiting = []
	var statuses: Dictionary = {"": reply["state"]["status"]}
	_deadlines = {"": reply["state"]["deadline"]}
	for foe in reply["state"]["foes"]:
		_deadlines[foe["name"]] = foe["deadline"]
		statuses[foe["name"]] = foe["status"]
	for detail in reply["upcoming"]:
		var ends_offer: bool = false
		if detail["type"] == RulesdContract.SIGNAL_TYPE_STATUS:
			ends_offer = statuses[detail["foe"]] == _OFFERED
			statuses[detail["foe"]] = detail["name"]
		if _cross_off(unmatched, detail):
			_note(detail)
		else:
			_waiting.append({"detail": detail, "ends_offer": ends_offer})
	unmatched.invert()
	return {"fresh": fresh, "retracted": unmatched}


# Gives the next signal, as raised, or an empty one if its time has not come. An unanswered event
# holds back the signals after it.
func take(now: float, grace: float, first_unanswered_at: float) -> Dictionary:
	if _waiting.empty():
		return {}
	var detail: Dictionary = _waiting[0]["detail"]
	var at_msec: float = _Msec.of(detail["at"])
	var wait_msec: float = 0.0
	if _waiting[0]["ends_offer"]:
		# An offer is still open at its deadline.
		at_msec += 1.0
		wait_msec = _Msec.of(grace)
	if _Msec.of(now) < at_msec + wait_msec or _Msec.of(first_unanswered_at) < at_msec:
		return {}
	_waiting.pop_front()
	_note(detail)
	return detail


# Hides each marker whose offer has run out, even if the expiry is held back.
func hide_spent_markers(now: float) -> void:
	for next in _waiting:
		if next["ends_offer"] and _Msec.of(now) > _Msec.of(next["detail"]["at"]):
			_look_of(next["detail"]["foe"])["marker"] = false
	for foe in _deadlines:
		if _deadlines[foe] >= 0.0 and _Msec.of(now) > _Msec.of(_deadlines[foe]):
			_look_of(foe)["marker"] = false
	if not _cue.get("foes", []).empty():
		_cue["marker"] = false
		for look in _cue["foes"]:
			_cue["marker"] = _cue["marker"] or look["marker"]


func _note(detail: Dictionary) -> void:
	raised.append(detail)
	if detail["type"] == RulesdContract.SIGNAL_TYPE_STATUS:
		var _had_one: bool = _deadlines.erase(detail["foe"])
		var look: Dictionary = _look_of(detail["foe"])
		look["caption"] = detail["caption"]
		look["key"] = detail["key"]
		look["marker"] = detail["name"] == _OFFERED


func _look_of(foe: String) -> Dictionary:
	for look in _cue["foes"]:
		if look["foe"] == foe:
			return look
	return _cue


# Takes a signal out of a list, and says whether it was there.
static func _cross_off(list: Array, detail: Dictionary) -> bool:
	for place in list.size():
		if _identity(list[place]) == _identity(detail):
			list.remove(place)
			return true
	return false


static func _identity(detail: Dictionary) -> Array:
	return [_Msec.of(detail["at"]), detail["type"], detail["name"], detail["foe"]]
