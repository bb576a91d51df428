extends "way.gd"
## A referee in a sidecar. It gets a copy of the rules, which may be inside a pack, and a new
## database, since the library and the page also begin with nothing.

var _sidecar := _Sidecar.new()
# Godot removes the folder along with this.
var _scratch: DirAccess


class _Sidecar:
	extends RulesdSidecar

	func _init() -> void:
		# Like the library, this refuses the whole folder if any file has a mistake.
		_rules_flag = "--rules"

	func _stop() -> void:
		# It has nothing to save, and its files cannot be removed while it has them open.
		if _pid != 0 and OS.is_process_running(_pid):
			OS.kill(_pid)
		_pid = 0
		super()

	func _explain_exit() -> String:
		var said := _log.get_string_from_utf8().strip_edges()
		return said if url.is_empty() and said.replace("\\", "/").begins_with(rules_folder) else super()


func _init() -> void:
	_sidecar.started.connect(_on_started)
	_sidecar.failed.connect(_on_failed)
	# It is now freed with this node, whether or not it ever runs.
	add_child(_sidecar)


## Makes the files that rulesd will need. Says why it cannot run, or gives "".
func prepare() -> String:
	var obstacle := _sidecar._find_obstacle()
	if obstacle:
		return obstacle
	_scratch = ClassDB.call("class_call_static", "DirAccess", "create_temp", "rulesd")
	if _scratch == null:
		return "the sidecar needs a temporary folder, and none could be made"
	_sidecar.database = _scratch.get_current_dir().path_join("rulesd.db")
	if rules.folder:
		_sidecar.rules_folder = _scratch.get_current_dir().path_join("rules/")
	for index in rules.paths.size():
		var path := _sidecar.rules_folder + rules.paths[index].trim_prefix(rules.folder)
		_scratch.make_dir_recursive(path.get_base_dir())
		var file := FileAccess.open(path, FileAccess.WRITE)
		if file == null or not file.call("store_string", rules.texts[index]):
			return "the sidecar needs a copy of the rules, and %s could not be written" % path
	return ""


func _on_started(url: String) -> void:
	opened.emit(url, null)


func _on_failed(reason: String) -> void:
	if rules.folder:
		for path in rules.paths:
			var copy := _sidecar.rules_folder + path.trim_prefix(rules.folder)
			reason = reason.replace(copy, path).replace(copy.replace("/", "\\"), path)
	failed.emit(reason)
