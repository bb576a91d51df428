extends RefCounted
## A saved game, with no I/O and no luck of its own: its caller makes its ids. A method that gives
## text gives "", or else why it refused and nothing has changed.

const _Fight = preload("fight.gd")
const _Json = preload("../json.gd")
const _Saves = preload("saves.gd")
const _Shapes = preload("shapes.gd")
const _Story = preload("story.gd")

# An id is at most 200 bytes, and its random part needs the rest.
const _LONGEST_OWNER_IN_AN_ID := 160

var story: _Story
## Why the last call of [method _init], [method encounter] or [method rematch] did not do as asked.
var problem := ""

# Those whose ending has since entered the story are no longer open.
var _fights := {}
var _given_owner: String
var _given_playthrough: String


class _Adoption:
	var story: _Story
	var playthrough: String
	var saves: Array[Dictionary] = []
	## Why it cannot begin.
	var problem := ""


class _Question:
	var story: _Story
	var endings: int
	var request: Dictionary


func _init(options: Dictionary, new_id: String) -> void:
	_given_owner = options.get("owner", "")
	_given_playthrough = options.get("playthrough", "")
	var is_online := _given_playthrough != ""
	var counts: Variant = options.get("story", [])
	var fault := _Shapes.misfit(counts, "Story")
	if fault:
		problem = "a story is a list of {flag, count}, and story" + fault
	elif is_online and len(counts) > 0:
		problem = "an online game's story is the ledger's; give playthrough or story, not both"
	var playthrough := _given_playthrough if is_online else _playthrough_of(_given_owner, new_id)
	var identity := {"id": new_id, "playthrough": playthrough, "online": is_online, "owner": _given_owner}
	story = _Story.new(identity, [] if problem else counts)


## The ids of the fights that have begun and are not in the story.
func get_open() -> Array[String]:
	var ids: Array[String] = []
	for id in PackedStringArray(_fights.keys()):
		if story.endings.has(id):
			_fights.erase(id)
		else:
			ids.append(id)
	return ids


## Begins or resumes a fight, or gives null if it is in the story.
func encounter(id: String, setup: Dictionary) -> _Fight:
	problem = ""
	return null if story.endings.has(id) else _meet(id, id, setup)


func rematch(name: String, setup: Dictionary) -> _Fight:
	var id := name
	var number := 1
	while story.endings.has(id):
		number += 1
		id = "%s#%d" % [name, number]
	return _meet(id, name, setup)


func abandon(id: String) -> void:
	var fight: _Fight = _fights.get(id)
	if fight != null and not fight.is_owed() and not story.endings.has(id):
		fight.retire()
		_fights.erase(id)


## The caller sends the question's request, and asks again unless the question is still current when
## the reply comes.
func ask_progress(campaign: String) -> _Question:
	var question := _Question.new()
	question.story = story
	question.endings = story.endings.size()
	if story.identity["online"]:
		question.request = {"rules": campaign, "playthrough": story.identity["playthrough"]}
		return question
	var endings := []
	for ending in _Json.objects(story.endings.values()):
		endings.append({"encounter": ending["encounter"], "result": ending["result"]})
	question.request = {"rules": campaign, "story": story.counts.values().duplicate(true), "endings": endings}
	return question


## Says whether no save has been loaded, and no ending has entered the story, since a question was asked.
func is_current(question: _Question) -> bool:
	return not question.story.is_closed and question.story.endings.size() == question.endings


func save() -> Dictionary:
	var open := []
	for id in get_open():
		var fight: _Fight = _fights[id]
		open.append({"encounter": id, "save": fight.save()})
	var saved := _Json.with({"format": _Saves.FORMAT}, story.identity)
	saved["story"] = story.counts.values().duplicate(true)
	saved["endings"] = story.endings.values().duplicate(true)
	saved["open"] = open
	return saved


