package hud

import (
	"time"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/render/danger"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// How long the alarm is silent between two calls.
const (
	criticalPause   = 3 * time.Second
	endangeredPause = 8 * time.Second
	// loomingPause is for enemies that are near but do not shoot, and for an ally's commander.
	loomingPause = 30 * time.Second
)

// alarm decides when the danger of the team's commanders is sounded.
type alarm struct {
	watch danger.Watch
	seat  order.Seat
	calls [order.MaxSeats]call // the last about each commander
}

type call struct {
	level danger.Level
	at    time.Duration
}

// due reports whether a commander's danger is to be told: at once when it grows, and otherwise after a pause.
func (c *call) due(level danger.Level, pause, now time.Duration) bool {
	if level < danger.Endangered || level <= c.level && now-c.at < pause {
		return false
	}
	*c = call{level, now}
	return true
}

// Commander returns how a seat's commander stands.
func (a *Alerts) Commander(seat order.Seat) danger.Commander { return a.alarm.watch.Of(seat) }

// soundAlarm takes a frame, and returns the urgency with which the player's own commander calls in it.
func (a *Alerts) soundAlarm(f *view.Frame, now time.Duration) Urgency {
	a.alarm.watch.Observe(a.rules, f)
	a.alarm.seat = view.Everyone
	if f.Seat == view.Everyone || f.Outcome.Over {
		return None
	}
	a.tellOfAllies(f, now)
	if !a.Commander(f.Seat).Shown || f.Players[f.Seat].Defeated {
		return None
	}
	a.alarm.seat = f.Seat
	own, urgency, pause := a.Commander(f.Seat), Peril, loomingPause
	if own.Level == danger.Critical {
		urgency, pause = MortalPeril, criticalPause
	} else if own.Hit {
		pause = endangeredPause
	}
	if !a.alarm.calls[f.Seat].due(own.Level, pause, now) {
		return None
	}
	return urgency
}

func (a *Alerts) tellOfAllies(f *view.Frame, now time.Duration) {
	for i := range f.Players {
		seat := order.Seat(i)
		ally := a.Commander(seat)
		if seat == f.Seat || !f.Friendly(seat) || f.Players[seat].Defeated || !ally.Hit {
			continue
		}
		if a.alarm.calls[seat].due(ally.Level, loomingPause, now) {
			text := lang.Text("peril.ally", msg.Text("Name", a.name(seat)))
			a.Add(Alert{Text: text, Urgency: AllyInPeril, At: now, Placed: true, Pos: ally.Pos})
		}
	}
}

// Peril returns the player's commander, and whether it is in danger. That comes before all hints and alerts.
func (a *Alerts) Peril() (danger.Commander, bool) {
	own := a.Commander(a.alarm.seat)
	return own, own.InDanger()
}

// PerilWords says how a commander in danger stands, and what is at stake.
func PerilWords(c danger.Commander, annihilation bool) (heading, stake string) {
	code := msg.Code("peril.endangered")
	if c.Level == danger.Critical {
		code = "peril.critical"
	} else if !c.Hit {
		code = "peril.looming"
	}
	if annihilation {
		return lang.Text(code), lang.Text("peril.stake_annihilation")
	}
	return lang.Text(code), lang.Text("peril.stake")
}
