package compat

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rulesd/rulesd/internal/dev/testkit"
)

func TestReleasedClientMethodsRemain(t *testing.T) {
	var listing []string
	for _, client := range []struct {
		name, dir string
		language  *language
	}{
		{"web", "web/types", typeScript},
		{"godot3", "godot/3/addons", gdScript},
		{"godot4", "godot/4/addons", gdScript},
		{"unity", "unity/com.rulesd.client/Runtime", cSharp},
	} {
		err := filepath.WalkDir(filepath.Join(testkit.Root(t), "clients", client.dir), func(path string, entry fs.DirEntry, err error) error {
			if err == nil && entry.Name() == "internal" {
				return fs.SkipDir
			}
			if err == nil && strings.HasSuffix(path, client.language.extension) {
				listing = append(listing, client.language.listing(client.name, read(t, path))...)
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	checkListing(t, "testdata/clients.txt", listing)
}

// language says how to read the public declarations of a client's source. All
// three are indented by scope, so that much can be done without their compilers.
type language struct {
	extension string
	// noise is what promises nothing: comments, imports and bodies.
	noise *regexp.Regexp
	// scope matches a line that public members are indented below, and fileScope
	// one that names the whole file. The group is the name.
	scope, fileScope *regexp.Regexp
	// public matches a member. In an interface, every line is one.
	public *regexp.Regexp
	// gamesImplement is set where a new member of an interface would break a game.
	gamesImplement bool
}

var (
	typeScript = &language{
		extension: ".d.ts",
		noise:     regexp.MustCompile(`(?ms)/\*.*?\*/|^\s*(//|import |#private)[^\n]*`),
		scope:     regexp.MustCompile(`^export (?:declare )?(?:class|interface|type) (\w+).*\{$`),
		public:    regexp.MustCompile(`^\w`),
	}
	gdScript = &language{
		extension: ".gd",
		noise:     regexp.MustCompile(`(?m)^\s*#.*|:? +#.*|:$`),
		fileScope: regexp.MustCompile(`^class_name (\w+)`),
		public:    regexp.MustCompile(`^(@?export |static )?(func|signal|var|const|enum|extends) [a-zA-Z]`),
	}
	cSharp = &language{
		extension: ".cs",
		noise:     regexp.MustCompile(`(?m)^\s*//.*| =>.*|\bpartial |\basync | (private|internal) set;`),
		scope:     regexp.MustCompile(`^(?:namespace|public (?:\w+ )*?(?:class|interface|struct|enum)) (\w+)`),
		public:    regexp.MustCompile(`^(public|protected) `),

		gamesImplement: true,
	}
)

// listing has a line for each thing that a game may rely on, such that an addition only adds lines.
func (l *language) listing(client, source string) (listing []string) {
	type scope struct {
		indent              int
		path                string
		public, isInterface bool
	}
	scopes := []scope{{indent: -1, path: client, public: true}}
	members := map[string]int{}
	for _, line := range logicalLines(l.noise.ReplaceAllString(source, "")) {
		text := strings.Trim(line, " \t;")
		if strings.Trim(text, "{}") == "" {
			continue
		}
		indent := len(line) - len(strings.TrimLeft(line, " \t"))
		for scopes[len(scopes)-1].indent >= indent {
			scopes = scopes[:len(scopes)-1]
		}
		outer, inner := &scopes[len(scopes)-1], scope{indent: indent}
		if name := nameIn(l.fileScope, text); name != "" {
			outer.path += "." + name
		}
		if name := nameIn(l.scope, text); name != "" && outer.public {
			inner = scope{indent, outer.path + "." + name, true, strings.Contains(text, "interface ")}
		}
		if outer.public && (outer.isInterface || l.public.MatchString(text)) {
			for _, promise := range promisesOf(text) {
				listing = append(listing, outer.path+": "+promise)
			}
		}
		if outer.isInterface && l.gamesImplement {
			members[outer.path]++
		}
		scopes = append(scopes, inner)
	}
	for path, count := range members {
		listing = append(listing, fmt.Sprintf("%s: has %d members to implement", path, count))
	}
	return listing
}

func nameIn(pattern *regexp.Regexp, text string) string {
	if pattern == nil || !pattern.MatchString(text) {
		return ""
	}
	return pattern.FindStringSubmatch(text)[1]
}

var (
	opensSignature = regexp.MustCompile(`^\s*[\w<>, ]+\(`)
	signature      = regexp.MustCompile(`^([^=(:]*\w(?:<[^(]*>)?)\((.*?)\)(:.*| ->.*| where .*| : .*)?$`)
	parameter      = regexp.MustCompile(`(?:[^,<(\[]|<[^>]*>+|\([^)]*\)|\[[^\]]*\])+`)
	optional       = regexp.MustCompile(`\?:| :?= `)
	// An inline object type, and the names that TypeScript unpacks it into.
	objectType = regexp.MustCompile(`\{([^{}]*); \}`)
	unpacked   = regexp.MustCompile(`\{[\w, ]*\}`)
	// The values of a union type, or the names in an export.
	alternatives = regexp.MustCompile(`^(export type \w+ = )(".*")$|^(export )\{ (.*) \} from `)
)

// logicalLines joins the lines of a signature that is wrapped.
func logicalLines(source string) (lines []string) {
	wrapped := false
	for line := range strings.SplitSeq(source, "\n") {
		if wrapped {
			lines[len(lines)-1] += " " + strings.TrimSpace(line)
		} else {
			lines = append(lines, line)
		}
		last := lines[len(lines)-1]
		wrapped = opensSignature.MatchString(last) && strings.Count(last, "(") > strings.Count(last, ")")
	}
	return lines
}

// promisesOf splits a declaration: a union into its values, and a method into each way of calling it.
func promisesOf(declaration string) (promises []string) {
	if match := alternatives.FindStringSubmatch(declaration); match != nil {
		for _, value := range strings.FieldsFunc(match[2]+match[4], func(r rune) bool { return r == '|' || r == ',' }) {
			promises = append(promises, match[1]+match[3]+strings.TrimSpace(value))
		}
		return promises
	}
	match := signature.FindStringSubmatch(declaration)
	if match == nil {
		return []string{strings.TrimSuffix(declaration, " {")}
	}
	name, result := match[1], match[3]
	for _, object := range objectType.FindAllStringSubmatch(match[2], -1) {
		for field := range strings.SplitSeq(object[1], ";") {
			promises = append(promises, name+" takes "+strings.TrimSpace(field))
		}
	}
	var given []string
	for _, next := range parameter.FindAllString(unpacked.ReplaceAllString(objectType.ReplaceAllString(match[2], "object"), "options"), -1) {
		if optional.MatchString(next) {
			promises = append(promises, name+"("+strings.Join(given, ", ")+")"+result)
		}
		given = append(given, strings.TrimSpace(next))
	}
	return append(promises, name+"("+strings.Join(given, ", ")+")"+result)
}

func TestTheClientCheckTellsBreaksFromAdditions(t *testing.T) {
	check := func(l *language, source string, edits []edit) {
		t.Run(l.extension, func(t *testing.T) {
			checkEdits(t, source, edits, func(_ *testing.T, edited string) []string {
				return missing(l.listing("client", source), l.listing("client", edited))
			})
		})
	}
	check(typeScript, `export type Result = "spared" | "defeated";
/** A client. */
export declare class Client {
    constructor(url: string, { key }?: {
        key?: string;
    });
    strike(request: Request): Promise<Reply>;
}
`, []edit{
		{"a renamed method", "strike(", "hit(", true},
		{"a renamed class", "class Client", "class Caller", true},
		{"a new required parameter", "request: Request", "request: Request, id: string", true},
		{"a renamed option", "key?", "token?", true},
		{"a lost value", `"spared" | `, "", true},
		{"a new optional parameter", "request: Request", "request: Request, id?: string", false},
		{"a new option", "{ key }?: {", "{ key, grace }?: {\n        grace?: number;", false},
		{"a new value", `"spared"`, `"spared" | "escaped"`, false},
		{"another comment", "A client.", "Calls a server.", false},
	})
	check(gdScript, `class_name Encounter
signal updated(reply: Dictionary)
func tick(seconds: float) -> void:
	var elapsed: float = seconds
func _send() -> void:
	pass
`, []edit{
		{"a method made private", "func tick", "func _tick", true},
		{"a renamed class", "Encounter", "Fight", true},
		{"a signal with another argument", "reply: Dictionary", "reply: Dictionary, at: float", true},
		{"a new optional parameter", "seconds: float)", "seconds: float, flush: bool = false)", false},
		{"a renamed private method", "_send", "_post", false},
		{"a new comment", "Dictionary)", "Dictionary) # each reply", false},
		{"a renamed local", "elapsed", "passed", false},
	})
	check(cSharp, `namespace Rulesd
{
    public interface ITransport
    {
        Task WaitAsync(double seconds);
    }
    public sealed class Client
    {
        public Task<Reply> OddsAsync(Request request) => Call("odds");
    }
    internal sealed class Json
    {
        public static object Parse(string text)
    }
}
`, []edit{
		{"a renamed method", "OddsAsync", "ChancesAsync", true},
		{"a class made internal", "public sealed", "internal sealed", true},
		{"a changed interface", "double seconds", "int seconds", true},
		{"a larger interface", "Task WaitAsync", "Task CloseAsync();\n        Task WaitAsync", true},
		{"another namespace", "Rulesd", "Other", true},
		{"a new optional parameter", "Request request", "Request request, bool explain = false", false},
		{"another body", `Call("odds")`, `Post("odds")`, false},
		{"a change in an internal class", "Parse", "Read", false},
	})
}
