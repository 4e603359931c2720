package battle

import (
	"fmt"
	"testing"
	"time"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/apptest"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/order"
)

// voteOnly shows the vote of a battle whose status the test sets.
type voteOnly struct{ *Battle }

func (p voteOnly) Update(a *app.App) { p.vote.show(a) }

func TestTheDialogFitsEightPlayersAndNamesASuspect(t *testing.T) {
	config := apptest.Teams(t)
	for i := range config.Setup.Seats { // the board remembers the names that it has shown
		config.Setup.Seats[i].Name = fmt.Sprint("Player ", i+1)
	}
	u, b := inMatch(t, config)
	d := &b.State.Desync
	*d = client.Desync{Tick: 36000, Step: client.Voting, Master: -1, Countdown: client.VoteTime, Majority: 5}
	d.Suspects = []client.Suspect{{Seat: 7, Times: 3, Against: []order.Seat{1}}}
	var all []order.Seat
	for seat := range order.Seat(order.MaxSeats) {
		b.Setup.Seats[seat].Computer = false
		all, d.Copies = append(all, seat), append(d.Copies, client.Copy{Holders: []order.Seat{seat}})
	}
	d.Awaited = all
	u.Show(voteOnly{b})

	u.Read("Player 8 has been out of step 3 times.")
	u.Click("Go on without")
	u.Control("World H/Vote")
	u.CheckLayout("all differ")
	if !b.vote.without || !u.Shows("(1 of 5 votes)") {
		t.Errorf("the screen says %q", u.UI.Texts())
	}
	d.Copies = []client.Copy{{Holders: all[:7], Voters: all}, {Holders: all[7:]}}
	u.CheckLayout("seven against one")
	d.Step, d.Master = client.Loading, 1
	d.Progress = 0.4
	u.Read("Receiving the chosen world: 40%")
	d.Duel = true
	u.Control("Go on alone")
	u.CheckLayout("a duel")
}

// frozen shows a battle under a status of the test's making.
type frozen struct{ *Battle }

func (s frozen) Update(a *app.App) {
	s.ShowHUD(a, s.Battle)
	s.showDialogs(a)
}

func TestEveryStateOfABadNetworkIsToldAndFits(t *testing.T) {
	config := apptest.Duel()
	config.Seat = 1
	config.Setup.Seats = []setup.Seat{{Name: "Ann", Computer: true, Level: ai.Easy}, {Name: "Player", Team: 1, Colour: 1}}
	u, b := inMatch(t, config)
	b.solo = false
	u.Show(frozen{b})
	show := func(text string, p client.Presence, waiting ...order.Seat) {
		t.Helper()
		b.State = client.Status{Phase: client.Playing, Speed: setup.NormalSpeed, Presence: p}
		b.State.Waiting, b.State.WaitingFor = waiting, 12*time.Second
		u.Read(text)
		u.CheckLayout(text)
	}
	three := make([]client.Peer, 3)
	show("Waiting for Ann A computer takes over in 7 s", client.Presence{DropIn: 6500 * time.Millisecond, Peers: three}, 0)
	u.Control("Wait 30 s")
	self := []order.Seat{1}
	show("You have voted to wait", client.Presence{DropIn: 30 * time.Second, VotedToWait: self, Peers: three}, 0)
	show("within 3 s, you choose", client.Presence{DropIn: 3 * time.Second, Peers: three[:2]}, 0)
	show("Nothing has been heard of Ann for 12 s", client.Presence{NoQuorum: true}, 0)
	u.Click("Wait")
	show("Too few are left", client.Presence{NoQuorum: true}, 0)
	u.Click("Choices")
	show("Chosen by Player", client.Presence{NoQuorum: true, Continuing: []order.Seat{1}}, 0)
	simulating := client.Joining{Active: true, Step: client.Simulating, Way: client.ByReplay, Progress: 0.4}
	show("40% Catching up", client.Presence{Joining: simulating})
	show("Waiting for a player to let you in", client.Presence{Joining: client.Joining{Active: true, Asking: true}})
	delayed := client.Joining{Active: true, Wait: 90 * time.Second}
	show("1:30 Waiting for the match to get ahead", client.Presence{Joining: delayed})

	b.network.open = true
	ann := client.Peer{RoundTrip: 1234 * time.Millisecond, Loss: 100, Delay: time.Second, TickCost: 125 * time.Millisecond}
	ann.Relayed, ann.Via = true, 1
	show("Via Player ×0.8 1000 ms 100% 1234 ms Ann", client.Presence{Peers: []client.Peer{ann}})
	show("Slowed by Ann", client.Presence{Peers: []client.Peer{ann}, Slowest: []order.Seat{0}})
	show("Silent for 100 s", client.Presence{Peers: []client.Peer{{Silent: 100 * time.Second}}})
}

func TestAfterRepeatedDesyncsADuelCanGoOnAlone(t *testing.T) {
	u, _, _ := againstABot(t, lobby.Watching{}, 15)
	u.Control("Save and leave")
	u.Scene().(*Battle).vote.saveAndLeave(u.App, true)
	u.Await("a match of its own", func() bool {
		alone, ok := u.Scene().(*Battle)
		return ok && alone.solo && alone.View.Ready() && alone.Seat == 1 && alone.State.Tick >= 15
	})
}
