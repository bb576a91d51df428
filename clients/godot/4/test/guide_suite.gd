extends "kit.gd"
## The harness of the guide's fragments. Each test declares what its example leaves to the game.


func test_an_outage_pauses_the_tree_and_a_guest_spares_kern() -> void:
	var fight := meet_kern(connect_client(), {"players": ["tavi", "mira"]})
	var pressed_at := 3.0
	# example: docs/godot.md#lag
	fight.stall_after = 0
	fight.tick(0)
	fight.tick(0)
	equal(get_tree().paused, true)
	await settle(fight)
	equal(get_tree().paused, false)
	fight.stall_after = INF
	fight.send(SHEATHE.merged({"actor": "tavi", "at": 0.42}))
	fight.tick(4)
	await settle(fight)
	equal([fight.state.result, fight.state.claimant], ["spared", "mira"])


func strike(client: RulesdClient, target: Dictionary) -> Dictionary:
	var game := RulesdSavedGame.new(client)
	# example: docs/godot.md#mercy-strikes
	return target


func test_a_strike_gives_the_next_target_or_an_error() -> void:
	var struck := await strike(connect_client(), {"body": "human"})
	equal(struck.has("status"), true)
	await strike(connect_client("broken"), struck)
	equal(take_errors(), ["see the log"])


func show_ending(ending: String) -> void:
	set_meta("ending", ending)


func test_a_campaign_leads_through_its_fights_to_an_ending() -> void:
	var game := RulesdSavedGame.new(connect_client())
	for step in 3:
		# example: docs/godot.md#campaigns
		if not progress.over:
			var fight: RulesdEncounter = get_child(-1)
			fight.send({"type": "finish"})
			await settle(fight)
	equal([pluck(game.get_endings(), "encounter"), get_meta("ending")], [["guard", "trial"], "outlawed"])


## Stands for a NakamaSession, and for the NakamaClient that renews it.
class Nakama:
	var user_id := "ada"
	var token := OS.get_environment("SUITE_EXPIRED_TOKEN")

	func would_expire_in(_seconds: int) -> bool:
		return token == OS.get_environment("SUITE_EXPIRED_TOKEN")

	func is_exception() -> bool:
		return false

	func session_refresh_async(_session: Nakama) -> Nakama:
		var renewed := Nakama.new()
		renewed.token = OS.get_environment("SUITE_TOKEN")
		return renewed


func test_a_renewed_session_lets_a_players_fight_go_on() -> void:
	var client := connect_client()
	var nakama := Nakama.new()
	var session := Nakama.new()
	# example: docs/godot.md#players-tokens
	var fight := watch(game.encounter("kern"))
	rush_to_spare(fight)
	await settle(fight)
	equal(fight.refusal.get("code"), "unauthorized")
	# example: docs/godot.md#players-tokens-2
	fight.tick(0)
	await settle(fight)
	equal(game.ending("kern").get("result"), "spared")


func test_a_client_calls_a_hosted_server() -> void:
	# example: docs/godot.md#a-hosted-server
	client.timeout_seconds = 300
	equal((await client.odds(blow()).finished).mercy_applied, true)


func test_a_sidecar_in_the_projects_folder_serves_the_client() -> void:
	var client := connect_client()
	client.key = ""
	# example: docs/godot.md#a-sidecar
	equal([client.url, (await client.odds(blow()).finished).mercy_applied], [sidecar.url, true])


func test_each_name_in_the_tables_exists() -> void:
	var client := connect_client("broken")
	var owners := {
		"RulesdClient": client,
		"RulesdSavedGame": RulesdSavedGame.new(client),
		"RulesdEncounter": RulesdEncounter.new(),
		"RulesdSidecar": RulesdSidecar.new(),
		"RulesdReferee": RulesdReferee.new(),
		"error": (await client.odds(blow()).finished).error,
	}
	owners["signal"] = owners.RulesdEncounter
	for shown in OS.get_environment("SUITE_NAMES").split(" "):
		equal([shown, shown.get_slice(".", 1) in owners[shown.get_slice(".", 0)]], [shown, true])
	owners.RulesdEncounter.free()
	owners.RulesdSidecar.free()
	owners.RulesdReferee.free()
