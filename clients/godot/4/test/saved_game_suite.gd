extends "kit.gd"

const BRIBE := {"type": "action", "name": "bribe"}
const FEED := {"type": "action", "name": "feed"}
const PLEAD := {"type": "action", "name": "plead"}
const KILL := {"type": "finish"}
const HURT := {"type": "damage", "amount": 4}

# What has been granted since take_paid was last called.
var paid := []
var slots := []


# Starts the fight's call without waiting for it.
func start(fight: RulesdEncounter, events := []) -> RulesdEncounter:
	if fight.get_parent() == null:
		watch(fight).grant_rewards.connect(pay)
	for event in events:
		fight.send(event)
	fight.tick(0)
	return fight


func play(fight: RulesdEncounter, events := []) -> RulesdEncounter:
	await settle(start(fight, events))
	return fight


func pay(state: Dictionary) -> void:
	paid += state.rewards


func take_paid() -> Array:
	var taken := paid
	paid = []
	return taken


func save_slot(_detail: Dictionary, game: RulesdSavedGame) -> void:
	slots.append(game.save())


func load_slot(_detail: Dictionary, game: RulesdSavedGame, slot: Dictionary) -> void:
	game.load(slot)


func loaded(slot: Dictionary, machine := "SUITE_RELAY") -> RulesdSavedGame:
	var game := RulesdSavedGame.new(connect_client("pass", machine))
	equal(game.load(through_json(slot)), "")
	return game


func story_of(game: RulesdSavedGame) -> Array:
	var story := []
	for item in game.get_story():
		story.append("%s %d" % [item.flag, item.count])
	return story


func test_a_short_game_through_a_reload_a_copied_slot_a_second_machine_a_rematch_and_a_new_game() -> void:
	var client := connect_client()
	var game := RulesdSavedGame.new(client, {"owner": "ada"})
	await play(game.rematch("rat"), [FEED])
	await play(game.rematch("rat"))
	await play(game.encounter("guard"), [HURT])
	var slot: Dictionary = through_json(game.save())
	await play(game.encounter("guard"), [KILL])
	equal(take_paid(), ["whisker", "sword"])

	game.load(slot)
	equal([game.get_open(), game.ending("guard"), game.count("guard_slain")], [["rat#2", "guard"], {}, 0])
	equal((await play(game.encounter("guard"), [BRIBE])).state.boss_health, 6)
	equal([game.encounter("guard"), game.ending("guard").ending], [null, "bribed"])
	await play(game.rematch("rat"), [FEED])
	equal([take_paid(), game.count(" Rat_Fed"), game.get_open()], [["key", "whisker"], 2, []])
	equal(story_of(game), ["rat_fed 2", "result:spared 3", "guard_spared 1"])

	var copy := loaded(slot)
	equal(typeof(copy.get_story()[0].count), TYPE_INT)
	for step in [["guard", KILL], ["rat#2", FEED], ["judge", PLEAD]]:
		await play(copy.encounter(step[0]), [step[1]])
	equal(take_paid(), ["sword", "whisker", "rags"])

	var away := loaded(game.save(), "SUITE_SECOND")
	var judge := await play(away.encounter("judge"), [PLEAD])
	equal([away.encounter("guard"), take_paid(), judge.state.owner], [null, ["crown"], "ada"])

	var sequel := RulesdSavedGame.new(client, {"story": game.get_story()})
	await play(sequel.encounter("judge"), [PLEAD])
	await play(sequel.encounter("guard"), [BRIBE])
	equal(take_paid(), ["crown", "key"])

	var rematch := await play(game.rematch("guard"), [KILL])
	rematch.try_again()
	await play(rematch)
	await play(game.encounter("judge"), [PLEAD])
	equal(take_paid(), ["sword", "rags"])
	equal([game.ending("guard").result, game.ending("guard#2").result], ["spared", "defeated"])
	equal(pluck(game.get_endings(), "encounter"), ["rat", "guard", "rat#2", "guard#2", "judge"])


