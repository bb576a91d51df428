// Command bench measures rulesd against a do-nothing handler and against itself.
// Each figure is a ratio of two servers loaded in turns, so that a busy machine slows both.
package main

import (
	"cmp"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"
)

var (
	rounds   = flag.Int("rounds", 15, "how many turns each server gets")
	seconds  = flag.Int("seconds", 2, "how long a turn lasts")
	records  = flag.Int("records", 1_000_000, "how many records the full ledger holds (about 5 GB a million)")
	against  = flag.String("against", "", "another build of rulesd, to take the place of the do-nothing handler")
	postgres = flag.String("postgres", "", "the URL of a spare PostgreSQL database to measure too; it keeps the records written")
	only     = flag.String("only", "", "run only the measures whose names hold this text")
)

func main() {
	flag.Parse()
	log.SetFlags(0)
	if *rounds < 1 || *seconds < 1 {
		log.Fatal("bench: -rounds and -seconds must be at least 1")
	}
	if err := run(); err != nil {
		log.Fatal("bench: ", err)
	}
}

func run() error {
	dir, err := os.MkdirTemp("", "rulesd-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	b := &bench{dir: dir}
	if err := cmp.Or(b.build(), os.WriteFile(b.path("load.lua"), script, 0o600)); err != nil {
		return err
	}

	fmt.Printf("%s, %s/%s, %d cores. Medians of %d turns of %d s.\n\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), *rounds, *seconds)
	fmt.Println("| Work | rulesd | Against | Ratio (lowest to highest) |\n|---|---|---|---|")
	var peaks strings.Builder
	for _, m := range b.measures() {
		if strings.Contains(m.name, *only) {
			b.peakBytes = 0
			if err := m.take(m.name); err != nil {
				return fmt.Errorf("%s: %w", m.name, err)
			}
			fmt.Fprintf(&peaks, "%5.1f MB  %s\n", float64(b.peakBytes)/1e6, m.name)
		}
	}
	fmt.Printf("\nPeak resident memory:\n%s\n", &peaks)
	return b.timeStart()
}

type bench struct {
	// dir holds the binaries, databases and logs.
	dir       string
	peakBytes int64
}

func (b *bench) path(name string) string { return filepath.Join(b.dir, name) }

type measure struct {
	name string
	take func(name string) error
}

func (b *bench) measures() []measure {
	all := []measure{
		{"Strike, built-in body", b.againstRival(strike, rate)},
		{"Advance, with its look-up", b.againstRival(advance, rate)},
		{"Strike, inline body of 60 parts", b.againstRival(inlineStrike, rate)},
		{"One caller, strike", b.againstRival(strike.alone(), p99)},
		{"One caller, advance", b.againstRival(advance.alone(), p99)},
		{"Round of 200, against single strikes", b.inRounds(strike)},
		{"Round of 200, against single strikes, one caller", b.inRounds(strike.alone())},
		{"Endings, against a transaction each", b.againstUnbatched},
		{"Full ledger", b.againstEmpty},
	}
	if *postgres != "" {
		all = append(all, measure{"PostgreSQL, look-ups", b.onPostgres(lookUps)}, measure{"PostgreSQL, endings", b.onPostgres(endings)})
	}
	return all
}

func (b *bench) againstRival(w work, f figure) func(string) error {
	return func(name string) error {
		return b.withRulesd(shipped, "", func(ours *server) error {
			theirs, err := b.startRival(ours, w)
			if err != nil {
				return err
			}
			defer theirs.stop()
			return compare(name, func() (result, error) { return b.load(ours, w) }, func() (result, error) { return b.load(theirs, w) }, f)
		})
	}
}

// startRival starts the build that -against names, or else a handler that only sends back our reply.
func (b *bench) startRival(ours *server, w work) (*server, error) {
	if *against != "" {
		return b.start(otherBuild, "serve", "--listen", "127.0.0.1:0", "--db", b.path("other.db"))
	}
	reply, err := w.once(ours)
	if err == nil {
		err = os.WriteFile(b.path("reply"), reply, 0o600)
	}
	if err != nil {
		return nil, err
	}
	return b.start(doNothing, b.path("reply"))
}

// inRounds compares strikes a second, on one server.
func (b *bench) inRounds(single work) func(string) error {
	round := single
	round.route, round.inRoundsOf = "/v1/mercy/round", 200
	return func(name string) error {
		return b.withRulesd(shipped, "", func(s *server) error {
			return compare(name, func() (result, error) {
				r, err := b.load(s, round)
				r.Requests *= float64(round.inRoundsOf)
				return r, err
			}, func() (result, error) { return b.load(s, single) }, rate)
		})
	}
}

func (b *bench) againstUnbatched(name string) error {
	return compare(name, b.turn(shipped, "", endings), b.turn(unbatched, "", endings), rate)
}

func (b *bench) againstEmpty(name string) error {
	full := b.path("full.db")
	if err := fill(full, *records); err != nil {
		return err
	}
	if err := compare(name+" against empty, look-ups", b.turn(shipped, full, lookUps), b.turn(shipped, "", lookUps), rate); err != nil {
		return err
	}
	return compare(name+" against empty, endings", b.turn(shipped, full, endings), b.turn(shipped, "", endings), rate, p99)
}

// turn starts a server for each turn, so that a ledger that should be empty is.
func (b *bench) turn(binary, db string, w work) turn {
	return func() (r result, err error) {
		err = b.withRulesd(binary, db, func(s *server) (err error) {
			r, err = b.load(s, w)
			return err
		})
		return r, err
	}
}

// timeStart runs from the process's start to the reply to its first strike, on a new database.
func (b *bench) timeStart() error {
	const starts = 15
	var millis []float64
	for range starts {
		began := time.Now()
		if err := b.withRulesd(shipped, "", func(s *server) error {
			_, err := strike.once(s)
			millis = append(millis, time.Since(began).Seconds()*1000)
			return err
		}); err != nil {
			return err
		}
	}
	fmt.Printf("Start to first reply, on a new database: %.0f ms (median of %d)\n", median(millis), starts)
	return nil
}
