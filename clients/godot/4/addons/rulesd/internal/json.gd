extends RefCounted
## Turns a game's values into JSON data, and JSON text into a game's values.

const _NOT_FINITE := "a number is inf or nan; send a finite one, and look for a division by zero"


## Makes a deep copy that has only untyped containers and Strings. A typed container's own
## duplicate would refuse the fields that the addon adds to it.
static func plain(value: Variant) -> Variant:
	var type := typeof(value)
	if type == TYPE_DICTIONARY:
		var source: Dictionary = value
		var keys := source.keys()
		var copy := {}
		for index in keys.size():
			copy[str(keys[index])] = plain(source[keys[index]])
		return copy
	if _is_list(type):
		var copy := []
		for index in len(value):
			copy.append(plain(value[index]))
		return copy
	return str(value) if type == TYPE_STRING_NAME or type == TYPE_NODE_PATH else value


## Makes a shallow, untyped copy of an object, with some fields set.
static func with(object: Dictionary, fields: Dictionary) -> Dictionary:
	var copy := {}
	copy.merge(object)
	copy.merge(fields, true)
	return copy


## Lists each NaN and infinity in plain data, with a "pointer" and a "message".
## Godot would write a NaN as null, which rulesd reads as a field left out.
static func find_non_finite(value: Variant) -> Array[Dictionary]:
	var found: Array[Dictionary] = []
	_search(value, [], found)
	return found


## Gives the object that a text holds, or an empty one.
static func parse_object(text: String) -> Dictionary:
	var json := JSON.new()
	if json.parse(text) != OK or not json.data is Dictionary:
		return {}
	mend_integers(json.data)
	return json.data


## Godot reads every JSON number as a float, which never matches an int in "match" or as a key.
static func mend_integers(value: Variant) -> void:
	if value is Array:
		for index in len(value):
			mend_integers(value[index])
	elif value is Dictionary:
		var object: Dictionary = value
		for field in PackedStringArray(object.keys()):
			var item: Variant = object[field]
			if item is Array or item is Dictionary:
				mend_integers(item)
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


## Gives a field as rulesd would read a number, or NaN.
static func number_at(object: Dictionary, field: String) -> float:
	var value: Variant = object.get(field)
	var is_number: bool = value is float or value is int or str(value).is_valid_float()
	return float(value) if is_number else NAN


static func _is_list(type: int) -> bool:
	# The packed arrays are the last of the types.
	return type >= TYPE_ARRAY


static func _search(value: Variant, path: Array, found: Array[Dictionary]) -> void:
	if value is float and not is_finite(value):
		var pointer := ""
		for index in path.size():
			pointer += "/" + str(path[index]).replace("~", "~0").replace("/", "~1")
		found.append({"pointer": pointer, "message": _NOT_FINITE})
	elif value is Dictionary:
		var object: Dictionary = value
		for field in PackedStringArray(object.keys()):
			path.push_back(field)
			_search(object[field], path, found)
			path.pop_back()
	elif value is Array:
		for index in len(value):
			path.push_back(index)
			_search(value[index], path, found)
			path.pop_back()
