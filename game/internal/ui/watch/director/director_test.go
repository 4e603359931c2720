package director

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/render/danger"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

var (
	west, east = camera.Place{X: 40, Y: 100}, camera.Place{X: 200, Y: 100}
	north      = camera.Place{X: 120, Y: 20}
)

// match makes up frames of two teams of two, for a director.
type match struct {
	*Director
	t          testing.TB
	frame      view.Frame
	commanders danger.Watch
	now        time.Duration
	speed      fixed.Tick // ticks from one frame to the next
}

func newMatch(t testing.TB) *match {
	m := &match{Director: New(assets.Rules(), grid.New(256, 256)), t: t, speed: 1}
	m.frame = view.Frame{Seat: view.Everyone, Players: []view.Player{{Team: 0}, {Team: 0}, {Team: 1}, {Team: 1}}}
	return m
}

// add puts a row of units around a place.
func (m *match) add(owner order.Seat, key string, count int, at camera.Place) (ids []order.UnitID) {
	kind := m.rules.Find(key)
	for i := range count {
		id, pos := order.UnitID(len(m.frame.Units)+1), camera.Place{X: at.X + float64(i%9-min(count, 9)/2), Y: at.Y}
		unit := view.Unit{ID: id, Type: kind, Owner: owner, Pos: pos.Vec(), Built: view.Full}
		unit.Health = m.rules.Type(kind).Health
		m.frame.Units, ids = append(m.frame.Units, unit), append(ids, id)
	}
	return ids
}

// run shows ten frames a second. In each, the units of the groups lose a thousandth of their health, or a little more.
func (m *match) run(d time.Duration, hurt ...[]order.UnitID) {
	for end := m.now + d; m.now < end; m.now += 100 * time.Millisecond {
		for _, group := range hurt {
			for u := range m.frame.UnitsOf(group) {
				u.Health -= m.rules.Type(u.Type).Health/1000 + 1
			}
		}
		m.frame.Tick += m.speed
		m.commanders.Observe(m.rules, &m.frame)
		m.Observe(&m.frame, m.commanders.Of, m.now)
	}
}

func (m *match) remove(ids []order.UnitID) {
	m.frame.Units = slices.DeleteFunc(m.frame.Units, func(u view.Unit) bool { return slices.Contains(ids, u.ID) })
}

func (m *match) want(subject Subject, at camera.Place) {
	m.t.Helper()
	if shot, got := m.Shot(); got != subject || distance(shot.Centre, at) > shot.Radius/2 {
		m.t.Fatalf("after %v it shows subject %d at %+v, want %d at %+v", m.now, got, shot, subject, at)
	}
}

func TestItGoesToTheFightInWhichTheMostMassIsLost(t *testing.T) {
	m := newMatch(t)
	small, great := m.add(0, "tank", 20, west), m.add(2, "heavy_tank", 20, east)
	m.run(6*time.Second, small, great)
	m.want(Fight, east)
}

func TestItKeepsToAFightForAWhileAndThenGoesToAGreaterOne(t *testing.T) {
	m := newMatch(t)
	first, second := m.add(0, "tank", 60, west), m.add(2, "tank", 150, east)
	m.run(time.Second, first)
	m.run(holdFight-2*time.Second, first, second)
	m.want(Fight, west)
	m.run(3*time.Second, first, second)
	m.want(Fight, east)
}

func TestItDoesNotHopBetweenLikeFights(t *testing.T) {
	m, random := newMatch(t), rand.New(rand.NewPCG(1, 2))
	fights := [][]order.UnitID{m.add(0, "heavy_tank", 30, west), m.add(2, "heavy_tank", 30, east)}
	m.run(time.Second, fights[0])
	for range 300 {
		m.run(100*time.Millisecond, fights[0], fights[1], fights[random.IntN(2)])
		m.want(Fight, west)
	}
}

func TestACommanderInDangerComesFirstAndItsEndIsSeen(t *testing.T) {
	m := newMatch(t)
	fight, commander := m.add(0, "heavy_tank", 200, west), m.add(2, "commander", 1, north)
	m.run(time.Second, fight)
	m.want(Fight, west)
	m.frame.Unit(commander[0]).Health /= 6
	m.run(300*time.Millisecond, fight, commander)
	m.want(Commander, north)
	m.remove(commander)
	m.frame.Players[2].Defeated = true
	m.run(2*time.Second, fight)
	m.want(Commander, north)
	m.run(2*time.Second, fight)
	m.want(Fight, west)
}

