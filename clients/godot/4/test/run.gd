extends SceneTree
## Runs each test_ function of the suite that is named after "--", in turn.

const Kit = preload("kit.gd")


func _initialize() -> void:
	await process_frame
	var script: GDScript = load(OS.get_cmdline_user_args()[0])
	if script == null or not script.can_instantiate():
		quit(1)
		return
	var failures := 0
	for method in script.get_script_method_list():
		if not method.name.begins_with("test_"):
			continue
		var suite: Kit = script.new()
		root.add_child(suite)
		await suite.call(method.name)
		var passed := suite.has_passed()
		print("ok   " if passed else "FAIL ", method.name)
		failures += int(not passed)
		suite.queue_free()
		await suite.tree_exited
		await process_frame
	if failures == 0:
		print("all passed")
	quit(failures)
