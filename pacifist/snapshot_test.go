package pacifist

import (
	"reflect"
	"slices"
	"testing"
)

func TestEveryFieldOfALoneBossIsFlattenedAndReadBack(t *testing.T) {
	for field := range reflect.TypeFor[FoeState]().Fields() {
		// Only a member of a group has these.
		if slices.Contains([]string{"Name", "Votes", "SharedFlags", "EndedWithGroup"}, field.Name) {
			continue
		}
		var boss FoeState
		value := reflect.ValueOf(&boss).Elem().FieldByIndex(field.Index)
		switch value.Kind() {
		case reflect.String:
			value.SetString("x")
		case reflect.Bool:
			value.SetBool(true)
		case reflect.Slice:
			value.Set(reflect.MakeSlice(field.Type, 1, 1))
		default:
			value.SetInt(1)
		}

		var state State
		state.flatten(&boss)
		if !reflect.DeepEqual(reflect.ValueOf(state).FieldByName(field.Name).Interface(), value.Interface()) || !reflect.DeepEqual(state.asFoe(), boss) {
			t.Errorf("%s is lost or misplaced", field.Name)
		}
	}
}
