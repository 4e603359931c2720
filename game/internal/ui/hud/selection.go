package hud

import (
	"cmp"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/input/commands"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// Stack is the selected units of one type.
type Stack struct {
	Type   rules.TypeID
	Count  int
	Health float64 // their share of full health, from 0 to 1
}

// Stacks sorts units of the frame by type, the costliest type first. The ids rise by slot. It reuses the memory of old.
func Stacks(old []Stack, r *rules.Rules, f *view.Frame, ids []order.UnitID) []Stack {
	var byType [rules.MaxTypes + 1]struct{ count, health int }
	for u := range f.UnitsOf(ids) {
		byType[u.Type].count++
		byType[u.Type].health += int(u.Health)
	}
	stacks := old[:0]
	for i, sum := range &byType {
		if kind := rules.TypeID(i); sum.count > 0 {
			health := float64(sum.health) / float64(sum.count) / float64(r.Type(kind).Health)
			stacks = append(stacks, Stack{kind, sum.count, health})
		}
	}
	slices.SortFunc(stacks, func(a, b Stack) int {
		return cmp.Or(cmp.Compare(r.Type(b.Type).Cost.Mass, r.Type(a.Type).Cost.Mass), cmp.Compare(a.Type, b.Type))
	})
	return stacks
}

// Activity says what a unit is doing, as far as the frame knows, and whether that should worry its owner.
func Activity(r *rules.Rules, f *view.Frame, u *view.Unit) (text string, worrying bool) {
	t, queue, orders := r.Type(u.Type), f.QueueOf(u), f.OrdersOf(u)
	switch {
	case u.Countdown > 0:
		return lang.Text("activity.countdown", msg.Int("Seconds", (u.Countdown+fixed.Second-1)/fixed.Second)), true
	case u.Built < view.Full:
		return lang.Text("activity.being_built", msg.Int("Percent", u.Built/10)), false
	case u.Flags&view.Unpowered != 0:
		return lang.Text("activity.unpowered"), true
	case !f.Friendly(u.Owner):
		return "", false
	case u.Switches.Has(order.Paused):
		return lang.Text(commands.Of(order.Pause).Status), true
	case len(queue) > 0 && queue[0].Type == t.Upgrade:
		return lang.Text("activity.upgrading", msg.Int("Percent", u.Progress/10)), false
	case len(queue) > 0:
		name := r.Type(queue[0].Type).Name
		return lang.Text("activity.producing", msg.Text("Name", name), msg.Int("Percent", u.Progress/10)), false
	case t.IsFactory():
		return lang.Text("activity.idle"), true
	case len(orders) > 0 && orders[0].Kind == order.Build:
		return lang.Text("activity.building", msg.Text("Name", inSentence(r.Type(orders[0].Type).Name))), false
	case len(orders) > 0:
		return lang.Text(commands.Of(orders[0].Kind).Status), false
	}
	for _, command := range commands.All {
		if command.Status != "" && u.Switches.Has(command.Kind.Spec().Switch) {
			return lang.Text(command.Status), false
		}
	}
	if t.IsBuilding() {
		return "", false
	}
	return lang.Text("activity.idle"), false
}

// inSentence lowers a name's first letter, unless it starts with an abbreviation.
func inSentence(name string) string {
	first, size := utf8.DecodeRuneInString(name)
	if second, _ := utf8.DecodeRuneInString(name[size:]); unicode.ToUpper(second) == second {
		return name
	}
	return Words(string(unicode.ToLower(first)), name[size:])
}
