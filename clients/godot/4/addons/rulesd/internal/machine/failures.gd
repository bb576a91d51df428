extends RefCounted

const _Json = preload("../json.gd")


## Says whether the same call would be refused again. A proxy or a portal may yet get out of the way.
static func is_lasting(error: Dictionary) -> bool:
	var status: int = error["status"]
	var is_refusal := status >= 400 and status < 500 and status != 408 and status != 429
	return error["code"] == "cannot_send" or (is_refusal and error["code"] != "bad_reply")


static func is_about_key(error: Dictionary) -> bool:
	return error["status"] == 401


static func are_rules_lost(error: Dictionary) -> bool:
	return error["code"] in [RulesdContract.ERROR_CODE_UNKNOWN_RULES, RulesdContract.ERROR_CODE_RULES_DIFFER]


static func asks_for_fewer_events(error: Dictionary) -> bool:
	var is_about_events := func(field: Dictionary) -> bool: return field["pointer"] == "/events"
	return error["status"] == 413 or _Json.objects(error["errors"]).any(is_about_events)


## Gives the first complaint about each of a call's events, by its index.
static func blamed_events(error: Dictionary, sent: int) -> Dictionary:
	var blamed := {}
	for field in _Json.objects(error["errors"]):
		var found := RegEx.create_from_string("^/events/([0-9]+)").search(field["pointer"])
		var index := found.get_string(1).to_int() if found else sent
		if index < sent and not blamed.has(index):
			blamed[index] = "%s: %s" % [field["pointer"], field["message"]]
	return blamed
