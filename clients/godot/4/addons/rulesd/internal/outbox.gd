extends RefCounted
## An encounter's events, from when they are sent until they are answered or rejected.

const _Errors = preload("errors.gd")
const _Json = preload("json.gd")
const _Pacing = preload("pacing.gd")

## An event leaves only when a reply has answered it.
var events: Array[Dictionary] = []

# Still to be emitted, for events that no call or save may have.
var _rejections: Array[Dictionary] = []


static func rejection(event: Dictionary, code: String, message: String) -> Dictionary:
	return {"event": event, "code": code, "message": message}


func add(event: Dictionary) -> void:
	events.append(event)


## Gives the events whose time is no later than this.
func get_due(until_msec: float) -> Array[Dictionary]:
	var due: Array[Dictionary] = []
	for event in events:
		# Negated, so that a time that is no number goes out and is refused.
		if not _Pacing.to_msec(_Json.number_at(event, "at")) > until_msec:
			due.append(event)
	return due


## Takes events in the queue's order. They are told by identity, since two may be equal.
func forget(answered: Array[Dictionary]) -> void:
	var kept: Array[Dictionary] = []
	var next := 0
	for event in events:
		if next < answered.size() and is_same(event, answered[next]):
			next += 1
		else:
			kept.append(event)
	events = kept


## Rejects the sent events that an error blames, which would otherwise block the queue for ever.
## Says whether there were any.
func reject_blamed(sent: Array[Dictionary], error: Dictionary) -> bool:
	var messages := {}
	for field in _Json.objects(error["errors"]):
		var position := str(field["pointer"]).trim_prefix("/events/").get_slice("/", 0)
		if position.is_valid_int():
			messages[position.to_int()] = _Errors.describe(field)
	var blamed: Array[Dictionary] = []
	for index in sent.size():
		if messages.has(index):
			blamed.append(sent[index])
			_rejections.append(rejection(sent[index], error["code"], messages[index]))
	forget(blamed)
	return not blamed.is_empty()


func has_rejections() -> bool:
	return not _rejections.is_empty()


func take_rejections() -> Array[Dictionary]:
	var taken := _rejections
	_rejections = []
	return taken
