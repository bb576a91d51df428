extends Reference
# Whole milliseconds compare exactly, however the engine has parsed a decimal.


static func of(seconds: float) -> float:
	return round(seconds * 1000.0)
