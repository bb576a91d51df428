extends RefCounted
## Where the calls of a RulesdReferee's client go. While all its fields are empty, they wait.

const _Job = preload("job.gd")

# Most calls to the library take far less than a frame, so this much of each frame may go on
# waiting for them and handing out their replies. Any that are left finish in a later frame.
const _USEC_PER_FRAME := 2000

## The page's or the sidecar's referee.
var url := ""
## The job that opened the library's referee.
var library: _Job
## Why there is no referee.
var problem := ""

var _frame := -1
var _spent_usec := 0


func is_opening() -> bool:
	return url.is_empty() and library == null and problem.is_empty()


func clear() -> void:
	url = ""
	library = null
	problem = ""


## Calls a function with the microseconds that are left of this frame's share, if any are.
func spend(work: Callable) -> void:
	if _frame != Engine.get_process_frames():
		_frame = Engine.get_process_frames()
		_spent_usec = 0
	if _spent_usec < _USEC_PER_FRAME:
		var began := Time.get_ticks_usec()
		work.call(_USEC_PER_FRAME - _spent_usec)
		_spent_usec += Time.get_ticks_usec() - began
