extends RefCounted
## Turns a game's values into JSON data, and JSON text into a game's values.


## Makes a deep copy that has only untyped containers and Strings. A typed container's own
## duplicate would refuse the fields that the addon adds to it.
##
## A number that is not finite becomes text, which rulesd refuses by its field's name. Godot would
## write a NaN as null, which reads as a field left out.
static func plain(value: Variant) -> Variant:
	var type := typeof(value)
	if type == TYPE_DICTIONARY:
		var source: Dictionary = value
		var keys := source.keys()
		var items := source.values()
		var copy := {}
		for index in keys.size():
			# Most are scalars, and a round has thousands, so they are spared a call.
			var item: Variant = items[index]
			var is_plain := is_finite(item) if item is float else typeof(item) <= TYPE_STRING
			copy[str(keys[index])] = item if is_plain else plain(item)
		return copy
	# The packed arrays are the last of the types.
	if type >= TYPE_ARRAY:
		var copy := []
		for index in len(value):
			copy.append(plain(value[index]))
		return copy
	if type == TYPE_FLOAT and not is_finite(value):
		return "NaN" if is_nan(value) else ("Infinity" if value > 0.0 else "-Infinity")
	return str(value) if type == TYPE_STRING_NAME or type == TYPE_NODE_PATH else value


## Makes a shallow, untyped copy of an object, with some fields set.
static func with(object: Dictionary, fields: Dictionary) -> Dictionary:
	var copy := {}
	copy.merge(object)
	copy.merge(fields, true)
	return copy


## Writes a game's value as valid JSON.
static func stringify(value: Variant) -> String:
	return _write(_writable(value))


## Gives the steps from a game's value, as var_to_bytes has packed it, to the bytes of its JSON.
static func writing_steps() -> Array[Callable]:
	return [
		func(packed: PackedByteArray) -> Variant: return bytes_to_var(packed),
		func(value: Variant) -> Variant: return _writable(value),
		func(data: Variant) -> PackedByteArray: return _write(data).to_utf8_buffer(),
	]


## Gives the steps of [method parse_object].
static func reading_steps() -> Array[Callable]:
	return [
		func(text: String) -> Dictionary: return _read(text),
		func(object: Dictionary) -> Dictionary: return _mended(object),
	]


# Looking costs about half as much as copying, and few values need the copy.
static func _writable(value: Variant) -> Variant:
	return value if _are_writable([value]) else plain(value)


# Godot itself writes all but numbers that are not finite, and some packed arrays.
static func _are_writable(items: Array) -> bool:
	for index in items.size():
		var item: Variant = items[index]
		var type := typeof(item)
		if type == TYPE_FLOAT:
			if not is_finite(item):
				return false
		elif type == TYPE_DICTIONARY:
			var object: Dictionary = item
			if not _are_writable(object.values()):
				return false
		elif type > TYPE_ARRAY or (type == TYPE_ARRAY and not _are_writable(item)):
			return false
	return true


# Godot leaves most control characters raw, and writes a vertical tab as an escape that JSON lacks.
static func _write(data: Variant) -> String:
	# Not at full precision, which writes a long id with an exponent, and rulesd refuses that.
	var text := JSON.stringify(data)
	# An escaped backslash is skipped, since a "v" may follow it.
	text = RegEx.create_from_string("\\\\\\\\(*SKIP)(*FAIL)|\\\\v").sub(text, "\\u000b", true)
	var controls := RegEx.create_from_string("[\\x01-\\x1f]")
	var found := controls.search(text)
	while found != null:
		var control := found.get_string()
		text = text.replace(control, "\\u%04x" % control.unicode_at(0))
		found = controls.search(text)
	return text


## Gives the object that a text holds, or an empty one.
static func parse_object(text: String) -> Dictionary:
	return _mended(_read(text))


static func _read(text: String) -> Dictionary:
	var json := JSON.new()
	return json.data if json.parse(text) == OK and json.data is Dictionary else {}


static func _mended(object: Dictionary) -> Dictionary:
	mend_integers(object)
	return object


## Godot reads every JSON number as a float, which never matches an int in "match" or as a key.
static func mend_integers(value: Variant, is_of_integers: bool = false) -> void:
	if value is Array:
		for index in len(value):
			if is_of_integers and value[index] is float:
				value[index] = int(value[index])
			else:
				mend_integers(value[index])
	elif value is Dictionary:
		var object: Dictionary = value
		for field in PackedStringArray(object.keys()):
			var item: Variant = object[field]
			if item is Array or item is Dictionary:
				mend_integers(item, item is Array and field in RulesdContract.INTEGER_FIELDS)
			elif item is float and field in RulesdContract.INTEGER_FIELDS:
				object[field] = int(item)


## Gives a list of objects its type.
static func objects(list: Array) -> Array[Dictionary]:
	var typed: Array[Dictionary] = []
	typed.assign(list)
	return typed


## Gives a field that should be an object, or an empty one.
static func object_at(object: Dictionary, field: String) -> Dictionary:
	return object[field] if object.get(field) is Dictionary else {}


## Gives a field that should be a list, or an empty one.
static func list_at(object: Dictionary, field: String) -> Array:
	return object[field] if object.get(field) is Array else []


## Gives a field that should be text, or "".
static func text_at(object: Dictionary, field: String) -> String:
	return object[field] if object.get(field) is String else ""
