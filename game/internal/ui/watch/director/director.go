// Package director picks what a watcher's camera should show: a commander in danger, or else the fight in which
// the most mass is being lost, or else the armies and the bases in turn.
//
// It reads frames and nothing else, so it knows no more than their seat does. It keeps to a subject for some seconds
// of the watcher's time, whatever the match's speed. It draws nothing, reads no clock and needs no window.
package director

import (
	"math"
	"time"

	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/render/danger"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// Subject is what a shot is of.
type Subject uint8

// The subjects, from the least important.
const (
	Nothing Subject = iota
	Base
	Army
	Fight
	Commander
)

// Shot is a circle on the map that is to fill the screen.
type Shot struct {
	Centre camera.Place
	Radius float64 // cells
}

func distance(a, b camera.Place) float64 { return math.Hypot(a.X-b.X, a.Y-b.Y) }

const (
	// lookEvery spaces the walks over all units, however fast frames come.
	lookEvery = 200 * time.Millisecond
	// halfLife is how long a loss keeps half its weight.
	halfLife = 2500 * time.Millisecond
	// leastFight is the mass that must have been lost lately for a fight to be worth the way.
	leastFight = 12.0

	// A fight is left for one that is so many times greater, once it has been shown for so long.
	// The camera takes two or three of those seconds to get there.
	greater, holdFight      = 1.6, 10 * time.Second
	farGreater, holdAtLeast = 5.0, 5 * time.Second
	// aftermath is how long the camera stays where a commander's danger has ended, in either way.
	aftermath = 3 * time.Second
	holdTour  = 10 * time.Second

	// A shot stays as it is while its subject moves or grows by less than these shares of its radius.
	slack, zoomSlack = 0.22, 0.3

	commanderRadius = 16.0
)

// Commanders tells how each seat's commander stands.
type Commanders func(order.Seat) danger.Commander

// Director follows one match.
type Director struct {
	rules  *rules.Rules
	losses heat
	crowd  heat // scratch
	seen   []sighting

	lookedAt time.Duration
	tick     fixed.Tick // of that look
	fresh    bool       // it has seen no frame since it was reset
	pace     float64    // ticks for each one at normal speed, smoothed

	subject Subject
	seat    order.Seat    // of a commander, an army or a base
	since   time.Duration // when the subject was picked, or a commander last was in danger
	aim     Shot          // just where the subject is
	shot    Shot
	stop    int // of the tour
}

// New returns a director that has seen nothing.
func New(r *rules.Rules, m *grid.Map) *Director {
	return &Director{rules: r, losses: newHeat(m), crowd: newHeat(m), fresh: true, pace: 1}
}

// Reset forgets what has happened, for frames of another time or seat. The next one gets a shot at once.
func (d *Director) Reset() {
	d.losses.clear()
	d.seen, d.fresh = d.seen[:0], true
	d.subject = Nothing
}

// Shot returns what to show, and what that is. With Nothing, the camera should stay.
func (d *Director) Shot() (Shot, Subject) { return d.shot, d.subject }

// Observe takes the next frame, the commanders' danger as of it, and the watcher's time. Frames may be left out.
func (d *Director) Observe(f *view.Frame, commanders Commanders, now time.Duration) {
	elapsed := now - d.lookedAt
	if !d.fresh && elapsed < lookEvery {
		return
	}
	if !d.fresh {
		elapsed = min(elapsed, time.Second) // a fight does not grow cold in a pause
		pace := float64(f.Tick-d.tick) / float64(fixed.Second) / elapsed.Seconds()
		d.pace += (pace - d.pace) / 4
		d.losses.scale(math.Exp2(-float64(elapsed) / float64(halfLife)))
	}
	d.lookedAt, d.tick, d.fresh = now, f.Tick, false
	d.countLosses(f)
	if !d.guard(f, commanders, now) && !d.followFight(now) {
		d.tour(f, now)
	}
}

// cut goes to another subject.
func (d *Director) cut(subject Subject, aim Shot, now time.Duration) {
	d.subject, d.since = subject, now
	d.shot.Radius = 0
	d.track(aim)
}

// track keeps the subject in the shot. The faster the match, the wider that is, or all would rush through it.
func (d *Director) track(aim Shot) {
	d.aim = aim
	aim.Radius *= max(1, min(math.Pow(max(d.pace, 1), 0.25), 2.2))
	if math.Abs(aim.Radius-d.shot.Radius) > zoomSlack*d.shot.Radius {
		d.shot = aim
	} else if distance(aim.Centre, d.shot.Centre) > slack*d.shot.Radius {
		d.shot.Centre = aim.Centre
	}
}

// guard shows the commander that is in the greatest danger, and reports whether there is one, or just was.
func (d *Director) guard(f *view.Frame, commanders Commanders, now time.Duration) bool {
	worst, whose := danger.Commander{}, order.Seat(0)
	for seat, p := range f.Players {
		c := commanders(order.Seat(seat))
		if !p.Defeated && c.InDanger() && (c.Level > worst.Level || c.Level == worst.Level && c.Health < worst.Health) {
			worst, whose = c, order.Seat(seat)
		}
	}
	shot := func(c danger.Commander) Shot { return Shot{camera.PlaceOf(c.Pos), commanderRadius} }
	switch shown := commanders(d.seat); {
	case d.subject == Commander && shown.InDanger() && shown.Level >= worst.Level:
		d.since = now
		d.track(shot(shown))
	case d.subject == Commander && !shown.InDanger() && now-d.since < aftermath && worst.Level < danger.Critical:
	case worst.InDanger():
		d.seat = whose
		d.cut(Commander, shot(worst), now)
	default:
		return false
	}
	return true
}

// followFight shows the greatest fight, or keeps to a lesser one for a while. It reports whether there is any.
func (d *Director) followFight(now time.Duration) bool {
	hottest, held := d.losses.hottest(), now-d.since
	best, most := d.losses.around(hottest)
	if d.subject != Fight {
		// A stop of the tour is not cut short at once for a stray shot.
		begins := most >= leastFight && (d.subject == Nothing || held >= holdAtLeast || most >= farGreater*leastFight)
		if begins {
			d.cut(Fight, best, now)
		}
		return begins
	}
	shown, lost := d.losses.around(d.aim.Centre)
	outdone := held >= holdFight && most > greater*lost || held >= holdAtLeast && most > farGreater*lost
	switch {
	case outdone && most >= leastFight:
		d.cut(Fight, best, now)
	case lost >= leastFight/2:
		d.track(shown)
	default:
		return held < holdAtLeast
	}
	return true
}

// tour shows each team's army and bases in turn.
func (d *Director) tour(f *view.Frame, now time.Duration) {
	if (d.subject == Army || d.subject == Base) && now-d.since < holdTour {
		d.gather(f, d.subject, d.seat)
		if aim, mass := d.crowd.around(d.aim.Centre); mass > 0 {
			d.track(aim)
		}
		return
	}
	seats := takingTurns(f.Players)
	for range 2 * len(seats) {
		subject, seat := [...]Subject{Army, Base}[d.stop%2], seats[d.stop/2%len(seats)]
		d.stop++
		d.gather(f, subject, seat)
		if aim, mass := d.crowd.around(d.crowd.hottest()); mass > 0 {
			d.seat = seat
			d.cut(subject, aim, now)
			return
		}
	}
	d.subject = Nothing
}

// takingTurns returns the seats that are still in the match: the first of each team, then the second, and so on.
func takingTurns(players []view.Player) (seats []order.Seat) {
	for turn := range players {
		var passed [order.MaxSeats]int
		for seat, p := range players {
			if p.Defeated {
				continue
			}
			if passed[p.Team] == turn {
				seats = append(seats, order.Seat(seat))
			}
			passed[p.Team]++
		}
	}
	return seats
}

// gather fills the crowd with a seat's fighters, or with its buildings and its commander.
func (d *Director) gather(f *view.Frame, subject Subject, seat order.Seat) {
	d.crowd.clear()
	for i := range f.Units {
		u := &f.Units[i]
		if u.Owner != seat {
			continue
		}
		switch t := d.rules.Type(u.Type); {
		case u.Type == d.rules.Commander:
			if subject == Base {
				d.crowd.add(u.Pos, 1) // which counts only while there is nothing else
			}
		case subject == Base && t.IsBuilding(), subject == Army && !t.IsBuilding() && t.Armed():
			d.crowd.add(u.Pos, massOf(t))
		}
	}
}

func massOf(t *rules.Unit) float64 { return float64(t.Cost.Mass) / float64(rules.Whole) }
