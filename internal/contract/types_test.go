package contract

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"path"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/google/go-cmp/cmp"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/fixed"
	"github.com/rulesd/rulesd/base/formula"
	"github.com/rulesd/rulesd/internal/operations"
	"github.com/rulesd/rulesd/internal/operations/author"
	"github.com/rulesd/rulesd/rules"
)

// Where the contract knows more than a Go type can say.
var (
	// neverOmitted are pointers that no reply leaves nil.
	neverOmitted = []string{"Target.pain", "Outcomes.spared", "Outcomes.defeated"}
	// sentBackWhole are snapshots, of which the reader forgives a missing zero.
	sentBackWhole = []string{"EncounterStateInput", "FoeState", "FoeVote", "Player", "Assists", "NodeState"}
	// addedSince are fields of those that a released snapshot lacks.
	addedSince = map[string][]string{
		"EncounterStateInput": {"last_reset", "ending", "pattern_start", "seed", "rolls", "foes", "owner", "payee", "story", "story_gain", "mechanics_hash", "story_from_ledger", "shut_again",
			"clock_turns", "variables", "drift_carry", "spent_triggers", "start_variables", "start_health_left"},
		"FoeState": {"shut_again", "variables", "drift_carry", "spent_triggers", "ended_with_group"},
	}
	// sentButOptional are always in a reply, but the same type goes without them elsewhere:
	// in the clients' saves, and in a document, where their defaults depend on other fields.
	sentButOptional = []string{"StoryEnding.payee", "StoryEnding.story_gain", "CampaignFight.rules", "CampaignFight.after"}
	// refusedValues are in a field's Go vocabulary, but not allowed there.
	refusedValues = map[string]string{"Choice.on_expiry": "neutral", "Ending.result": "mixed"}
)

func TestTheTablesHaveEachOperationUnderItsRouteAndKey(t *testing.T) {
	var described, listed []string
	for route, item := range load(t).Paths.Map() {
		for method, operation := range item.Operations() {
			if strings.HasPrefix(route, "/v1/") {
				least := operations.RoleAuthor
				for _, scheme := range *operation.Security {
					for name := range scheme {
						least = min(least, map[string]operations.Role{"playerToken": operations.RolePlayer, "playKey": operations.RolePlay, "authorKey": operations.RoleAuthor}[name])
					}
				}
				described = append(described, fmt.Sprintln(operation.OperationID, method, route, least))
			}
		}
	}
	for role, table := range map[operations.Role][]operations.Any{operations.RolePlay: operations.Play(), operations.RoleAuthor: author.Operations()} {
		for _, op := range table {
			info := op.Info()
			listed = append(listed, fmt.Sprintln(info.Name, info.Method, info.Path, info.Role))
			if max(info.Role, operations.RolePlay) != role {
				t.Errorf("%s is in the table of another role", info.Name)
			}
		}
	}
	if diff := cmp.Diff(slices.Sorted(slices.Values(described)), slices.Sorted(slices.Values(listed))); diff != "" {
		t.Errorf("(-contract +tables)\n%s", diff)
	}
}

func TestWireTypesMatchTheirSchemas(t *testing.T) {
	spec := load(t)
	requests := &comparer{t: t, seen: map[pairing]bool{}}
	replies := &comparer{t: t, seen: map[pairing]bool{}, isReply: true}
	for _, op := range slices.Concat(operations.Play(), author.Operations()) {
		info, request, reply := op.Info(), reflect.TypeOf(op.NewRequest()), reflect.TypeOf(op.NewReply())
		operation := spec.Paths.Value(info.Path).GetOperation(info.Method)
		query := request
		// A document's type is private to package rules, and the rule schema's tests cover it.
		if operation.RequestBody != nil && op != author.PublishRules {
			query = reflect.TypeFor[struct{}]()
			requests.compare(info.Name, operation.RequestBody.Value.Content["application/json"].Schema, request)
		}
		requests.compare(info.Name+"'s query", queryOf(operation), query)
		if op == operations.GetRules {
			reply = reflect.TypeFor[rules.Document]()
		}
		replies.compare(info.Name, operation.Responses.Status(200).Value.Content["application/json"].Schema, reply)
	}
	replies.compare("FieldError", spec.Components.Schemas["FieldError"], reflect.TypeFor[fault.Field]())
}

func queryOf(operation *openapi3.Operation) *openapi3.SchemaRef {
	query := openapi3.NewObjectSchema()
	for _, ref := range operation.Parameters {
		if parameter := ref.Value; parameter.In == openapi3.ParameterInQuery {
			query.Properties[parameter.Name] = parameter.Schema
			if parameter.Required {
				query.Required = append(query.Required, parameter.Name)
			}
		}
	}
	return query.NewRef()
}

type pairing struct {
	schema *openapi3.Schema
	goType reflect.Type
}

type comparer struct {
	t       *testing.T
	isReply bool
	seen    map[pairing]bool
}

var jsonTypes = map[reflect.Kind]string{
	reflect.Bool: "boolean", reflect.Int: "integer", reflect.Int64: "integer", reflect.String: "string",
	reflect.Slice: "array", reflect.Map: "object", reflect.Struct: "object",
}

