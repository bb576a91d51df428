extends "kit.gd"
## Plays the translated recipe in French, as the manual shows.


func test_the_boar_is_spared_in_french() -> void:
	TranslationServer.add_translation(load("res://fr.po"))
	TranslationServer.set_locale("fr")
	var client := connect_client()
	client.url = OS.get_environment("SUITE_URL")
	var fight := meet(client, {"rules": "trap-and-darts", "start": {"playthrough": RulesdClient.new_id()}})
	equal(RulesdHint.translate(fight.cue, tr), "")
	for step: Dictionary in JSON.parse_string(FileAccess.get_file_as_string("res://french.json")):
		for event: Dictionary in step.events:
			fight.send(event)
		fight.tick(10)
		await settle(fight)
		# example: docs/hints.md#translating-a-game
		equal([caption, hint, tr(fight.cue.stakes.spared.consequence)], [step.caption, step.hint, step.consequence])
	TranslationServer.set_locale("en")
	equal(RulesdHint.translate(fight.cue, tr), fight.cue.hint)
