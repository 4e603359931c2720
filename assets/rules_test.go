package assets

import (
	"testing"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/sim/rules"
)

func TestTheBuiltInRulesCompile(t *testing.T) {
	if _, err := rules.Parse([]byte(RulesText())); err != nil {
		t.Fatalf("units.toml: %s", lang.Error(err))
	}
}

func TestEveryBuiltInUnitCanBeReachedFromTheCommander(t *testing.T) {
	r := Rules()
	reached := make([]bool, len(r.Units)+1)
	var reach func(rules.TypeID)
	reach = func(id rules.TypeID) {
		if id == rules.NoType || reached[id] {
			return
		}
		reached[id] = true
		reach(r.Type(id).Upgrade)
		for _, made := range r.Type(id).Builds {
			reach(made)
		}
	}
	reach(r.Commander)
	for i, u := range r.Units {
		if !reached[i+1] {
			t.Errorf("nothing builds %s", u.Key)
		}
	}
}

func BenchmarkRules(b *testing.B) {
	for b.Loop() {
		Rules()
	}
}
