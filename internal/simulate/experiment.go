package simulate

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"strings"

	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/base/validate"
	"github.com/rulesd/rulesd/internal/lab"
	"github.com/rulesd/rulesd/internal/tagcheck"
	"github.com/rulesd/rulesd/mercy"
)

const (
	defaultFights     = 10_000
	defaultMaxStrikes = 200
)

// Check refuses an experiment that is over the limits or at odds with itself.
// It is quick and needs no rules, so a server can call it before queueing.
func (e *Experiment) Check(limits lab.Limits) error {
	var r validate.Report
	switch {
	case e.Attacker == nil && len(e.Attackers) == 0:
		r.Addf("/attacker", `is required, such as {"melee": 10}; or give attackers, who take turns`)
	case e.Attacker != nil && len(e.Attackers) > 0:
		r.Addf("/attackers", "cannot be sent with attacker; list everyone under attackers")
	}
	r.OptionalName("/seed", e.Seed)
	tagcheck.Report(&r, e, limits)
	r.In("/sweep", func() { e.Sweep.check(&r) })
	if !r.OK() {
		return r.Err(fault.InvalidRequest)
	}
	run := e.run()
	if points := len(e.Sweep.values()); points > 0 && run.Fights > limits.Fights/points {
		return fault.At(fault.InvalidRequest, "/fights", "is %d for each of the sweep's %d values, but one call plays at most %d; use %d or fewer",
			run.Fights, points, limits.Fights, limits.Fights/points)
	}
	return nil
}

// Check is [Experiment.Check], and covers the fight to replay too.
func (s *Request) Check(limits lab.Limits) error {
	var r validate.Report
	r.OptionalName("/fight", s.Fight)
	return cmp.Or(s.Experiment.Check(limits), r.Err(fault.InvalidRequest))
}

func (e *Experiment) run() Run {
	run := Run{Seed: e.Seed, Fights: defaultFights, MaxStrikes: defaultMaxStrikes}
	if e.Fights != nil {
		run.Fights = *e.Fights
	}
	if e.MaxStrikes != nil {
		run.MaxStrikes = *e.MaxStrikes
	}
	return run
}

// stem is the seed that "/fight/strike" is added to. A long one is hashed, so
// that the whole still fits the strike route's limit.
func (r Run) stem() string {
	if len(r.Seed) <= names.MaxBytes-len("/1000000000/10000") {
		return r.Seed
	}
	sum := sha256.Sum256([]byte(r.Seed))
	return hex.EncodeToString(sum[:])
}

func (e *Experiment) fight() mercy.FightRequest {
	request := mercy.FightRequest{
		Attackers: e.Attackers, Defender: e.Defender, Target: e.Target.Target, Aim: e.Aim, HoursBetween: e.HoursBetween, DeathOnDowned: e.DeathOnDowned,
	}
	if dodge := e.Target.DodgeChance; dodge != nil {
		request.Target.DodgeChance, request.NoDodge = *dodge, *dodge == 0
	}
	if e.Attacker != nil {
		request.Attackers = []mercy.Attacker{*e.Attacker}
	}
	return request
}

// side is a fight under one rule set.
type side struct {
	core    *mercy.Core
	request mercy.FightRequest
}

// sideUnder checks the fight against a core, and points at the fields as they were sent.
func (e *Experiment) sideUnder(core *mercy.Core) (side, error) {
	s := side{core, e.fight()}
	_, err := core.NewFight(&s.request)
	if e.Attacker == nil || !fault.Is(err, fault.InvalidRequest) {
		return s, err
	}
	fields := fault.From(err).Fields
	for i := range fields {
		if rest, found := strings.CutPrefix(fields[i].Pointer, "/attackers/0"); found {
			fields[i].Pointer = "/attacker" + rest
		}
	}
	return s, fault.In(fault.InvalidRequest, fields...)
}
