extends SceneTree
## Prints the hint of each line of cases.tsv: a cue, and then each text and its translation.


func _initialize() -> void:
	for line in FileAccess.get_file_as_string("res://cases.tsv").split("\n"):
		var cells := line.split("\t")
		var texts := {}
		for index in range(1, cells.size(), 2):
			texts[cells[index]] = cells[index + 1]
		var translator := func(english: String) -> Variant: return texts.get(english)
		print("hint=", RulesdHint.translate(JSON.parse_string(cells[0]), translator))
	quit()
