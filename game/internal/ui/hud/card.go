package hud

import (
	"slices"
	"strings"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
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
	card := Card{Name: t.Name, Role: t.Role, Tier: t.Tier, Mass: Amount(t.Cost.Mass), Energy: Amount(t.Cost.Energy), Facts: Facts(nil, t)}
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
	card.Beats, card.Fears = strings.Join(beats, ", "), strings.Join(fears, ", ")
	return card
}

// Facts lists the figures that a type has, its health first. It reuses the memory of facts.
func Facts(facts []Fact, t *rules.Unit) []Fact {
	facts = append(facts[:0], Fact{"Health", Count(t.Health)})
	add := func(name string, value float64, unit string) {
		if value != 0 {
			facts = append(facts, Fact{name, Words(Figure(value), unit)})
		}
	}
	var splash fixed.Dist
	for _, w := range t.Weapons {
		name := "Damage"
		if w.Targets == rules.Sky {
			name = "Anti-air"
		}
		add(name, float64(w.Damage)*float64(fixed.Second)/float64(max(w.Reload, 1)), "/s")
		add("Range", cells(w.Range), "")
		splash = max(splash, w.Splash)
	}
	add("Speed", cells(t.Speed*fixed.Dist(fixed.Second)), "")
	if len(t.Builds) > 0 {
		add("Build power", perSecond(t.BuildPower), "")
	}
	add("Mass", perSecond(t.Makes.Mass), "/s")
	add("Energy", perSecond(t.Makes.Energy-t.Upkeep), "/s")
	add("Mass store", float64(t.Stores.Mass/rules.Whole), "")
	add("Energy store", float64(t.Stores.Energy/rules.Whole), "")
	add("Shield", float64(t.Shield.Strength), "")
	add("Radar", cells(t.Radar), "")
	add("Splash", cells(splash), "")
	return facts
}

// Explain returns the name of a command, and a sentence or two on its use.
func Explain(kind order.Kind) (name, use string) { return Mouse.Explain(kind) }

// Explain words that for a device.
func (d Device) Explain(kind order.Kind) (name, use string) {
	drag := d.Say("Drag", "Hold, then drag")
	texts := [...][2]string{
		order.Move:         {"Move", Words(drag, " to spread along a line. For a factory, this is its rally point.")},
		order.AttackMove:   {"Attack-move", "Advance to a place, and fight whatever is met. Builders repair and reclaim on the way."},
		order.Patrol:       {"Patrol", Words("Attack-move to and fro. ", d.Say("Shift", "Queue"), " adds more points to the loop.")},
		order.Attack:       {"Attack", "Fire at an enemy, or at the ground."},
		order.Guard:        {"Guard", "Follow and protect a friend. Builders assist and repair it."},
		order.Repair:       {"Repair", Words("Mend or finish a friend. ", drag, " a circle for all within it.")},
		order.Reclaim:      {"Reclaim", Words("Take the mass of a wreck. ", drag, " a circle for all within it.")},
		order.Stop:         {"Stop", "Drop all orders."},
		order.HoldFire:     {"Hold fire", "Shoot only at what you name."},
		order.Pause:        {"Pause work", "Spend nothing for now, and keep the queue."},
		order.Repeat:       {"Repeat", "Build the queue over and over."},
		order.Cancel:       {"Cancel", "Give up an unfinished building, or a whole queue. The mass comes back."},
		order.SelfDestruct: {"Self-destruct", "Blow up after a countdown. Press again to stop it."},
		order.OfferDraw:    {},
	}
	return texts[kind][0], texts[kind][1]
}
