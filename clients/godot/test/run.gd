extends SceneTree
# Runs each test_ function of each suite in turn. Every test yields at least once.


func _initialize():
	yield(self, "idle_frame")
	var failures = 0
	for subject in ["client", "encounter", "lag", "stall", "saved_game"]:
		var script = load("res://%s_suite.gd" % subject)
		if script == null or not script.can_instance():
			quit(1)
			return
		for method in script.get_script_method_list():
			if not method.name.begins_with("test_"):
				continue
			var suite = script.new()
			root.add_child(suite)
			var running = suite.call(method.name)
			if running is GDScriptFunctionState:
				yield(running, "completed")
			var passed = suite.failures == 0 and suite.checks > 0
			print("ok   " if passed else "FAIL ", method.name)
			failures += int(not passed)
			suite.queue_free()
			yield(self, "idle_frame")
	if failures == 0:
		print("all passed")
	quit(failures)
