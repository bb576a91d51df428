package simulate

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/rulesd/rulesd/base/decode"
	"github.com/rulesd/rulesd/base/encode"
	"github.com/rulesd/rulesd/base/names"
	"github.com/rulesd/rulesd/internal/experiment"
	"github.com/rulesd/rulesd/mercy"
)

// ParseList reads a list that is written as one name: "none", or items joined by "+". It is never nil.
func ParseList[T any](text string, parse func(string) (T, error)) ([]T, error) {
	list := []T{}
	for word := range strings.SplitSeq(text, "+") {
		word = strings.TrimSpace(word)
		if word == "" || names.Fold(text) == "none" {
			continue
		}
		item, err := parse(word)
		if err != nil {
			return nil, err
		}
		list = append(list, item)
	}
	return list, nil
}

// ParseAddedPart reads such as "left_arm=bionic_arm".
func ParseAddedPart(text string) (mercy.AddedPart, error) {
	part, kind, found := strings.Cut(text, "=")
	if !found {
		return mercy.AddedPart{}, errors.New("write a part and its type, such as left_arm=bionic_arm")
	}
	return mercy.AddedPart{Part: part, Type: kind}, nil
}

// IsArmed reports whether a fighter has something for a material or a quality to scale.
func IsArmed(a mercy.Attacker) bool { return a.Weapon != "" || len(a.Tools) > 0 }

// checkWeaponField refuses to vary a material or a quality that could do nothing.
func (f fight) checkWeaponField(path []string) error {
	field := names.Bare(path[len(path)-1])
	if field != "material" && field != "quality" {
		return nil
	}
	if len(path) == 1 {
		return experiment.Refuse("is a fighter's field; write attacker.%[1]s or defender.%[1]s", field)
	}
	var fighters []mercy.Attacker
	switch i, err := strconv.Atoi(path[1]); {
	case path[0] == "attacker":
		fighters = f.AllAttackers()
	case path[0] == "attackers" && err == nil && i >= 0 && i < len(f.AllAttackers()):
		fighters = f.AllAttackers()[i : i+1]
	case path[0] == "defender" && f.Defender != nil:
		fighters = []mercy.Attacker{*f.Defender}
	}
	if fighters != nil && !slices.ContainsFunc(fighters, IsArmed) {
		return experiment.Refuse("is a weapon's, but that fighter has none; give it a weapon")
	}
	return nil
}

// inFight is [experiment.InValue]. A sweep's values are never lists, so it takes apparel and added parts as [ParseList] does.
func inFight[T any](current T, path []string) (experiment.Parameter[T], error) {
	p, err := experiment.InValue(current, path)
	if err != nil || len(path) == 0 {
		return p, err
	}
	switch names.Bare(path[len(path)-1]) {
	case "apparel":
		p = asList(p, func(name string) (string, error) { return name, nil })
	case "addedparts":
		p = asList(p, ParseAddedPart)
	}
	return p, nil
}

func asList[T, Item any](p experiment.Parameter[T], parse func(string) (Item, error)) experiment.Parameter[T] {
	return experiment.Parameter[T]{Place: p.Place, With: func(value decode.Raw) (changed T, err error) {
		list, err := ParseList(experiment.Label(value), parse)
		if err != nil {
			return changed, experiment.Refuse("%s", err)
		}
		return p.With(encode.JSON(list))
	}}
}