func test_a_story_keeps_each_flags_first_spelling() -> void:
	var game := RulesdSavedGame.new(connect_client(), {"story": [{"flag": "Rat_Fed", "count": 1}]})
	await play(game.rematch("rat"), [FEED])
	await play(game.rematch("sphinx"), [PLEAD])
	game = loaded(game.save())
	await play(game.rematch("sphinx"), [PLEAD])
	equal(take_paid(), ["whisker", "map", "riddle"])
	equal(story_of(game), ["Rat_Fed 2", "result:spared 2", "ΟΔΟΣ 1", "İzmir 1", "result:escaped 1"])


func test_a_patch_in_mid_fight_starts_a_new_attempt_with_the_story() -> void:
	var game := RulesdSavedGame.new(connect_client())
	for step in [["rat", FEED], ["guard", HURT], ["judge", HURT]]:
		await play(game.encounter(step[0]), [step[1]])
	var patched := loaded(game.save(), "SUITE_PATCHED")
	for case in [["guard", ["guard@1", 2, 30]], ["judge", ["judge@2", 2, 80]]]:
		var fight := await play(patched.encounter(case[0]))
		equal([fight.state.rules, fight.state.attempt, fight.state.boss_health], case[1])
		equal(heard(fight, "call_failed", "code"), [])
	await play(patched.encounter("guard"), [BRIBE])
	equal(take_paid(), ["whisker", "master_key"])


func test_a_patch_loses_no_reward_that_was_on_record() -> void:
	var game := RulesdSavedGame.new(connect_client())
	var fight := game.encounter("guard")
	fight.stop_attacks.connect(save_slot.bind(game))
	await play(fight, [BRIBE])
	take_paid()
	var patched := loaded(slots[0], "SUITE_PATCHED")
	patched.abandon("guard")
	var owed := await play(patched.encounter("guard"))
	equal([take_paid(), owed.refusal.code, typeof(owed.state.attempt)], [["key"], "rules_differ", TYPE_INT])
	equal(story_of(patched), ["guard_spared 1", "result:spared 1"])


func test_rules_that_a_patch_has_removed_are_tried_for_an_upgrade_once_and_reported_once() -> void:
	var game := RulesdSavedGame.new(connect_client())
	await play(game.rematch("rat"))
	var patched := loaded(game.save(), "SUITE_PATCHED")
	var fight := await play(patched.rematch("rat"))
	equal(heard(fight, "call_failed", "code"), ["unknown_rules"])
	var bodies := await sent(fight.client)
	equal([bodies.size(), bodies[0].get("upgrade"), bodies[1].get("upgrade")], [2, null, true])
	patched.abandon("rat")
	equal(patched.get_open(), [])


func test_a_save_pays_after_a_load_unless_it_was_taken_once_the_rewards_were_granted() -> void:
	var game := RulesdSavedGame.new(connect_client())
	var fight := start(game.encounter("guard"), [BRIBE])
	slots.append(game.save())
	for type in ["stop_attacks", "grant_rewards"]:
		fight.connect(type, save_slot.bind(game))
	await settle(fight)
	take_paid()
	var pays := []
	for slot in slots:
		game.load(slot)
		for id in game.get_open():
			await play(game.encounter(id))
		pays.append(take_paid())
		equal([game.count("guard_spared"), game.get_open()], [1, []])
	equal(pays, [["key"], ["key"], []])


func test_a_paid_ending_plays_on_to_its_exit() -> void:
	var fight := RulesdSavedGame.new(connect_client()).encounter("kern")
	start(fight, [{"type": "action", "name": "sheathe", "at": 0.42}, {"type": "spare", "at": 3.46}])
	fight.tick(3.46)
	await settle(fight)
	equal([take_paid(), heard(fight, "open_exit", "type")], [["open_rune"], []])
	fight.tick(10)
	await settle(fight)
	equal([take_paid(), heard(fight, "open_exit", "type")], [[], ["open_exit"]])


func test_a_games_own_owner_replaces_a_loaded_saves() -> void:
	var client := connect_client()
	var lender := RulesdSavedGame.new(client, {"owner": "ada"})
	var borrower := RulesdSavedGame.new(client, {"owner": "bo"})
	await play(lender.encounter("guard"))
	borrower.load(lender.save())
	var fight := await play(borrower.encounter("guard"), [BRIBE])
	equal([take_paid(), fight.state.owner], [["key"], "bo"])


