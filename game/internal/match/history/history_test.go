package history

import (
	"reflect"
	"slices"
	"testing"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
)

// memorySpill is a spill in memory.
type memorySpill struct {
	data []byte
}

func (a *memorySpill) Append(data []byte) { a.data = append(a.data, data...) }

func (a *memorySpill) Last(size int) ([]byte, error) {
	return slices.Clone(a.data[len(a.data)-size:]), nil
}

// bulky returns a tick's commands, of about three bytes a unit. They change nothing in a world.
func bulky(tick fixed.Tick, units int) []order.Issued {
	ids := slices.Repeat([]order.UnitID{order.UnitID(500_000 + tick)}, units)
	return []order.Issued{{Command: order.Command{Kind: order.Stop, Units: ids}}}
}

func TestAnArchiveReturnsTheCommandsSinceAnyTick(t *testing.T) {
	const first, last, units = 5, 50, 1000
	var donor Archive
	donor.Restart(first)
	for tick := fixed.Tick(first); tick < last; tick++ {
		donor.Add(bulky(tick, units))
	}
	whole, err := donor.Between(first, last)
	if err != nil {
		t.Fatal(err)
	}
	for _, spill := range []Spill{nil, new(memorySpill)} {
		a := Archive{Spill: spill}
		a.Add(bulky(0, PageSize)) // of a world that is then replaced
		a.Extend(whole)
		a.Add(bulky(last, units))
		if a.First() != first || len(a.pages) < 3 || len(a.open.data) >= PageSize ||
			(a.pages[0].data == nil) != (spill != nil) {
			t.Fatalf("it has %d pages from tick %d, and %d bytes more", len(a.pages), a.First(), len(a.open.data))
		}
		for from := a.First(); from <= last+1; from++ {
			h, err := a.Between(from, last+1)
			if err != nil || h.First != from || h.Last() != last+1 {
				t.Fatalf("since tick %d it has ticks %d to %d: %v", from, h.First, h.Last(), err)
			}
			for tick := from; tick <= last; tick++ {
				if got, err := h.Take(); err != nil || !reflect.DeepEqual(got, bulky(tick, units)) {
					t.Fatalf("since tick %d, tick %d differs: %v", from, tick, err)
				}
			}
		}
	}
}

func TestAnArchiveForgetsTheOldestPastItsLimit(t *testing.T) {
	var a Archive
	const ticks, size = 60, 1 << 20
	for tick := range fixed.Tick(ticks) {
		a.Extend(Log{tick, make([]byte, size), []int32{size}})
	}
	if a.Size() > MaxSize || a.First() != ticks-MaxSize/size+1 {
		t.Errorf("it has %d bytes from tick %d", a.Size(), a.First())
	}
}
