class_name RulesdHint
extends RefCounted
## Words a hint in the game's language.

const _Json = preload("internal/json.gd")


## Words a cue's hint, or a foe's, through a function from text to text, such as tr. A text that it
## has nothing for stays in English, as does the whole hint of a server or a record from before
## parts had their texts.
static func translate(cue: Dictionary, translator: Callable) -> String:
	var hint := ""
	for part in _Json.objects(cue.get("hint_parts", [])):
		if not part.has("text"):
			return cue["hint"]
		var english: Array = part["words"]
		var joins: Array = part["joins"]
		var slots := english.size() - joins.size()
		var words: Array[String] = []
		for index in english.size():
			var word: String = _say(english[index], translator) if english[index] else part["values"][index]
			if index < slots:
				words.append(word)
			else:
				words[-1] = _fill(_say(joins[index - slots], translator), [words[-1], word])
		hint = _fill(_say(part["frame"], translator), [hint, _fill(_say(part["text"], translator), words)])
	return hint


static func _say(english: String, translator: Callable) -> String:
	var translated: Variant = translator.call(english)
	return translated if translated else english


# String.format would fill the braces in a value too.
static func _fill(pattern: String, values: Array[String]) -> String:
	var pieces := pattern.split("{")
	for index in range(1, pieces.size()):
		var piece := pieces[index]
		var slot := "0123456789".find(piece.left(1)) if piece.substr(1, 1) == "}" else -1
		pieces[index] = values[slot] + piece.substr(2) if slot >= 0 and slot < values.size() else "{" + piece
	return "".join(pieces)
