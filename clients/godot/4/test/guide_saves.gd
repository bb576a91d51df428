extends Node
## What the guide's example of saves leaves to the game.

var client := RulesdClient.new()
var account_id := "ada"
var inventory: Array[String] = []
var stored := ""
var aftermath := ""


func write_slot(slot: Dictionary) -> void:
	stored = JSON.stringify(slot)


func show_aftermath(result: String) -> void:
	aftermath = result


# example: docs/godot.md#saves
