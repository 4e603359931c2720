package game

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/ackack-rts/ackack/game/cli"
	"github.com/ackack-rts/ackack/game/internal/library"
	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/game/internal/recovery"
	"github.com/ackack-rts/ackack/sim/order"
)

func TestBothWindowsShowADesyncAndVoteForTheWorldToGoOnWith(t *testing.T) {
	host, guest, _ := hostAndGuest(t)
	guest.control("Ready")
	host.checkLayout("the host's lobby")
	guest.checkLayout("the guest's lobby")
	guest.click("Ready")
	host.click("Start")
	host.read("Waiting for Bo The match begins once")
	guest.battle()
	for _, u := range []*user{host, guest} {
		u.read("The games differ from tick 15 ")
		u.read("What differs: health of commander 0 is ")
		u.read("Saved as reports/")
		u.checkLayout("the desync dialog")
		if _, err := os.Stat(u.scene.(*battle).reports.path); err != nil {
			t.Error(err)
		}
	}
	host.click("World B/Vote")
	host.read("Waiting for Bo.")
	guest.click("World B/Vote")
	host.read("Back in sync")
	guest.read("Back in sync")
}

func TestAPlayerCanSaveAndLeaveADesyncAndTheOtherPlaysOn(t *testing.T) {
	host, guest, _ := hostAndGuest(t)
	guest.click("Ready")
	host.click("Start")
	host.battle()
	guest.click("Save and leave")
	guest.control("Skirmish")
	host.read("Back in sync")
	entries, err := guest.records.library.List()
	if !slices.ContainsFunc(entries, func(e library.Entry) bool { return strings.HasSuffix(e.Name, "out of sync") }) {
		t.Errorf("the records are %+v, %v", entries, err)
	}
	if s := host.battle().status; s.Outcome.Over || len(s.Away) != 1 {
		t.Errorf("the host has %+v", s)
	}
}

// posed shows the dialog of a battle whose status the test sets.
type posed struct{ *battle }

func (p posed) update(a *app) { p.showDesync(a) }

func (posed) stage(*app) *stage { return nil }

func TestAfterRepeatedDesyncsADuelCanGoOnAlone(t *testing.T) {
	host, guest, _ := hostAndGuest(t)
	guest.click("Ready")
	host.click("Start")
	host.battle()
	guest.control("Save and leave")
	b, _ := guest.scene.(*battle)
	b.stepOutOfSync(guest.app, true)
	guest.await("a match of its own", func() bool {
		alone, ok := guest.scene.(*battle)
		return ok && alone.solo && alone.view.ready() && alone.seat == 1 && alone.status.Tick >= 15
	})
}

func TestTheDialogFitsEightPlayersAndNamesASuspect(t *testing.T) {
	u := newUser(t, cli.Launch{})
	b := &battle{view: new(stage)}
	d := &match.Desync{Tick: 36000, Stage: recovery.Voting, Master: -1, Countdown: match.VoteTime, Majority: 5}
	d.Suspects = []match.Suspect{{Seat: 7, Times: 3, Against: []order.Seat{1}}}
	var all []order.Seat
	for seat := range order.Seat(order.MaxSeats) {
		b.config.Setup.Seats = append(b.config.Setup.Seats, match.Seat{Colour: uint8(seat)})
		all, d.Copies = append(all, seat), append(d.Copies, match.Copy{Holders: []order.Seat{seat}})
	}
	b.status.Desync, d.Awaited = d, all
	title := u.scene
	defer func() { u.scene = title }()
	u.scene = posed{b}

	u.read("Player 8 has been out of step 3 times.")
	u.click("Go on without")
	u.control("World H/Vote")
	if u.checkLayout("all differ"); !b.ballot.without || !u.shows("(1 of 5 votes)") {
		t.Errorf("the screen says %q", u.ui.Texts())
	}
	d.Copies = []match.Copy{{Holders: all[:7], Voters: all}, {Holders: all[7:]}}
	u.checkLayout("seven against one")
	d.Stage, d.Master, d.Progress = recovery.Loading, 1, 0.4
	u.read("Receiving the chosen world: 40%")
	d.Duel = true
	u.control("Go on alone")
	u.checkLayout("a duel")
}
