package sim

import (
	"reflect"
	"testing"

	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

func TestEnemiesShowInSightAndAsBlipsOnRadar(t *testing.T) {
	s := stage(t, plain(128, 32))
	s.put(us, "radar", 10, 10)
	seen, blip, hidden := s.target("tank", 18, 10), s.target("gunship", 50, 10), s.target("tank", 62, 10)
	for _, seat := range []order.Seat{us, ally} {
		f := s.frame(seat)
		want := []view.Blip{{ID: blip, Owner: them, Locomotion: rules.Flying, Layer: rules.Sky, Pos: at(50, 10)}}
		if f.Unit(seen) == nil || f.Unit(blip) != nil || f.Unit(hidden) != nil || !reflect.DeepEqual(f.Blips, want) {
			t.Errorf("seat %d has units %+v and blips %+v", seat, f.Units, f.Blips)
		}
	}
	if f := s.frame(view.Everyone); len(f.Units) != 4 {
		t.Errorf("the all-seeing frame has %d of 4 units", len(f.Units))
	}
}

func TestUnitsShootOnlyAtWhatTheirTeamKnows(t *testing.T) {
	s := stage(t, plain(64, 32))
	launcher, foe := s.put(us, "siege_launcher", 10, 10), s.target("land_factory", 32.5, 10.5)
	s.tell(attack(foe), launcher)
	s.run(5 * second)
	if s.count(view.Fired) > 0 || !s.unit(launcher).idle() {
		t.Fatal("it took on a building that nobody has seen")
	}
	s.put(ally, "engineer", 32, 20)
	s.until(10*second, "a hit", func() bool { return s.damage(foe) > 0 })
}

// scouted returns a scene in which a scout of ours has seen a factory, and left.
func scouted(t *testing.T) (s *scene, scout, factory order.UnitID) {
	s = stage(t, plain(96, 32))
	scout, factory = s.put(us, "engineer", 60, 10), s.put(them, "land_factory", 70.5, 10.5)
	s.tell(move(40, 10), scout)
	s.settle(20*second, scout)
	return s, scout, factory
}

func TestBuildingsAreRememberedAsLastSeen(t *testing.T) {
	s, scout, factory := scouted(t)
	want := []view.Ghost{{
		ID: factory, Type: s.typ("land_factory"), Owner: them, Pos: at(70.5, 10.5), Built: view.Full,
		Heading: grid.West.Heading(),
	}}
	s.upgrade(s.unit(factory))
	s.run(1)
	s.unit(factory).health = 0
	s.run(1)
	if f := s.frame(us); !reflect.DeepEqual(f.Ghosts, want) || len(f.Wrecks) > 0 || len(f.Events) > 0 {
		t.Errorf("out of sight: ghosts %+v, wrecks %+v, events %+v", f.Ghosts, f.Wrecks, f.Events)
	}
	s.tell(move(64, 10), scout)
	s.settle(20*second, scout)
	if f := s.frame(us); len(f.Ghosts) > 0 || len(f.Wrecks) != 1 {
		t.Errorf("back in sight: ghosts %+v, wrecks %+v", f.Ghosts, f.Wrecks)
	}
}

func TestAGhostIsAttackedAlikeWhetherOrNotItStands(t *testing.T) {
	var frames [2]*view.Frame
	for i := range frames {
		s, _, factory := scouted(t)
		if i == 1 {
			s.unit(factory).health = 0
		}
		s.run(1)
		s.tell(attack(factory), s.put(us, "siege_launcher", 44, 16))
		s.run(15 * second)
		if s.count(view.Fired) == 0 || i == 0 && s.damage(factory) == 0 {
			t.Error("the remembered building was not shelled")
		}
		frames[i] = s.frame(us)
	}
	if !reflect.DeepEqual(frames[0].Orders, frames[1].Orders) || !reflect.DeepEqual(frames[0].Ghosts, frames[1].Ghosts) {
		t.Error("the frame tells whether the building stands")
	}
}

func TestAChaseEndsWhereTheTargetWasLastSeen(t *testing.T) {
	s := stage(t, plain(128, 64))
	tank, foe := s.put(us, "riot_tank", 10, 10), s.target("raider", 19, 10)
	s.tell(attack(foe), tank)
	s.tell(move(120, 10), foe)
	s.settle(30*second+searchTime, tank)
	s.wantNear(tank, 24, 10, 6)
	if !s.gaveUp(tank, view.TargetLost) {
		t.Error("it did not say why it stopped")
	}
}

// Whatever happens out of sight, the frames of those who cannot see it stay the same to the last field.
func TestNothingInTheFogReachesAFrame(t *testing.T) {
	quiet, busy := stage(t, plain(128, 64)), stage(t, plain(128, 64))
	for _, s := range []*scene{quiet, busy} {
		s.put(us, "engineer", 10, 10)
	}
	var watched order.UnitID
	for _, s := range []*scene{quiet, busy} {
		watched = s.put(them, "tank", 19, 14)
	}
	busy.put(them, "storage", 120.5, 50.5)
	factory, engineer := busy.put(them, "land_factory", 100.5, 30.5), busy.put(them, "engineer", 90, 50)
	busy.tell(busy.producing("raider", 5), factory)
	busy.tell(busy.building("radar", 94, 50), engineer)
	busy.tell(order.Command{Kind: order.Attack, Pos: at(80, 10)}, busy.put(them, "mortar", 90, 10))
	busy.tell(order.Command{Kind: order.SelfDestruct, On: true}, busy.put(them, "reactor", 110, 8))
	busy.tell(order.Command{Kind: order.HoldFire, On: true}, watched)
	busy.tell(order.Command{Kind: order.Guard, Target: busy.put(them, "raider", 20.5, 15.5)}, watched)
	quiet.put(them, "storage", 120.5, 50.5)
	for len(quiet.units) < len(busy.units)-1 {
		quiet.put(them, "engineer", 120, 4+2*float64(len(quiet.units)))
	}
	quiet.put(them, "raider", 20.5, 15.5)
	for range 30 * second {
		quiet.step()
		busy.step()
		if a, b := quiet.frame(us), busy.frame(us); !reflect.DeepEqual(a, b) {
			t.Fatalf("tick %d:\n%+v\n%+v", a.Tick, a, b)
		}
	}
	if quiet.frame(us).Unit(watched) == nil {
		t.Error("the enemy with the secret orders was not in sight")
	}
}

func TestASeatThatDoesNotExistIsNotShownEverything(t *testing.T) {
	s := stage(t, plain(64, 32))
	defer func() {
		if recover() == nil {
			t.Error("it got a frame")
		}
	}()
	s.frame(order.MaxSeats - 1)
}

func TestABeamFromTheFogDoesNotShowItsSource(t *testing.T) {
	s := stage(t, plain(64, 32))
	s.put(us, "assault_walker", 10, 10)
	s.put(them, "lancer", 31, 10)
	s.until(5*second, "a hit", func() bool { return s.count(view.Hit) > 0 })
	f, hits := s.frame(us), 0
	for _, e := range f.Events {
		if e.Kind == view.Fired || e.Kind == view.Hit && !f.Sight.Covers(e.From.Flat()) {
			t.Errorf("the frame has %+v", e)
		}
		if e.Kind == view.Hit {
			hits++
		}
	}
	if hits != 1 {
		t.Errorf("the frame has %d hits", hits)
	}
}
