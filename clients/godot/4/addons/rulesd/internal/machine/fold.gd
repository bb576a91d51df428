extends RefCounted

const _TABLES: Dictionary = preload("tables.gd").TABLES


static func trim(name: String) -> String:
	var spaces: Array = _TABLES["spaces"]
	var start := 0
	var end := name.length()
	while start < end and name.unicode_at(start) in spaces:
		start += 1
	while start < end and name.unicode_at(end - 1) in spaces:
		end -= 1
	return name.substr(start, end - start)


## Gives the form in which two flags are the same to the server: trimmed, and in its lower case.
static func fold(flag: String) -> String:
	var trimmed := trim(flag)
	# Most flags are ASCII, where Godot agrees with the server and is far faster than a script.
	if trimmed.to_utf8_buffer().size() == trimmed.length():
		return trimmed.to_lower()
	var letters := trimmed.to_utf32_buffer().to_int32_array()
	for index in letters.size():
		letters[index] = _lower(letters[index])
	return letters.to_byte_array().get_string_from_utf32()


static func _lower(letter: int) -> int:
	var runs: Array = _TABLES["lower_case"]
	var place := runs.bsearch([letter + 1]) - 1
	if place < 0:
		return letter
	var run: Array = runs[place]
	return letter + run[3] if letter <= run[1] and (letter - run[0]) % run[2] == 0 else letter
