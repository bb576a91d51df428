@tool
extends EditorPlugin
## Prints the libraries that the plugins before it ask for, so that no export template is needed.

var spy := Spy.new()


class Spy:
	extends EditorExportPlugin

	func _get_name() -> String:
		return "spy"

	func _export_begin(_features: PackedStringArray, is_debug: bool, path: String, _flags: int) -> void:
		var asked: Array = get_export_platform().save_pack(get_export_preset(), is_debug, path + ".spy").so_files
		print("asked for ", asked.map(func(library: Dictionary) -> String: return "%s as %s" % [library.path.get_slice("/bin/", 1), library.tags[0]]))


func _enter_tree() -> void:
	add_export_plugin(spy)


func _exit_tree() -> void:
	remove_export_plugin(spy)
