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
const _Job = preload("internal/job.gd")
const _Json = preload("internal/json.gd")
const _Link = preload("internal/link.gd")
const _Worker = preload("internal/worker.gd")

const _FIRST_BACKOFF_SECONDS := 0.1
const _LONGEST_BACKOFF_SECONDS := 2.0
# Every reply has one of these. JSON with none is some other server's.
const _REPLY_FIELDS: Array[String] = ["rules", "state", "resolutions", "story"]

# With a link, this is only a path.
var _url: String
var _link: _Link
var _headers: PackedStringArray
var _body: PackedByteArray
# A large body is written aside, and a large answer read aside.
var _writing: _Worker
var _reading: _Worker
var _has_threads := false
# The ids of the client's calls that have yet to leave. None overtakes one that is being written.
var _line: Array[int] = []
var _attempts_left: int
var _timeout_seconds: float
var _connections := _Connections.new()
# Each attempt asks for the client's key, which may have been renewed.
var _get_key := Callable()
var _sent_key := ""
# The error of a call that is not worth sending.
var _obstacle := {}
var _backoff_seconds := _FIRST_BACKOFF_SECONDS
# An attempt is one of these. Between attempts, both are null.
var _exchange: _Exchange
var _job: _Job
# These are of the last answer.
var _status := 0
var _retry_after := ""
# When the attempt times out, or the next one starts. A Timer would follow Engine.time_scale.
var _wake_at_msec := 0.0


func _ready() -> void:
	process_mode = PROCESS_MODE_ALWAYS
	# So that after a long frame, an encounter has its reply before it would stall.
	get_tree().physics_frame.connect(_poll)
	_obstacle = _find_obstacle()
	if _obstacle.is_empty():
		_line.append(get_instance_id())
		_attempt()


func _exit_tree() -> void:
	_line.erase(get_instance_id())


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
	if _link == null and not _Exchange.can_send_to(_url):
		return _Errors.make(0, "cannot_send", "the client's url is no server's; give one such as http://127.0.0.1:8080")
	# Browsers and proxies take these ids for folders, escaped or not, and would ask about another playthrough.
	var id := _url.trim_suffix("/story").get_file()
	if id in [".", ".."]:
		return _Errors.make(0, "cannot_send", 'a URL cannot name the playthrough "%s"; use another id' % id)
	# rulesd would refuse it and hang up, and Godot reads no reply until it has sent the whole body.
	return _Errors.too_large() if _body.size() > _Errors.LARGEST_BODY_BYTES else {}


func _attempt() -> void:
	if _writing or (_link and _link.is_opening()) or _line.find(get_instance_id()) > 0:
		return
	_line.erase(get_instance_id())
	_attempts_left -= 1
	if _link and _link.problem:
		_obstacle = _Errors.make(0, "cannot_send", _link.problem)
	elif _link and _link.library:
		var method := "POST" if _body else "GET"
		_job = _Job.new(&"start", [_link.library.number, method, _url, _body.get_string_from_utf8()])
		# Deferred, so that the caller can connect first, and still have its reply in this frame.
		# A large call takes too long to be worth the wait.
		if _body.size() < _Worker.LEAST_BYTES:
			_hurry.call_deferred()
	else:
		_send()


func _send() -> void:
	_wake_in(_timeout_seconds)
	_sent_key = _present_key()
	var headers := _headers.duplicate()
	if _sent_key:
		headers.append("Authorization: Bearer " + _sent_key)
	_exchange = _Exchange.new(_connections, _get_whole_url(), headers, _body)


func _get_whole_url() -> String:
	return _link.url + _url if _link else _url


func _present_key() -> String:
	return _get_key.call() if _get_key.is_valid() else ""


func _poll() -> void:
	if is_queued_for_deletion() or not is_inside_tree():
		return
	if _writing and _writing.poll():
		_body = _writing.value
		_writing = null
		_obstacle = _find_obstacle()
	if _obstacle:
		_finish({"error": _obstacle})
		return
	if _reading:
		if _reading.poll():
			_judge(_reading.value)
		return
	if _job:
		_take_reply(0)
		return
	var is_time := Time.get_ticks_msec() >= _wake_at_msec
	if _exchange == null:
		if is_time:
			_attempt()
		return
	_exchange.poll()
	if _exchange.stage == _Exchange.Stage.ANSWERED:
		_read_answer(_exchange.status, _exchange.get_text(), _exchange.headers)
	elif _exchange.stage == _Exchange.Stage.BROKEN or is_time:
		# What has cut this connection off has likely cut off the others.
		_connections.close_all()
		_fail(_Errors.unreachable(_get_whole_url(), OS.has_feature("web")))


func _hurry() -> void:
	if _job and is_inside_tree() and not is_queued_for_deletion():
		_link.spend(_take_reply)


func _take_reply(patience_usec: int) -> void:
	var status := _job.wait(patience_usec)
	if status != 0:
		_read_answer(status, _job.get_text(), {})


func _read_answer(status: int, text: String, headers: Dictionary) -> void:
	_exchange = null
	_job = null
	_status = status
	_retry_after = headers.get("retry-after", "")
	if text.length() < _Worker.LEAST_BYTES:
		_judge(_Json.parse_object(text))
	else:
		_reading = _Worker.new(text, _Json.reading_steps(), _has_threads)


func _judge(reply: Dictionary) -> void:
	_reading = null
	if _status == HTTPClient.RESPONSE_OK and _is_from_rulesd(reply):
		_finish(reply)
		return
	var error: Dictionary
	if reply.get("code") is String and reply.get("detail") is String:
		error = _Errors.make(_status, reply["code"], reply["detail"])
		error["errors"] = reply.get("errors", [])
	else:
		var detail := "%s answered %d, but not as rulesd does; check the URL" % [_get_whole_url(), _status]
		error = _Errors.make(_status, "bad_reply", detail)
	if _retry_after.is_valid_int():
		error["retry_after"] = maxi(_retry_after.to_int(), 0)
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
	_line.erase(get_instance_id())
	finished.emit(reply)


func _wake_in(seconds: float) -> void:
	_wake_at_msec = Time.get_ticks_msec() + seconds * 1000.0
