extends "way.gd"
## A referee in the page of a web export, which rulesd-page.js serves in place of the network.

const _Connections = preload("../connections.gd")
const _Exchange = preload("../exchange.gd")
const _Json = preload("../json.gd")

var _page_url: String
var _referee_url := ""
var _opening: _Exchange


## Gives the address that the page answers, or "".
static func find() -> String:
	var window: Object = Engine.get_singleton("JavaScriptBridge").call("get_interface", "window")
	var page: Object = window.get("rulesdPage")
	return page.get("url") if page else ""


# Static, so that it outlives the node. With an await, it would leak if the game quit meanwhile.
static func _see_through(tree: SceneTree, exchange: _Exchange) -> void:
	var step := func() -> void:
		exchange.poll()
		if exchange.stage < _Exchange.Stage.ANSWERED:
			_see_through(tree, exchange)
	tree.process_frame.connect(step, CONNECT_ONE_SHOT)


func _init(page_url: String) -> void:
	_page_url = page_url


func _ready() -> void:
	# It has no time limit, since the page may still be downloading the module.
	var body := _Json.stringify({"rules": rules.texts}).to_utf8_buffer()
	_opening = _Exchange.new(_Connections.new(), _page_url + "/referees", ["Content-Type: application/json"], body)


func _exit_tree() -> void:
	if _referee_url:
		_see_through(get_tree(), _Exchange.new(_Connections.new(), _referee_url, [], [], HTTPClient.METHOD_DELETE))


func _process(_delta: float) -> void:
	_opening.poll()
	if _opening.stage < _Exchange.Stage.ANSWERED:
		return
	set_process(false)
	var reply := _Json.parse_object(_opening.get_text())
	_referee_url = _Json.text_at(reply, "url")
	if _referee_url:
		opened.emit(_referee_url, null)
	elif _Json.text_at(reply, "detail"):
		failed.emit(rules.name_files(reply["detail"]))
	else:
		failed.emit("the page's referee did not answer; check that rulesd.wasm is beside rulesd-page.js")
