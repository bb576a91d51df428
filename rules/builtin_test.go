package rules

import (
	"slices"
	"testing"
)

func TestOnlyTheBuiltInsThatAreUsedAreCompiled(t *testing.T) {
	var loaded []string
	whole := slices.Clone(builtins)
	t.Cleanup(func() { builtins = whole })
	for i, b := range whole {
		builtins[i].load = func() *Set {
			loaded = append(loaded, b.name+"@"+b.version)
			return b.load()
		}
	}

	refs := BuiltinRefs()
	_, err := Parse([]byte("name: warden\nextends: kern"), nil)
	if _, unknown := Parse([]byte("name: warden\nextends: kernn"), nil); err != nil || unknown == nil || !slices.Equal(loaded, []string{"kern@1"}) {
		t.Errorf("loaded %v, with the errors %v and %v", loaded, err, unknown)
	}
	for _, ref := range refs {
		if set, _ := Builtin(ref); set.String() != ref {
			t.Errorf("the file of %s holds %s", ref, set)
		}
	}
}
