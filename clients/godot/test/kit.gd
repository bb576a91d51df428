extends Node
# What the suites share.

var checks = 0
var failures = 0


func equal(got, want):
	checks += 1
	if to_json(got) != to_json(want):
		failures += 1
		print("     check %d: got %s, want %s" % [checks, to_json(got), to_json(want)])


# A client whose requests meet these faults in turn.
func connect_client(faults = "pass"):
	var client = RulesdClient.new()
	client.name = RulesdClient.new_id()
	client.url = "%s/%s/%s/" % [OS.get_environment("SUITE_RELAY"), client.name, faults]
	client.key = OS.get_environment("SUITE_KEY")
	client.timeout_seconds = 300
	add_child(client)
	return client


# What a client has sent.
func seen(client):
	var http = HTTPRequest.new()
	add_child(http)
	http.request("%s/%s/seen" % [OS.get_environment("SUITE_RELAY"), client.name])
	return parse_json(yield(http, "request_completed")[3].get_string_from_utf8())


func pluck(items, field):
	var values = []
	for item in items:
		values.append(item[field])
	return values
