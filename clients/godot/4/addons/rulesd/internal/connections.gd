extends RefCounted
## Keeps idle connections to one server. A call that finds none opens its own, so none waits.

const _MOST_KEPT := 4
# A router may forget an idle connection in silence, and a call on it would then have to time out.
const _LONGEST_IDLE_MSEC := 30_000

var _origin := ""
var _idle: Array[HTTPClient] = []
var _idle_since_msec: Array[int] = []


## Gives the most recently used connection that is still open, or null.
func take(origin: String) -> HTTPClient:
	while origin == _origin and not _idle.is_empty():
		var http: HTTPClient = _idle.pop_back()
		var idle_msec: int = Time.get_ticks_msec() - _idle_since_msec.pop_back()
		if idle_msec <= _LONGEST_IDLE_MSEC and http.poll() == OK:
			return http
	return null


func keep(origin: String, http: HTTPClient) -> void:
	if origin != _origin:
		close_all()
		_origin = origin
	if _idle.size() == _MOST_KEPT:
		_idle.pop_front()
		_idle_since_msec.pop_front()
	_idle.append(http)
	_idle_since_msec.append(Time.get_ticks_msec())


func close_all() -> void:
	_idle.clear()
	_idle_since_msec.clear()
