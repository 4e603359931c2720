package hud

import (
	"slices"
	"time"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

const (
	// A group's units give up one by one, as they arrive. Their alert goes on counting
	// until none has come for failurePause, or for longestTally in all.
	failurePause = 4 * time.Second
	longestTally = time.Minute
	// Places within failureRadius share a mark, since each unit of a group has a goal of its own.
	failureRadius   = 8 * fixed.Cell
	maxFailureMarks = 16
)

// Failure is a place that an order could not be carried out at.
type Failure struct {
	Pos fixed.Vec
	At  time.Duration
}

// tally is the alert about one reason for giving up.
type tally struct {
	alert       Alert
	first, last time.Duration         // of its events
	pos         fixed.Vec             // of the last
	units       map[order.UnitID]bool // one that drops a whole queue counts once
	said        int                   // how many of them the alert's text has
}

func (t *tally) text(reason view.Reason) string {
	units := msg.Count(len(t.units))
	switch reason {
	case view.NoWay:
		return lang.Text("alert.no_way", units)
	case view.NoLineOfFire:
		return lang.Text("alert.no_line_of_fire", units)
	case view.TargetLost:
		return lang.Text("alert.target_lost", units)
	case view.SiteTaken:
		return lang.Text("alert.site_taken")
	case view.NotBegun:
		return lang.Text("alert.not_begun")
	}
	return lang.Text("alert.gave_up", units)
}

// countFailure takes an event of a unit that gave up.
func (a *Alerts) countFailure(e view.Event, now time.Duration) {
	pos := e.Pos.Flat()
	near := func(f Failure) bool { return f.Pos.Within(pos, failureRadius) }
	if i := slices.IndexFunc(a.Failures(now), near); i >= 0 {
		a.failures[i].At = now
	} else if len(a.failures) < maxFailureMarks {
		a.failures = append(a.failures, Failure{pos, now})
	}
	if a.rules.Has(e.Type) && a.rules.Type(e.Type).IsFactory() {
		text := lang.Text("alert.no_way_out", msg.Text("Unit", a.rules.Type(e.Type).Name))
		a.Add(Alert{Text: text, Urgency: News, At: now, Placed: true, Pos: pos})
		return
	}
	if int(e.Reason) >= len(a.tallies) {
		a.tallies = append(a.tallies, make([]tally, int(e.Reason)+1-len(a.tallies))...)
	}
	t := &a.tallies[e.Reason]
	if t.units == nil || now-t.last > failurePause || now-t.first > longestTally {
		a.shown = slices.DeleteFunc(a.shown, func(old Alert) bool { return old == t.alert })
		*t = tally{alert: Alert{Urgency: News, At: now, Placed: true}, first: now, units: map[order.UnitID]bool{}}
	}
	t.units[e.Unit] = true
	t.last, t.pos = now, pos
}

// sayFailures raises the alerts that are new, and brings the others' counts up to date without a sound.
func (a *Alerts) sayFailures() {
	for reason := range a.tallies {
		t := &a.tallies[reason]
		if t.said == len(t.units) {
			continue
		}
		old := t.alert
		t.alert.Text, t.alert.Pos = t.text(view.Reason(reason)), t.pos
		// It stays for longer, but does not fade in again, and its ring on the minimap keeps its beat.
		t.alert.At += max(0, (t.last-old.At).Truncate(time.Second)-time.Second)
		if a.last == old {
			a.last = t.alert
		}
		if t.said == 0 {
			a.Add(t.alert)
		} else if line := slices.Index(a.shown, old); line >= 0 {
			a.shown[line] = t.alert
		}
		t.said = len(t.units)
	}
}

// Failures returns the places where the player's orders have failed lately.
func (a *Alerts) Failures(now time.Duration) []Failure {
	a.failures = slices.DeleteFunc(a.failures, func(f Failure) bool { return now-f.At > AlertLife })
	return a.failures
}