func load(given: Variant, new_id: String) -> String:
	var saved := _Saves.read_game_save(given)
	if saved.has("error"):
		return saved["error"]
	if _given_playthrough != "" and not (saved["online"] and saved["playthrough"] == _given_playthrough):
		return "this save is not one of the online game " + _given_playthrough
	var fights := {}
	for open in _Json.objects(saved["open"]):
		var fight := _Fight.new()
		var refusal := fight.restore(open["save"])
		if refusal:
			return refusal
		fights[open["encounter"]] = fight
	_fights = fights
	story.is_closed = true
	var owner: String = _given_owner if _given_owner else saved["owner"]
	var identity := {
		"id": saved["id"] if saved["format"] == _Saves.FORMAT else story.identity["id"],
		"playthrough": saved["playthrough"] if saved["online"] else _playthrough_of(owner, new_id),
		"online": saved["online"],
		"owner": owner,
	}
	story = _Story.new(identity, saved["story"])
	for ending in _Json.objects(saved["endings"]):
		story.enter(ending, [])
	return ""


## Checks an adoption. The caller then reads its playthrough's story from the ledger, and finishes it.
func begin_adoption(playthrough: String, given: Array) -> _Adoption:
	var adoption := _Adoption.new()
	adoption.story = story
	adoption.playthrough = playthrough
	for index in given.size():
		adoption.saves.append(_Saves.read_encounter_save(given[index]))
		if adoption.saves[index].has("error"):
			adoption.problem = adoption.saves[index]["error"]
			return adoption
	if story.identity["online"] and playthrough != story.identity["playthrough"]:
		adoption.problem = "an online game adopts only its own playthrough"
	elif not story.identity["online"] and not story.counts.is_empty():
		adoption.problem = "this game has a story of its own; adopt into a new game"
	return adoption


func finish_adoption(adoption: _Adoption, ledger: Dictionary) -> String:
	if adoption.story.is_closed:
		return "a save was loaded before the ledger answered, so nothing was adopted"
	for saved in adoption.saves:
		if len(saved["granted"]) == 0 and _is_new(_id_of(saved)):
			_open(_id_of(saved), saved)
	for ending in _Json.objects(ledger["endings"]):
		if not _is_new(ending["encounter"]):
			continue
		# Its fight will be told of the record at its first call, and the ending then enters the story
		# as it is paid.
		if ending.get("payee") == story.identity["id"] and adoption.playthrough == story.identity["playthrough"]:
			_open(ending["encounter"], _Json.with(_Saves.first_save({"rules": ending["rules"]}), {"owed": true}))
		else:
			story.enter(ending, _Json.list_at(ending, "story_gain"))
	# These were paid on a machine with another ledger.
	for saved in adoption.saves:
		if _Json.text_at(saved["state"], "result") != "" and _is_new(_id_of(saved)):
			story.enter_snapshot(_id_of(saved), saved["state"])
	return ""


# Gives an id that the owner's token may use, if there is room for the owner in it.
func _playthrough_of(owner: String, new_id: String) -> String:
	var has_room := owner.to_utf8_buffer().size() <= _LONGEST_OWNER_IN_AN_ID
	return "%s~%s" % [owner, new_id] if owner != "" and has_room else new_id


func _is_new(id: String) -> bool:
	return not _fights.has(id) and not story.endings.has(id)


func _open(id: String, saved: Dictionary) -> _Fight:
	var fight := _Fight.new()
	fight.restore(saved)
	_fights[id] = fight
	return fight


func _meet(id: String, rules: String, setup: Dictionary) -> _Fight:
	problem = "an encounter needs a name" if _Shapes.misfit(id, "a name") else ""
	if problem:
		return null
	# It is always a new object: a game that came back to the old one would connect again, and pay twice.
	var earlier: _Fight = _fights[id] if get_open().has(id) else null
	var named := setup if setup.get("rules") else _Json.with(setup, {"rules": rules})
	var fight := _open(id, earlier.save() if earlier else _Saves.first_save(named))
	if earlier:
		earlier.retire()
	fight.join(story, id)
	return fight


func _id_of(saved: Dictionary) -> String:
	for part in _Json.objects([saved["state"], _Json.object_at(saved["setup"], "start")]):
		if _Json.text_at(part, "encounter"):
			return part["encounter"]
	return _Json.text_at(saved["setup"], "rules").get_slice("@", 0)
