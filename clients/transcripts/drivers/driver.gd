extends SceneTree
## Does what each line of standard input says to the addon's machines, and prints the results.

const Fight = preload("addons/rulesd/internal/machine/fight.gd")
const Game = preload("addons/rulesd/internal/machine/game.gd")
const Saves = preload("addons/rulesd/internal/machine/saves.gd")
const Json = preload("addons/rulesd/internal/json.gd")

const LONGEST_LINE := 1 << 22

var machines := {}


func _initialize() -> void:
	var line := OS.read_string_from_stdin(LONGEST_LINE)
	while line:
		var orders: Array = JSON.parse_string(line)
		print(Json.stringify(orders.map(obey)))
		line = OS.read_string_from_stdin(LONGEST_LINE)
	quit()


func obey(order: Dictionary) -> Variant:
	var machine = machines.get(order.get("on"))
	match order.do:
		"reset":
			machines.clear()
		"game":
			machine = Game.new(order.options, order.id)
			return keep(order, machine, machine.problem)
		"encounter", "rematch":
			return keep(order, machine.call(order.do, order.name, order.setup), machine.problem)
		"abandon":
			machine.abandon(order.name)
		"count":
			return machine.story.count(order.flag)
		"save_game", "save":
			return machine.save()
		"load":
			return refusal(machine.load(order.save, order.id))
		"ask_progress":
			machines[order["as"]] = machine.ask_progress(order.name)
			return machines[order["as"]].request
		"is_current":
			return machine.is_current(machines[order.question])
		"begin_adoption":
			var adoption = machine.begin_adoption(order.playthrough, order.saves)
			return keep(order, adoption, adoption.problem)
		"finish_adoption":
			return refusal(machine.finish_adoption(machines[order.adoption], order.ledger))

		"begin":
			machine = Fight.new()
			return keep(order, machine, machine.restore(Saves.first_save(order.setup)))
		"send":
			machine.send(order.event)
		"set_assists":
			machine.set_assists(order.assists)
		"upgrade":
			machine.upgrade()
		"try_again":
			machine.try_again()
		"use_key":
			machine.use_key(order.key)
		"grace":
			machine.clock.grace_ms = int(order.ms)
		"stall_after":
			machine.stall_after_ms = order.ms
		"dry_run":
			machine.dry_run = order.is_on
		"tick":
			machine.tick(order.seconds)
		"wait":
			machine.wait(order.ms)
		"reply":
			Json.mend_integers(order.reply)
			machine.reply(order.reply)
		"fail":
			machine.fail({"status": order.status, "retry_after": order.retry_after, "errors": []}.merged(order.problem, true))
		"notices":
			return take_notices(machine, order.until)
		"call":
			var request: Dictionary = machine.next_call()
			return request if request else null
		"calling":
			return machine.is_calling()
		"now":
			return machine.clock.ms / 1000.0
		"view":
			return {
				"state": machine.state, "cue": machine.get_cue(), "progress": machine.get_progress(), "stalled": machine.is_stalled,
				"busy": machine.is_busy(), "dry_run": machine.dry_run, "refusal": machine.refusal.get("code"),
				"needs_no_tick": machine.needs_no_tick(), "work_ahead": machine.has_work_ahead(),
			}
		"variable":
			var value: float = machine.get_variable(order.name, order.foe)
			return "none" if is_nan(value) else value
		"restore":
			return refusal(machine.restore(order.save))
	return null


func refusal(problem: String) -> Variant:
	return {"error": problem} if problem else null


func keep(order: Dictionary, machine: Object, problem: String) -> Variant:
	machines[order["as"]] = machine
	return refusal(problem) if problem else machine != null


func take_notices(fight: Fight, until: Array) -> Array:
	var notices := []
	var notice := fight.next_notice()
	while notice:
		var brief := {"updated": {"record": notice.detail.get("record")}, "call_failed": {"code": notice.detail.get("code")}}
		notices.append({"type": notice.type, "detail": brief.get(notice.type, notice.detail)})
		notice = {} if notice.type in until else fight.next_notice()
	return notices
