class_name RulesdCall
extends Node
## One call, with its retries. It frees itself once it has finished.
##
## An HTTPRequest serves one request at a time, so each call has its own.

## Emitted once, and never before the caller has had the chance to connect.
signal finished(reply)

const _Formats = preload("internal/formats.gd")

const _FIRST_BACKOFF_SECONDS: float = 0.1
const _LONGEST_BACKOFF_SECONDS: float = 2.0
# A server that asks for a longer wait fails the call, so that the game hears of it.
const _LONGEST_RETRY_AFTER_SECONDS: int = 10
const _PASSING_STATUSES: Array = [0, 408, 429, 502, 503, 504]

var _url: String
var _headers: PoolStringArray
var _body: String
var _attempts_left: int
var _timeout_seconds: float
var _backoff_seconds: float = _FIRST_BACKOFF_SECONDS
var _http: HTTPRequest
var _is_attempting: bool = false
# When the attempt times out, or the next one starts. A Timer would follow Engine.time_scale.
var _wake_at_msec: int = 0
# Why the request is not sent. It is empty for one that is.
var _refusal: Dictionary = {}
var _is_in_browser: bool = OS.get_name() == "HTML5"


## Sets the call up. RulesdClient does this before it adds the call to the tree.
func prepare(url: String, headers: Array, body: String, attempts: int, timeout: float) -> void:
	_url = url
	_headers = PoolStringArray(headers)
	_body = body
	_attempts_left = attempts
	_timeout_seconds = timeout


# In place of prepare. The call fails on its first frame, as if the server had refused it.
func _refuse(detail: String, errors: Array) -> void:
	_refusal = {"code": RulesdContract.ERROR_CODE_INVALID_REQUEST, "detail": detail, "errors": errors}


func _ready() -> void:
	pause_mode = PAUSE_MODE_PROCESS
	if not _refusal.empty():
		return
	_http = HTTPRequest.new()
	add_child(_http)
	_http.connect("request_completed", self, "_on_request_completed")
	_attempt()


func _process(_delta: float) -> void:
	if OS.get_ticks_msec() < _wake_at_msec:
		return
	if not _refusal.empty():
		_fail(HTTPClient.RESPONSE_UNPROCESSABLE_ENTITY, _refusal, 0)
	elif _is_attempting:
		_http.cancel_request()
		_fail_unanswered()
	else:
		_attempt()


func _attempt() -> void:
	_attempts_left -= 1
	_is_attempting = true
	_wake_in(_timeout_seconds)
	var error: int
	if _body == "":
		error = _http.request(_url, _headers)
	else:
		error = _http.request(_url, _headers, true, HTTPClient.METHOD_POST, _body)
	# ERR_CANT_CONNECT is also reported through request_completed. Other errors are not.
	if error != OK and error != ERR_CANT_CONNECT:
		_wake_in(0.0)


func _on_request_completed(
	result: int, status: int, headers: PoolStringArray, body: PoolByteArray
) -> void:
	if result != HTTPRequest.RESULT_SUCCESS:
		_fail_unanswered()
		return
	var reply: Dictionary = _parse_object(body.get_string_from_utf8())
	if status == HTTPClient.RESPONSE_OK and _is_from_rulesd(reply):
		_finish(reply)
		return
	if not reply.has_all(["code", "detail"]):
		var detail: String = "%s answered %d, but not as rulesd does; check the URL"
		reply = {"code": "bad_reply", "detail": detail % [_url, status]}
	_fail(status, reply, _retry_after(headers))


func _is_from_rulesd(reply: Dictionary) -> bool:
	return reply.has("rules") or reply.has("state") or reply.has("resolutions") or reply.has("story")


func _fail_unanswered() -> void:
	var detail: String = "no reply from %s; check that rulesd runs there" % _url
	# A browser hides a call that it has blocked behind the same error as a server that is down.
	if _is_in_browser:
		detail += (
			", that --allow-origin names this page, and that the player has allowed Local Network"
			+ " Access, without which Chrome blocks a hosted page from calling loopback"
		)
	_fail(0, {"code": "unreachable", "detail": detail}, 0)


func _fail(status: int, problem: Dictionary, retry_after: int) -> void:
	_is_attempting = false
	var may_pass: bool = status in _PASSING_STATUSES and retry_after <= _LONGEST_RETRY_AFTER_SECONDS
	if may_pass and _attempts_left > 0:
		# Its own generator, so as not to disturb a game that seeds the global one.
		var jitter: RandomNumberGenerator = RandomNumberGenerator.new()
		jitter.randomize()
		_wake_in(retry_after + _backoff_seconds * jitter.randf_range(0.5, 1.0))
		_backoff_seconds = min(_backoff_seconds * 2.0, _LONGEST_BACKOFF_SECONDS)
		return
	var error: Dictionary = {
		"status": status,
		"code": problem["code"],
		"detail": problem["detail"],
		"errors": problem.get("errors", []),
		"retry_after": retry_after,
	}
	_finish({"error": error})


func _finish(reply: Dictionary) -> void:
	set_process(false)
	queue_free()
	emit_signal("finished", reply)


func _wake_in(seconds: float) -> void:
	_wake_at_msec = OS.get_ticks_msec() + int(seconds * 1000.0)


func _retry_after(headers: PoolStringArray) -> int:
	for header in headers:
		var seconds: String = header.to_lower().trim_prefix("retry-after:").strip_edges()
		if seconds.is_valid_integer():
			return int(max(seconds.to_int(), 0))
	return 0


func _parse_object(text: String) -> Dictionary:
	# Godot would log its own error for a proxy's page of HTML.
	if not text.begins_with("{"):
		return {}
	var json = JSON.parse(text).result
	if not json is Dictionary:
		return {}
	_Formats.mend_integers(json)
	return json
