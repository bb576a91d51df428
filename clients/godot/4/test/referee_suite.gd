extends "kit.gd"
## What RulesdReferee must do alike, whichever SUITE_KIND it finds.

const FEED := {"type": "action", "name": "feed"}
const RAT := """name: %s
pacifist:
  boss: {name: Rättikkä 🐀, health: %d}
  endings: [{name: fed, by: feed, result: spared, rewards: [whisker]}]
  outcomes: {defeated: {}}
"""

var kind := OS.get_environment("SUITE_KIND")
var folder := "user://Tävi's " + RulesdClient.new_id()


class Referee:
	extends RulesdReferee

	func _find_page() -> String:
		return OS.get_environment("SUITE_PAGE")


func write(path: String, content: Variant) -> void:
	DirAccess.make_dir_recursive_absolute(folder.path_join(path).get_base_dir())
	var bytes: PackedByteArray = content.to_utf8_buffer() if content is String else content
	FileAccess.open(folder.path_join(path), FileAccess.WRITE).store_buffer(bytes)


func make_referee(rules := folder) -> RulesdReferee:
	var referee := Referee.new(rules)
	referee.client.attempts = 1
	referee.client.timeout_seconds = 300
	return referee


func add_referee(rules := folder) -> RulesdReferee:
	var referee := make_referee(rules)
	add_child(referee)
	return referee


func health_of(referee: RulesdReferee, rules: String) -> Variant:
	var reply: Dictionary = await referee.client.advance({"rules": rules}).finished
	return reply.error.code if reply.has("error") else reply.state.boss_health


func why_it_fails(rules := folder) -> String:
	var referee := add_referee(rules)
	var reason: String = await referee.failed
	equal([(await referee.client.odds(blow()).finished).error.detail, referee.kind], [reason, ""])
	return reason


func test_calls_and_fights_wait_for_it_in_a_paused_tree() -> void:
	write("rat.yaml", RAT % ["rat", 5])
	var referee := make_referee()
	var game := RulesdSavedGame.new(referee.client)
	var early := {}
	game.strike(blow()).finished.connect(func(reply: Dictionary) -> void: early.merge(reply))
	var fight := watch(game.encounter("rat"))
	fight.send(FEED)
	get_tree().paused = true
	add_child(referee)
	await settle(fight)
	await until(func() -> bool: return not early.is_empty())
	get_tree().paused = false
	equal([referee.kind, early.get("mercy_applied")], [kind, true])
	equal([heard(fight, "grant_rewards", "rewards"), heard(fight, "call_failed", "code")], [[["whisker"]], []])
	equal(pluck((await referee.client.playthrough(game.get_playthrough()).finished).resolutions, "result").has("spared"), true)


func test_it_reads_files_as_people_save_them() -> void:
	var swapped := ("\ufeff" + RAT % ["swapped", 4]).to_utf16_buffer()
	swapped.bswap16()
	write("marked.YML", PackedByteArray([0xef, 0xbb, 0xbf]) + (RAT % ["marked", 2]).replace("\n", "\r\n").to_utf8_buffer())
	write("deep/er/wide.yaml", PackedByteArray([0xff, 0xfe]) + (RAT % ["wide", 3]).to_utf16_buffer())
	write("swapped.yaml", swapped)
	write("a.json", '{"name": "heir", "extends": "wide"}'.to_utf8_buffer() + PackedByteArray([0]))
	for dropping: String in [".#rat.yaml", "._rat.yaml", ".git/config.json", "rat.yaml~", "notes.txt"]:
		write(dropping, "{")
	DirAccess.open(folder).create_link(ProjectSettings.globalize_path(folder), "loop")
	var referee := add_referee(folder + "/./")
	for want: Array in [["marked", 2], ["wide", 3], ["swapped", 4], ["heir", 3], ["kern", 100], ["rat", "unknown_rules"]]:
		equal([want[0], await health_of(referee, want[0])], want)
	for rules: String in ["marked", "wide", "swapped"]:
		var reply: Dictionary = await referee.client.advance({"rules": rules, "events": [FEED]}).finished
		equal([rules, "Rättikkä 🐀" in str(reply)], [rules, true])


func test_mistakes_are_named_by_file_and_line() -> void:
	for index in 11:
		write("a%d.yaml" % index, RAT % ["rat%d" % index, 5])
	write("b/rat.yaml", (RAT % ["rat", 5]).replace("whisker]", "whisker], chanse: 1"))
	write("c.yaml", "name: heir\nextends: rat\n")
	write("d.yaml", RAT % ["kern", 5])
	var wanted := ['@/b/rat.yaml:4: *"chanse"*', "@/c.yaml:2: extends: @/b/rat.yaml has a mistake*", '@/d.yaml:1: name: "kern" is built in*']
	var reason := await why_it_fails()
	equal([reason, reason.count("\n"), reason.match("\n".join(wanted).replace("@", folder))], [reason, 2, true])


