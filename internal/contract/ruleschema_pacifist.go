package contract

import "github.com/getkin/kin-openapi/openapi3"

// leastBossHealth is the lowest health outside a group.
const leastBossHealth = 0.001

// narrowPacifist adds the rules that tie one field to another. The contract has
// them only in words, since generators make awkward types of such keywords.
func (d *deriver) narrowPacifist(root jsonSchema) {
	section := d.definitions[string(patch)+"PacifistRules"]
	section["if"] = has("foes")
	section["else"] = with("boss", jsonSchema{"properties": jsonSchema{"name": jsonSchema{"minLength": 1}, "health": jsonSchema{"minimum": leastBossHealth}}})

	// Only the whole condition can be empty, and only if there is another way to end, which may be inherited.
	notEmpty := jsonSchema{"minProperties": 1}
	for _, join := range []string{"all", "any", "then"} {
		fieldOf(d.definitions["Condition"], join)["allOf"] = []jsonSchema{{"items": notEmpty}}
	}
	canEnd := jsonSchema{"if": jsonSchema{"anyOf": []jsonSchema{has("foes"), has("endings")}}, "else": with("condition", notEmpty)}
	root["if"], root["else"] = has("extends"), with("pacifist", canEnd)

	foe := d.definitions["Foe"]
	foe["anyOf"] = []jsonSchema{has("rules"), has("pacifist")}
	foe["allOf"] = []jsonSchema{with("pacifist", canEnd), with("pacifist", with("foes", jsonSchema{"maxItems": 0}))}

	ending := d.definitions["Ending"]
	ending["if"], ending["else"] = with("by", jsonSchema{"pattern": "^[Ss][Pp][Aa][Rr][Ee]$"}), has("result")

	chance := d.definitions["Chance"]
	chance["if"], chance["else"] = has("formula"), jsonSchema{"required": []string{"full_health", "no_health"}}
	chance["then"] = jsonSchema{"not": jsonSchema{"anyOf": []jsonSchema{has("full_health"), has("no_health")}}}

	d.definitions["Trigger"]["anyOf"] = []jsonSchema{has("by"), has("when")}
}

func has(field string) jsonSchema {
	return jsonSchema{"type": openapi3.TypeObject, "required": []string{field}}
}

func with(field string, schema jsonSchema) jsonSchema {
	return jsonSchema{"properties": jsonSchema{field: schema}}
}
