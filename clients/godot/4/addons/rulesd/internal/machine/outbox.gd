extends RefCounted
## What the game has sent and no reply has answered.
##
## The server takes one call's events of one time as simultaneous. So ticks, and never the network,
## cut the events into batches, and a call joins batches only where that changes nothing.
## Under turns, each thing is ready as it is sent, with a time of 0.

const _Clock = preload("clock.gd")
const _Json = preload("../json.gd")

# Keeps the backlog of a long outage under the server's limit on a body.
const _MOST_EVENTS_IN_A_CALL := 1000
# Each change of assists needs a call, so a slider's are thinned out. It is done by the clock,
# which lag cannot change.
const _HOLD_MS := 1000
const _NO_LIMIT := 1 << 62

## The events that no tick has made ready, by time and then as sent.
var waiting: Array[Dictionary] = []
## Each batch has "at" and "events". With no events it is a change of "assists", or an "upgrade".
var ready: Array[Dictionary] = []
## A Dictionary, or null.
var held_assists: Variant = null
var hold_until_ms := 0
## All of it in the order sent, while that is not the order of time and the rules may yet count turns.
var as_sent: Array[Dictionary] = []
var keeps_order := false

# How many of the ready batches are in the call under way.
var _sending := 0
var _most_batches := _NO_LIMIT


## The time of the first thing that is unanswered.
func get_first_ms() -> int:
	if ready:
		return _Clock.to_ms(ready[0]["at"])
	return _Clock.to_ms(waiting[0]["at"]) if waiting else _NO_LIMIT


## The newest assists that are unanswered, or else the ones given.
func last_assists(answered: Variant) -> Variant:
	var newest: Variant = answered
	for batch in ready:
		if batch.get("assists") != null:
			newest = batch["assists"]
	return newest if held_assists == null else held_assists


## Whether a change of terms could now overtake an event, or be held.
func may_shift_change() -> bool:
	return not waiting.is_empty() or hold_until_ms > 0


func has_event_after(at_ms: int) -> bool:
	return not waiting.is_empty() and _Clock.to_ms(waiting[-1]["at"]) > at_ms


## Starts [member as_sent], before something breaks the order.
func keep_order() -> void:
	if not keeps_order:
		as_sent = _in_order()
		keeps_order = true


func forget_order() -> void:
	as_sent = []
	keeps_order = false


## Makes everything ready in the order sent, since the rules count turns.
func use_turns() -> void:
	ready = _in_order()
	waiting = []
	held_assists = null
	hold_until_ms = 0
	forget_order()


## Takes an event or a change, under turns.
func add_untimed(batch: Dictionary) -> void:
	ready.append(_untimed(batch))


func add(event: Dictionary) -> void:
	var place := waiting.size()
	while place > 0 and waiting[place - 1]["at"] > event["at"]:
		place -= 1
	waiting.insert(place, event)


func assist(at_ms: int, assists: Dictionary) -> void:
	held_assists = assists
	if at_ms >= hold_until_ms:
		release_assists(at_ms)


func upgrade(at_ms: int) -> void:
	release_assists(at_ms)
	var last: Dictionary = ready[-1] if ready.size() > _sending else {}
	if not last.get("upgrade") or _Clock.to_ms(last["at"]) != at_ms:
		ready.append({"at": at_ms / 1000.0, "events": [], "upgrade": true})


func release_assists(at_ms: int) -> void:
	if held_assists == null:
		return
	ready.append({"at": at_ms / 1000.0, "events": [], "assists": held_assists})
	held_assists = null
	hold_until_ms = at_ms + _HOLD_MS


## Makes ready what one tick has reached.
func release(from_ms: int, until_ms: int) -> void:
	if waiting.is_empty() and held_assists == null:
		return
	# In a pause, the clock will not end the hold.
	var is_paused_press := until_ms == from_ms and not waiting.is_empty() and _Clock.to_ms(waiting[0]["at"]) <= until_ms
	var ends_pause := until_ms > from_ms and from_ms + _HOLD_MS == hold_until_ms
	if is_paused_press or ends_pause or until_ms >= hold_until_ms:
		release_assists(from_ms)

	var count := 0
	var events := []
	for event in waiting:
		if _Clock.to_ms(event["at"]) > until_ms:
			break
		if count == 0 or ready[-1]["at"] != event["at"] or events.size() == _MOST_EVENTS_IN_A_CALL:
			events = []
			ready.append({"at": event["at"], "events": events})
		events.append(event)
		count += 1
	if count > 0:
		waiting = _Json.objects(waiting.slice(count))


