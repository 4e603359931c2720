package sim

import (
	"strings"
	"testing"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/assets/lang"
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
	s.run(1)
	if s.Outcome() != want {
		s.t.Errorf("outcome %+v, want %+v", s.Outcome(), want)
	}
}

func TestLosingTheCommanderLosesTheMatch(t *testing.T) {
	s := match(t, 0, 1)
	s.block(them, "tank", 10, 5, 80, 10, 1.2)
	s.commander(them).health = 0
	s.wantOutcome(view.Outcome{Over: true, Winner: 0})
	s.run(collapseTime)
	if s.seats[them].units > 0 {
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
	s.commander(us).pos, s.cachesValid = at(115, 16), false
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
		c := order.Command{Kind: kind, Units: units, On: true, Pos: at(14, 20), Radius: length(9),
			Type: meddled.typ("tank"), Count: 1}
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
		if _, err := New(assets.Rules(), plain(16, 16), setup); err == nil || !strings.Contains(lang.Error(err), want) {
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

func TestInAnnihilationEveryWayToHaveNothingIsADefeat(t *testing.T) {
	for name, lose := range map[string]func(s *scene, last order.UnitID){
		"a gift": func(s *scene, last order.UnitID) { s.tell(order.Command{Kind: order.GiveUnits, To: ally}, last) },
		"self-destruct": func(s *scene, last order.UnitID) {
			s.tell(order.Command{Kind: order.SelfDestruct, On: true}, last)
		},
		"a cancelled site": func(s *scene, last order.UnitID) {
			s.tell(s.building("gun_turret", 64, 16), last)
			site := s.begun()
			s.tell(order.Command{Kind: order.GiveUnits, To: ally}, last)
			s.tell(order.Command{Kind: order.Cancel}, site)
		},
		"a world that was saved so": func(s *scene, last order.UnitID) { s.remove(s.unit(last)) },
	} {
		t.Run(name, func(t *testing.T) {
			s := match(t, 0, 1, 0)
			s.options.Annihilation = true
			last := s.put(us, "engineer", 60, 16)
			s.commander(us).health = 0
			s.run(1)
			if s.seats[us].defeated {
				t.Fatal("defeated with an engineer left")
			}
			lose(s, last)
			s.until(fuseTime+1, "defeated", func() bool { return s.seats[us].defeated })
			s.say(ally, order.Command{Kind: order.Resign})
			s.wantOutcome(view.Outcome{Over: true, Winner: 1})
		})
	}
}

func TestADeclinedDrawEndsAllOffersAndIsToldToAll(t *testing.T) {
	s := match(t, 0, 1, 2)
	s.say(us, order.Command{Kind: order.OfferDraw, On: true})
	s.say(ally, order.Command{Kind: order.AnswerDraw, On: true})
	s.say(them, order.Command{Kind: order.AnswerDraw})
	s.say(them, order.Command{Kind: order.AnswerDraw})
	s.wantOutcome(view.Outcome{})
	f := s.frame(us)
	if len(f.Events) != 1 || f.Events[0] != (view.Event{Kind: view.DrawDeclined, Owner: them}) {
		t.Errorf("the events are %+v", f.Events)
	}
	if f.Players[us].OffersDraw || f.Players[ally].AcceptsDraw {
		t.Errorf("an offer still stands: %+v", f.Players)
	}
}

func TestAnAcceptanceLastsAsLongAsTheOffer(t *testing.T) {
	offer, accept := order.Command{Kind: order.OfferDraw, On: true}, order.Command{Kind: order.AnswerDraw, On: true}
	s := match(t, 0, 1, 2)
	s.say(ally, accept)
	s.say(us, offer)
	s.say(them, accept)
	s.wantOutcome(view.Outcome{})
	s.say(us, order.Command{Kind: order.OfferDraw})
	s.run(1)
	s.say(us, offer)
	s.say(ally, accept)
	s.wantOutcome(view.Outcome{})
	s.say(them, accept)
	s.wantOutcome(view.Outcome{Over: true, Draw: true})
}

// requireScoresAddUp checks that what each seat has built, less what it has lost, is what it has.
func requireScoresAddUp(t *testing.T, w *World) {
	t.Helper()
	var has [order.MaxSeats]int32
	for i := range w.units {
		if u := &w.units[i]; u.finished() {
			has[u.owner]++
		}
	}
	for i, s := range w.seats {
		if s.score.Built-s.score.Lost != has[i] {
			t.Fatalf("tick %d: seat %d has %d units, and the score %+v", w.tick, i, has[i], s.score)
		}
	}
}

func TestNobodyLosesMoreThanTheyBuilt(t *testing.T) {
	s := match(t, 0, 1, 0)
	s.tell(order.Command{Kind: order.GiveUnits, To: us}, s.put(ally, "tank", 40, 8))
	s.tell(s.building("land_factory", 14.5, 16.5), s.commander(us).id)
	s.begun()
	s.say(us, order.Command{Kind: order.Resign})
	s.run(collapseTime + 1)
	if score := s.seats[us].score; score.Built != 2 || score.Lost != 2 {
		t.Errorf("with a commander, a gift and a site, the score is %+v", score)
	}
	requireScoresAddUp(t, s.World)
}

func TestCommandersLandWithTheIdsThatAreKnownBeforehand(t *testing.T) {
	m := plain(64, 16)
	m.Starts = []fixed.Vec{at(4, 8), at(30, 8), at(60, 8)}
	s := stageWith(t, assets.Rules(), m, Setup{Teams: []order.Team{0, 1, 0}})
	for i, seat := range s.seats {
		if want := order.CommanderOf(order.Seat(i)); seat.commander != want {
			t.Errorf("the commander of seat %d is %d, want %d", i, seat.commander, want)
		}
	}
}
