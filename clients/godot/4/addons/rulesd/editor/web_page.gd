@tool
extends RefCounted
## Adds the referee to a web export that Godot has finished, whatever its HTML shell.

const _Project = preload("../internal/project.gd")

const _FILES: Array[String] = ["rulesd-page.js", "rulesd.wasm"]
const _TAG := '<script src="rulesd-page.js"></script>'


## Says what went wrong, or gives "".
static func add_referee(page: String) -> String:
	if page.get_file().get_basename().to_lower() == "rulesd":
		return "Godot's own module would be rulesd.wasm too; give the page another name"
	for file in _FILES:
		var source := _Project.in_addon("bin/web").path_join(file)
		if not FileAccess.file_exists(source):
			return "there is no %s; install an addon that was built for the web" % source
		if DirAccess.copy_absolute(source, page.get_base_dir().path_join(file)) != OK:
			return "%s could not be written beside %s" % [file, page]
	# Comments are passed over, since one may hold a script.
	if not _insert(page, "(?is)<!--.*?-->(*SKIP)(*FAIL)|(?=<script\\b|</head>)", _TAG + "\n"):
		return "%s could not be changed; add %s to its head" % [page, _TAG]
	# A progressive web app needs them when it is offline.
	var worker := page.get_basename() + ".service.worker.js"
	if FileAccess.file_exists(worker) and not _insert(worker, "CACHEABLE_FILES = \\[", '"%s","%s",' % _FILES):
		return "%s could not be changed; have it cache %s and %s" % ([worker] + _FILES)
	return ""


# Puts an addition after the first match, unless it is already there.
static func _insert(path: String, pattern: String, addition: String) -> bool:
	var text := FileAccess.get_file_as_string(path)
	if addition in text:
		return true
	var found := RegEx.create_from_string(pattern).search(text)
	var file := FileAccess.open(path, FileAccess.WRITE) if found else null
	return file != null and file.store_string(text.insert(found.get_end(), addition))
