class_name RulesdCall
extends Node
## One call, with its retries. It runs in real time, in a paused tree too, and frees itself once
## it has finished.
##
## [codeblock]
## var reply: Dictionary = await client.odds(request).finished
## [/codeblock]

## Emitted once, and never before the caller has had the chance to connect or await.
signal finished(reply: Dictionary)

const _Connections = preload("internal/connections.gd")
const _Errors = preload("internal/errors.gd")
const _Exchange = preload("internal/exchange.gd")
const _Json = preload("internal/json.gd")

const _FIRST_BACKOFF_SECONDS := 0.1
const _LONGEST_BACKOFF_SECONDS := 2.0
# Every reply has one of these. JSON with none is some other server's.
const _REPLY_FIELDS: Array[String] = ["rules", "state", "resolutions", "story"]

var _url: String
var _headers: PackedStringArray
var _body: PackedByteArray
var _attempts_left: int
var _timeout_seconds: float
var _connections := _Connections.new()
# Each attempt asks for the client's key, which may have been renewed.
var _get_key := Callable()
var _sent_key := ""
# The error of a call that is not worth sending.
var _obstacle := {}
var _backoff_seconds := _FIRST_BACKOFF_SECONDS
# Null between attempts.
var _exchange: _Exchange
# When the attempt times out, or the next one starts. A Timer would follow Engine.time_scale.
var _wake_at_msec := 0.0


func _ready() -> void:
	process_mode = PROCESS_MODE_ALWAYS
	# So that after a long frame, an encounter has its reply before it would stall.
	get_tree().physics_frame.connect(_poll)
	_obstacle = _find_obstacle()
	if _obstacle.is_empty():
		_attempt()


func _process(_delta: float) -> void:
	_poll()


## Sets the call up. [RulesdClient] does this before it adds the call to the tree.
func prepare(url: String, headers: Array, body: String, attempts: int, timeout: float) -> void:
	_url = url
	_headers = PackedStringArray(headers)
	_body = body.to_utf8_buffer()
	_attempts_left = attempts
	_timeout_seconds = timeout


func _find_obstacle() -> Dictionary:
	if not _Exchange.can_send_to(_url):
		return _Errors.make(0, "cannot_send", "the client's url is no server's; give one such as http://127.0.0.1:8080")
	# rulesd would refuse it and hang up, and Godot reads no reply until it has sent the whole body.
	return _Errors.too_large() if _body.size() > _Errors.LARGEST_BODY_BYTES else {}


func _attempt() -> void:
	_attempts_left -= 1
	_wake_in(_timeout_seconds)
	_sent_key = _present_key()
	var headers := _headers.duplicate()
	if _sent_key:
		headers.append("Authorization: Bearer " + _sent_key)
	_exchange = _Exchange.new(_connections, _url, headers, _body)


func _present_key() -> String:
	return _get_key.call() if _get_key.is_valid() else ""


func _poll() -> void:
	if is_queued_for_deletion() or not is_inside_tree():
		return
	if _obstacle:
		_finish({"error": _obstacle})
		return
	var is_time := Time.get_ticks_msec() >= _wake_at_msec
	if _exchange == null:
		if is_time:
			_attempt()
		return
	_exchange.poll()
	if _exchange.stage == _Exchange.Stage.ANSWERED:
		_read_answer()
	elif _exchange.stage == _Exchange.Stage.BROKEN or is_time:
		# What has cut this connection off has likely cut off the others.
		_connections.close_all()
		_fail(_Errors.unreachable(_url, OS.has_feature("web")))


func _read_answer() -> void:
	var status := _exchange.status
	var reply := _Json.parse_object(_exchange.get_text())
	if status == HTTPClient.RESPONSE_OK and _is_from_rulesd(reply):
		_finish(reply)
		return
	var error: Dictionary
	if reply.get("code") is String and reply.get("detail") is String:
		error = _Errors.make(status, reply["code"], reply["detail"])
		error["errors"] = reply.get("errors", [])
	else:
		var detail := "%s answered %d, but not as rulesd does; check the URL" % [_url, status]
		error = _Errors.make(status, "bad_reply", detail)
	var retry_after: String = _exchange.headers.get("retry-after", "")
	if retry_after.is_valid_int():
		error["retry_after"] = maxi(retry_after.to_int(), 0)
	_fail(error)


func _is_from_rulesd(reply: Dictionary) -> bool:
	return _REPLY_FIELDS.any(func(field: String) -> bool: return reply.has(field))


func _fail(error: Dictionary) -> void:
	_exchange = null
	if _attempts_left <= 0 or not _Errors.may_pass(error, _sent_key != _present_key()):
		_finish({"error": error})
		return
	# Its own generator, so as not to disturb a game that seeds the global one.
	var jitter := RandomNumberGenerator.new().randf_range(0.5, 1.0)
	_wake_in(error["retry_after"] + _backoff_seconds * jitter)
	_backoff_seconds = minf(_backoff_seconds * 2.0, _LONGEST_BACKOFF_SECONDS)


func _finish(reply: Dictionary) -> void:
	queue_free()
	finished.emit(reply)


func _wake_in(seconds: float) -> void:
	_wake_at_msec = Time.get_ticks_msec() + seconds * 1000.0
