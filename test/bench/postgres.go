package main

import "golang.org/x/sync/errgroup"

// onPostgres compares one replica with SQLite, and two replicas with one. The servers last through all turns, as their pools of connections would.
func (b *bench) onPostgres(w work) func(string) error {
	return func(name string) error {
		return b.withRulesd(shipped, *postgres, func(first *server) error {
			return b.withRulesd(shipped, *postgres, func(second *server) error {
				one := func() (result, error) { return b.load(first, w) }
				if err := compare(name+", one replica against SQLite", one, b.turn(shipped, "", w), rate, p99); err != nil {
					return err
				}
				return compare(name+", two replicas against one", func() (result, error) { return b.loadBoth(first, second, w) }, one, rate)
			})
		})
	}
}

// loadBoth shares the callers between two servers, and gives their rate together.
func (b *bench) loadBoth(first, second *server, w work) (result, error) {
	w.callers /= 2
	var halves [2]result
	var both errgroup.Group
	for i, s := range [2]*server{first, second} {
		both.Go(func() (err error) {
			halves[i], err = b.load(s, w)
			return err
		})
	}
	err := both.Wait()
	return result{Requests: halves[0].Requests + halves[1].Requests, Micros: max(halves[0].Micros, halves[1].Micros)}, err
}
