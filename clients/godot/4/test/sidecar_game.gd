extends SceneTree
## A game with a sidecar. It prints the URL, reads a line, and does as that says.


func _initialize() -> void:
	var sidecar := await add_sidecar()
	print("sidecar at ", sidecar.url)
	match OS.read_string_from_stdin().strip_edges():
		"free":
			sidecar.queue_free()
		"free beside another":
			await add_sidecar()
			sidecar.queue_free()
		_:
			quit()


func add_sidecar() -> RulesdSidecar:
	var sidecar := RulesdSidecar.new()
	sidecar.executable = OS.get_environment("SUITE_RULESD")
	sidecar.database = "user://%s.db" % RulesdClient.new_id()
	sidecar.failed.connect(func(_reason: String) -> void: quit(1))
	root.add_child(sidecar)
	await sidecar.started
	return sidecar
