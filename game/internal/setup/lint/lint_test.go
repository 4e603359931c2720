package lint

import (
	"slices"
	"testing"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/sim/rules"
)

func TestAWarningNamesItsUnitAndCause(t *testing.T) {
	unit := func(r *rules.Rules, key string) *rules.Unit { return r.Type(r.Find(key)) }
	for name, c := range map[string]struct {
		change func(*rules.Rules)
		want   []string
	}{
		"the built-in rules": {func(*rules.Rules) {}, nil},
		"borrowed art":       {func(r *rules.Rules) { unit(r, "tank").Art = "lancer" }, nil},
		"no art":             {func(r *rules.Rules) { u := unit(r, "tank"); u.Key, u.Art = "hedgehog", "hedgehog" }, nil},
		"misspelt art": {func(r *rules.Rules) { unit(r, "raider").Art = "lancr" },
			[]string{`unit "raider": art "lancr" is not a drawing, so it is drawn as "tank"; did you mean "lancer"?`}},
		"art of another class": {func(r *rules.Rules) { unit(r, "tank").Art = "bomber" },
			[]string{`unit "tank": art "bomber" is for another class, so it is drawn as "tank"`}},
		"a lost upgrade": {func(r *rules.Rules) { unit(r, "air_factory2").Upgrade = rules.NoType }, []string{
			`unit "heavy_bomber": it comes from "air_factory3", which no player can get either`,
			`unit "air_factory3": nothing builds it; add it to the builds of a builder, or make it an upgrade`,
		}},
		"a unit in no factory": {func(r *rules.Rules) {
			factory := unit(r, "land_factory3")
			factory.Builds = slices.DeleteFunc(factory.Builds, func(id rules.TypeID) bool { return id == r.Find("lancer") })
		}, []string{`unit "lancer": nothing builds it; add it to the builds of a factory`}},
	} {
		r := assets.Rules()
		c.change(r)
		var got []string
		for _, warning := range Rules(r) {
			got = append(got, lang.Message(warning))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
