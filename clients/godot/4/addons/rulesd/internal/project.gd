extends RefCounted
## What a running game and the export plugin must agree on.

const FOLDERS_SETTING := "rulesd/rules_folders"
const DEFAULT_FOLDERS: Array[String] = ["res://rules"]


static func in_addon(path: String) -> String:
	var script: Script = new().get_script()
	return script.resource_path.get_base_dir().get_base_dir().path_join(path)


## Whether res:// is a pack. The feature "editor" does not say, since the editor can play one.
## Nor does project.godot, which an export also finds if it runs in the project's folder.
static func is_exported() -> bool:
	return FileAccess.file_exists("res://project.binary")


## The folders whose rules go into an export.
static func get_rules_folders() -> Array[String]:
	var folders: Array[String] = []
	for folder in PackedStringArray(ProjectSettings.get_setting(FOLDERS_SETTING, DEFAULT_FOLDERS)):
		if folder:
			folders.append(spell_folder(folder))
	return folders


## Gives the one spelling of a folder, which ends in a slash. A relative one is in the project.
static func spell_folder(folder: String) -> String:
	var whole := "res://" + folder if folder.is_relative_path() else folder
	return whole.simplify_path().path_join("")


## Says why an export would lack the referee or these rules, or gives "".
static func check_export(rules_folder: String) -> String:
	var enable := "enable the rulesd plugin in Project > Project Settings > Plugins"
	if is_exported():
		var has_plugin := FileAccess.file_exists(in_addon("library.cfg"))
		return "" if has_plugin else "this game was exported without its referee; %s, and export again" % enable
	if in_addon("plugin.cfg") not in ProjectSettings.get_setting("editor_plugins/enabled", []):
		return enable + ", or an export would have no rules and no referee"
	var holds_it := func(folder: String) -> bool: return rules_folder.begins_with(folder)
	# A folder that is not there is reported as that, when it is read.
	if rules_folder.begins_with("res://") and DirAccess.dir_exists_absolute(rules_folder) and not get_rules_folders().any(holds_it):
		return "add %s to the project setting %s, or an export would leave it out" % [rules_folder, FOLDERS_SETTING]
	return ""
