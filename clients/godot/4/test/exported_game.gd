extends Node
## Plays the guide's first fight with its keys, then saves and reloads. It prints what it finds.

const SLOT := "user://slot.json"


func _ready() -> void:
	var label: Label = load("res://guide.gd").new()
	var referee: RulesdReferee = label.referee
	referee.failed.connect(func(reason: String) -> void: say_and_quit("failed: " + reason))
	add_child(label)
	if FileAccess.file_exists(SLOT):
		label.game.load(JSON.parse_string(FileAccess.get_file_as_string(SLOT)))
		var resumed: RulesdEncounter = label.game.encounter("warden")
		if resumed == null:
			say_and_quit("the warden was %s" % label.game.ending("warden").result)
			return
		label.fight = resumed
		resumed.grant_rewards.connect(label._on_grant_rewards)
		label.add_child(resumed)
		# The save has two of the three bows.
		press("ui_down")
		while not label.fight.cue.get("marker"):
			await get_tree().process_frame
		press("ui_accept")
		await resumed.grant_rewards
	else:
		press("ui_down")
		press("ui_down")
		while label.fight.get_progress() < 0.6:
			await get_tree().process_frame
	FileAccess.open(SLOT, FileAccess.WRITE).store_string(JSON.stringify(label.game.save()))
	say_and_quit("saved, through the " + referee.kind)


func press(action: String) -> void:
	var event := InputEventAction.new()
	event.action = action
	event.pressed = true
	get_viewport().push_input(event)


func say_and_quit(text: String) -> void:
	print(text)
	get_tree().quit()
