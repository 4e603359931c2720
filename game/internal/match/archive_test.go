package match

import (
	"errors"
	"reflect"
	"slices"
	"testing"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
)

// attic is a spill that can lose or spoil what it has.
type attic struct {
	data []byte
	err  error
}

func (a *attic) Append(data []byte) { a.data = append(a.data, data...) }

func (a *attic) Last(size int) ([]byte, error) { return slices.Clone(a.data[len(a.data)-size:]), a.err }

// bulky returns a tick's commands, of about three bytes a unit. They change nothing in a world.
func bulky(tick fixed.Tick, units int) []order.Issued {
	ids := slices.Repeat([]order.UnitID{order.UnitID(500_000 + tick)}, units)
	return []order.Issued{{Command: order.Command{Kind: order.Stop, Units: ids}}}
}

func TestAnArchiveReturnsTheCommandsSinceAnyTick(t *testing.T) {
	const first, last, units = 5, 50, 1000
	var whole history
	whole.first = first
	for tick := whole.first; tick < last; tick++ {
		whole.add(bulky(tick, units))
	}
	for _, spill := range []Spill{nil, new(attic)} {
		a := archive{spill: spill}
		a.add(bulky(0, pageSize)) // of a world that is then replaced
		a.extend(whole)
		a.add(bulky(last, units))
		if a.first() != first || len(a.pages) < 3 || len(a.open.data) >= pageSize || (a.pages[0].data == nil) != (spill != nil) {
			t.Fatalf("it has %d pages from tick %d, and %d bytes more", len(a.pages), a.first(), len(a.open.data))
		}
		for from := a.first(); from <= last+1; from++ {
			h, err := a.since(from)
			if check(t, err); h.first != from || h.last() != last+1 {
				t.Fatalf("since tick %d it has ticks %d to %d", from, h.first, h.last())
			}
			for tick := from; tick <= last; tick++ {
				if got, err := h.take(); err != nil || !reflect.DeepEqual(got, bulky(tick, units)) {
					t.Fatalf("since tick %d, tick %d differs: %v", from, tick, err)
				}
			}
		}
	}
}

func TestAnArchiveForgetsTheOldestPastItsLimit(t *testing.T) {
	var a archive
	const ticks, size = 60, 1 << 20
	for tick := range fixed.Tick(ticks) {
		a.extend(history{tick, make([]byte, size), []int32{size}})
	}
	if a.size() > MaxHistory || a.first() != ticks-MaxHistory/size+1 {
		t.Errorf("it has %d bytes from tick %d", a.size(), a.first())
	}
}

func TestAPlayerRejoinsWhateverBecomesOfTheDonorsDisk(t *testing.T) {
	for name, c := range map[string]struct {
		harm func(*attic)
		want client.CatchUp
	}{
		"sound":      {func(*attic) {}, client.ByReplay},
		"unreadable": {func(a *attic) { a.err = errors.New("input/output error") }, client.BySnapshot},
		"spoilt":     {func(a *attic) { a.data[100]++ }, client.BySnapshot},
	} {
		t.Run(name, func(t *testing.T) {
			var attics [3]attic
			tb := newTable(t, field("Ann", "Bo", "Cy"), nil)
			for i, c := range tb.cores {
				c.SpillTo(&attics[i])
			}
			tb.must(tb.cores[0].Submit(0, bulky(0, pageSize/2)[0].Command))
			tb.until("the commands are spilled", func() bool { return attics[0].data != nil && attics[1].data != nil })
			c.harm(&attics[0])
			c.harm(&attics[1])
			tb.join(2, client.ByReplay, nil)
			if tb.requireInStep(0, 1, 2); tb.status(2).JoinedBy != c.want {
				t.Errorf("it came by %v", tb.status(2).JoinedBy)
			}
		})
	}
}
