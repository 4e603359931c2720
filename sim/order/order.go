// Package order defines the commands that players, people and computers alike,
// give to the simulation. They are all that peers exchange and records store.
//
// A command is only a wish. The simulation checks it in the tick in which it
// runs, and ignores whatever part of it is not allowed.
package order

import (
	"fmt"

	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/rules"
)

// Seat is a player's place in a match, counted from 0.
type Seat uint8

// MaxSeats is the most players in a match.
const MaxSeats = 8

// Team is a side, from 0 to MaxSeats-1. Its seats share sight, and win together.
type Team uint8

// UnitID names a unit: a slot, and a generation that tells it from earlier units
// in that slot. Zero is no unit.
type UnitID uint32

// SlotBits is how many of an id's low bits hold its slot.
const SlotBits = 20

// Slot returns a small number that no other living unit has, fit to index a table.
func (id UnitID) Slot() int32 { return int32(id & (1<<SlotBits - 1)) }

// CommanderOf returns the id of a seat's commander, in a match in which they land: they are its first units.
func CommanderOf(s Seat) UnitID { return 1<<SlotBits | UnitID(s) }

// WreckID names a wreck. They count up from 1, and zero is no wreck.
type WreckID uint32

// MaxUnits limits the units that one command names.
const MaxUnits = 1 << 17

// MaxBends limits the points of a line between its ends.
const MaxBends = 62

// Command is one action of a player.
type Command struct {
	Kind   Kind
	Units  []UnitID
	Queue  bool
	Line   bool
	On     bool
	Pos    fixed.Vec
	End    fixed.Vec
	Radius fixed.Dist
	Target UnitID
	Wreck  WreckID
	Type   rules.TypeID
	Count  int32
	To     Seat
	Amount rules.Resources
	Bends  []fixed.Vec
	Door   grid.Side
	Stance Stance
	Class  Class

	Insert Insertion
	// Follows counts the orders before it of a gesture that inserts several. It goes behind those.
	Follows uint16
	// Order is the id that a new order is to have, or that of the order to edit.
	Order ID
	// Becomes is a new id for an order that is moved, to tell it from what other units keep. Zero keeps the id.
	Becomes ID

	// Batch is the id that a new entry of a building's queue is to have, or that of the entry to edit.
	Batch    BatchID
	Before   BatchID
	InTurn   bool // an upgrade waits until the seat's earlier ones in turn are done
	Priority Priority
}

// Issued is a command with its author. The seat comes from the link or the record, never from the command.
type Issued struct {
	Seat    Seat
	Command Command
}

// Walk writes, reads or prints the command.
func (c *Command) Walk(w *codec.Walker) {
	codec.Int(w, "kind", &c.Kind)
	codec.Ints(w, "units", &c.Units, MaxUnits)
	w.Bool("queue", &c.Queue)
	shape := c.walkShape(w)
	w.Bool("on", &c.On)
	w.Vec("pos", &c.Pos)
	w.Vec("end", &c.End)
	codec.Int(w, "radius", &c.Radius)
	codec.Int(w, "target", &c.Target)
	codec.Int(w, "wreck", &c.Wreck)
	codec.Int(w, "type", &c.Type)
	codec.Int(w, "count", &c.Count)
	codec.Int(w, "to", &c.To)
	c.Amount.Walk(w, "amount")
	if shape&hasRare != 0 {
		w.Vecs("bends", &c.Bends, MaxBends)
		codec.Int(w, "door", &c.Door)
		codec.Int(w, "stance", &c.Stance)
		codec.Int(w, "class", &c.Class)
	}
	if shape&hasQueueing != 0 {
		codec.Int(w, "insert", &c.Insert)
		codec.Int(w, "follows", &c.Follows)
		codec.Int(w, "order", &c.Order)
		codec.Int(w, "becomes", &c.Becomes)
	}
	if shape&hasProduction != 0 {
		c.walkProduction(w)
	}
}

// The bits of a command's shape.
const (
	hasLine uint8 = 1 << iota
	hasRare
	hasQueueing
	hasProduction

	shapes // how many there are
)

// walkShape walks Line, and in the same number whether the rarer fields follow.
// Without them a command has the bytes that it has in a record of format 1.
func (c *Command) walkShape(w *codec.Walker) (shape uint8) {
	if c.Line {
		shape |= hasLine
	}
	if len(c.Bends) > 0 || c.Door != grid.AnySide || c.Stance != Manoeuvre || c.Class != AnyClass {
		shape |= hasRare
	}
	if c.Insert != Last || c.Follows != 0 || c.Order != 0 || c.Becomes != 0 {
		shape |= hasQueueing
	}
	if c.usesProduction() {
		shape |= hasProduction
	}
	codec.Int(w, "shape", &shape)
	if w.Reading() {
		c.Line = shape&hasLine != 0
		c.Batch, c.Before = BatchID{}, BatchID{}
		c.InTurn, c.Priority = false, NormalPriority
		c.Bends, c.Door, c.Stance, c.Class = nil, grid.AnySide, Manoeuvre, AnyClass
		c.Insert, c.Follows = Last, 0
		c.Order, c.Becomes = 0, 0
	}
	if shape >= shapes {
		w.Fail(fmt.Errorf("shape: there is no shape %d", shape))
	}
	return shape
}
