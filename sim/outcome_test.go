package sim

import (
	"strings"
	"testing"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

func match(t *testing.T, teams ...order.Team) *scene {
	m := plain(128, 32)
	m.Starts = []fixed.Vec{at(8, 16), at(120, 16), at(40, 16)}
	return stageWith(t, assets.Rules(), m, Setup{Teams: teams})
}

func (s *scene) commander(seat order.Seat) *unit { return s.unit(s.seats[seat].commander) }

func (s *scene) say(seat order.Seat, c order.Command) {
	s.commands = append(s.commands, order.Issued{Seat: seat, Command: c})
}

func (s *scene) wantOutcome(want view.Outcome) {
	s.t.Helper()
	if s.run(1); s.Outcome() != want {
		s.t.Errorf("outcome %+v, want %+v", s.Outcome(), want)
	}
}

func TestLosingTheCommanderLosesTheMatch(t *testing.T) {
	s := match(t, 0, 1)
	s.block(them, "tank", 10, 5, 80, 10, 1.2)
	s.commander(them).health = 0
	s.wantOutcome(view.Outcome{Over: true, Winner: 0})
	if s.run(collapseTime); s.seats[them].units > 0 {
		t.Errorf("%d of the loser's units are left", s.seats[them].units)
	}
}

func TestATeamStandsWhileOneOfItsSeatsDoes(t *testing.T) {
	s := match(t, 3, 5, 3)
	s.say(us, order.Command{Kind: order.Resign})
	s.wantOutcome(view.Outcome{})
	s.say(them, order.Command{Kind: order.Resign})
	s.wantOutcome(view.Outcome{Over: true, Winner: 3})
	s.say(ally, order.Command{Kind: order.Resign})
	s.wantOutcome(view.Outcome{Over: true, Winner: 3})
}

func TestCommandersThatDieTogetherDraw(t *testing.T) {
	s := match(t, 0, 1)
	s.commander(us).pos, s.surveyed = at(115, 16), false
	s.commander(us).health, s.commander(them).health = 500, 0
	s.wantOutcome(view.Outcome{Over: true, Draw: true})
}

func TestADrawNeedsEveryoneWhoIsLeft(t *testing.T) {
	s := match(t, 0, 1, 2)
	offer := order.Command{Kind: order.OfferDraw, On: true}
	s.say(us, offer)
	s.say(them, offer)
	s.say(us, order.Command{Kind: order.OfferDraw})
	s.say(ally, order.Command{Kind: order.Resign})
	s.wantOutcome(view.Outcome{})
	s.say(us, offer)
	s.wantOutcome(view.Outcome{Over: true, Draw: true})
}

func TestCommandsForSomeoneElsesUnitsAreIgnored(t *testing.T) {
	meddled, untouched := match(t, 0, 1, 0), match(t, 0, 1, 0)
	var units []order.UnitID
	for _, s := range []*scene{meddled, untouched} {
		units = []order.UnitID{s.commander(us).id, s.put(us, "land_factory", 20.5, 10.5), 0, 12345}
	}
	for kind := range order.Resign {
		c := order.Command{Kind: kind, Units: units, On: true, Pos: at(14, 20), Radius: length(9), Type: meddled.typ("tank"), Count: 1}
		for _, seat := range []order.Seat{them, ally, 7, 200} {
			meddled.say(seat, c)
		}
	}
	meddled.run(10)
	untouched.run(10)
	if diff := firstDifference(meddled.World, untouched.World); diff != "" {
		t.Error(diff)
	}
}

func TestABadSetupIsNamed(t *testing.T) {
	for want, setup := range map[string]Setup{
		"1 to 8 players":        {},
		"too few for 2 players": {Teams: []order.Team{0, 1}},
		"impossible team":       {Teams: []order.Team{8}},
		"unit limit":            {Teams: []order.Team{0}, UnitLimit: -1},
	} {
		if _, err := New(assets.Rules(), plain(16, 16), setup); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestCorruptChangesOnlyTheUnits(t *testing.T) {
	s := match(t, 0, 1)
	var before, after codec.Snapshot
	s.Capture(&before)
	s.Corrupt()
	s.Capture(&after)
	for i, section := range after.Sections {
		if changed := section != before.Sections[i]; changed != (section.Name == "units") {
			t.Errorf("section %s changed: %v", section.Name, changed)
		}
	}
}
