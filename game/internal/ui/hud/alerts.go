package hud

import (
	"slices"
	"time"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

const (
	// AlertLife is how long an alert shows.
	AlertLife = 7 * time.Second
	maxAlerts = 5
	// One fight raises one alert: no other is raised within fightRadius of it for fightTime.
	fightRadius = 25 * fixed.Cell
	fightTime   = 20 * time.Second
)

// Urgency is how much an alert matters.
type Urgency uint8

// The urgencies, rising.
const (
	None Urgency = iota
	News
	Done
	Danger
	AllyInPeril // of its commander
	Peril       // of the player's commander
	MortalPeril
)

// Alert is something the player should hear of.
type Alert struct {
	Text    string
	Urgency Urgency
	At      time.Duration
	Placed  bool // it happened at Pos
	Pos     fixed.Vec
	Topic   msg.Code // if it has one, it replaces the last of that topic
}

// Alerts picks from a match's events what is worth an interruption.
type Alerts struct {
	rules   *rules.Rules
	name    func(order.Seat) string
	shown   []Alert
	fights  []Alert
	last    Alert
	offers  [order.MaxSeats]bool
	accepts [order.MaxSeats]bool
	raised  Urgency
	alarm   alarm
	sharing sharing

	tallies  []tally // by reason for giving up
	failures []Failure
}

// NewAlerts returns the alerts of a match whose seats are called by name.
func NewAlerts(r *rules.Rules, name func(order.Seat) string) *Alerts {
	return &Alerts{rules: r, name: name, alarm: alarm{seat: view.Everyone}}
}

// Observe takes the next frame, and returns the highest urgency of the alerts that it raised.
// While the player's commander is in danger only its alarm counts, so that nothing else sounds over that.
func (a *Alerts) Observe(f *view.Frame, now time.Duration) Urgency {
	a.raised = None
	a.fights = slices.DeleteFunc(a.fights, func(old Alert) bool { return now-old.At > fightTime })
	for _, e := range f.Events {
		switch {
		case e.Kind == view.Defeated:
			a.announce(e.Owner, "alert.defeated", now)
		case e.Kind == view.DrawDeclined:
			a.announce(e.Owner, "alert.declines_draw", now)
		case e.Kind == view.GaveUp && e.Owner == f.Seat:
			a.countFailure(e, now)
		case e.Owner == f.Seat && a.rules.Has(e.Type):
			a.consider(e, Alert{At: now, Placed: true, Pos: e.Pos.Flat()})
		}
	}
	a.sayFailures()
	a.tellOfSharing(f, now)
	for seat, p := range f.Players {
		if p.OffersDraw && !a.offers[seat] {
			a.announce(order.Seat(seat), "alert.offers_draw", now)
		}
		if p.AcceptsDraw && !a.accepts[seat] {
			a.announce(order.Seat(seat), "alert.accepts_draw", now)
		}
		a.offers[seat], a.accepts[seat] = p.OffersDraw, p.AcceptsDraw
	}
	alarm := a.soundAlarm(f, now)
	if _, inDanger := a.Peril(); inDanger {
		return alarm
	}
	return a.raised
}

// Clear takes all that shows off the screen.
func (a *Alerts) Clear() { a.shown, a.fights, a.failures = nil, nil, nil }

func (a *Alerts) announce(seat order.Seat, deed msg.Code, now time.Duration) {
	a.Add(Alert{Text: lang.Text(deed, msg.Text("Name", a.name(seat))), Urgency: News, At: now})
}

func (a *Alerts) consider(e view.Event, alert Alert) {
	t := a.rules.Type(e.Type)
	notable := t.IsFactory() || t.IsBuilding() && t.Tier > 1 || t.Size > 2 && t.Drives()
	switch {
	case e.Kind == view.Attacked:
		alert.Text, alert.Urgency = lang.Text("alert.units_attacked"), Danger
		if e.Type == a.rules.Commander {
			alert.Text = lang.Text("alert.commander_attacked")
		} else if t.IsBuilding() {
			alert.Text = lang.Text("alert.base_attacked")
		}
		same := func(old Alert) bool { return old.Text == alert.Text && old.Pos.Within(alert.Pos, fightRadius) }
		if slices.ContainsFunc(a.fights, same) {
			return
		}
		a.fights = append(a.fights, alert)
	case e.Kind == view.Died && (notable || t.OnSpot):
		alert.Text, alert.Urgency = lang.Text("alert.lost", msg.Text("Unit", t.Name)), News
	case e.Kind == view.Completed && notable:
		alert.Text, alert.Urgency = lang.Text("alert.ready", msg.Text("Unit", t.Name)), Done
	case e.Kind == view.LimitReached:
		alert.Text, alert.Urgency = lang.Text("alert.unit_limit"), News
	default:
		return
	}
	a.Add(alert)
}

// Add shows an alert, in place of any with the same text.
func (a *Alerts) Add(alert Alert) {
	outdated := func(old Alert) bool { return old.Text == alert.Text || old.Topic != "" && old.Topic == alert.Topic }
	a.shown = append(slices.DeleteFunc(a.shown, outdated), alert)
	a.shown = a.shown[max(0, len(a.shown)-maxAlerts):]
	a.raised = max(a.raised, alert.Urgency)
	if alert.Placed {
		a.last = alert
	}
}

// Shown returns the alerts that still show, the oldest first.
func (a *Alerts) Shown(now time.Duration) []Alert {
	a.shown = slices.DeleteFunc(a.shown, func(old Alert) bool { return now-old.At > AlertLife })
	return a.shown
}

// Last returns the place of the commander while it is in danger, and otherwise that of the newest alert
// that had one, however long ago.
func (a *Alerts) Last() (fixed.Vec, bool) {
	if own, inDanger := a.Peril(); inDanger {
		return own.Pos, true
	}
	return a.last.Pos, a.last.Placed
}
