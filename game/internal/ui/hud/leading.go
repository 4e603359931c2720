package hud

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// The lessons share these ways to lead to a building or a unit, from whatever state the player has got into.

// project is so many buildings of a category.
type project struct {
	is   category
	want int
	by   *view.Unit // the builder to lead to, if not the commander
	// why comes before the first instruction, and meanwhile is said once all are ordered.
	why, meanwhile string
}

// erect leads to a project, and reports whether it stands.
func (t *Tutorial) erect(h *Hint, p project) bool {
	busy := t.has.first(p.is, current) != nil
	t.working = t.working || busy
	halted := t.owned(func(u *view.Unit) bool {
		return t.builds(u) && u.Switches.Has(order.Paused) && len(t.frame.OrdersOf(u)) > 0
	})
	switch site := t.has.first(p.is, abandoned); {
	case t.has.count(p.is, queued) >= p.want && !t.stuck():
		h.Text = p.meanwhile
	case halted != nil:
		t.resume(h, halted)
	case len(t.now.Selected) == 0 || t.countSelected(t.builds) < len(t.now.Selected): // in other company a builder may only move
		t.leadToBuilder(h, p)
	case site != nil:
		h.finish(t.now.Controls, site, busy)
		t.tell(h, h.Text, Words(t.showMe(), ", then ", t.now.secondClick(), " the unfinished building inside the ring. ", t.withoutQueue()))
	case t.rules.Type(firstBuilt(t.rules, p.is)).OnSpot:
		t.leadToSpot(h, p, busy)
	default:
		t.leadToGround(h, p, busy)
	}
	return t.has.count(p.is, finished) >= p.want
}

func (t *Tutorial) leadToBuilder(h *Hint, p project) {
	now := &t.now
	if p.by != nil && !t.stuck() {
		h.Text = Words(p.why, now.click(), " your engineer, which is marked.")
		h.mark(p.by.Pos)
		return
	}
	h.Commander = true
	t.tell(h, Words(p.why, "First select your commander: ", now.Say("click", "tap"), " it, or ", now.byMinimap("the star"), "."),
		Words(now.click(), " the flashing tile that says Commander, at the left of the screen. ", t.withoutAdding()))
}

func (t *Tutorial) leadToSpot(h *Hint, p project, busy bool) {
	now := &t.now
	t.markSpot(h)
	if busy {
		h.Text = Words(now.queuing(), " and ", now.Say("right-click", "tap"), " the marked spot, to queue another. ",
			"Without that, a new order replaces the old.")
		return
	}
	t.tell(h, Words(p.why, now.Say("Right-click", "Tap"), " the marked spot to build an extractor on it."),
		Words(t.showMe(), now.Say(", then right-click", ", then tap"), " the middle of the ring. ", t.withoutQueue()))
}

func (t *Tutorial) leadToGround(h *Hint, p project, busy bool) {
	now := &t.now
	h.Build = firstBuilt(t.rules, p.is)
	name, confirm := strings.ToLower(t.rules.Type(h.Build).Name), now.Say(".", ", then Build.")
	if busy {
		h.Text = Words(now.queuing(), ", and place another ", name, " to queue it. Without that, a new order replaces the old.")
		return
	}
	t.tell(h, Words(p.why, now.click(), " the ", name, " in the grid below, then open ground", confirm),
		Words(now.click(), " the flashing tile below, then flat, empty ground near your builder", confirm, " ", t.withoutQueue()))
}

// markSpot marks the mass spot nearest to home that has no extractor, built or ordered. Of those about as near, it takes one in view.
func (t *Tutorial) markSpot(h *Hint) {
	away := func(spot fixed.Vec) fixed.Dist {
		return spot.Sub(t.field.Starts[0]).Len() + spot.Sub(t.now.Centre).Len()/2
	}
	for _, spot := range t.field.Spots {
		i := t.has.buildingAt(spot)
		free := i < 0 || t.has[i].prospect == queued && t.stuck() // ordering it anew puts it first
		if free && (!h.Marked || away(spot) < away(h.Mark)) {
			h.mark(spot)
		}
	}
}

// train leads to one unit of a type, and reports whether the player has it.
func (t *Tutorial) train(h *Hint, key, how string) bool {
	kind := t.rules.Find(key)
	if t.supply(h, kind, 1, how) {
		h.Text = Words("The factory is at work. Its queue stands above the grid, and a ",
			t.now.Say("right click", "tap"), " there takes a unit off it.")
	}
	return t.owned(t.is(kind)) != nil
}

