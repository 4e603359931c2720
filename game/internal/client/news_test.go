package client

import (
	"strings"
	"testing"
	"time"

	"github.com/ackack-rts/ackack/assets/lang"
	_ "github.com/ackack-rts/ackack/assets/lang"

	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/order"
)

func TestComingAndGoingIsAnnouncedOnce(t *testing.T) {
	match := &setup.Match{Seats: []setup.Seat{{Name: "Ann"}, {Name: "Bo"}, {Name: "Cy"}}}
	now := Status{Phase: Playing, Speed: 100}
	step := func(want string, change func()) {
		t.Helper()
		before := now
		change()
		var lines []string
		for _, line := range Announcements(match, 0, &before, &now) {
			lines = append(lines, lang.Message(line))
		}
		if got := strings.Join(lines, "; "); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	step("Bo is away: a computer plays that seat", func() { now.Away = []order.Seat{1} })
	step("", func() {})
	step("Bo is rejoining", func() { now.Peers = []Peer{{Seat: 1, Joining: true}} })
	step("Cy has left; Bo is back", func() { now.Peers, now.Away, now.Left = nil, nil, []order.Seat{2} })
	di, twin := Spectator{Key: wire.Key{1}, Name: "Di", Live: true}, Spectator{Key: wire.Key{2}, Name: "Di 2"}
	step("Di 2 asks to watch; Di is watching, live", func() {
		now.Spectators, now.Callers = []Spectator{di}, []Spectator{twin}
	})
	step("Di 2 is watching, 2 minutes behind", func() {
		now.Watchers = Watchers{Spectators: []Spectator{di, twin}, SpectatorDelay: 2 * time.Minute}
	})
	step("Di has stopped watching", func() { now.Spectators = []Spectator{{Key: twin.Key, Name: "Di"}} })
	step("Di was sent away", func() { now.Spectators, now.Dismissed = nil, []wire.Key{twin.Key} })
	step("Bo set the speed to 200%", func() { now.Speed, now.SpeedBy = 200, 1 })
	step("", func() { now.Joining, now.Left, now.Spectators = Joining{Active: true}, nil, nil })
	step("You are back in the match", func() { now.Joining = Joining{} })
}
