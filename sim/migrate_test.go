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
// rules. The first sum is of what the snapshot holds, and never changes. The second is of the next minute, and stays
// until behaviour is changed on purpose.
func TestAnOlderSnapshotOpensWholeAndGoesOn(t *testing.T) {
	const wantHeld = "5d76a928d251d41d"
	const want = "9247002d0fb9144b"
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
	var held []byte
	f := s.frame(view.Everyone)
	for i, u := range f.Units {
		type entry struct{ Type, Count int32 }
		var queue []entry
		for _, b := range f.QueueOf(&f.Units[i]) {
			queue = append(queue, entry{int32(b.Type), b.Count})
		}
		held = fmt.Append(held, u.ID, u.Type, u.Pos, u.Heading, u.Health, u.Shield, u.Switches, queue)
		for _, o := range f.OrdersOf(&f.Units[i]) {
			held = fmt.Append(held, o.Kind, o.Pos, o.Radius, o.Target, o.Type)
		}
	}
	if got := codec.Sum(held).String(); got != wantHeld {
		t.Errorf("the units and their orders sum to %s, want %s", got, wantHeld)
	}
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