func test_an_encounter_from_before_a_load_grants_nothing() -> void:
	var client := connect_client()
	var game := RulesdSavedGame.new(client)
	var slot := game.save()
	start(game.encounter("guard"), [BRIBE])
	game.load(slot)
	await until(func() -> bool: return client.get_child_count() == 0)

	var fight := game.encounter("guard")
	fight.stop_attacks.connect(load_slot.bind(game, slot))
	await play(fight, [BRIBE])
	fight.try_again()
	await play(fight)
	equal([fight.state.result, heard(fight, "updated", "record")], ["spared", []])
	equal([take_paid(), game.get_story(), game.get_endings()], [[], [], []])


func test_only_the_newest_node_of_an_encounter_pays_and_an_abandoned_one_begins_afresh() -> void:
	var client := connect_client()
	var game := RulesdSavedGame.new(client)
	var first := start(game.encounter("guard"), [BRIBE])
	var second := game.encounter("guard")
	await until(func() -> bool: return client.get_child_count() == 0)
	await play(second)
	equal([heard(first, "grant_rewards", "result"), take_paid()], [[], ["key"]])

	var setup := {"rules": "rat", "start": {"boss_health": 9}}
	var left := await play(game.encounter("cellar", setup), [HURT])
	game.abandon("cellar")
	await play(left, [KILL])
	var again := await play(game.encounter("cellar", {"rules": "rat"}), [HURT, FEED])
	equal([left.state.boss_health, again.state.boss_health, take_paid()], [5, 1, ["whisker"]])


func test_a_fight_outlives_its_scene() -> void:
	var game := RulesdSavedGame.new(connect_client())
	var fight := await play(game.encounter("guard"), [HURT])
	start(fight, [BRIBE]).free()
	for each in [loaded(game.save()), game]:
		equal((await play(each.encounter("guard"))).state.boss_health, 6)
		equal(take_paid(), ["key"])


func test_an_empty_story_is_not_filled_from_the_ledger() -> void:
	var client := connect_client()
	var game := RulesdSavedGame.new(client)
	start(game.encounter("sphinx"), [PLEAD])
	game.abandon("sphinx")
	await until(func() -> bool: return client.get_child_count() == 0)
	await play(game.encounter("desert", {"rules": "sphinx"}), [PLEAD])
	equal(take_paid(), ["map"])


func test_an_online_game_keeps_its_id_and_adopts_the_ledgers_story_without_what_it_is_owed() -> void:
	var client := connect_client()
	var playthrough := "account/" + RulesdClient.new_id()
	var game := RulesdSavedGame.new(client, {"playthrough": playthrough})
	await play(game.encounter("guard"))
	var slot := game.save()
	for step in [["guard", BRIBE], ["rat", FEED], ["rat", FEED]]:
		await play(game.rematch(step[0]), [step[1]])
	equal((await sent(client)).back().start.story, [])
	take_paid()

	var other := loaded(slot)
	await play(other.encounter("judge"), [PLEAD])
	equal([other.get_playthrough(), await other.adopt().finished], [playthrough, {}])
	equal([story_of(other), other.get_open()], [["result:spared 3", "rat_fed 2"], ["guard"]])
	equal(other.encounter("rat#2"), null)
	await play(other.encounter("guard"), [KILL])
	equal([take_paid(), other.count("guard_spared")], [["crown", "key"], 1])
	await other.adopt().finished
	equal(other.get_story(), (await client.story(playthrough).finished).story)

	equal(game.load(RulesdSavedGame.new(client).save()).match("*online game*"), true)
	equal(take_errors().size(), 1)
	equal((await game.adopt("another").finished).error.code, "not_adopted")
	var adoption := game.adopt()
	game.load(slot)
	equal([(await adoption.finished).error.code, game.get_story()], ["not_adopted", []])


func test_an_adoption_keeps_an_ending_that_is_granted_meanwhile() -> void:
	# The third call, which asks for the guard's gain, is held up for a second.
	var client := connect_client("pass,pass,busy")
	var begun := {"playthrough": RulesdClient.new_id()}
	var game := RulesdSavedGame.new(client, begun)
	game.encounter("guard").free()
	await play(meet(client, {"rules": "guard", "start": begun}), [BRIBE])
	var adoption := game.adopt()
	while is_instance_valid(adoption) and (await seen(client)).size() < 3:
		pass
	await play(game.rematch("rat"), [FEED])
	if is_instance_valid(adoption):
		await adoption.tree_exited
	equal([game.count("rat_fed"), game.count("guard_spared")], [1, 0])


