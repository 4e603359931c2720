package sim

import (
	"fmt"
	"os"
	"testing"

	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// The files are of simulation 5, whose units had a class and one gun: a skirmishOfAll with some switches on, and its
// rules. The sum is of the next minute as that simulation played it, and stays until behaviour is changed on purpose.
func TestAnOlderSnapshotGoesOnAsItsOwnSimulationDid(t *testing.T) {
	const want = "6654a8c5343c64f6"
	compiled, _ := os.ReadFile("testdata/rules-2.bin")
	snapshot, _ := os.ReadFile("testdata/snapshot-3.bin")
	var r rules.Rules
	if err := codec.Decode(compiled, r.Walk); err != nil {
		t.Fatal(err)
	}
	w, err := Restore(&r, dividedField(), snapshot)
	if err != nil {
		t.Fatal(err)
	}
	s := scene{World: w, t: t}
	var course []byte
	for range 60 * second {
		s.step()
		for _, u := range s.frame(view.Everyone).Units {
			course = fmt.Append(course, u.ID, u.Pos, u.Health, u.Shield)
		}
	}
	if got := codec.Sum(course).String(); got != want {
		t.Errorf("the units' places and health sum to %s, want %s", got, want)
	}
}
