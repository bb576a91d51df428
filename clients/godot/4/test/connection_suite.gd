extends "kit.gd"

const StubServer = preload("stub_server.gd")

const REPLY := '{"story": ["é"]}'
const OK_LINE := "HTTP/1.1 200 OK\r\n"


func whole(text := REPLY) -> Array:
	return [OK_LINE + "Content-Length: %d\r\n\r\n%s" % [text.to_utf8_buffer().size(), text]]


## A client with one attempt, of a server that gives these responses.
func connect_stub(responses: Array) -> RulesdClient:
	var stub := StubServer.new()
	stub.responses = responses
	add_child(stub)
	var client := connect_client()
	client.set_meta("stub", stub)
	client.url = stub.url
	client.attempts = 1
	return client


func outcome(client: RulesdClient) -> String:
	var reply: Dictionary = await client.story("any").finished
	return reply.error.code if reply.has("error") else reply.story[0]


func test_calls_in_turn_share_one_connection_and_a_refusal_does_not_end_it() -> void:
	var client := connect_client("open")
	for request: Dictionary in [blow(), {}, blow()]:
		equal((await client.odds(request).finished).has("error"), request.is_empty())
	await client.story("nobody").finished
	var peers := pluck(await seen(client), "peer")
	equal([peers.size(), peers.count(peers[0])], [4, 4])


func test_calls_at_once_have_a_connection_each_and_four_are_kept() -> void:
	var client := connect_stub(range(12).map(func(_index: int) -> Array: return whole()))
	var tasks: Array[Callable] = []
	tasks.resize(6)
	tasks.fill(outcome.bind(client))
	for want: int in [6, 8]:
		equal([(await together(tasks)).count("é"), client.get_meta("stub").connections], [6, want])


func test_a_call_does_not_wait_for_one_that_hangs() -> void:
	var client := connect_stub([[], whole()])
	client.story("any")
	await until(func() -> bool: return client.get_meta("stub").responses.size() == 1)
	equal(await outcome(client), "é")


func test_a_new_url_gets_a_new_connection() -> void:
	var client := connect_stub([whole(), whole()])
	await outcome(client)
	client.url = connect_stub([whole('{"story": ["other"]}')]).url
	equal(await outcome(client), "other")


func test_a_host_with_a_short_name_is_reached_by_that_name() -> void:
	var client := connect_stub([whole()])
	# Of the short names, only this one means loopback without an entry in the hosts file.
	client.url = client.url.replace("127.0.0.1", "0")
	equal(await outcome(client), "é")
	equal("Host: %s\r\n" % client.url.trim_prefix("http://") in "".join(client.get_meta("stub").requests), true)


func test_a_kept_connection_that_the_server_has_closed_costs_no_attempt() -> void:
	var timed_out := "HTTP/1.1 408 Request Timeout\r\nContent-Length: 0\r\n\r\n"
	for responses: Array in [
		[whole() + [StubServer.CLOSE], whole()],
		[whole(), [StubServer.CLOSE], whole()],
		[whole(), [timed_out, StubServer.CLOSE], whole()],
	]:
		var client := connect_stub(responses)
		equal([await outcome(client), await outcome(client), client.get_meta("stub").connections], ["é", "é", 2])


func test_only_a_kept_connection_is_forgiven() -> void:
	var client := connect_stub([whole(), [StubServer.CLOSE], [StubServer.CLOSE], whole()])
	equal([await outcome(client), await outcome(client)], ["é", "unreachable"])


func test_a_connection_is_not_kept_against_the_servers_word() -> void:
	var closing: String = whole()[0].replace(OK_LINE, OK_LINE + "Connection: close\r\n")
	var client := connect_stub([[closing], whole()])
	equal([await outcome(client), await outcome(client), client.get_meta("stub").connections], ["é", "é", 2])


func test_a_body_is_read_however_it_is_framed() -> void:
	var zipped := REPLY.to_utf8_buffer().compress(FileAccess.COMPRESSION_GZIP)
	var gzip := OK_LINE + "Content-Encoding: gzip\r\n"
	var chunked := "Transfer-Encoding: chunked\r\n\r\n%x\r\n" % zipped.size()
	var cases := {
		"zipped in chunks": [[gzip, chunked, zipped, "\r\n0\r\n\r\n"], "é"],
		"to the close": [[OK_LINE, "Connection: close\r\n\r\n", REPLY, StubServer.CLOSE], "é"],
		"unzipped, as by a browser": [[whole()[0].replace(OK_LINE, gzip)], "é"],
		"chunks cut short": [[gzip, chunked, zipped, "\r\n", StubServer.CLOSE], "unreachable"],
		"empty": [whole(""), "bad_reply"],
		"a redirect": [["HTTP/1.1 308 Permanent Redirect\r\nLocation: /\r\n\r\n"], "bad_reply"],
	}
	for case: String in cases:
		equal([case, await outcome(connect_stub([cases[case][0]]))], [case, cases[case][1]])


func test_https_through_a_gzipping_proxy_keeps_its_connection() -> void:
	var client := connect_client("open", "SUITE_PROXY")
	var request := {"seed": "tick", "targets": [], "strikes": []}
	for index in 100:
		request.targets.append({"name": str(index), "target": BLOW.target})
		request.strikes.append({"attacker": BLOW.attacker, "target_name": str(index)})
	var want: Dictionary = await connect_client().strike_round(request, false).finished
	equal(want.strikes.size(), 100)
	for _call in 3:
		equal(await client.strike_round(request, false).finished == want, true)
	# The second connection is the one that asks.
	equal(await fetch(OS.get_environment("SUITE_PROXY") + "/counts"), {"connections": 2, "zipped": 3})


func test_a_reply_that_came_during_a_long_frame_is_taken_before_the_clock_would_wait() -> void:
	var reply: Dictionary = await connect_client().advance({"rules": "kern"}).finished
	var client := connect_stub([whole(), whole(JSON.stringify(reply))])
	await outcome(client)
	var fight := meet_kern(client)
	var stalls := []
	fight.stalled.connect(func() -> void: stalls.append(true))
	fight.stall_after = 0.01
	# A timer fires at the end of a frame, and the delay gives the next one a physics step.
	await get_tree().create_timer(0).timeout
	fight.auto_tick = true
	fight.tick(0)
	while client.get_meta("stub").responses:
		client.get_meta("stub").serve()
	OS.delay_msec(50)
	await fight.updated
	equal(stalls, [])
