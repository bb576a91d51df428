extends RefCounted

const _Clock = preload("clock.gd")
const _Fold = preload("fold.gd")

const MOST_COUNT := 1_000_000_000

const _SHAPES: Dictionary = preload("tables.gd").TABLES["shapes"]


## Says where a value first departs from a shape of the save format, as a JSON pointer and what
## should be there. It gives "" if the value fits.
static func misfit(value: Variant, shape: Variant) -> String:
	if shape is String:
		if _SHAPES.has(shape):
			return misfit(value, _SHAPES[shape])
		return "" if _is_kind(value, shape) else " should be " + str(shape)
	if shape is Array:
		return _misfit_of_items(value, shape[0]) if value is Array else " should be a list"
	return _misfit_of_fields(value, shape) if value is Dictionary else " should be an object"


static func _misfit_of_items(list: Array, shape: Variant) -> String:
	for index in list.size():
		var fault := misfit(list[index], shape)
		if fault:
			return "/%d%s" % [index, fault]
	return ""


static func _misfit_of_fields(object: Dictionary, shape: Dictionary) -> String:
	for key in PackedStringArray(shape.keys()):
		var field := key.trim_suffix("?")
		var value: Variant = object.get(field)
		# This addon writes {} for no snapshot.
		var is_left_out: bool = value == null or (field == "state" and value is Dictionary and len(value) == 0)
		var fault := "" if field != key and is_left_out else misfit(value, shape[key])
		if fault:
			return "/" + field + fault
	return ""


static func _is_kind(value: Variant, kind: String) -> bool:
	var number := float(value) if value is float or value is int else NAN
	match kind:
		"text":
			return value is String
		"a name":
			return value is String and _Fold.trim(value) != ""
		"a number":
			return is_finite(number)
		"a whole number":
			return number == floorf(number) and absf(number) < 1 << 31
		"a count":
			return number == floorf(number) and number >= 0 and number <= MOST_COUNT
		"a time":
			return number >= 0 and number <= _Clock.MOST_SECONDS
		"a time or turns":
			return value == "turns" if value is String else _is_kind(value, "a time")
		"true or false":
			return value is bool
	return value is Dictionary
