package match

import (
	"strings"
	"testing"

	"github.com/ackack-rts/ackack/sim/order"
)

func TestComingAndGoingIsAnnouncedOnce(t *testing.T) {
	setup := &Setup{Seats: []Seat{{Name: "Ann"}, {Name: "Bo"}, {Name: "Cy"}}}
	now := Status{Phase: Playing, Speed: NormalSpeed}
	step := func(want string, change func()) {
		t.Helper()
		before := now
		change()
		if got := strings.Join(Announcements(setup, 0, &before, &now), "; "); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	step("Bo is away: a computer plays that seat", func() { now.Away = []order.Seat{1} })
	step("", func() {})
	step("Bo is rejoining", func() { now.Peers = []Peer{{Seat: 1, Joining: true}} })
	step("Cy has left; Bo is back", func() { now.Peers, now.Away, now.Left = nil, nil, []order.Seat{2} })
	step("Di is watching; Di is watching", func() { now.Spectators = []string{"Di", "Di"} })
	step("Di has stopped watching", func() { now.Spectators = []string{"Di"} })
	step("Bo set the speed to 200%", func() { now.Speed, now.SpeedBy = 200, 1 })
	step("", func() { now.Joining, now.Left, now.Spectators = new(Joining), nil, nil })
	step("You are back in the match", func() { now.Joining = nil })
}
