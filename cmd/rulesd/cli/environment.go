package cli

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/rulesd/rulesd/base/names"
)

const (
	variablePrefix     = "RULESD_"
	variableAnnotation = "variable"
)

// allowEnvironment lets a variable stand in for each named flag: RULESD_PLAY_KEY for --play-key.
func allowEnvironment(flags *pflag.FlagSet, flagNames ...string) {
	for _, name := range flagNames {
		flag, variable := flags.Lookup(name), variablePrefix+strings.ToUpper(strings.ReplaceAll(name, "-", "_"))
		flag.Annotations = map[string][]string{variableAnnotation: {variable}}
		flag.Usage += " [$" + variable + "]"
	}
}

// applyEnvironment fills the flags that the command line left out. They still count as not Changed.
func applyEnvironment(flags *pflag.FlagSet) (err error) {
	flags.VisitAll(func(flag *pflag.Flag) {
		for _, variable := range flag.Annotations[variableAnnotation] {
			value := os.Getenv(variable)
			if value == "" || flag.Changed || err != nil {
				continue
			}
			if list, ok := flag.Value.(pflag.SliceValue); ok {
				err = list.Replace(strings.Split(value, ","))
			} else if flag.Value.Set(value) != nil {
				err = fmt.Errorf("%s is %s; give a value of type %s, as for --%s", variable, names.Quote(value), flag.Value.Type(), flag.Name)
			}
		}
	})
	return err
}

// misspeltVariables describes those that are a typo away from one that flags reads.
func misspeltVariables(flags *pflag.FlagSet) (typos []string) {
	known := []string{"SERVER", "KEY"} // Other commands read these.
	flags.VisitAll(func(flag *pflag.Flag) {
		for _, variable := range flag.Annotations[variableAnnotation] {
			known = append(known, strings.TrimPrefix(variable, variablePrefix))
		}
	})
	for _, entry := range os.Environ() {
		variable, _, _ := strings.Cut(entry, "=")
		name, ours := strings.CutPrefix(variable, variablePrefix)
		if nearest, near := names.Nearest(name, known); ours && near && !slices.Contains(known, name) {
			typos = append(typos, fmt.Sprintf("%s is not read; did you mean %s%s?", variable, variablePrefix, nearest))
		}
	}
	return typos
}
