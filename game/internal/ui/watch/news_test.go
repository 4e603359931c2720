package watch

import (
	"testing"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/game/internal/ui/board"
	"github.com/ackack-rts/ackack/sim/view"
)

func TestOnlyAPlayersFirstFactoryOfAHigherTierIsNews(t *testing.T) {
	r := assets.Rules()
	n := news{Board: &board.Board{Setup: &setup.Match{Rules: r}}}
	f := &view.Frame{Units: []view.Unit{
		{ID: 1, Type: r.Find("land_factory2"), Built: view.Full},
		{ID: 2, Type: r.Find("land_factory2"), Built: view.Full},
		{ID: 3, Type: r.Find("land_factory2"), Built: view.Full, Owner: 1},
		{ID: 4, Type: r.Find("land_factory"), Built: view.Full, Owner: 2},
		{ID: 5, Type: r.Find("land_factory3"), Built: view.Full},
	}}
	for i, want := range []bool{false, false, true, false, true} {
		u := f.Units[i]
		if got := n.momentous(f, view.Event{Kind: view.Completed, Unit: u.ID, Type: u.Type, Owner: u.Owner}); got != want {
			t.Errorf("unit %d is news: %t", u.ID, got)
		}
	}
}
