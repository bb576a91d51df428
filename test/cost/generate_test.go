package cost

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/internal/contract"
	"github.com/rulesd/rulesd/internal/operations"
)

// A site is a place in a request that can be made large: a string, a list, a map, or
// an object given unknown fields. Its path has * for the items of a list or a map.
type site struct {
	path   string
	schema *openapi3.Schema
}

// swelling is how a site is made large.
type swelling struct {
	site
	count int
	// letter fills out names to nameBytes. With long, a map has one entry, whose name takes the count.
	letter       string
	nameBytes    int
	long, hollow bool
}

type generator struct {
	*rand.Rand
	schemas openapi3.Schemas
}

// generate swells each site of each play route's request once, together with a second one.
func generate(t *testing.T, seed uint64) (samples []sample) {
	spec, err := contract.Load()
	if err != nil {
		t.Fatal(err)
	}
	g := generator{rand.New(rand.NewPCG(seed, 0)), spec.Components.Schemas}
	routes := operations.Play()
	g.Shuffle(len(routes), func(i, j int) { routes[i], routes[j] = routes[j], routes[i] })

	swollen := map[*openapi3.Schema]bool{} // routes share schemas, and the first to reach one tries it
	for _, route := range routes {
		operation := spec.Paths.Value(route.Info().Path).GetOperation(route.Info().Method)
		if operation.RequestBody == nil {
			continue
		}
		media := operation.RequestBody.Value.Content.Get("application/json")
		// A reply's snapshot is an example of one to send.
		examples := slices.Concat(examplesOf(media), examplesOf(operation.Responses.Status(200).Value.Content.Get("application/json")))
		sites := g.sites("", media.Schema, nil)
		for _, first := range sites {
			if !swollen[first.schema] {
				swollen[first.schema] = true
				samples = append(samples, g.sample(route.Info().Path, media.Schema, examples, first, sites))
			}
		}
	}
	return samples
}

// resolve gives a patch, which the contract leaves open, the shape of the rules that it changes.
func (g generator) resolve(ref *openapi3.SchemaRef) *openapi3.Schema {
	if system, isPatch := strings.CutSuffix(strings.TrimPrefix(ref.Ref, "#/components/schemas/"), "Patch"); isPatch {
		return g.schemas[system+"Rules"].Value
	}
	if len(ref.Value.AllOf) == 1 {
		return g.resolve(ref.Value.AllOf[0])
	}
	return ref.Value
}

func itemsOf(schema *openapi3.Schema) *openapi3.SchemaRef {
	if schema.Items != nil {
		return schema.Items
	}
	return schema.AdditionalProperties.Schema
}

func (g generator) sites(path string, ref *openapi3.SchemaRef, above []*openapi3.Schema) (found []site) {
	schema := g.resolve(ref)
	if slices.Contains(above, schema) || !schema.Type.Is("string") && !schema.Type.Is("array") && !schema.Type.Is("object") {
		return nil
	}
	found, above = []site{{path, schema}}, append(above, schema)
	if items := itemsOf(schema); items != nil {
		found = append(found, g.sites(path+"/*", items, above)...)
	}
	for _, name := range slices.Sorted(maps.Keys(schema.Properties)) {
		found = append(found, g.sites(path+"/"+name, schema.Properties[name], above)...)
	}
	return found
}

func pick[T any](g generator, options ...T) T { return options[g.IntN(len(options))] }

func (g generator) swell(s site) *swelling {
	return &swelling{
		site: s, count: pick(g, 100, 1000), letter: pick(g, "x", "É", `"`), nameBytes: pick(g, 1, 40, 200),
		long: g.IntN(3) == 0, hollow: g.IntN(2) == 0,
	}
}