// supply leads to so many more units of a type. It reports whether there is nothing to do but wait for them.
func (t *Tutorial) supply(h *Hint, kind rules.TypeID, count int, how string) (waiting bool) {
	now, f := &t.now, t.frame
	makes := func(u *view.Unit) bool {
		return u.Built == view.Full && slices.Contains(t.rules.Type(u.Type).Builds, kind)
	}
	hasQueued := func(u *view.Unit) bool { return makes(u) && inQueue(f, u, kind) > 0 }
	halted := t.owned(func(u *view.Unit) bool { return hasQueued(u) && u.Switches.Has(order.Paused) })
	t.working = nil != t.owned(func(u *view.Unit) bool {
		return hasQueued(u) && !u.Switches.Has(order.Paused) && f.QueueOf(u)[0].Type == kind
	})
	for u := range own(f) {
		if makes(u) {
			count -= inQueue(f, u, kind)
		}
	}
	switch {
	case t.owned(makes) == nil:
		t.erect(h, t.factory("You need a land factory for that. "))
	case halted != nil:
		t.resume(h, halted)
	case t.stuck() && t.owned(hasQueued) != nil:
		if t.leadTo(h, t.owned(hasQueued), "Other things come first in the factory's queue. ") {
			h.Text, h.Order = Words(h.Text, now.click(), " Cancel to empty it."), order.Cancel
		}
	case count > 0:
		if t.leadTo(h, cmp.Or(t.selected(makes), t.owned(makes)), "") {
			h.Build = kind
			t.tell(h, how, Words(now.click(), " the flashing tile in the grid below", now.Say(", with the left button.", ".")))
		}
	case now.ShortOfEnergy:
		t.erect(h, project{
			is: isGenerator, want: t.has.count(isGenerator, finished) + 1,
			why:       "Energy has run out, so all work is slow. ",
			meanwhile: "Work speeds up again once there is energy for it.",
		})
	default:
		return true
	}
	return false
}

func inQueue(f *view.Frame, u *view.Unit, kind rules.TypeID) (count int) {
	for _, batch := range f.QueueOf(u) {
		if batch.Type == kind {
			count += int(batch.Count)
		}
	}
	return count
}

// resume leads to a unit whose work is paused.
func (t *Tutorial) resume(h *Hint, u *view.Unit) {
	if t.leadTo(h, u, "Its work is paused. ") {
		h.Order = order.Pause
		h.Text = Words(h.Text, t.now.Say("Click Pause, among the orders below,", "Tap Suspend, at the right,"),
			" until it is no longer lit.")
	}
}

// leadTo reports whether the console is that of a unit, and otherwise asks to select it. Either way the text has the reason.
func (t *Tutorial) leadTo(h *Hint, u *view.Unit, reason string) bool {
	// A builder's grid takes the place of a factory's.
	if slices.Contains(t.now.Selected, u.ID) && (t.builds(u) || t.selected(t.builds) == nil) {
		h.Text = reason
		return true
	}
	name := strings.ToLower(t.rules.Type(u.Type).Name)
	h.mark(u.Pos)
	t.tell(h, Words(t.now.click(), " your ", name, ", which is marked. ", reason),
		Words(reason, t.showMe(), ", then the ", name, " inside the ring. ", t.withoutAdding()))
	return false
}

func (t *Tutorial) showMe() string { return t.now.Say("Click Show me", "Tap Show") }

func (t *Tutorial) withoutQueue() string {
	return t.now.Say("Hold no key", "Keep Queue off") + ", so that the order comes first."
}

func (t *Tutorial) withoutAdding() string {
	return t.now.Say("Hold no key meanwhile.", "Keep Add off.")
}

// test picks units.
type test func(*view.Unit) bool

func (*Tutorial) is(kind rules.TypeID) test { return func(u *view.Unit) bool { return u.Type == kind } }

func (t *Tutorial) builds(u *view.Unit) bool { return t.rules.Type(u.Type).IsBuilder() }

// owned returns a unit of the player's that passes a test, or nil.
func (t *Tutorial) owned(passes test) *view.Unit {
	for u := range own(t.frame) {
		if passes(u) {
			return u
		}
	}
	return nil
}

func (t *Tutorial) selected(passes test) *view.Unit {
	return t.owned(func(u *view.Unit) bool { return passes(u) && slices.Contains(t.now.Selected, u.ID) })
}

func (t *Tutorial) countSelected(passes test) (n int) {
	for u := range t.frame.UnitsOf(t.now.Selected) {
		if u.Owner == t.frame.Seat && passes(u) {
			n++
		}
	}
	return n
}