func test_a_file_in_another_encoding_is_refused() -> void:
	write("latin.yaml", "name: rat\ndescription: R".to_utf8_buffer() + PackedByteArray([0xe4]) + "tti\n".to_utf8_buffer())
	write("unmarked.yaml", (RAT % ["rat", 5]).to_utf16_buffer())
	var reason := await why_it_fails()
	equal([reason, reason.match("@/latin.yaml:2: *UTF-8\n@/unmarked.yaml:1: *UTF-8".replace("@", folder))], [reason, true])


func test_a_missing_or_empty_folder_is_refused() -> void:
	equal((await why_it_fails()).begins_with("there is no folder " + folder), true)
	write("rat.txt", "")
	equal((await why_it_fails()).begins_with(folder + "/ holds no .yaml"), true)
	equal(await health_of(add_referee(""), "kern"), 100)


func test_with_no_listener_a_failure_is_logged_and_stops_a_fight() -> void:
	var fight := meet_kern(add_referee().client)
	await settle(fight)
	equal([fight.refusal.code, take_errors()], ["cannot_send", ["rulesd: " + fight.refusal.detail]])


func test_it_may_be_dropped_as_it_fails() -> void:
	write("rat.yaml", "name: [")
	var referee := add_referee()
	referee.failed.connect(func(_reason: String) -> void: referee.queue_free())
	await referee.tree_exited
	await get_tree().process_frame
	equal([is_instance_valid(referee), take_errors()], [false, []])


func test_a_game_that_outlives_it_says_so() -> void:
	var referee := add_referee("")
	var game := RulesdSavedGame.new(referee.client)
	referee.free()
	var fight := game.encounter("kern")
	add_child(fight)
	var reply: Dictionary = await game.strike(blow()).finished
	await settle(fight)
	equal([reply.error.code, fight.refusal.code, take_errors()], ["cannot_send", "cannot_send", [reply.error.detail, "rulesd: " + reply.error.detail]])
	equal("has been freed" in reply.error.detail, true)


func test_what_an_export_would_lack_is_refused_before_one() -> void:
	equal("there is no folder res://rules2/" in await why_it_fails("res://rules2"), true)
	DirAccess.make_dir_absolute("res://rules2")
	equal("add res://rules2/ to the project setting rulesd/rules_folders" in await why_it_fails("res://rules2"), true)
	var plugins: PackedStringArray = ProjectSettings.get_setting("editor_plugins/enabled")
	ProjectSettings.set_setting("editor_plugins/enabled", PackedStringArray())
	equal("enable the rulesd plugin" in await why_it_fails(""), true)
	ProjectSettings.set_setting("editor_plugins/enabled", plugins)


func test_no_ledger_or_rules_outlive_it() -> void:
	var referee := make_referee()
	for health: int in [5, 7]:
		write("rat.yaml", "version: 1\n" + RAT % ["rat", health])
		add_child(referee)
		equal(await health_of(referee, "rat"), health)
		var request := {"rules": "rat", "start": {"playthrough": "slot"}, "events": [FEED]}
		equal((await referee.client.advance(request).finished).record, "written")
		remove_child(referee)
	referee.queue_free()


func test_a_call_that_turns_out_costly_is_answered_too() -> void:
	write("pump.yaml", RAT % ["pump", 5] + """
  variables: {water: {min: 0, max: 1, drift: 1}, strokes: {min: 0, max: 1000000}}
  triggers: [{when: {value: {of: water, at_least: 1}}, set: {water: 0}, add: {strokes: 1}}]
""")
	var fight := meet(add_referee().client, {"rules": "pump"})
	fight.tick(80_000.5)
	await settle(fight)
	equal([fight.get_variable("strokes"), heard(fight, "call_failed", "code")], [80_000, []])


func test_a_large_round_is_answered_too() -> void:
	var client := add_referee("").client
	var reply: Dictionary = await client.strike_round(large_round()).finished
	var strike: Dictionary = await client.strike(blow({"seed": "tick/%d" % CROWD})).finished
	equal([reply.targets.size(), reply.targets[-1].target], [CROWD, strike.target])


func test_the_library_answers_ordinary_play_within_the_frame() -> void:
	var referee := add_referee("")
	await referee.opened
	var frame := Engine.get_process_frames()
	equal((await referee.client.strike(blow()).finished).mercy_applied, true)
	if kind == "library":
		equal(Engine.get_process_frames(), frame)


func test_an_endless_chain_of_calls_lets_frames_pass() -> void:
	var referee := add_referee("")
	await referee.opened
	var until_frame := Engine.get_process_frames() + 3
	while Engine.get_process_frames() < until_frame:
		equal((await referee.client.odds(blow()).finished).mercy_applied, true)
