package commands

import (
	"slices"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// Value is a stance, a class, a side or a percentage: whatever a [Choice] is among.
type Value uint8

// Choice is the values among which a command chooses. Each press of its key steps to the next.
type Choice struct {
	Values []Value  // the default first
	Listed msg.Code // the title of the list that its tile opens; without one the tile steps as the key does
	Option func(Value) Option
	Of     func(*view.Unit) Value
	Put    func(*order.Command, Value)
}

// After returns the value that follows one. After the last, or one that is not offered, that is the first.
func (c *Choice) After(v Value) Value { return c.Values[(slices.Index(c.Values, v)+1)%len(c.Values)] }

// Option is how a value shows, in the player's language. Without an icon or a word, the tile keeps its command's.
type Option struct {
	Icon      string
	Word      string // on the command's tile
	Name, Use string
}

// wording is an [Option] before it is translated.
type wording struct {
	icon            string
	word, name, use msg.Code
}

func (w wording) option() Option {
	return Option{w.icon, lang.Text(w.word), lang.Text(w.name), lang.Text(w.use)}
}

var stanceWords = [order.Stances]wording{
	order.Manoeuvre:    {"manoeuvre", "stance.manoeuvre", "stance.manoeuvre", "stance.manoeuvre_use"},
	order.HoldPosition: {"hold_position", "stance.hold_short", "stance.hold", "stance.hold_use"},
	order.Roam:         {"roam", "stance.roam", "stance.roam", "stance.roam_use"},
}

var stances = Choice{
	Values: []Value{Value(order.Manoeuvre), Value(order.HoldPosition), Value(order.Roam)},
	Option: func(v Value) Option { return stanceWords[v].option() },
	Of:     func(u *view.Unit) Value { return Value(u.Doctrine.Stance) },
	Put:    func(c *order.Command, v Value) { c.Stance = order.Stance(v) },
}

var classWords = [order.Classes]wording{
	order.AnyClass:       {"prefer", "", "prefer.any", "prefer.any_use"},
	order.CommanderClass: {"star", "prefer.commander", "prefer.commander", "prefer.commander_use"},
	order.BuilderClass:   {"repair", "prefer.builder", "prefer.builder", "prefer.builder_use"},
	order.HeavyClass:     {"army", "prefer.heavy", "prefer.heavy", "prefer.heavy_use"},
	order.ArtilleryClass: {"artillery", "prefer.artillery", "prefer.artillery", "prefer.artillery_use"},
	order.AntiAirClass:   {"anti_air", "prefer.anti_air", "prefer.anti_air", "prefer.anti_air_use"},
	order.DefenceClass:   {"turret", "prefer.defence", "prefer.defence", "prefer.defence_use"},
	order.EconomyClass:   {"factory", "prefer.economy", "prefer.economy", "prefer.economy_use"},
}

var classes = Choice{
	Values: []Value{
		Value(order.AnyClass), Value(order.CommanderClass), Value(order.BuilderClass), Value(order.HeavyClass),
		Value(order.ArtilleryClass), Value(order.AntiAirClass), Value(order.DefenceClass), Value(order.EconomyClass),
	},
	Listed: "prefer.title",
	Option: func(v Value) Option { return classWords[v].option() },
	Of:     func(u *view.Unit) Value { return Value(u.Doctrine.Prefers) },
	Put:    func(c *order.Command, v Value) { c.Class = order.Class(v) },
}

var retreats = Choice{
	Values: []Value{0, 30, 50, 80},
	Listed: "retreat.title",
	Option: retreatOption,
	Of:     func(u *view.Unit) Value { return Value(u.Doctrine.RetreatAt) },
	Put:    func(c *order.Command, v Value) { c.Count = int32(v) },
}

func retreatOption(v Value) Option {
	if v == 0 {
		return wording{name: "retreat.never", use: "retreat.never_use"}.option()
	}
	percent := msg.Int("Percent", v)
	name := lang.Text("retreat.at", percent)
	return Option{Word: name, Name: name, Use: lang.Text("retreat.at_use", percent)}
}

var doorWords = [...]wording{
	grid.South: {name: "door.south"}, grid.West: {name: "door.west"},
	grid.North: {name: "door.north"}, grid.East: {name: "door.east"},
}

var doors = Choice{
	Values: []Value{Value(grid.South), Value(grid.West), Value(grid.North), Value(grid.East)},
	Option: func(v Value) Option { return doorWords[v].option() },
	Of:     func(u *view.Unit) Value { return Value(grid.DoorOf(u.Heading)) },
	Put:    func(c *order.Command, v Value) { c.Door = grid.Side(v) },
}
