// Package danger judges how near each commander is to its death, by its health, the rate at which
// it loses that, and the known enemies around it.
//
// It reads frames and nothing else, so it knows no more than their seat does. The map's marks, the
// HUD and the viewer all ask it, and so they agree. It draws nothing and needs no window.
package danger

import (
	"math"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// Level is how bad things are for a commander.
type Level uint8

// The levels, rising.
const (
	Safe       Level = iota
	Scratched        // it is being hit, but could bear that for long
	Endangered       // it will die unless somebody acts
	Critical         // within seconds
)

const (
	// smoothing is about how long a hit counts towards the rate of loss.
	smoothing = 3 * fixed.Second
	// linger keeps a level from flickering between two salvos.
	linger = 4 * fixed.Second
	// surveyEvery spaces the walks over all units in search of enemies.
	surveyEvery = fixed.Second / 2
	// aimedShare is how much of the firepower around a commander is expected to be turned on it.
	aimedShare = 0.5
)

// Commander is how a seat's commander stands. It is zero if the frame shows none.
type Commander struct {
	Shown   bool
	ID      order.UnitID
	Pos     fixed.Vec
	Health  float64 // from 0 to 1
	Shield  float64 // from 0 to 1; 0 if it has none, or that is down
	Level   Level
	Hit     bool // it has been hurt in the last seconds
	Enemies int  // that are known, can shoot at it, and are near
}

// InDanger reports whether the commander needs help.
func (c Commander) InDanger() bool { return c.Level >= Endangered }

// Watch follows the commanders of all seats. The zero value is ready.
type Watch struct {
	tracks   [order.MaxSeats]track
	tick     fixed.Tick
	seat     order.Seat
	surveyAt fixed.Tick // when the enemies are next looked for
}

// track is what is remembered of one commander.
type track struct {
	Commander
	health, shield int32
	loss           float64    // per tick, smoothed, less what is repaired
	firepower      float64    // per tick, of the enemies near
	hitUntil       fixed.Tick // when its last wound is no longer news
	levelUntil     fixed.Tick // when its level may fall
}

// Of returns how a seat's commander stood in the last frame.
func (w *Watch) Of(seat order.Seat) Commander {
	if int(seat) >= len(w.tracks) {
		return Commander{}
	}
	return w.tracks[seat].Commander
}

// Observe takes the next frame. Frames may be left out, or come twice.
// After a leap in time, or a change of the frame's seat, it starts afresh.
func (w *Watch) Observe(r *rules.Rules, f *view.Frame) {
	if f.Seat != w.seat || f.Tick < w.tick || f.Tick > w.tick+2*linger {
		*w = Watch{seat: f.Seat, tick: f.Tick}
	}
	elapsed := f.Tick - w.tick
	w.tick = f.Tick
	for seat, u := range findCommanders(r, f) {
		if t := &w.tracks[seat]; u == nil {
			*t = track{}
		} else {
			t.follow(r.Type(u.Type), u, f.Tick, elapsed)
		}
	}
	if f.Tick >= w.surveyAt {
		w.surveyAt = f.Tick + surveyEvery
		w.survey(r, f)
	}
	for seat := range w.tracks {
		if t := &w.tracks[seat]; t.Shown {
			t.settle(f.Tick)
		}
	}
}

func findCommanders(r *rules.Rules, f *view.Frame) (bySeat [order.MaxSeats]*view.Unit) {
	for i := range f.Units {
		if u := &f.Units[i]; u.Type == r.Commander && u.Built == view.Full && bySeat[u.Owner] == nil {
			bySeat[u.Owner] = u
		}
	}
	return bySeat
}

func (t *track) follow(kind *rules.Unit, u *view.Unit, now, elapsed fixed.Tick) {
	if t.ID != u.ID {
		*t = track{health: u.Health, shield: u.Shield}
	}
	lost := t.health - u.Health
	if u.Flags&view.Unpowered == 0 { // a shield that lacks energy has not been shot down
		lost += max(t.shield-u.Shield, 0)
	}
	if lost > 0 {
		t.hitUntil = now + linger
	}
	if elapsed > 0 {
		kept := math.Exp(-float64(elapsed) / float64(smoothing))
		t.loss = max(0, kept*t.loss+(1-kept)*float64(lost)/float64(elapsed))
	}
	t.health, t.shield = u.Health, u.Shield
	t.Shown, t.ID, t.Pos = true, u.ID, u.Pos
	t.Hit = now < t.hitUntil
	t.Health = float64(u.Health) / float64(kind.Health)
	t.Shield = float64(u.Shield) / float64(max(kind.Shield.Strength, 1))
}

// settle lets the level rise at once, and fall only after a while.
func (t *track) settle(now fixed.Tick) {
	if level := t.judge(); level >= t.Level || now >= t.levelUntil {
		t.Level = level
		t.levelUntil = now + linger
		if level == Scratched {
			t.levelUntil = now // Hit lingers by itself
		}
	}
}

// judge goes by the seconds that the commander has left. The weaker it is, the further it looks ahead.
func (t *track) judge() Level {
	left := math.Inf(1)
	if rate := max(t.loss, aimedShare*t.firepower); rate > 0 && (t.Hit || t.Enemies > 0) {
		left = float64(t.health+t.shield) / rate / float64(fixed.Second)
	}
	weak, dying := t.Health < 0.5, t.Health < 0.25
	switch {
	case t.Hit && left < 10, dying && left < 45:
		return Critical
	case left < 30, weak && left < 90, dying && t.Hit:
		return Endangered
	case t.Hit:
		return Scratched
	}
	return Safe
}
