extends RefCounted
## One HTTP request and its response. Each poll goes as far as it can without waiting.

enum Stage { RESOLVING, CONNECTING, WAITING, READING, ANSWERED, BROKEN }

const _Connections = preload("connections.gd")

const _URL_PATTERN := "(?i)^(https?://)(?:[^/@]*@)?(\\[[^\\]]+\\]|[^/:]+)(?::(\\d+))?(/.*)$"
const _LARGEST_UNZIPPED_BYTES := 1 << 28
# HTTPClient refuses a host with fewer characters.
const _SHORTEST_HOST := 4

var stage := Stage.BROKEN
var status := 0
## By name, in lower case.
var headers := {}

var _connections: _Connections
var _method: HTTPClient.Method
var _url: RegExMatch
var _request_headers: PackedStringArray
var _request_body: PackedByteArray
var _http: HTTPClient
var _look_up: int = IP.RESOLVER_INVALID_ID
var _is_reused := false
var _ends_at_close := false
var _body := PackedByteArray()
# There HTTPClient is the browser's fetch, which keeps connections and unzips by itself.
var _is_web := OS.has_feature("web")
var _polled_frame := -1


static func can_send_to(url: String) -> bool:
	return RegEx.create_from_string(_URL_PATTERN).search(url) != null


## Sends a POST, or if the body is empty, the other method.
func _init(
	connections: _Connections,
	url: String,
	lines: PackedStringArray,
	body: PackedByteArray,
	other_method := HTTPClient.METHOD_GET
) -> void:
	_connections = connections
	_method = other_method if body.is_empty() else HTTPClient.METHOD_POST
	_url = RegEx.create_from_string(_URL_PATTERN).search(url)
	_request_headers = lines if _is_web else lines + PackedStringArray(["Accept-Encoding: gzip"])
	_request_body = body
	if _needs_address():
		# HTTPClient would give the address in place of the name, and without its brackets.
		var authority := "%s:%s" % [_url.get_string(2), _url.get_string(3)]
		_request_headers.append("Host: " + authority.trim_suffix(":"))
	_open(connections.take(_origin()))
	poll()


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and _look_up != IP.RESOLVER_INVALID_ID:
		IP.erase_resolve_item(_look_up)


func poll() -> void:
	var before := -1
	while stage != before:
		before = stage
		match stage:
			Stage.RESOLVING:
				_take_address()
			Stage.CONNECTING:
				_send()
			Stage.WAITING:
				_read_head()
			Stage.READING:
				_read_body()


## The body of the response.
func get_text() -> String:
	# By its first bytes, since a browser unzips a body and leaves Content-Encoding as it was.
	var is_zipped := _body.size() > 2 and _body[0] == 0x1f and _body[1] == 0x8b
	if not is_zipped:
		return _body.get_string_from_utf8()
	var unzipped := _body.decompress_dynamic(_LARGEST_UNZIPPED_BYTES, FileAccess.COMPRESSION_GZIP)
	return unzipped.get_string_from_utf8()


func _origin() -> String:
	return "%s%s:%s" % [_url.get_string(1), _url.get_string(2), _url.get_string(3)]


# Whether HTTPClient must be given a whole address. It refuses a short host, such as "nas" or "::1",
# and Godot 4.6 misreads some IPv6 addresses that have "::" in the middle.
func _needs_address() -> bool:
	var host := _url.get_string(2)
	return not _is_web and (host.length() < _SHORTEST_HOST or host.begins_with("["))


func _bare_host() -> String:
	return _url.get_string(2).trim_prefix("[").trim_suffix("]")


func _open(kept: HTTPClient) -> void:
	_is_reused = kept != null
	_http = kept if _is_reused else HTTPClient.new()
	if _is_reused:
		stage = Stage.CONNECTING
	elif _needs_address():
		# For any type, a machine whose only IPv6 address is loopback would not resolve that one.
		var type := IP.TYPE_IPV6 if ":" in _bare_host() else IP.TYPE_ANY
		_look_up = IP.resolve_hostname_queue_item(_bare_host(), type)
		stage = Stage.BROKEN if _look_up == IP.RESOLVER_INVALID_ID else Stage.RESOLVING
	else:
		_connect_to(_url.get_string(2))


func _take_address() -> void:
	match IP.get_resolve_item_status(_look_up):
		IP.RESOLVER_STATUS_WAITING:
			pass
		IP.RESOLVER_STATUS_DONE:
			_connect_to(IP.get_resolve_item_address(_look_up))
		_:
			stage = Stage.BROKEN


func _connect_to(host: String) -> void:
	var port := _url.get_string(3).to_int() if _url.get_string(3) else -1
	# The certificate must be for the host in the URL, whatever its address.
	var tls := TLSOptions.client(null, _bare_host())
	var error := _http.connect_to_host(_url.get_string(1) + host, port, tls)
	stage = Stage.CONNECTING if error == OK else Stage.BROKEN


func _send() -> void:
	if _http.get_status() == HTTPClient.STATUS_RESOLVING:
		_http.poll()
	if _http.get_status() == HTTPClient.STATUS_CONNECTING:
		_http.poll()
	match _http.get_status():
		HTTPClient.STATUS_RESOLVING, HTTPClient.STATUS_CONNECTING:
			pass
		HTTPClient.STATUS_CONNECTED:
			var error := _http.request_raw(_method, _url.get_string(4), _request_headers, _request_body)
			stage = Stage.WAITING if error == OK else Stage.BROKEN
		_:
			stage = Stage.BROKEN


func _read_head() -> void:
	# A browser makes no progress within a frame, and Godot warns of a second poll.
	if _is_web and _polled_frame == Engine.get_process_frames():
		return
	_polled_frame = Engine.get_process_frames()
	var is_broken := _http.poll() != OK
	if _http.get_status() == HTTPClient.STATUS_REQUESTING:
		return
	status = _http.get_response_code()
	# The server gave up on the idle connection as the request left. Every call is safe to repeat.
	if _is_reused and (is_broken or status == HTTPClient.RESPONSE_REQUEST_TIMEOUT):
		_open(null)
	elif is_broken:
		stage = Stage.BROKEN
	else:
		for line in _http.get_response_headers():
			headers[line.get_slice(":", 0).to_lower()] = line.substr(line.find(":") + 1).strip_edges()
		_ends_at_close = (
			_is_web or (_http.get_response_body_length() < 0 and not _http.is_response_chunked())
		)
		stage = Stage.READING


func _read_body() -> void:
	# The last chunk of a chunked body reads as empty, and one more read takes its trailer.
	var empty_reads := 0
	while _http.get_status() == HTTPClient.STATUS_BODY and empty_reads < 2:
		var piece := _http.read_response_body_chunk()
		_body.append_array(piece)
		empty_reads += int(piece.is_empty())
	match _http.get_status():
		HTTPClient.STATUS_BODY:
			pass
		HTTPClient.STATUS_CONNECTED:
			stage = Stage.ANSWERED
			if not "close" in str(headers.get("connection")).to_lower():
				_connections.keep(_origin(), _http)
		HTTPClient.STATUS_DISCONNECTED:
			stage = Stage.ANSWERED if _ends_at_close else Stage.BROKEN
		_:
			stage = Stage.BROKEN
