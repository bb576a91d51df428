extends RefCounted
## Opening a referee in the library, or one call to it. A long job runs on a thread of its own.
## Dropping the job that opened a referee closes it.

const CLASS := &"_RulesdLibrary"

var number: int


func _init(method: StringName, arguments: Array) -> void:
	# By name, since the class is there only once the library is loaded.
	number = ClassDB.callv("class_call_static", [CLASS, method] + arguments)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		ClassDB.call("class_call_static", CLASS, &"forget", number)


## Gives its HTTP status, or 0 if it has not finished after this long.
func wait(microseconds: int) -> int:
	return ClassDB.call("class_call_static", CLASS, &"wait", number, microseconds)


## A call's reply, or the mistakes that kept a referee from opening.
func get_text() -> String:
	return ClassDB.call("class_call_static", CLASS, &"text", number)
