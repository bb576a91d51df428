extends Node
## Answers each request with the next of its responses, byte for byte, on loopback.

## In place of a response: close the connection. After one: close it once that is sent.
const CLOSE := "<close>"

var responses: Array = []
var requests: Array[String] = []
var connections := 0
var url: String

var _server := TCPServer.new()
var _peers: Array[StreamPeerTCP] = []


func _init() -> void:
	_server.listen(0, "127.0.0.1")
	url = "http://127.0.0.1:%d" % _server.get_local_port()


func _process(_delta: float) -> void:
	serve()


func serve() -> void:
	while _server.is_connection_available():
		_peers.append(_server.take_connection())
		connections += 1
	for peer in _peers:
		peer.poll()
		if peer.get_status() != StreamPeerTCP.STATUS_CONNECTED or peer.get_available_bytes() == 0:
			continue
		requests.append(peer.get_utf8_string(peer.get_available_bytes()))
		for part: Variant in responses.pop_front():
			if part is PackedByteArray:
				peer.put_data(part)
			elif part == CLOSE:
				peer.disconnect_from_host()
			else:
				peer.put_data(part.to_utf8_buffer())
