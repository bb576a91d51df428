extends RefCounted
## What the game has sent and no reply has answered.
##
## The server takes one call's events of one time as simultaneous. So ticks, and never the network,
## cut the events into batches, and a call joins batches only where that changes nothing.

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
	# In a pause or a turn-based game, the clock will not end the hold.
	var is_turn := until_ms == from_ms and not waiting.is_empty() and _Clock.to_ms(waiting[0]["at"]) <= until_ms
	var ends_pause := until_ms > from_ms and from_ms + _HOLD_MS == hold_until_ms
	if is_turn or ends_pause or until_ms >= hold_until_ms:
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
	_sending = int(is_time)
	return ready[0] if is_time else {}


## Adds as many batches to the call as can go together, and gives their events.
func take_events() -> Array:
	var events := []
	var last_ms := -1
	while _sending < ready.size():
		var batch := ready[_sending]
		var at_ms := _Clock.to_ms(batch["at"])
		var is_full := events.size() + len(batch["events"]) > _MOST_EVENTS_IN_A_CALL
		var must_stop := not events.is_empty() and (is_full or _sending >= _most_batches)
		if _is_change(batch) or at_ms <= last_ms or must_stop:
			break
		events.append_array(batch["events"])
		last_ms = at_ms
		_sending += 1
	return events


## Says how far the call may run the server's clock: not past what is left for the next call.
func end_of_call(settled_ms: int) -> int:
	return _Clock.to_ms(ready[_sending]["at"]) if _sending < ready.size() else settled_ms


## Forgets the call's batches, which a reply has answered.
func finish() -> void:
	ready = _Json.objects(ready.slice(_sending))
	_sending = 0
	if ready.is_empty():
		_most_batches = _NO_LIMIT


## Drops events of the call, which has been refused for them. The keys are indexes in the call.
func drop(blamed: Dictionary) -> void:
	var index := 0
	var kept: Array[Dictionary] = []
	for batch in _Json.objects(ready.slice(0, _sending)):
		var events := []
		for event in _Json.objects(batch["events"]):
			if not blamed.has(index):
				events.append(event)
			index += 1
		if not events.is_empty() or _is_change(batch):
			kept.append(_Json.with(batch, {"events": events}))
	ready = _Json.objects(kept + ready.slice(_sending))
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
	var batches: Array[Dictionary] = [{}]
	for batch in ready:
		if _is_change(batch):
			batches[0].merge(batch, true)
		else:
			batches.append(batch)
	batches[0].merge(_Json.with(more, {"at": 0.0, "events": []}), true)
	ready = batches
	_sending = 0


func _take_later_half(batch: Dictionary) -> Dictionary:
	var events: Array = batch["events"]
	var middle := events.size() >> 1
	batch["events"] = events.slice(0, middle)
	return {"at": batch["at"], "events": events.slice(middle)}


func _is_change(batch: Dictionary) -> bool:
	return len(batch["events"]) == 0
