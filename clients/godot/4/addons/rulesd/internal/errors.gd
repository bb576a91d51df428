extends RefCounted
## Makes and reads the "error" of a reply.

const LARGEST_BODY_BYTES := 1 << 20

const _PASSING_STATUSES: Array[int] = [0, 408, 429, 502, 503, 504]
# A server that asks for a longer wait fails the call, so that the game hears of it.
const _LONGEST_RETRY_AFTER_SECONDS := 10


static func make(status: int, code: String, detail: String) -> Dictionary:
	return {"status": status, "code": code, "detail": detail, "errors": [], "retry_after": 0}


static func unreachable(url: String, is_web: bool) -> Dictionary:
	var detail := "no reply from %s; check that rulesd runs there" % url
	if is_web:
		# A browser hides both behind the same error as a server that is down.
		detail += (
			", that its --allow-origin names this page, and, for a loopback or private address,"
			+ " that the player has allowed Local Network Access"
		)
	return make(0, "unreachable", detail)


## Refuses a body, as rulesd would.
static func too_large() -> Dictionary:
	var status := HTTPClient.RESPONSE_REQUEST_ENTITY_TOO_LARGE
	var detail := "the input is over %d bytes (1 MiB); send less at once" % LARGEST_BODY_BYTES
	return make(status, RulesdContract.ERROR_CODE_TOO_LARGE, detail)


## Whether another attempt is worth making soon.
static func may_pass(error: Dictionary, has_new_key: bool) -> bool:
	var is_brief: bool = error["retry_after"] <= _LONGEST_RETRY_AFTER_SECONDS
	var had_old_key: bool = has_new_key and error["status"] == HTTPClient.RESPONSE_UNAUTHORIZED
	return is_brief and (had_old_key or error["status"] in _PASSING_STATUSES)
