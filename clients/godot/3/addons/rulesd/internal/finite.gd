extends Reference
# Finds NAN and INF in a request. JSON has neither, and Godot would print them as bare words.

const _FIX: String = "is %s, which JSON cannot hold; give a finite number, or leave it out"


# Gives a "pointer" and a "message" for each, as the server does for a bad field.
static func check(value) -> Array:
	var errors: Array = []
	if value is float:
		if is_nan(value):
			errors.append({"pointer": "", "message": _FIX % "NAN"})
		elif is_inf(value):
			errors.append({"pointer": "", "message": _FIX % ("INF" if value > 0.0 else "-INF")})
	elif value is Dictionary or value is Array or value is PoolRealArray:
		for key in value.keys() if value is Dictionary else range(value.size()):
			for error in check(value[key]):
				var step: String = str(key).replace("~", "~0").replace("/", "~1")
				error["pointer"] = "/" + step + error["pointer"]
				errors.append(error)
	return errors


static func describe(error: Dictionary) -> String:
	return "%s: %s" % [error["pointer"], error["message"]]
