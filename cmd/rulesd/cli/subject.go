package cli

import (
	"cmp"
	"context"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/base/encode"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/internal/lab"
	"github.com/rulesd/rulesd/rules"
)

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
	file input
	// draft is the rules in file, once they have been loaded.
	draft    *rules.Set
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
func (f *subjectFlags) apply(ctx context.Context, ws *workspace, s subject) error {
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
	draft, err := f.load(ctx, ws, *s.rules)
	if draft == nil {
		return err
	}
	if s.document == nil {
		*s.rules = ws.play(draft)
	} else {
		*s.rules, *s.document = "", string(f.file.text)
	}
	return nil
}

// load gives the rules of the file that ref names, and nil if ref is a set's name.
func (f *subjectFlags) load(ctx context.Context, ws *workspace, ref string) (_ *rules.Set, err error) {
	if f.file.name == "" && isRuleFile(ref) {
		f.file, err = readInput(nil, ref)
	}
	if f.file.name != "" && f.draft == nil {
		f.draft, err = ws.load(ctx, f.file)
	}
	return f.draft, err
}

// flagValue takes what is not JSON as a name.
func flagValue(text string) decode.Raw {
	if value := decode.Raw(strings.TrimSpace(text)); value.IsValid() {
		return value
	}
	return encode.Value(text)
}

func withValue(object decode.Raw, path []string, value decode.Raw) decode.Raw {
	if len(path) == 0 {
		return value
	}
	members := map[string]decode.Raw{}
	maps.Copy(members, decode.Members(object))
	members[path[0]] = withValue(members[path[0]], path[1:], value)
	return encode.Value(members)
}
