extends "kit.gd"

var folder := ProjectSettings.globalize_path("user://Tävi's " + RulesdClient.new_id())


func _ready() -> void:
	DirAccess.make_dir_recursive_absolute(folder)


func make_sidecar(executable := OS.get_environment("SUITE_RULESD")) -> RulesdSidecar:
	var sidecar := RulesdSidecar.new()
	sidecar.executable = executable
	sidecar.database = folder.path_join("rulesd.db")
	return sidecar


## Gives the URL, or the reason for the failure.
func launch(sidecar: RulesdSidecar) -> String:
	var outcomes := []
	add_child(sidecar)
	for each: Signal in [sidecar.started, sidecar.failed]:
		each.connect(func(outcome: String) -> void: outcomes.append(outcome), CONNECT_ONE_SHOT)
	await until(func() -> bool: return not outcomes.is_empty())
	return outcomes[0]


func write_file(file_name: String, text: String, permissions := 0x1c0) -> String:
	var path := folder.path_join(file_name)
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
	FileAccess.set_unix_permissions(path, permissions)
	return path


func client_of(url: String) -> RulesdClient:
	var client := connect_client()
	client.url = url
	client.key = ""
	client.attempts = 1
	return client


func test_it_starts_in_a_paused_tree_serves_the_games_rules_and_restarts_on_its_ledger() -> void:
	# Killing this parent would not stop rulesd, so only the end of its input can.
	var sidecar := make_sidecar(write_file("parent", '#!/bin/sh\n"$SUITE_RULESD" "$@"\nexit'))
	sidecar.rules_folder = "res://rules"
	get_tree().paused = true
	var client := client_of(await launch(sidecar))
	get_tree().paused = false
	equal([client.url.get_slice(":", 1), sidecar.url], ["//127.0.0.1", client.url])
	var fight := meet(client, {"rules": "rat", "start": {"playthrough": "slot"}})
	fight.send({"type": "action", "name": "feed"})
	await settle(fight)
	equal(heard(fight, "grant_rewards", "rewards"), [["whisker"]])

	remove_child(sidecar)
	equal(sidecar.url, "")
	while not (await client.story("slot").finished).has("error"):
		pass
	client.url = await launch(sidecar)
	equal((await client.playthrough("slot").finished).story_flags, ["rat_fed"])


func test_it_starts_after_an_edit_and_on_a_damaged_database() -> void:
	write_file("patched.db", "x".repeat(4096))
	DirAccess.make_dir_absolute(folder.path_join("shipped"))
	for health: int in [10, 20]:
		write_file("shipped/boss.yaml", "name: boss\nversion: 1\nextends: kern\npacifist: {boss: {health: %d}}" % health)
		var sidecar := make_sidecar()
		sidecar.database = folder.path_join("patched.db")
		sidecar.rules_folder = folder.path_join("shipped")
		var client := client_of(await launch(sidecar))
		equal(int((await client.advance({"rules": "boss"}).finished).state.boss_health), health)


func test_a_failure_names_its_cause() -> void:
	var forgetful := make_sidecar()
	forgetful.keep_strikes = "soon"
	var homeless := make_sidecar()
	homeless.database = "user://nowhere/rulesd.db"
	var cases := {
		make_sidecar("absent"): "there is no rulesd at %s;*" % ProjectSettings.globalize_path("res://absent"),
		forgetful: "rulesd did not start: *--keep-strikes*",
		homeless: "rulesd did not start: rulesd: there is no folder*nowhere*",
		make_sidecar(write_file("locked", "", 0x180)): "rulesd did not start: *execute permission",
		make_sidecar(write_file("other", "#!/bin/sh\necho hello\nread -r _")): "*is not rulesd; it printed: hello",
	}
	for sidecar: RulesdSidecar in cases:
		var reason := await launch(sidecar)
		equal([reason, reason.match(cases[sidecar]), sidecar.url], [reason, true, ""])


func test_it_is_found_among_the_helpers_of_a_macos_app() -> void:
	DirAccess.make_dir_recursive_absolute(folder.path_join("Game.app/Contents/Helpers"))
	write_file("Game.app/Contents/Helpers/rulesd", '#!/bin/sh\nexec "$SUITE_RULESD" "$@"')
	var client := client_of(await launch(make_sidecar(folder.path_join("Game.app/Contents/MacOS/rulesd"))))
	equal((await client.odds(blow()).finished).mercy_applied, true)


func test_a_flood_of_log_lines_does_not_block_it() -> void:
	var script := '#!/bin/sh\nhead -c 1000000 /dev/zero | tr "\\0" x >&2\nexec "$SUITE_RULESD" "$@"'
	var client := client_of(await launch(make_sidecar(write_file("chatty", script))))
	equal((await client.odds(blow()).finished).mercy_applied, true)


func test_frames_go_on_while_it_starts_and_a_later_exit_is_reported() -> void:
	var script := """#!/bin/sh
		printf 'listening on '
		until [ -e "$0.start" ] || [ ! -e "$0" ]; do sleep 0.01; done
		echo http://127.0.0.1:1
		until [ -e "$0.stop" ] || [ ! -e "$0" ]; do sleep 0.01; done
		echo 'the disk is full' >&2
	"""
	var sidecar := make_sidecar(write_file("slow", script))
	add_child(sidecar)
	for _frame in 20:
		await get_tree().process_frame
	equal(sidecar.url, "")
	write_file("slow.start", "")
	equal(await sidecar.started, "http://127.0.0.1:1")
	write_file("slow.stop", "")
	equal([await sidecar.failed, sidecar.url], ["rulesd has stopped: the disk is full", ""])
