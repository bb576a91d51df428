package cli

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/spf13/cobra"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/base/encode"
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/cmd/rulesd/console"
	"github.com/rulesd/rulesd/internal/lab"
	"github.com/rulesd/rulesd/internal/operations"
)

// requiredFlags are the flags that give a required field, by the field's pointer.
var requiredFlags = map[string]string{"/target": "target", "/attacker": "melee", "/attacker/melee": "melee"}

var emptyRequest = input{text: []byte("{}")}

// findLabRequest takes a request from the argument or standard input, if either has one. against may be nil.
func findLabRequest(cmd *cobra.Command, args []string, rules, against *subjectFlags) (input, error) {
	stdinTaken, err := readPipedRules(cmd.InOrStdin(), slices.Contains(args, stdinPath), rules, against)
	var in input
	if err == nil && (len(args) > 0 || !stdinTaken) {
		in, err = findLabInput(cmd, args, rules)
	}
	if err != nil {
		return input{}, err
	}
	if len(bytes.TrimSpace(in.text)) == 0 {
		if cmd.Flags().NFlag() == 0 && len(args) == 0 && rules.ref == "" {
			return input{}, usageErrorf("there is no request; give one with flags, name its file, or pipe it in")
		}
		return emptyRequest, nil
	}
	return in, nil
}

// readLabRequest forgives a missing field that a flag gives. explain may be nil.
func readLabRequest(cmd *cobra.Command, in input, into any, explain func(*fault.Field)) error {
	err := operations.Explained(decode.Read(in.text, into), explain)
	if fault.Is(err, fault.InvalidRequest) {
		fields := slices.DeleteFunc(fault.From(err).Fields, func(f fault.Field) bool { return cmd.Flags().Changed(requiredFlags[f.Pointer]) })
		switch {
		case len(fields) == 0:
			err = nil
		case in.name == "":
			err = usageErrorf("--%s is required, unless a request gives the %s", requiredFlags[fields[0].Pointer], fields[0].Pointer[1:])
		default:
			err = fault.In(fault.InvalidRequest, fields...)
		}
	}
	return in.locate(err)
}

func findLabInput(cmd *cobra.Command, args []string, rules *subjectFlags) (input, error) {
	stdin := cmd.InOrStdin()
	if len(args) == 0 {
		if console.IsTerminal(stdin) {
			return input{}, nil
		}
		piped := bufio.NewReader(stdin)
		if cmd.Flags().NFlag() > 0 && !hasInputSoon(piped) {
			return input{}, nil
		}
		stdin, args = piped, []string{stdinPath}
	}

	if arg := args[0]; arg == stdinPath || isRuleFile(arg) || !isMissing(arg) {
		in, err := readInput(stdin, arg)
		if err != nil || !isRuleDocument(in.text) {
			return in, err
		}
		rules.file = in
	}
	if rules.ref != "" && args[0] == stdinPath {
		return input{}, usageErrorf("standard input holds rules, and --rules names the rules already; give one of them")
	}
	if rules.ref != "" {
		return input{}, usageErrorf("%s is not a request's file, and --rules names the rules already; give one of them", names.Quote(args[0]))
	}
	rules.ref = args[0]
	return input{}, nil
}

// hasInputSoon keeps a command whose flags may be the whole request from waiting
// for ever on a pipe that it only inherited. The argument "-" always waits.
func hasInputSoon(piped *bufio.Reader) bool {
	arrived := make(chan bool, 1)
	go func() {
		_, err := piped.Peek(1)
		arrived <- err != io.EOF
	}()
	select {
	case answer := <-arrived:
		return answer
	case <-time.After(500 * time.Millisecond):
		return false
	}
}

// head is the fields that tell a rule document from a request.
type head struct {
	Name     decode.Raw `json:"name"`
	Extends  decode.Raw `json:"extends"`
	Mercy    decode.Raw `json:"mercy"`
	Pacifist decode.Raw `json:"pacifist"`
	Campaign decode.Raw `json:"campaign"`
}

func headOf(text []byte) (h head) {
	_ = decode.Read(text, &h) // Other fields are mistakes here, and leave these filled.
	return h
}

func isRuleDocument(text []byte) bool {
	h := headOf(text)
	return h.Name != nil || h.Extends != nil || h.Pacifist != nil || h.Campaign != nil || h.Mercy.Kind() == '{'
}

// subject is the fields of a request that choose a rule set. With no document, a file is played under the version that it would get.
type subject struct {
	rules, document *string
	overrides       *decode.Raw
}

func subjectOf(s *lab.Subject) subject { return subject{&s.Rules, &s.Document, &s.Overrides} }

// subjectFlags name a rule set, and override its parameters.
type subjectFlags struct {
	ref string
	// file is what ref names, if it has been read already. A pipe cannot be read again.
	file     input
	setFlag  string
	settings []string
}

const rulesUsage = "a rule set's `name`, its file or - for standard input, in place of the request's"

func addSubjectFlags(cmd *cobra.Command, refFlag, setFlag, usage string) *subjectFlags {
	f := &subjectFlags{setFlag: setFlag}
	cmd.Flags().StringVar(&f.ref, refFlag, "", usage)
	cmd.Flags().StringArrayVar(&f.settings, setFlag, nil, "override a parameter of --"+refFlag+", as `path=value`; repeatable")
	return f
}

// readPipedRules reads standard input for the flag, if any, whose rules are "-". It passes over nil.
func readPipedRules(stdin io.Reader, holdsRequest bool, flags ...*subjectFlags) (taken bool, err error) {
	piped := slices.DeleteFunc(flags, func(f *subjectFlags) bool { return f == nil || f.ref != stdinPath })
	switch {
	case len(piped) == 0:
		return false, nil
	case len(piped) > 1 || holdsRequest:
		return false, errStdinTwice
	}
	piped[0].file, err = readInput(stdin, stdinPath)
	return true, err
}

// apply sends a rule file as a document where the subject has one, so that it
// never hides the published version which it may be compared with.
func (f *subjectFlags) apply(ctx context.Context, ws *workspace, s subject) (err error) {
	for _, setting := range f.settings {
		path, value, found := strings.Cut(setting, "=")
		if !found || path == "" {
			return usageErrorf("--%s is %s; write a dotted path and a value, such as suppression.down_at=0.5", f.setFlag, names.Quote(setting))
		}
		*s.overrides = withValue(*s.overrides, strings.Split(path, "."), flagValue(value))
	}
	*s.rules = cmp.Or(f.ref, *s.rules)
	if f.ref != "" && s.document != nil {
		*s.document = ""
	}
	if f.file.name == "" && isRuleFile(*s.rules) {
		f.file, err = readInput(nil, *s.rules)
	}
	if err != nil || f.file.name == "" {
		return err
	}
	if s.document == nil {
		*s.rules, err = ws.addDraft(ctx, f.file)
		return err
	}
	*s.rules, *s.document = "", string(f.file.text)
	_, err = ws.load(ctx, f.file)
	return err
}

// flagValue takes what is not JSON as a name.
func flagValue(text string) decode.Raw {
	if value := decode.Raw(strings.TrimSpace(text)); value.IsValid() {
		return value
	}
	return bytes.TrimSpace(encode.JSON(text))
}

func withValue(object decode.Raw, path []string, value decode.Raw) decode.Raw {
	if len(path) == 0 {
		return value
	}
	members := map[string]decode.Raw{}
	if object.Kind() == '{' {
		_ = json.Unmarshal(object, &members) // The reader has found it to be valid.
	}
	members[path[0]] = withValue(members[path[0]], path[1:], value)
	return bytes.TrimSpace(encode.JSON(members))
}
