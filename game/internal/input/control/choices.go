package control

import (
	"github.com/ackack-rts/ackack/game/internal/input/commands"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
)

// choices gives the commands that choose among values: a stance, a retreat, a preferred class and a door.
type choices struct {
	*shared
	placement *placement
}

// Takes is [Controller.Can] for a command's tile: a factory or a blueprint that is being placed turns too.
func (c *choices) Takes(kind order.Kind) bool { return c.turnsDraft(kind) || c.selection.Can(kind) }

func (c *choices) turnsDraft(kind order.Kind) bool {
	return kind == order.TurnDoor && c.placement.Turns()
}

// Chosen returns the value that the selection has, or that is being aimed. If the units differ, it returns the default.
func (c *choices) Chosen(kind order.Kind) (value commands.Value, mixed bool) {
	if c.turnsDraft(kind) {
		return commands.Value(c.placement.shownDoor()), false
	}
	if c.gesture.aim.kind == kind {
		return c.gesture.aim.value, false
	}
	choice, heeds := commands.Of(kind).Choice, among(kind.Spec().Heeds)
	value, found := choice.Values[0], false
	for u, t := range c.selection.examples() {
		if !heeds(u, t) {
			continue
		}
		if found && choice.Of(u) != value {
			return choice.Values[0], true
		}
		value, found = choice.Of(u), true
	}
	return value, false
}

// needsPlace reports whether a value waits for a click on the map.
func needsPlace(kind order.Kind, value commands.Value) bool {
	return kind.Spec().Targets != 0 && value != commands.Of(kind).Choice.Values[0]
}

// stepChoice picks the next value. One that has a place is first aimed anew, so that the place alone can be changed.
func (c *choices) stepChoice(kind order.Kind) {
	value, _ := c.Chosen(kind)
	if c.gesture.aim.kind == kind || !needsPlace(kind, value) {
		value = commands.Of(kind).Choice.After(value)
	}
	c.SetChoice(kind, value)
}

// SetChoice gives the selection a value, or starts aiming one that needs a place.
func (c *choices) SetChoice(kind order.Kind, value commands.Value) {
	switch {
	case c.turnsDraft(kind):
		c.gesture.aim.door = grid.Side(value)
	case needsPlace(kind, value):
		c.gesture.arm(aim{kind: kind, value: value})
	default:
		c.gesture.Disarm()
		c.out.send(c.choiceCommand(kind, value))
	}
}

func (c *choices) choiceCommand(kind order.Kind, value commands.Value) order.Command {
	command := order.Command{Kind: kind, Units: c.selection.those(among(kind.Spec().Heeds))}
	commands.Of(kind).Choice.Put(&command, value)
	return command
}

// placeChoice gives the aimed value, with the gesture's place.
func (c *choices) placeChoice() {
	command := c.choiceCommand(c.gesture.aim.kind, c.gesture.aim.value)
	_, command.Pos = c.gesture.span()
	c.out.send(command)
	c.out.mark(command.Kind, command.Pos)
}
