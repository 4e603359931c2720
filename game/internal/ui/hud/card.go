package hud

import (
	"slices"
	"strings"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/input/commands"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/msg"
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
	card.Beats, card.Fears = strings.Join(beats, ", "), strings.Join(fears, ", ")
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

// Explain returns the name of a command, and a sentence or two on its use.
func Explain(kind order.Kind) (name, use string) { return Mouse.Explain(kind) }

// Explain words that for a device.
func (d Device) Explain(kind order.Kind) (name, use string) {
	command := commands.Of(kind)
	if d == Fingers && command.TouchUse != "" {
		command.Use = command.TouchUse
	}
	return lang.Text(command.Name), lang.Text(command.Use)
}
