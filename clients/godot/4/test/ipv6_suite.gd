extends "kit.gd"
## The server has no key, so it checks the Host header.


func test_a_server_on_ipv6_loopback_is_reached() -> void:
	for variable: String in ["SUITE_IPV6", "SUITE_IPV6_TLS"]:
		var client := connect_client()
		client.url = OS.get_environment(variable)
		client.key = ""
		client.attempts = 1
		# The second call is on a kept connection.
		for _call in 2:
			equal((await client.odds(blow()).finished).get("error"), null)


func test_a_look_up_gives_back_its_place_in_godots_queue() -> void:
	for _call in IP.RESOLVER_MAX_QUERIES + 1:
		var client := connect_client()
		client.url = OS.get_environment("SUITE_IPV6")
		client.key = ""
		client.story("nobody")
		client.free()
	await test_a_server_on_ipv6_loopback_is_reached()
