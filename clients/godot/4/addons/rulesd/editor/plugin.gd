@tool
extends EditorPlugin

const _Export = preload("export.gd")
const _Project = preload("../internal/project.gd")

var _export := _Export.new()


func _enter_tree() -> void:
	var setting := _Project.FOLDERS_SETTING
	var folders := PackedStringArray(_Project.DEFAULT_FOLDERS)
	ProjectSettings.set_setting(setting, ProjectSettings.get_setting(setting, folders))
	ProjectSettings.set_initial_value(setting, folders)
	ProjectSettings.set_as_basic(setting, true)
	ProjectSettings.add_property_info({
		"name": setting,
		"type": TYPE_PACKED_STRING_ARRAY,
		"hint": PROPERTY_HINT_TYPE_STRING,
		"hint_string": "%d/%d:" % [TYPE_STRING, PROPERTY_HINT_DIR],
	})
	add_export_plugin(_export)


func _exit_tree() -> void:
	remove_export_plugin(_export)
