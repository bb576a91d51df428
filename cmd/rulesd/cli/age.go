package cli

import (
	"errors"
	"regexp"
	"strconv"
	"time"
)

// age is a flag's duration, which may be in days. It is zero until it is set.
type age time.Duration

const (
	day    = 24 * time.Hour
	maxAge = 36_500 * day
)

var wholeDays = regexp.MustCompile(`^\d{1,5}d$`)

func (a age) cutoff() time.Time { return time.Now().Add(-time.Duration(a)) }

func (a *age) Set(text string) error {
	length, _ := time.ParseDuration(text) // It is 0 for a mistake.
	if wholeDays.MatchString(text) {
		days, _ := strconv.Atoi(text[:len(text)-1])
		length = time.Duration(days) * day
	}
	if length < time.Second || length > maxAge {
		return errors.New("give a duration from 1s to 36500d, with its unit: d, h, m for minutes, or s")
	}
	*a = age(length)
	return nil
}

func (a *age) String() string {
	if *a == 0 {
		return ""
	}
	return time.Duration(*a).String()
}

func (*age) Type() string { return "duration" }
