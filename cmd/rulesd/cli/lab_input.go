package cli

import (
	"bufio"
	"bytes"
	"io"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/cmd/rulesd/console"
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
	err := fault.Reworded(decode.Read(in.text, into), explain)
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