// sample pairs a site with a list or map: below it, beside it or anywhere. It then grows the first to fill the body.
func (g generator) sample(route string, request *openapi3.SchemaRef, examples []map[string]any, first site, all []site) sample {
	near := pick(g, first.path, first.path[:max(0, strings.LastIndex(first.path, "/"))])
	others := slices.DeleteFunc(slices.Clone(all), func(s site) bool { return s == first || itemsOf(s.schema) == nil })
	if nearby := slices.DeleteFunc(slices.Clone(others), func(s site) bool { return !strings.HasPrefix(s.path, near) }); len(nearby) > 0 {
		others = nearby
	}
	grown, second := g.swell(first), g.swell(pick(g, others...))
	second.nameBytes = min(second.nameBytes, 40)
	example := exampleWith(examples, grown.path, second.path)
	asYAML, withinLimit := g.IntN(4) == 0, g.IntN(2) == 0

	return sample{name: route + " " + first.path + " and " + second.path, path: route, body: func() string {
		encode := func(count int) string {
			grown.count = count
			text, _ := json.Marshal(g.build("", request, example, 0, []*swelling{grown, second})) // it holds only JSON's types
			if asYAML {
				return "--- " + strings.ReplaceAll(string(text), `":`, `": `)
			}
			return string(text)
		}
		for len(encode(1)) > decode.MaxBytes && second.count > 1 { // a thousand foes leave the first no room
			second.count /= 2
		}
		one, two := len(encode(1)), len(encode(2))
		count := 1 + max(0, decode.MaxBytes-one)/(two-one+1)
		if most := first.schema.MaxItems; most != nil && withinLimit {
			count = min(count, int(*most))
		}
		text := encode(count)
		for ; len(text) > decode.MaxBytes && count > 1; text = encode(count) { // later names have more digits
			count = min(count-1, count*(decode.MaxBytes-decode.MaxBytes/50)/len(text))
		}
		return text
	}}
}

func examplesOf(media *openapi3.MediaType) (examples []map[string]any) {
	for _, name := range slices.Sorted(maps.Keys(media.Examples)) {
		examples = append(examples, media.Examples[name].Value.Value.(map[string]any))
	}
	return examples
}

// exampleWith prefers an example that already has the fields in which these paths begin.
func exampleWith(examples []map[string]any, paths ...string) map[string]any {
	score := func(example map[string]any) (has int) {
		for field := range example {
			if slices.ContainsFunc(paths, func(path string) bool { return strings.HasPrefix(path, "/"+field) }) {
				has++
			}
		}
		return has
	}
	return slices.MaxFunc(examples, func(a, b map[string]any) int { return score(a) - score(b) })
}

// build keeps what the example has, and adds what is required or leads to a swelling.
// index tells the items of the nearest list apart.
func (g generator) build(path string, ref *openapi3.SchemaRef, example any, index int, swellings []*swelling) any {
	here, spelling, leadsOn := &swelling{count: 1}, &swelling{letter: "x"}, false
	for _, s := range swellings {
		if s.path == path {
			here = s
		}
		if strings.HasPrefix(path+"/", s.path+"/") {
			spelling = s
		}
		leadsOn = leadsOn || strings.HasPrefix(s.path+"/", path+"/")
	}
	name := func(i int) string {
		return fmt.Sprint(i) + strings.Repeat(spelling.letter, max(0, spelling.nameBytes-6)/len(spelling.letter))
	}
	swollen := here.schema != nil
	item := func(items *openapi3.SchemaRef, i int) any {
		below := slices.ContainsFunc(swellings, func(s *swelling) bool { return strings.HasPrefix(s.path, path+"/") })
		if spelling.hollow && !below && g.resolve(items).Type.Is("object") {
			return struct{}{}
		}
		return g.build(path+"/*", items, nil, i, swellings)
	}

	switch schema := g.resolve(ref); {
	case example != nil && !leadsOn:
		return example
	case schema.Type.Is("string") && swollen:
		return strings.Repeat(here.letter, here.count)
	case len(schema.Enum) > 0:
		return schema.Enum[index%len(schema.Enum)]
	case schema.Type.Is("string"):
		return name(index)
	case schema.Type.Is("array"):
		list := make([]any, here.count)
		for i := range list {
			list[i] = item(schema.Items, i)
		}
		return list
	case itemsOf(schema) != nil && here.long:
		return map[string]any{strings.Repeat(here.letter, here.count): item(itemsOf(schema), 0)}
	case itemsOf(schema) != nil:
		entries := map[string]any{}
		for i := range here.count {
			entries[name(i)] = item(itemsOf(schema), i)
		}
		return entries
	case schema.Type.Is("object"):
		given, _ := example.(map[string]any)
		fields := map[string]any{}
		for field, of := range schema.Properties {
			wanted := slices.ContainsFunc(swellings, func(s *swelling) bool { return strings.HasPrefix(s.path+"/", path+"/"+field+"/") })
			// A patch requires nothing, but an entry that it adds does.
			required := slices.Contains(schema.Required, field) && (!strings.HasPrefix(path, "/overrides") || strings.Contains(path, "*"))
			if wanted || required || given[field] != nil {
				fields[field] = g.build(path+"/"+field, of, given[field], index, swellings)
			}
		}
		for i := 0; swollen && i < here.count; i++ {
			fields[name(i)] = 1
		}
		return fields
	}
	return 1
}
