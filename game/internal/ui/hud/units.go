package hud

import (
	"cmp"
	"slices"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/input/commands"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// Card is the tooltip of a unit type. All of it comes from the rules, so a changed rules file is told truly.
type Card struct {
	Name, Role   string
	Tier         uint8
	Mass, Energy string
	Time         string // "" if nobody is there to build it
	Facts        []Fact
	Beats, Fears string
}

// Fact is a named figure.
type Fact struct{ Name, Value string }

// Describe returns a type's card. power is the build power that would work on it.
func Describe(r *rules.Rules, id rules.TypeID, power rules.Work) Card {
	t := r.Type(id)
	card := Card{Name: t.Name, Role: t.Role, Tier: t.Tier, Mass: Amount(t.Cost.Mass), Energy: Amount(t.Cost.Energy)}
	card.Facts = Facts(nil, t)
	if power > 0 {
		ticks := fixed.Tick((t.Work + power - 1) / power)
		card.Time = Clock(ticks + fixed.Second - 1)
	}
	var beats, fears []string
	for i := range r.Units {
		if slices.Contains(t.Beats, rules.TypeID(i+1)) {
			beats = append(beats, r.Units[i].Name)
		}
		if slices.Contains(r.Units[i].Beats, id) {
			fears = append(fears, r.Units[i].Name)
		}
	}
	card.Beats, card.Fears = lang.List(beats), lang.List(fears)
	return card
}

// Facts lists the figures that a type has, its health first. It reuses the memory of facts.
func Facts(facts []Fact, t *rules.Unit) []Fact {
	facts = append(facts[:0], Fact{lang.Text("fact.health"), Count(t.Health)})
	add := func(name msg.Code, value float64) {
		if value != 0 {
			facts = append(facts, Fact{lang.Text(name), Figure(value)})
		}
	}
	addRate := func(name msg.Code, value float64) {
		if value != 0 {
			facts = append(facts, Fact{lang.Text(name), lang.Text("fact.per_second", msg.Text("Figure", Figure(value)))})
		}
	}
	var splash fixed.Dist
	for _, w := range t.Weapons {
		var name msg.Code = "fact.damage"
		if w.Targets == rules.Sky {
			name = "fact.anti_air"
		}
		addRate(name, float64(w.Damage)*float64(fixed.Second)/float64(max(w.Reload, 1)))
		add("fact.range", cells(w.Range))
		splash = max(splash, w.Splash)
	}
	add("fact.speed", cells(t.Speed*fixed.Dist(fixed.Second)))
	if len(t.Builds) > 0 {
		add("fact.build_power", perSecond(t.BuildPower))
	}
	addRate("fact.mass", perSecond(t.Makes.Mass))
	addRate("fact.energy", perSecond(t.Makes.Energy-t.Upkeep))
	add("fact.mass_store", float64(t.Stores.Mass/rules.Whole))
	add("fact.energy_store", float64(t.Stores.Energy/rules.Whole))
	add("fact.shield", float64(t.Shield.Strength))
	add("fact.radar", cells(t.Radar))
	add("fact.splash", cells(splash))
	return facts
}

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
		if sum.count > 0 {
			kind := rules.TypeID(i)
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
	case u.Conduct == view.Blocked && t.IsFactory():
		return lang.Text("activity.no_way_out"), true
	case u.Conduct != view.Obeying:
		return lang.Text(conducts[u.Conduct].status), conducts[u.Conduct].worrying
	case u.Switches.Has(order.Paused):
		return lang.Text(commands.Of(order.Pause).Status), true
	case len(queue) > 0 && queue[0].Role == view.AwaitsTurn:
		return lang.Text("factories.awaits_turn"), false
	case len(queue) > 0 && queue[0].Type == t.Upgrade:
		return lang.Text("activity.upgrading", msg.Int("Percent", u.Progress/10)), false
	case len(queue) > 0:
		name := r.Type(queue[0].Type).Name
		return lang.Text("activity.producing", msg.Text("Name", name), msg.Int("Percent", u.Progress/10)), false
	case u.HasPlans():
		return lang.Text("factories.quota_met"), false
	case t.IsFactory():
		return lang.Text("activity.idle"), true
	case len(orders) > 0 && orders[0].Kind == order.Build:
		return lang.Text("activity.building", msg.Text("Name", r.Type(orders[0].Type).Name)), false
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
