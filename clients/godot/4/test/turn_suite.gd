extends "kit.gd"
## How the node plays a fight in turns, which is never ticked here.

const HUM := {"type": "action", "name": "hum"}


func spare_the_owl(client: RulesdClient) -> RulesdEncounter:
	var fight := meet(client, {"rules": "owl", "start": {"playthrough": "ada~" + RulesdClient.new_id()}})
	for event: Dictionary in [HUM, HUM, SPARE]:
		fight.send(event)
	return fight


func test_it_goes_on_by_itself_after_a_failure_and_with_a_fresh_token() -> void:
	var client := connect_client("broken")
	client.key = OS.get_environment("SUITE_EXPIRED_TOKEN")
	var fight := spare_the_owl(client)
	await until(func() -> bool: return not fight.refusal.is_empty())
	client.key = OS.get_environment("SUITE_TOKEN")
	await fight.grant_rewards
	equal(heard(fight, "call_failed", "code"), ["internal", "unauthorized"])
	equal(heard(fight, "say", "name"), ["who", "listens", "listens"])
	equal([fight.get_variable("calm"), is_nan(fight.get_variable("fear"))], [6, true])
	equal(typeof(fight.state.drift_carry[0]), TYPE_INT)


func test_it_is_answered_in_a_paused_tree() -> void:
	get_tree().paused = true
	var fight := spare_the_owl(connect_client())
	fight.auto_tick = true
	equal((await fight.grant_rewards).rewards, ["wisdom"])
	get_tree().paused = false


func test_it_is_answered_with_physics_processing_off() -> void:
	var fight := spare_the_owl(connect_client())
	fight.auto_tick = true
	fight.set_physics_process(false)
	equal((await fight.grant_rewards).rewards, ["wisdom"])


func test_a_new_url_lifts_a_refusal_in_a_paused_tree() -> void:
	get_tree().paused = true
	var client := connect_client()
	var url := client.url
	client.url += "v1"
	var fight := spare_the_owl(client)
	fight.auto_tick = true
	await fight.call_failed
	for _frame in 3:
		await get_tree().physics_frame
	equal(fight.refusal.status, 404)
	client.url = url
	equal((await fight.grant_rewards).rewards, ["wisdom"])
	get_tree().paused = false


func test_a_fight_in_seconds_is_silent_until_its_first_tick() -> void:
	var client := connect_client()
	var fight := meet_kern(client)
	fight.send(SHEATHE)
	await (await client.child_entered_tree).finished
	await get_tree().physics_frame
	equal([heard(fight, "status", "name"), fight.state], [[], {}])
	await settle(fight)
	equal(heard(fight, "status", "name"), ["unavailable"])


func test_the_first_tick_gives_up_the_opening_call() -> void:
	var client := connect_client()
	var url := client.url
	client.url = "nowhere"
	var fight := meet_kern(client)
	fight.send(SHEATHE)
	await until(func() -> bool: return client.get_child_count() > 0)
	client.url = url
	await settle(fight)
	equal([heard(fight, "call_failed", "code"), heard(fight, "status", "name")], [[], ["unavailable"]])


func test_it_follows_the_story_unless_it_has_yet_to_be_used() -> void:
	var game := RulesdSavedGame.new(connect_client())
	await settle(watch(game.encounter("resumed", {"rules": "two-geese"})))
	var geese := watch(game.encounter("two-geese"))
	var unused := watch(game.encounter("resumed"))
	await settle(geese)
	equal(pluck(geese.cue.endings, "name"), [])
	watch(game.encounter("owl")).send({"type": "action", "name": "cower"})
	await geese.updated
	equal(pluck(geese.cue.endings, "name"), ["fled"])
	await settle(watch(game.encounter("kern")))
	equal(unused.cue, {})


func test_the_guides_script_spares_the_troll() -> void:
	var menu: VBoxContainer = load("res://guide_turns.gd").new()
	var fight: RulesdEncounter = menu.fight
	menu.referee.client.timeout_seconds = 300
	add_child(menu)
	await fight.updated
	var buttons := {}
	for button: Button in menu.find_children("*", "Button", false, false):
		buttons[button.text] = button
	# Each joke adds 3, and each turn takes 1 away. The blow starts it over.
	for step: Array in [["Joke", 2, "chuckles"], ["Attack", 0, "growls"], ["Joke", 2, "chuckles"], ["Joke", 4, "chuckles"], ["Joke", 6, "chuckles"]]:
		equal(buttons.Spare.disabled, true)
		buttons[step[0]].pressed.emit()
		await fight.updated
		equal(menu.speech.text, "The troll %s." % step[2])
		equal(menu.status.text, "Turn %d: cheer %d" % [fight.state.now, step[1]])
	equal([buttons.Spare.disabled, fight.get_now()], [false, 5])
	buttons.Spare.pressed.emit()
	await fight.updated
	equal(menu.speech.text, "You receive: bridge_pass")
