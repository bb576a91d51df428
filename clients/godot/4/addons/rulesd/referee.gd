class_name RulesdReferee
extends Node
## A referee inside the game, which plays the game's own rules while this node is in the tree.
##
## It uses the page in a web export, and elsewhere the addon's library, or failing that a sidecar.
## Each begins with an empty ledger. This node needs Godot 4.4 or later, and the addon's plugin.
## [codeblock]
## var referee := RulesdReferee.new("res://rules")
## add_child(referee)
## var game := RulesdSavedGame.new(referee.client)
## [/codeblock]

## The rules are loaded. There is no need to wait for this, since calls do.
signal opened
## There is no referee, and every call fails with this reason. With no listener, it is logged as an error.
signal failed(reason: String)

const _Job = preload("internal/job.gd")
const _Library = preload("internal/referee/library.gd")
const _Link = preload("internal/link.gd")
const _Page = preload("internal/referee/page.gd")
const _Process = preload("internal/referee/process.gd")
const _Project = preload("internal/project.gd")
const _RuleFiles = preload("internal/rule_files.gd")
const _Way = preload("internal/referee/way.gd")

## The rule files are in and below this folder, and are read as the node joins the tree.
## If it is empty, there are only the built-in rules.
@export_dir var rules_folder := "res://rules"

## Calls this referee, for as long as its url is left empty. It can be used at once.
## Its calls wait until the referee is open, and never finish if this node is freed first.
## For a referee that is placed in a scene, read this in @onready.
var client := RulesdClient.new()
## "library", "page" or "sidecar". It is empty if the node is outside the tree, or has failed.
var kind := ""

var _link := _Link.new()
var _way: _Way
var _closed_way: _Way


func _init(folder: String = "res://rules") -> void:
	rules_folder = folder
	client.url = ""
	client._link = _link
	add_child(client)


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_READY:
			var problem := _open()
			if problem:
				# Deferred, so that the game can connect after it has added the node.
				_fail.call_deferred(problem)
		NOTIFICATION_EXIT_TREE:
			_close()
			request_ready()
		NOTIFICATION_PREDELETE:
			# A web export that quits frees nothing that is only queued.
			if is_instance_valid(_closed_way):
				_closed_way.free()


# Says why there can be no referee, or gives "".
func _open() -> String:
	if Engine.get_version_info()["hex"] < 0x040400:
		return "RulesdReferee needs Godot 4.4 or later"
	var folder := _Project.spell_folder(rules_folder) if rules_folder else ""
	var problem := _Project.check_export(folder)
	if problem:
		return problem
	var rules := _RuleFiles.new(folder)
	rules.read()
	problem = "\n".join(rules.problems) if rules.problems else _choose_way(rules)
	if problem:
		return problem
	_way.rules = rules
	_way.process_mode = PROCESS_MODE_ALWAYS
	_way.opened.connect(_on_opened)
	_way.failed.connect(_fail)
	# Ahead of the client, so that waiting calls start in the frame in which it opens.
	add_child(_way, false, INTERNAL_MODE_FRONT)
	return ""


func _choose_way(rules: _RuleFiles) -> String:
	var page_url := _find_page()
	if page_url:
		kind = "page"
		_way = _Page.new(page_url)
		return ""
	if OS.has_feature("web"):
		return "this page has not loaded rulesd-page.js; upload that and rulesd.wasm, which the export puts beside it"
	var no_library := _Library.load_once()
	if no_library.is_empty():
		kind = "library"
		_way = _Library.new()
		return ""
	var process := _Process.new()
	kind = "sidecar"
	_way = process
	process.rules = rules
	var no_sidecar := process.prepare()
	return "there is no referee: %s. Nor is there a sidecar: %s" % [no_library, no_sidecar] if no_sidecar else ""


func _find_page() -> String:
	return _Page.find() if OS.has_feature("web") else ""


func _on_opened(url: String, library: _Job) -> void:
	_link.url = url
	_link.library = library
	opened.emit()


func _fail(reason: String) -> void:
	if not is_inside_tree():
		return
	_close()
	_link.problem = reason
	if failed.get_connections().is_empty():
		push_error("rulesd: " + reason)
	failed.emit(reason)


func _close() -> void:
	if _way:
		if _way.get_parent():
			remove_child(_way)
		_way.queue_free()
		_closed_way = _way
	_way = null
	kind = ""
	_link.clear()
