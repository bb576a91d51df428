extends RefCounted
## The documents in and below a folder, which are those that rulesd itself would read there.

const _EXTENSIONS: Array[String] = ["yaml", "yml", "json"]
const _UTF8_MARK := "efbbbf"
const _UTF16_MARK := "fffe"
const _SWAPPED_UTF16_MARK := "feff"

var folder: String
var paths := PackedStringArray()
## Empty until [method read].
var texts := PackedStringArray()
## Why they could not all be listed or read, one line each.
var problems := PackedStringArray()


## With no folder, there are no files.
func _init(rules_folder: String) -> void:
	folder = rules_folder
	if folder:
		_list(folder)
	if folder and paths.is_empty() and problems.is_empty():
		problems.append("%s holds no .yaml, .yml or .json file; put your rules there" % folder)


func read() -> void:
	for path in paths:
		var file := FileAccess.open(path, FileAccess.READ)
		if file == null:
			problems.append("%s: cannot be read: %s" % [path, error_string(FileAccess.get_open_error())])
		else:
			texts.append(_decode(path, file.get_buffer(file.get_length())))


## Rewords mistakes that name a document by its place, as the rulesd command gives them.
func name_files(mistakes: String) -> String:
	var places := RegEx.create_from_string("(?<![\\w.\"])rules\\[(\\d+)\\](?:, line (\\d+))?").search_all(mistakes)
	places.reverse()
	for place in places:
		var index := place.get_string(1).to_int()
		if index < paths.size():
			var named := paths[index] + (":" + place.get_string(2) if place.get_string(2) else "")
			mistakes = mistakes.left(place.get_start()) + named + mistakes.substr(place.get_end())
	return mistakes


func _list(path: String) -> void:
	var directory := DirAccess.open(path)
	if directory == null:
		problems.append("there is no folder %s, or it cannot be read; check the path" % path)
		return
	# To Windows, hidden means something else.
	directory.include_hidden = true
	var folders := directory.get_directories()
	var entries := directory.get_files() + folders
	entries.sort()
	for entry in entries:
		if entry.begins_with("."):
			continue
		if entry not in folders:
			if entry.get_extension().to_lower() in _EXTENSIONS:
				paths.append(path.path_join(entry))
		elif not directory.call("is_link", entry):
			_list(path.path_join(entry))


# The library and the page take only UTF-8. Godot replaces what it cannot decode, and stops at a
# NUL, so the text is written back and compared.
func _decode(path: String, bytes: PackedByteArray) -> String:
	var mark := bytes.slice(0, 3).hex_encode()
	var text: String
	var written: PackedByteArray
	if mark.left(4) in [_UTF16_MARK, _SWAPPED_UTF16_MARK]:
		bytes = bytes.slice(2)
		if mark.begins_with(_SWAPPED_UTF16_MARK):
			for index in range(0, bytes.size() - 1, 2):
				bytes.encode_u16(index, bytes[index] << 8 | bytes[index + 1])
		text = bytes.get_string_from_utf16()
		written = text.to_utf16_buffer()
	else:
		bytes = bytes.slice(3 if mark == _UTF8_MARK else 0)
		text = bytes.get_string_from_utf8()
		written = text.to_utf8_buffer()
	# rulesd allows NULs at the end.
	written.resize(maxi(written.size(), bytes.size()))
	if written != bytes:
		var line := text.get_slice("\ufffd", 0).count("\n") + 1
		problems.append("%s:%d: this is neither UTF-8 nor UTF-16 with a byte order mark; save the file as UTF-8" % [path, line])
	return text
