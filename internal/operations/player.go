package operations

import (
	"cmp"
	"fmt"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/base/fault"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/referee"
)

// Player is whom a token names. It is an interface because package token links the network.
type Player interface {
	// Account is the owner of the player's records.
	Account() string
	// MayPlay reports whether a playthrough is the player's own or a shared one.
	MayPlay(playthrough string) bool
	// Shares reports whether the token lists a playthrough.
	Shares(playthrough string) bool
}

// Confine implements [Any]. The services of [ForPlayers] see to which rules can be played.
func (o *Operation[Request, _]) Confine(p Player, request any) error {
	if o.ConfineRequest == nil {
		return fmt.Errorf("%s is open to players, but nothing confines them in it", o.About.Name)
	}
	if o.OwnRules != nil {
		if err := refuseOwnRules(o.OwnRules(request.(*Request))); err != nil {
			return err
		}
	}
	return o.ConfineRequest(p, request.(*Request))
}

// Disclose implements [Any].
func (o *Operation[_, Reply]) Disclose(p Player, reply any) error {
	if o.ConfineReply == nil {
		return nil
	}
	return o.ConfineReply(p, reply.(*Reply))
}

// namesNobody is the ConfineRequest of a request that has no playthrough and no owner.
func namesNobody[Request any](Player, *Request) error { return nil }

func refuseOwnRules(document string, overrides []byte) error {
	const message = "cannot be sent with a player's token; publish the rules, and name them"
	switch {
	case document != "":
		return fault.At(CodeForbidden, "/document", message)
	case !decode.IsEmpty(overrides):
		return fault.At(CodeForbidden, "/overrides", message)
	}
	return nil
}

func confineStrike(p Player, recorded bool, playthrough string, owner *string) error {
	if recorded && playthrough == "" {
		return fault.At(CodeForbidden, "/playthrough", "is needed beside an id, with a player's token; send one such as %s, or a seed in place of the id", exampleID(p))
	}
	err := checkNames(p, "", playthrough, *owner)
	*owner = p.Account()
	return err
}

func confineAdvance(p Player, r *referee.AdvanceRequest) error {
	err := cmp.Or(checkNames(p, "/start", r.Start.Playthrough, r.Start.Owner), checkNames(p, "/state", r.State.Playthrough, r.State.Owner))
	if r.State.Rules == "" {
		r.Start.Owner = p.Account()
	} else {
		r.State.Owner = p.Account()
	}
	return err
}

// checkNames lets a shared playthrough name another owner, as does a snapshot that one player hands to the next.
func checkNames(p Player, pointer, playthrough, owner string) error {
	if err := checkPlaythrough(p, pointer+"/playthrough", playthrough); err != nil {
		return err
	}
	if owner != "" && owner != p.Account() && !p.Shares(playthrough) {
		return fault.At(CodeForbidden, pointer+"/owner", "is %s, but the token's player is %s; send that, or leave it out", names.Quote(owner), names.Quote(p.Account()))
	}
	return nil
}

// checkPlaythrough has no pointer for an id in the path.
func checkPlaythrough(p Player, pointer, playthrough string) error {
	if playthrough == "" || p.MayPlay(playthrough) {
		return nil
	}
	message := fmt.Sprintf("%s is not this player's playthrough; use an id such as %s, with no further ~, as a SavedGame makes when it is given its owner, or list it in the token's playthroughs claim",
		names.Quote(playthrough), exampleID(p))
	if pointer == "" {
		return fault.New(CodeForbidden, "%s", message)
	}
	return fault.At(CodeForbidden, pointer, "%s", message)
}

func exampleID(p Player) string { return names.Quote(p.Account() + "~slot-1") }
