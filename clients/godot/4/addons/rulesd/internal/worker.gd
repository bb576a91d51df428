extends RefCounted
## Passes a value through some steps, without holding up a frame. They run on a thread of their own,
## or else one in each frame. No step may touch anything but the value that it is given.

## Less than this much data costs a frame little, and is better answered at once.
const LEAST_BYTES := 32 << 10

## The last step's result, once [method poll] has said so.
var value: Variant

var _steps: Array[Callable]
# It is not WorkerThreadPool's, where a game's own long task would hold up every call.
var _thread: Thread
var _stepped_frame := Engine.get_process_frames()


## A browser starts a thread only between frames, so waiting for one there could take for ever.
static func can_use_threads() -> bool:
	return not OS.has_feature("web") and not OS.has_feature("nothreads")


func _init(first: Variant, steps: Array[Callable], has_threads: bool) -> void:
	if has_threads:
		_thread = _start(first, steps)
	if _thread == null:
		value = first
		_steps = steps


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and _thread:
		_thread.wait_to_finish()


## Says whether it has finished.
func poll() -> bool:
	if _thread and not _thread.is_alive():
		value = _thread.wait_to_finish()
		_thread = null
	elif _steps and _stepped_frame != Engine.get_process_frames():
		_stepped_frame = Engine.get_process_frames()
		var step: Callable = _steps.pop_front()
		value = step.call(value)
	return _thread == null and _steps.is_empty()


# It is static, since a thread that held the worker would keep it from being freed.
static func _start(first: Variant, steps: Array[Callable]) -> Thread:
	var thread := Thread.new()
	var error := thread.start(func() -> Variant: return _run(first, steps))
	return thread if error == OK else null


static func _run(first: Variant, steps: Array[Callable]) -> Variant:
	var result: Variant = first
	for step in steps:
		result = step.call(result)
	return result
