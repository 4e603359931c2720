package hud

import (
	"testing"

	"github.com/ackack-rts/ackack/sim/order"
)

func TestWordsThatComeAgainAllocateNothing(t *testing.T) {
	var text string
	name, mass := "Team", -12345.6
	word := func() {
		text = Words(name, " ", order.Seat(3), ": ", int32(-700), " ", Signed(mass), " ", Figure(2.54), " ", Clock(36050))
	}
	if got := testing.AllocsPerRun(10, word); got != 0 || text != "Team 3: -700 −12,346 2.5 1:00:05" {
		t.Errorf("%q, with %v allocations", text, got)
	}
}

func TestOnlySoManyWordsAreKept(t *testing.T) {
	for i := range 3 * maxKept {
		Words(i)
	}
	if len(kept.texts) > maxKept {
		t.Errorf("%d are kept", len(kept.texts))
	}
}