func test_a_game_from_before_stories_is_adopted_with_its_encounters_saves() -> void:
	var client := connect_client()
	var begun := {"playthrough": RulesdClient.new_id()}
	await play(meet(client, {"rules": "rat", "start": begun}), [FEED])
	var guard := start(meet(client, {"rules": "guard", "start": begun}), [BRIBE])
	var unpaid := guard.save()
	await settle(guard)
	# This one ended under another ledger, and its snapshot is as that release wrote it.
	var elsewhere := meet_kern(client)
	rush_to_spare(elsewhere)
	await settle(elsewhere)
	var granted := elsewhere.save()
	for field in ["story", "story_gain", "owner", "ending", "foes"]:
		granted.state.erase(field)

	var game := RulesdSavedGame.new(client)
	equal(await game.adopt(begun.playthrough, [unpaid, granted]).finished, {})
	equal(story_of(game), ["rat_fed 1", "result:spared 2", "kern_spared 1"])
	equal([game.get_open(), game.encounter("rat"), game.encounter("kern")], [["guard"], null, null])
	await play(game.encounter("guard"))
	equal([take_paid(), game.count("guard_spared"), game.count("result:spared")], [["key"], 1, 3])
	equal((await game.adopt(begun.playthrough).finished).error.code, "not_adopted")

	var mid_fight := RulesdSavedGame.new(client)
	await mid_fight.adopt(RulesdClient.new_id(), [old_save()]).finished
	var kern := start(mid_fight.encounter("kern"), [{"type": "spare", "at": 3.46}])
	kern.tick(4)
	await settle(kern)
	equal([take_paid(), kern.state.playthrough], [["open_rune"], mid_fight.get_playthrough()])


func test_what_is_not_a_save_is_refused_and_changes_nothing() -> void:
	var game := RulesdSavedGame.new(connect_client(), {"story": [{"flag": "rat_fed", "count": 1}]})
	var fight := game.encounter("guard")
	var good := game.save()
	var bad := [null, JSON.stringify(good), fight.save()]
	var damage := {
		"story": [{"flag": "a", "count": "1"}],
		"endings": [null],
		"open": [{"encounter": "guard", "save": fight.save().merged({"raised": [1]}, true)}],
		"playthrough": "",
		"format": 0,
	}
	for field in damage:
		bad.append(good.duplicate())
		bad.back()[field] = damage[field]
	for each in bad:
		equal(game.load(each).begins_with("load takes"), true)
	equal(game.load({"format": 2}).match("*format 2*"), true)
	equal([game.save(), take_errors().size()], [good, bad.size() + 1])
	await play(fight, [BRIBE])
	equal(take_paid(), ["key"])


func test_a_games_strikes_bear_its_playthrough_and_owner_and_need_not_be_recorded() -> void:
	var client := connect_client("pass,pass,drop")
	var game := RulesdSavedGame.new(client, {"owner": "ada"})
	var first: Dictionary = await game.strike(blow({"id": "1"})).finished
	var second: Dictionary = await RulesdSavedGame.new(client).strike(blow({"id": "1"})).finished
	equal(first.resolution_id == second.resolution_id, false)
	var unrecorded: Dictionary = await game.strike(blow({"id": "1"}), false).finished
	var bodies := await sent(client)
	equal([bodies[0].playthrough, bodies[0].owner], [game.get_playthrough(), "ada"])
	for body in [bodies[2], bodies[3]]:
		equal([body.has("id"), body["seed"]], [false, unrecorded["seed"]])


func test_the_guides_saves_fill_a_typed_inventory() -> void:
	var host: Node = load("res://guide_saves.gd").new()
	var relayed := connect_client()
	for setting: String in ["url", "key", "timeout_seconds"]:
		host.client.set(setting, relayed.get(setting))
	add_child(host)
	host.add_child(host.client)
	host.enter("kern")
	var fight: RulesdEncounter = host.fights.kern
	fight.auto_tick = false
	rush_to_spare(fight)
	await settle(fight)
	host.inventory.clear()
	host.load_slot(JSON.parse_string(host.stored))
	host.enter("kern")
	equal([host.inventory, host.aftermath], [["open_rune"], "spared"])
