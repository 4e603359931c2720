package watch

import (
	"time"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/board"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// warnEvery spaces the alerts about one commander.
const warnEvery = 20 * time.Second

// news raises the alerts that a caster would speak of, about any player whom the view shows.
// With a player's view, that player's own alerts come as well.
type news struct {
	*board.Board
	quietUntil [order.MaxSeats]time.Duration
}

// observe returns the urgency of what it has raised, if that is worth a sound: eight players make much other news.
func (n *news) observe(a *app.App, f *view.Frame) (loudest hud.Urgency) {
	raise := func(text string, urgency hud.Urgency, at fixed.Vec) {
		n.Alerts.Add(hud.Alert{Text: text, Urgency: urgency, At: a.Now, Placed: true, Pos: at})
		if urgency >= hud.Danger {
			loudest = max(loudest, urgency)
		}
	}
	for _, e := range f.Events {
		if e.Kind != view.Died && e.Kind != view.Completed || e.Owner == f.Seat {
			continue
		}
		t, owner := n.Setup.Rules.Type(e.Type), n.Player("Name", e.Owner)
		switch {
		case e.Kind == view.Died && e.Type == n.Setup.Rules.Commander:
			raise(lang.Text("watch.commander_lost", owner), hud.Danger, e.Pos.Flat())
		case !n.momentous(f, e) || f.Players[e.Owner].Defeated:
		case e.Kind == view.Died:
			raise(lang.Text("watch.lost", owner, msg.Text("Unit", t.Name)), hud.News, e.Pos.Flat())
		default:
			raise(lang.Text("watch.built", owner, msg.Text("Unit", t.Name)), hud.Done, e.Pos.Flat())
		}
	}
	for i, p := range f.Players {
		if c := n.Alerts.Commander(order.Seat(i)); c.InDanger() && !p.Defeated && a.Now >= n.quietUntil[i] {
			n.quietUntil[i] = a.Now + warnEvery
			raise(lang.Text("peril.ally", n.Player("Name", order.Seat(i))), hud.AllyInPeril, c.Pos)
		}
	}
	return loudest
}

// momentous reports whether a unit's completion or death changes a match:
// it is a giant, or has just become its owner's only factory of a higher tier.
func (n *news) momentous(f *view.Frame, e view.Event) bool {
	t := n.Setup.Rules.Type(e.Type)
	if e.Kind != view.Completed || !t.IsFactory() || t.Tier == 1 {
		return t.Size > 2 && t.Drives()
	}
	for i := range f.Units {
		u, other := &f.Units[i], n.Setup.Rules.Type(f.Units[i].Type)
		if u.Owner == e.Owner && u.ID != e.Unit && u.Built == view.Full && other.IsFactory() && other.Tier >= t.Tier {
			return false
		}
	}
	return true
}
