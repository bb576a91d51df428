package experiment

import "reflect"

// Figure is one of the things that a simulation estimates.
type Figure struct {
	// Name is also that of its field in a reply. Title is for a plot.
	Name, Title string
	// IsShare is set where each fight gives 0 or 1. Any other figure is a mean.
	IsShare bool
	// InThousandths is set for a mean whose samples are [fixed.Milli].
	InThousandths bool
	// Least is the smallest value that one fight can give.
	Least int
	// Over describes the fights that count, if not all do.
	Over string
	// MoreIsBetter says that a target is met by at least so much, and not by at most.
	MoreIsBetter bool
	// HideZero leaves it out of a sweep's table and of a plot where it is 0 throughout.
	HideZero bool
}

// Estimates has each figure under its name. One towards which no fight counted is absent.
type Estimates map[string]Estimate

// Result is what the fights of one run came to.
type Result struct {
	Estimates Estimates
	// NoWay says why there are no estimates, if no fight had a way to its goal.
	NoWay string
}

// FiguresOf fills a reply's struct, whose fields are each an [Estimate] or, if it may be absent, a pointer to one.
func FiguresOf[F any](estimates Estimates) (figures F) {
	for field, value := range reflect.ValueOf(&figures).Elem().Fields() {
		e, found := estimates[jsonName(field)]
		switch {
		case found && value.Kind() == reflect.Pointer:
			value.Set(reflect.ValueOf(&e))
		case found:
			value.Set(reflect.ValueOf(e))
		}
	}
	return figures
}

// EstimatesOf undoes [FiguresOf]. It also takes a struct that embeds the figures.
func EstimatesOf(figures any) Estimates {
	estimates, whole := Estimates{}, reflect.ValueOf(figures)
	for name, field := range jsonFields(whole.Type()) {
		switch e := whole.FieldByIndex(field.Index).Interface().(type) {
		case Estimate:
			estimates[name] = e
		case *Estimate:
			if e != nil {
				estimates[name] = *e
			}
		}
	}
	return estimates
}
