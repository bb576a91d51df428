extends "kit.gd"
## What a game may put in a request: typed containers, StringNames, packed arrays, any text and NaN.


func is_plain(value: Variant) -> bool:
	if value is Dictionary:
		return not value.is_typed() and is_plain(value.keys()) and is_plain(value.values())
	if value is Array:
		return not value.is_typed() and value.all(is_plain)
	return typeof(value) <= TYPE_STRING


func test_a_typed_strike_gets_its_id_and_its_games_stamp() -> void:
	var attacker: Dictionary[StringName, Variant] = {&"melee": 12, &"weapon": &"longsword"}
	var target: Dictionary[StringName, StringName] = {&"body": &"human"}
	var request: Dictionary[String, Dictionary] = {"attacker": attacker, "target": target}
	var client := connect_client()
	var game := RulesdSavedGame.new(client, {&"owner": &"ada"})
	for caller: Object in [client, game]:
		equal((await caller.strike(request).finished).resolution_id.left(4), "str_")
		var reply: Dictionary = await caller.strike(request, false).finished
		equal([reply.mercy_applied, reply.has("resolution_id")], [true, false])
	var body: Dictionary = (await sent(client))[2]
	equal([body.attacker, body.target, body.owner], [BLOW.attacker, BLOW.target, "ada"])
	equal(request.keys(), ["attacker", "target"])


func test_a_typed_round_gets_its_id() -> void:
	var targets: Array[Dictionary] = [{"name": &"raider", "target": BLOW.target}]
	var strikes: Array[Dictionary] = [{"attacker": BLOW.attacker, "target_name": &"raider"}]
	var request: Dictionary[StringName, Array] = {&"targets": targets, &"strikes": strikes}
	var game := RulesdSavedGame.new(connect_client())
	equal((await game.strike_round(request).finished).resolution_id.left(4), "rnd_")


func test_packed_arrays_are_sent_as_lists() -> void:
	var client := connect_client()
	var lists := [PackedByteArray([1]), PackedInt32Array([1]), PackedFloat32Array([1]), PackedFloat64Array([1])]
	await client.odds({"lists": lists}).finished
	equal(await sent(client), [{"lists": [[1], [1], [1], [1]]}])


func test_typed_setups_events_and_assists_lose_nothing() -> void:
	var start: Dictionary[StringName, PackedStringArray] = {&"players": PackedStringArray(["ada"])}
	var setup: Dictionary[StringName, Dictionary] = {&"start": start}
	var assists: Dictionary[StringName, float] = {&"choice_scale": 2.0}
	var sheathe: Dictionary[StringName, StringName] = {&"type": &"action", &"name": &"sheathe"}
	var game := RulesdSavedGame.new(connect_client())
	var fight := watch(game.encounter(&"kern", setup))
	fight.set_assists(assists)
	fight.tick(0.42)
	fight.send(sheathe)
	fight.tick(3)
	equal(is_plain(game.save()), true)
	await settle(fight)
	equal([fight.state.deadline, fight.state.playthrough], [4.94, game.get_playthrough()])  # 2.82 + 2 * 1.06
	equal([pluck(fight.state.players, "name"), sheathe.size(), is_plain(game.save())], [["ada"], 2, true])


func test_a_setup_of_strings_takes_assists() -> void:
	var setup: Dictionary[String, String] = {"rules": "kern"}
	var fight := meet(connect_client(), setup)
	fight.set_assists({"choice_scale": 2})
	await settle(fight)
	equal(fight.state.assists.choice_scale, 2)


func test_an_event_is_copied_as_it_is_sent() -> void:
	var fight := meet_kern(connect_client())
	var event := {"type": "damage", "amount": 1}
	fight.send(event)
	event.amount = 50
	await settle(fight)
	equal(fight.state.boss_health, 99)


