extends "way.gd"
## A referee in the page of a web export, which rulesd-page.js serves in place of the network.

const _Connections = preload("../connections.gd")
const _Exchange = preload("../exchange.gd")
const _Json = preload("../json.gd")

var _url: String
var _opening: _Exchange


## Gives the address that the page answers, or "".
static func find() -> String:
	var window: Object = Engine.get_singleton("JavaScriptBridge").call("get_interface", "window")
	var page: Object = window.get("rulesdPage")
	return page.get("url") if page else ""


func _init(page_url: String) -> void:
	_url = "%s/referees/%s" % [page_url, RulesdClient.new_id()]


func _ready() -> void:
	# It has no time limit, since the page may still be downloading the module.
	var body := _Json.stringify({"rules": rules.texts}).to_utf8_buffer()
	_opening = _Exchange.new(_Connections.new(), _url, ["Content-Type: application/json"], body)


func _exit_tree() -> void:
	# In a browser, an exchange is sent as it is made.
	_Exchange.new(_Connections.new(), _url, [], [], HTTPClient.METHOD_DELETE)


func _process(_delta: float) -> void:
	_opening.poll()
	if _opening.stage < _Exchange.Stage.ANSWERED:
		return
	set_process(false)
	var detail := _Json.text_at(_Json.parse_object(_opening.get_text()), "detail")
	if _opening.status == HTTPClient.RESPONSE_OK:
		opened.emit(_url, null)
	elif detail:
		failed.emit(rules.name_files(detail))
	else:
		failed.emit("the page's referee did not answer; check that rulesd.wasm is beside rulesd-page.js")