func (c *comparer) compare(place string, ref *openapi3.SchemaRef, goType reflect.Type) {
	if goType.Kind() == reflect.Pointer {
		goType = goType.Elem()
	}
	if ref.Ref != "" {
		place = path.Base(ref.Ref)
	}
	schema := ref.Value
	if c.seen[pairing{schema, goType}] {
		return
	}
	c.seen[pairing{schema, goType}] = true

	want := jsonTypes[goType.Kind()]
	switch goType {
	case reflect.TypeFor[decode.Raw]():
		return
	case reflect.TypeFor[fixed.Milli](), reflect.TypeFor[fixed.Micro]():
		want = "number"
	case reflect.TypeFor[time.Time]():
		want = "string"
	case reflect.TypeFor[formula.Text]():
		goType = reflect.TypeFor[string]()
	case reflect.TypeFor[fixed.Clock]():
		if err := errors.Join(schema.VisitJSON(plain(c.t, fixed.Clock(1))), schema.VisitJSON(plain(c.t, fixed.InTurns))); err != nil {
			c.t.Errorf("%s must be a number or the word for turns: %v", place, brief(err))
		}
		return
	}
	switch {
	case !schema.Type.Is(want):
		c.t.Errorf("%s has type %v, but %v is a JSON %s", place, schema.Type, goType, want)
	case want == "array":
		c.compare(place, schema.Items, goType.Elem())
	case goType.Kind() == reflect.Map:
		c.compare(place, schema.AdditionalProperties.Schema, goType.Elem())
	case want == "object":
		c.compareFields(place, schema, goType)
	case goType.Kind() == reflect.String && goType.PkgPath() != "":
		c.compareEnum(place, schema, goType)
	}
}

type wireField struct {
	name               string
	goType             reflect.Type
	required, optional bool // in a request; in a reply
}

func fieldsOf(object reflect.Type) (fields []wireField) {
	for field := range object.Fields() {
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		switch {
		case field.Anonymous && field.Type.Kind() == reflect.Pointer:
			for _, inner := range fieldsOf(field.Type.Elem()) {
				inner.optional = true
				fields = append(fields, inner)
			}
		case field.Anonymous:
			fields = append(fields, fieldsOf(field.Type)...)
		case field.IsExported() && name != "-":
			fields = slices.DeleteFunc(fields, func(embedded wireField) bool { return embedded.name == name })
			fields = append(fields, wireField{name, field.Type, strings.Contains(field.Tag.Get("read"), "required"), strings.Contains(options, "omit")})
		}
	}
	return fields
}

func (c *comparer) compareFields(place string, schema *openapi3.Schema, goType reflect.Type) {
	var names, required []string
	for _, field := range fieldsOf(goType) {
		names = append(names, field.name)
		if property := schema.Properties[field.name]; property != nil {
			c.compare(place+"."+field.name, property, field.goType)
		}
		isRequired := field.required || slices.Contains(sentBackWhole, place)
		if c.isReply {
			isRequired = !field.optional || slices.Contains(neverOmitted, place+"."+field.name)
		}
		if isRequired && !slices.Contains(addedSince[place], field.name) && !slices.Contains(sentButOptional, place+"."+field.name) {
			required = append(required, field.name)
		}
	}
	c.sameSet(place+"'s fields", slices.Collect(maps.Keys(schema.Properties)), names, goType)
	c.sameSet(place+"'s required fields", schema.Required, required, goType)
}

// compareEnum leaves out the empty value, which belongs to a field and not to its type.
func (c *comparer) compareEnum(place string, schema *openapi3.Schema, goType reflect.Type) {
	var described []string
	for _, value := range schema.Enum {
		if value != "" {
			described = append(described, value.(string))
		}
	}
	if refused, ok := refusedValues[place]; ok {
		described = append(described, refused)
	}
	c.sameSet(place+"'s values", described, valuesOf(c.t, goType), goType)
}

func (c *comparer) sameSet(what string, described, actual []string, goType reflect.Type) {
	described, actual = slices.Sorted(slices.Values(described)), slices.Sorted(slices.Values(actual))
	if !slices.Equal(described, actual) {
		c.t.Errorf("%s are\n%v in the contract, but\n%v in %v", what, described, actual, goType)
	}
}

// valuesOf asks the type, or else reads its exported constants from the source.
func valuesOf(t *testing.T, enum reflect.Type) (values []string) {
	if vocabulary, ok := reflect.TypeAssert[interface{ Values() []string }](reflect.Zero(enum)); ok {
		return vocabulary.Values()
	}
	_, folder, _ := strings.Cut(enum.PkgPath(), "/rulesd/")
	for _, name := range glob(t, filepath.Join("../..", folder, "*.go")) {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			constant, ok := node.(*ast.ValueSpec)
			if !ok || len(constant.Values) != 1 || !constant.Names[0].IsExported() {
				continue
			}
			typeName, _ := constant.Type.(*ast.Ident)
			if literal, ok := constant.Values[0].(*ast.BasicLit); ok && typeName.String() == enum.Name() {
				value, _ := strconv.Unquote(literal.Value)
				values = append(values, value)
			}
		}
	}
	return values
}
