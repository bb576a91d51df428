class_name RulesdSidecar
extends Node
## Runs rulesd beside a desktop game, on a free loopback port, while this node is in the tree.
##
## rulesd stops when its standard input closes, so it also ends with a game that crashes or is
## killed. This node needs Godot 4.4 or later.
## [codeblock]
## add_child(sidecar)
## client.url = await sidecar.started
## [/codeblock]

## rulesd is listening. Give the URL to a [RulesdClient].
signal started(url: String)
## rulesd did not start, or has stopped by itself. Add the node to the tree again to restart it.
signal failed(reason: String)

const _Project = preload("internal/project.gd")

const _READY_PREFIX := "listening on "
const _PIPE_BYTES := 1 << 16
const _LOG_BYTES_KEPT := 4096
# rulesd gives the calls under way 8 s.
const _STOP_SECONDS := 10.0

## The path of rulesd. A relative one is from the game's executable, or in the editor from the
## project. In a macOS app it may also be from Contents/Helpers. On Windows, ".exe" is added if it
## has no extension.
@export var executable: String = "rulesd"
## Its SQLite file, in a folder that the player can write to. One that cannot be used is set aside.
@export var database: String = "user://rulesd.db"
## A folder of the game's rule sets, which new fights get exactly. It must be outside the game's pack.
@export var rules_folder: String = ""
## How long the record of a strike is kept, such as "30d". If empty, for ever.
@export var keep_strikes: String = ""

## Where rulesd is listening. It is empty while it is not.
var url: String = ""

var _rules_flag := "--shipped-rules"
var _pid := 0
var _stdio: FileAccess
var _stderr: FileAccess
var _output := ""
var _log := PackedByteArray()
var _obstacle := ""


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE:
			# A signal, since it comes in a paused tree too.
			get_tree().process_frame.connect(_poll)
			_obstacle = _start()
		NOTIFICATION_EXIT_TREE:
			get_tree().process_frame.disconnect(_poll)
			_stop()


# Says why rulesd cannot be run, or gives "".
func _find_obstacle() -> String:
	if not OS.has_feature("pc") or Engine.get_version_info()["hex"] < 0x040400:
		return "a sidecar needs a desktop, and Godot 4.4 or later"
	if not FileAccess.file_exists(_find_program()):
		return "there is no rulesd at %s; put it there, or set the sidecar's executable" % _find_program()
	return ""


func _find_program() -> String:
	var program := _locate(executable)
	if OS.has_feature("windows") and program.get_extension().is_empty():
		program += ".exe"
	# Godot's exporter puts helpers there, and the game's executable in Contents/MacOS.
	var helper := program.replace("/Contents/MacOS/", "/Contents/Helpers/")
	return helper if FileAccess.file_exists(helper) else program


# Runs rulesd, or says why it cannot.
func _start() -> String:
	var obstacle := _find_obstacle()
	if obstacle:
		return obstacle
	var program := _find_program()
	var arguments: PackedStringArray = [
		"serve", "--listen", "127.0.0.1:0", "--exit-on-stdin-close", "--log-level", "warn",
		"--db", _locate(database), "--replace-unusable-db",
	]
	if not rules_folder.is_empty():
		arguments.append_array([_rules_flag, _locate(rules_folder)])
	if not keep_strikes.is_empty():
		arguments.append_array(["--keep-strikes", keep_strikes])
	# By name, so that an older Godot can still load this script. The pipes do not block.
	var child: Dictionary = OS.call("execute_with_pipe", program, arguments, false)
	if child.is_empty():
		return "the system would not run %s" % program
	_pid = child["pid"]
	_stdio = child["stdio"]
	_stderr = child["stderr"]
	_output = ""
	_log.clear()
	# Some versions of Godot close the game's own input along with this pipe, and the next rulesd
	# would then have none.
	get_tree().set_meta("rulesd_stderr_%d" % _pid, _stderr)
	return ""


func _locate(path: String) -> String:
	var local := path.trim_prefix("res://")
	if not local.is_relative_path():
		return ProjectSettings.globalize_path(local)
	if not _Project.is_exported():
		return ProjectSettings.globalize_path("res://" + local)
	return OS.get_executable_path().get_base_dir().path_join(local)


func _poll() -> void:
	if not _obstacle.is_empty():
		_fail(_obstacle)
	if _pid == 0:
		return
	# Asked first, so that the read below has its last words.
	var is_running := OS.is_process_running(_pid)
	_log.append_array(_stderr.get_buffer(_PIPE_BYTES))
	# Before it has started, the log may be a long list of mistakes.
	_log = _log.slice(maxi(_log.size() - (_LOG_BYTES_KEPT if url else _PIPE_BYTES), 0))
	if not is_running:
		_pid = 0
		_fail(_explain_exit())
	elif url.is_empty():
		_read_url()


func _read_url() -> void:
	_output += _stdio.get_buffer(_PIPE_BYTES).get_string_from_utf8()
	if "\n" not in _output:
		return
	var line := _output.get_slice("\n", 0).strip_edges()
	if line.begins_with(_READY_PREFIX):
		url = line.trim_prefix(_READY_PREFIX)
		started.emit(url)
	else:
		_fail("%s is not rulesd; it printed: %s" % [_find_program(), line])


func _explain_exit() -> String:
	var said := _log.get_string_from_utf8().strip_edges()
	if not url.is_empty():
		return "rulesd has stopped: %s" % (said if said else "it gave no reason")
	if "rulesd: " not in said:
		said += "\ncheck that %s is for this system, and has execute permission" % _find_program()
	return "rulesd did not start: %s" % said.strip_edges()


func _fail(reason: String) -> void:
	_stop()
	if failed.get_connections().is_empty():
		push_error(reason)
	failed.emit(reason)


func _stop() -> void:
	if _pid != 0:
		# A program that the game has started since holds a copy of the pipe, and keeps it open.
		var pid := _pid
		var insist := func() -> void:
			if OS.is_process_running(pid):
				OS.kill(pid)
		get_tree().create_timer(_STOP_SECONDS, true, false, true).timeout.connect(insist)
	_pid = 0
	_stdio = null
	_obstacle = ""
	url = ""
