@tool
extends EditorExportPlugin
## Puts the rules into the pack, and the referee for the platform beside it.

const _Project = preload("../internal/project.gd")
const _RuleFiles = preload("../internal/rule_files.gd")
const _WebPage = preload("web_page.gd")

const _ARCHITECTURES: Array[String] = ["x86_32", "x86_64", "arm32", "arm64", "rv64", "ppc64", "loongarch64"]
# iOS links the library into the game, whose symbols are stripped, so Godot is told where its entry is.
const _IOS_ENTRY := """
extern "C" void rulesd_godot_init();
void register_dynamic_symbol(char *, void *);
void add_{system}_init_callback(void (*)());
static void rulesd_announce() { register_dynamic_symbol((char *)"rulesd_godot_init", (void *)rulesd_godot_init); }
__attribute__((constructor)) static void rulesd_enlist() { add_{system}_init_callback(rulesd_announce); }
"""

var _added := {}
var _web_page := ""


func _get_name() -> String:
	return "rulesd"


func _export_begin(features: PackedStringArray, _is_debug: bool, path: String, _flags: int) -> void:
	_added = {}
	# Only for macOS is a whole game's path a ZIP.
	var is_pack := path.get_extension() == "pck" or (path.get_extension() == "zip" and "macos" not in features)
	_web_page = path if "web" in features and not is_pack else ""
	for folder in _Project.get_rules_folders():
		if DirAccess.dir_exists_absolute(folder):
			_add_rules(folder)
		elif folder != _Project.spell_folder(_Project.DEFAULT_FOLDERS[0]):
			_complain("there is no folder %s; correct the project setting %s" % [folder, _Project.FOLDERS_SETTING])
	_add_libraries(features, path if is_pack else "")
	# Godot follows neither class_name nor preload from what has been selected.
	if get_export_preset().get_export_filter() in [EditorExportPreset.EXPORT_SELECTED_SCENES, EditorExportPreset.EXPORT_SELECTED_RESOURCES]:
		_add_scripts(_Project.in_addon(""))


func _export_file(path: String, _type: String, _features: PackedStringArray) -> void:
	# Godot would add a JSON file or a script a second time.
	if path in _added:
		skip()


func _export_end() -> void:
	# Godot also calls this after an export that has failed.
	if _web_page and FileAccess.file_exists(_web_page):
		_complain(_WebPage.add_referee(_web_page))


func _add_rules(folder: String) -> void:
	var rules := _RuleFiles.new(folder)
	rules.read()
	_complain("\n".join(rules.problems))
	for path in rules.paths:
		_add_once(path, FileAccess.get_file_as_bytes(path))


func _add_scripts(folder: String) -> void:
	for file in DirAccess.get_files_at(folder):
		if file.get_extension() == "gd":
			_add_once(folder.path_join(file), FileAccess.get_file_as_bytes(folder.path_join(file)))
	for inner in DirAccess.get_directories_at(folder):
		if inner != "editor":
			_add_scripts(folder.path_join(inner))


# The pack's list has only the libraries that went with it.
func _add_libraries(features: PackedStringArray, lone_pack: String) -> void:
	var list := _Project.in_addon("library.cfg")
	var config := ConfigFile.new()
	config.load(list)
	var system := get_export_platform().get_os_name().to_lower()
	var shipped := {}
	for architecture in _ARCHITECTURES:
		if architecture not in features:
			continue
		var platform := "%s.%s" % [system, architecture]
		var library := _Project.in_addon(config.get_value("libraries", platform, ""))
		if not FileAccess.file_exists(library):
			var other := "ship rulesd beside the game" if "pc" in features else "untick that architecture"
			_complain("the addon has no library for %s; install one that has, or %s" % [platform, other])
		elif lone_pack and "pc" in features:
			shipped[platform] = _put_beside_pack(library, lone_pack.get_base_dir())
		else:
			if library not in shipped.values():
				_add_library(library, system, architecture)
			shipped[platform] = library
	config.erase_section("libraries")
	for platform in PackedStringArray(shipped.keys()):
		config.set_value("libraries", platform, shipped[platform])
	_add_once(list, config.encode_to_text().to_utf8_buffer())


func _add_library(library: String, system: String, architecture: String) -> void:
	add_shared_object(library, [architecture], "")
	if system == "ios":
		var prefix := "apple_embedded_platform" if has_method("add_apple_embedded_platform_cpp_code") else "ios"
		call("add_%s_cpp_code" % prefix, _IOS_ENTRY.format({"system": prefix}))


# Godot copies no library for a pack alone. It finds this one in the working folder, or beside the executable.
func _put_beside_pack(library: String, folder: String) -> String:
	var copy := folder.path_join(library.get_file())
	if DirAccess.copy_absolute(ProjectSettings.globalize_path(library), copy) != OK:
		_complain("%s could not be written" % copy)
	return "res://" + library.get_file()


func _add_once(path: String, content: PackedByteArray) -> void:
	if path not in _added:
		_added[path] = true
		add_file(path, content, false)


func _complain(problem: String) -> void:
	if problem:
		get_export_platform().add_message(EditorExportPlatform.EXPORT_MESSAGE_ERROR, "rulesd", problem)
