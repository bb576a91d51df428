class_name RulesdClient
extends Node
## Calls one rulesd server, on connections that it keeps open.
##
## It must be in the tree, and any number of calls may run at once. Each method gives a call whose
## [signal RulesdCall.finished] carries the reply. After a failure the reply has only "error", with
## "status", "code", "detail", "errors" and "retry_after".

const _Connections = preload("internal/connections.gd")
const _Json = preload("internal/json.gd")
const _Link = preload("internal/link.gd")
const _Worker = preload("internal/worker.gd")

## The server, with its scheme.
@export var url: String = "http://127.0.0.1:8080"
## The player's token, or on a game's own server, a play key. Set a fresh one at any time, and each
## encounter that was refused goes on at its next tick.
@export var key: String = ""
## How often to try a call in all.
@export var attempts: int = 4
## How long one attempt may take, in real time.
@export var timeout_seconds: float = 5.0

var _connections := _Connections.new()
# Only the client of a RulesdReferee has one.
var _link: _Link
var _line: Array[int] = []
var _has_threads := _Worker.can_use_threads()


## Makes a random id, for a playthrough or a strike.
static func new_id() -> String:
	return Crypto.new().generate_random_bytes(16).hex_encode()


## Resolves one attack. However often it is retried, the dice are rolled once.
## With [param record] false it stays out of the ledger, even if it has an id.
func strike(request: Dictionary, record: bool = true) -> RulesdCall:
	return _post("/v1/mercy/strike", _pin_dice(request, record))


## Resolves many attacks on many targets in one call, as [method strike] resolves one.
func strike_round(request: Dictionary, record: bool = true) -> RulesdCall:
	return _post("/v1/mercy/round", _pin_dice(request, record))


## Gives a strike's exact chances.
func odds(request: Dictionary) -> RulesdCall:
	return _post("/v1/mercy/odds", request)


## Lets in-game hours pass for a target.
func recover(request: Dictionary) -> RulesdCall:
	return _post("/v1/mercy/recover", request)


## Makes one encounter call. A [RulesdEncounter] makes them for you.
func advance(request: Dictionary) -> RulesdCall:
	return _post("/v1/pacifist/advance", request)


## Says which fights of a campaign are open, or how the game has ended. A [RulesdSavedGame] makes
## the request for you.
func progress(request: Dictionary) -> RulesdCall:
	return _post("/v1/campaign/progress", request)


## Says what a loadout does to a spare route.
func audit(request: Dictionary) -> RulesdCall:
	return _post("/v1/pacifist/audit", request)


## Says how each encounter of a playthrough ended.
func playthrough(id: String) -> RulesdCall:
	return _start("/v1/playthroughs/%s" % id.uri_encode())


## Gives a playthrough's story, as the ledger has it.
func story(id: String) -> RulesdCall:
	return _start("/v1/playthroughs/%s/story" % id.uri_encode())


# Makes a request safe to send again.
func _pin_dice(request: Dictionary, record: bool) -> Dictionary:
	var pinned := _Json.with(request, {})
	# An id would record it, which overrides and a document forbid too, so a seed does the id's job.
	var pin := "seed" if not record or pinned.get("overrides") or pinned.get("document") else "id"
	if not record:
		pinned.erase("id")
	if pinned.get(pin) == null or str(pinned[pin]).is_empty():
		pinned[pin] = new_id()
	return pinned


func _post(path: String, request: Dictionary) -> RulesdCall:
	# This is the quickest copy that Godot has, and it tells the size too.
	var packed := var_to_bytes(request)
	if packed.size() < _Worker.LEAST_BYTES:
		return _start(path, _Json.stringify(request))
	return _start(path, "", _Worker.new(packed, _Json.writing_steps(), _has_threads))


func _start(path: String, body: String = "", writing: _Worker = null) -> RulesdCall:
	var headers: Array[String] = ["Content-Type: application/json"]
	var pending := RulesdCall.new()
	pending.prepare(url.rstrip("/") + path, headers, body, attempts, timeout_seconds)
	pending._writing = writing
	pending._has_threads = _has_threads
	pending._line = _line
	pending._connections = _connections
	pending._get_key = _get_key
	pending._link = null if url else _link
	add_child(pending)
	if not is_inside_tree():
		_warn_unless_in_tree.call_deferred()
	return pending


func _warn_unless_in_tree() -> void:
	if not is_inside_tree():
		push_warning("rulesd: a call is waiting until you pass its RulesdReferee or RulesdClient to add_child")


func _get_key() -> String:
	return key.strip_edges()
