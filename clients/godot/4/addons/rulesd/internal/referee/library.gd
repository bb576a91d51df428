extends "way.gd"
## A referee in the game's own process.

const _Project = preload("../project.gd")

var _opening: _Job


## Loads the library, once for the whole game. Says why it cannot, or gives "".
static func load_once() -> String:
	if ClassDB.class_exists(_Job.CLASS):
		return ""
	if Engine.is_editor_hint():
		return "the editor itself does not load the library, since it could never unload it"
	var list := _Project.in_addon("library.cfg")
	var config := ConfigFile.new()
	var platform := "%s.%s" % [OS.get_name().to_lower(), Engine.get_architecture_name()]
	var path: String = config.get_value("libraries", platform, "") if config.load(list) == OK else ""
	if path.is_empty():
		return "the addon has no library for %s" % platform
	if not _Project.is_exported() and not FileAccess.file_exists(_Project.in_addon(path)):
		return "there is no library at %s; install the addon from a release" % _Project.in_addon(path)
	if GDExtensionManager.load_extension(list) != GDExtensionManager.LOAD_STATUS_OK:
		var where := "beside the game's executable, or in the working folder" if _Project.is_exported() else "made for this system"
		return "Godot could not load %s; check that it is %s" % [path.get_file(), where]
	return ""


func _ready() -> void:
	_opening = _Job.new(&"open", Array(rules.texts))


func _process(_delta: float) -> void:
	var status := _opening.wait(0)
	set_process(status == 0)
	if status == HTTPClient.RESPONSE_OK:
		opened.emit("", _opening)
	elif status != 0:
		failed.emit(rules.name_files(_opening.get_text()))