func TestInPeaceItToursTheArmiesAndBasesOfBothTeamsInTurn(t *testing.T) {
	m, home := newMatch(t), camera.Place{X: 30, Y: 200}
	m.add(0, "tank", 9, west)
	m.add(0, "tank", 2, north)
	m.add(0, "land_factory", 1, home)
	m.add(1, "commander", 1, north)
	m.add(2, "tank", 9, east)
	m.run(time.Second)
	for _, stop := range []struct {
		Subject
		camera.Place
	}{{Army, west}, {Base, home}, {Army, east}, {Base, north}, {Army, west}} {
		m.want(stop.Subject, stop.Place)
		m.run(holdTour + 200*time.Millisecond)
	}
}

func TestItFollowsAnArmyOnTheMarchWithoutTrembling(t *testing.T) {
	m := newMatch(t)
	army, at := m.add(0, "tank", 9, west), west
	var shots []Shot
	for range 70 {
		at.X += 0.3
		for u := range m.frame.UnitsOf(army) {
			u.Pos.X += fixed.Cell * 3 / 10
		}
		m.run(100 * time.Millisecond)
		m.want(Army, at)
		shots = append(shots, m.shot)
	}
	if moves := len(slices.Compact(shots)); moves > 8 {
		t.Errorf("the shot moved %d times", moves)
	}
}

func TestAnEnemyThatGoesIntoTheFogIsNoLoss(t *testing.T) {
	m := newMatch(t)
	m.frame.Seat = 0
	m.add(0, "land_factory", 1, north)
	own, enemy := m.add(1, "tank", 3, west), m.add(2, "heavy_tank", 9, east)
	m.run(time.Second)
	m.remove(enemy)
	m.run(time.Second)
	m.want(Base, north)
	m.remove(own)
	m.run(time.Second)
	m.want(Fight, west)
}

func TestAfterASeekTheShotsInTheAirTellWhereTheFightIs(t *testing.T) {
	m := newMatch(t)
	gone := m.add(0, "heavy_tank", 50, west)
	m.run(time.Second, gone)
	m.remove(gone)
	for range 9 {
		shot := view.Shot{Shooter: m.rules.Find("heavy_tank"), Pos: fixed.Vec3{X: east.Vec().X, Y: east.Vec().Y}}
		m.frame.Shots = append(m.frame.Shots, shot)
	}
	m.Reset()
	m.run(100 * time.Millisecond)
	m.want(Fight, east)
}

func TestAFastMatchGetsWiderShotsThatLastAsLong(t *testing.T) {
	slow, fast := newMatch(t), newMatch(t)
	fast.speed = 32
	for _, m := range []*match{slow, fast} {
		m.add(0, "tank", 9, west)
		m.add(2, "tank", 9, east)
		m.run(holdTour - time.Second)
		m.want(Army, west)
	}
	if fast.shot.Radius < 1.5*slow.shot.Radius {
		t.Errorf("the radii are %v and %v", slow.shot.Radius, fast.shot.Radius)
	}
}

func TestAGlideRisesOnItsWayAndArrivesWithoutOvershooting(t *testing.T) {
	for _, rate := range []time.Duration{5, 60, 240} {
		g, to, highest := Glide{Shot: Shot{west, 15}}, Shot{east, 15}, 0.0
		for range 6 * rate {
			before := g.Centre.X
			g.Advance(to, time.Second/rate)
			if g.Centre.X < before || g.Centre.X > east.X {
				t.Fatalf("at %d frames a second it went from %v to %v", rate, before, g.Centre.X)
			}
			highest = max(highest, g.Radius)
		}
		if distance(g.Centre, east) > 0.1 || g.Radius > 15.1 || highest < 25 {
			t.Errorf("at %d frames a second it rose to %v, and ends at %+v", rate, highest, g.Shot)
		}
	}
}

func BenchmarkALookAt40000Units(b *testing.B) {
	m := newMatch(b)
	for seat := range order.Seat(4) {
		m.add(seat, "tank", 10_000, camera.Place{X: 50 * float64(seat+1), Y: 100})
	}
	for b.Loop() {
		m.now += lookEvery
		m.Observe(&m.frame, m.commanders.Of, m.now)
	}
}