## Begins a call with the change that is first, if the snapshot has reached its time.
func take_terms(snapshot_ms: int) -> Dictionary:
	var is_time := not ready.is_empty() and _is_change(ready[0]) and get_first_ms() <= snapshot_ms
	is_time = is_time and (as_sent.is_empty() or _is_change(as_sent[0]))
	_sending = int(is_time)
	return ready[0] if is_time else {}


## Adds as many batches to the call as can go together, and gives their events. None can while their
## order is in doubt. Under turns, no events are simultaneous.
func take_events(in_turns: bool) -> Array:
	var events := []
	var last_ms := -1
	while not keeps_order and _sending < ready.size():
		var batch := ready[_sending]
		var at_ms := _Clock.to_ms(batch["at"])
		var is_full := events.size() + len(batch["events"]) > _MOST_EVENTS_IN_A_CALL
		var must_stop := not events.is_empty() and (is_full or _sending >= _most_batches)
		if _is_change(batch) or at_ms <= last_ms or must_stop:
			break
		events.append_array(batch["events"])
		last_ms = -1 if in_turns else at_ms
		_sending += 1
	return events


## Says how far the call may run the server's clock: not past what is left for the next call.
func end_of_call(settled_ms: int) -> int:
	return _Clock.to_ms(ready[_sending]["at"]) if _sending < ready.size() else settled_ms


## Forgets the call's batches, which a reply has answered.
func finish() -> void:
	ready = _Json.objects(ready.slice(_sending))
	as_sent = _Json.objects(as_sent.slice(_sending))
	_sending = 0
	if ready.is_empty():
		_most_batches = _NO_LIMIT


## Drops events of the call, which has been refused for them. The keys are indexes in the call.
func drop(blamed: Dictionary) -> void:
	ready = _without_events(ready, blamed)
	as_sent = _without_events(as_sent, blamed)
	_sending = 0


## Makes later calls half as long as this one, and says whether they can be.
func shorten() -> bool:
	var batch_count := _sending - ready.slice(0, _sending).filter(_is_change).size()
	if batch_count == 0 or (batch_count == 1 and len(ready[_sending - 1]["events"]) == 1):
		return false
	if batch_count > 1:
		_most_batches = _sending >> 1
	else:
		ready.insert(_sending, _take_later_half(ready[_sending - 1]))
	return true


## Whether a change of terms waits behind the call.
func has_later_change() -> bool:
	return ready.slice(_sending).any(_is_change)


## Puts every change first, as one, since no call can be made under the old terms.
func change_first(more: Dictionary) -> void:
	ready = _with_changes_first(ready, more)
	if keeps_order:
		as_sent = _with_changes_first(as_sent, more)
	_sending = 0


func _with_changes_first(list: Array[Dictionary], more: Dictionary) -> Array[Dictionary]:
	var batches: Array[Dictionary] = [{}]
	for batch in list:
		if _is_change(batch):
			batches[0].merge(batch, true)
		else:
			batches.append(batch)
	batches[0].merge(_Json.with(more, {"at": 0.0, "events": []}), true)
	return batches


func _without_events(list: Array[Dictionary], blamed: Dictionary) -> Array[Dictionary]:
	var index := 0
	var kept: Array[Dictionary] = []
	for batch in _Json.objects(list.slice(0, _sending)):
		var events := []
		for event in _Json.objects(batch["events"]):
			if not blamed.has(index):
				events.append(event)
			index += 1
		if not events.is_empty() or _is_change(batch):
			kept.append(_Json.with(batch, {"events": events}))
	return _Json.objects(kept + list.slice(_sending))


func _in_order() -> Array[Dictionary]:
	if keeps_order:
		return _Json.objects(as_sent.map(_untimed))
	var batches := _Json.objects(ready.map(_untimed))
	for event in waiting:
		batches.append(_untimed({"events": [event]}))
	if held_assists != null:
		batches.append(_untimed({"assists": held_assists}))
	return batches


func _untimed(batch: Dictionary) -> Dictionary:
	var events := []
	for event in _Json.objects(_Json.list_at(batch, "events")):
		events.append(_Json.with(event, {"at": 0.0}))
	return _Json.with(batch, {"at": 0.0, "events": events})


func _take_later_half(batch: Dictionary) -> Dictionary:
	var events: Array = batch["events"]
	var middle := events.size() >> 1
	batch["events"] = events.slice(0, middle)
	return {"at": batch["at"], "events": events.slice(middle)}


func _is_change(batch: Dictionary) -> bool:
	return len(batch["events"]) == 0