## As a game's own serialiser might give it back.
func typed(value: Variant) -> Variant:
	if value is Dictionary:
		var object: Dictionary[StringName, Variant] = {}
		for field: String in value:
			object[field] = typed(value[field])
		return object
	if value is Array:
		var is_names: bool = value.all(func(item: Variant) -> bool: return item is String)
		return PackedStringArray(value) if is_names else Array(value.map(typed), TYPE_DICTIONARY, "", null)
	return StringName(value) if value is String else value


func test_a_typed_save_loads() -> void:
	var client := connect_client()
	var game := RulesdSavedGame.new(client, typed({"story": [{"flag": "rat_fed", "count": 2}]}))
	equal(await RulesdSavedGame.new(client).adopt("none", [typed(old_save())]).finished, {})
	var fight := watch(game.encounter("kern"))
	fight.restore(typed(old_save()))
	equal(game.load(bytes_to_var(var_to_bytes(typed(game.save())))), "")
	fight = watch(game.encounter("kern"))
	fight.send(SPARE.merged({"at": 3.46}))
	fight.tick(4)
	await settle(fight)
	equal([heard(fight, "grant_rewards", "rewards"), game.count("rat_fed")], [[["open_rune"]], 2])


func test_a_number_that_is_not_finite_is_refused_by_name() -> void:
	var client := connect_client()
	var request := blow({"attacker": {"melee": NAN}, "rolls": [{"name": "hit", "value": INF}]})
	var error: Dictionary = (await client.strike(request).finished).error
	equal([error.code, pluck(error.errors, "pointer")], ["invalid_request", ["/attacker/melee", "/rolls/0/value"]])
	equal(error.detail.match("attacker.melee: *send a finite one*"), true)
	error = (await client.odds(blow({"overrides": {"accuracy": {"penalty": -INF}}})).finished).error
	equal([error.code, error.detail.match("overrides.accuracy.penalty: *send a finite one*")], ["invalid_rules", true])

	await client.odds({"list": PackedFloat32Array([0.5, NAN, INF, -INF])}).finished
	equal((await sent(client)).back(), {"list": [0.5, "NaN", "Infinity", "-Infinity"]})


func test_an_event_that_is_not_finite_is_rejected_and_holds_up_no_others() -> void:
	var fight := meet_kern(connect_client())
	fight.send({"type": "damage", "amount": NAN})
	fight.send({"type": "damage", "amount": 7})
	for at: float in [NAN, INF, -INF]:
		fight.send({"type": "damage", "amount": 1, "at": at})
	await settle(fight)
	var fields := heard(fight, "rejected", "message").map(func(text: String) -> String: return text.get_slice(" ", 0))
	equal([fields, fight.state.boss_health], [["at", "at", "at", "/events/0/amount:"], 93])


func test_assists_that_are_not_finite_are_refused_until_they_are_replaced() -> void:
	var fight := meet_kern(connect_client())
	fight.set_assists({"choice_scale": NAN})
	fight.restore(through_json(fight.save()))
	await settle(fight)
	equal(pluck(fight.refusal.errors, "pointer"), ["/assists/choice_scale"])
	fight.set_assists({"choice_scale": 2})
	await settle(fight)
	equal(fight.state.assists.choice_scale, 2)


func test_any_text_reaches_the_server_as_it_is() -> void:
	var client := connect_client()
	var text := "\\v \\\\v \\\v \v\v \\u000b \" é 🗡 "
	for code in range(1, 0xa0):
		text += char(code)
	var error: Dictionary = (await client.strike(blow({"seed": text.left(100)})).finished).error
	equal([error.code, pluck(error.errors, "pointer")], ["invalid_request", ["/seed"]])
	error = (await client.odds(blow({"a\v\a": text})).finished).error
	equal([error.code, error.errors[0].pointer == "/a\v\a"], ["invalid_request", true])
	equal((await sent(client)).back().get("a\v\a") == text, true)


func test_a_float_keeps_the_digits_that_rulesd_reads() -> void:
	var client := connect_client()
	for digits: String in ["123456789.123", "123456789012345", "1234567890123450", "9007199254740991"]:
		var reply: Dictionary = await client.strike(blow({"seed": digits.to_float()}), false).finished
		equal(reply.get("seed"), digits)
