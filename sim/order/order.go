// Package order defines the commands that players, people and computers alike,
// give to the simulation. They are all that peers exchange and records store.
//
// A command is only a wish. The simulation checks it in the tick in which it
// runs, and ignores whatever part of it is not allowed.
package order

import (
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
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

// WreckID names a wreck. They count up from 1, and zero is no wreck.
type WreckID uint32

// Kind tells what a command asks for, and so which of its fields count.
type Kind uint8

// The numbers of the kinds are stored in records: add new ones at the end.
//
// Move to Build are orders: they replace what the units were doing, or with Queue
// follow it. A factory hands its orders to each unit it makes: its rally point.
const (
	None       Kind = iota
	Move            // to Pos, in formation; with Line, spread from Pos to End
	AttackMove      // like Move, but fight whatever is met; builders repair and reclaim on the way
	Patrol          // like AttackMove, to and fro; queued ones make a loop
	Attack          // Target, or without one the ground at Pos
	Guard           // follow the friendly Target; builders assist and repair it
	Repair          // repair or finish the friendly Target; or all within Radius of Pos
	Reclaim         // take the mass of Wreck; or of all within Radius of Pos
	Build           // a Type at Pos, which is snapped to the cells

	Stop         // drop all orders
	HoldFire     // On or off; units then shoot only at what they are told to Attack
	Pause        // On or off: the units' building and production
	Repeat       // On or off: a factory's queue starts over
	Produce      // add Count of Type to a building's queue, or remove -Count; Type may be its upgrade
	Cancel       // an unfinished building, or all of a building's queue; the mass spent returns
	SelfDestruct // On starts a countdown, off stops it

	Resign    // give up; needs no units
	OfferDraw // On or off; the match is drawn once all who are left offer or accept it

	GiveUnits     // to the ally To; all but the commander
	GiveResources // an Amount to the ally To, as far as it can store it; needs no units

	// Ping points the team at Pos, and changes nothing in the world. Computer players
	// hear it, and answer the ally To with one that is On, and has the Count of units that come.
	Ping

	AnswerDraw // On accepts the offers of a draw while any stands; off declines, and ends them all
)

// IsOrder reports whether commands of this kind go into units' queues of orders.
func (k Kind) IsOrder() bool { return k >= Move && k <= Build }

// Switches is a set of a unit's states that commands turn on and off.
type Switches uint16

// The bits are stored in snapshots: add new ones at the end.
const (
	Paused Switches = 1 << iota
	HoldingFire
	Repeating
	SelfDestructing
)

// Has reports whether a switch is on.
func (s Switches) Has(one Switches) bool { return s&one != 0 }

// Set turns a switch on or off.
func (s *Switches) Set(one Switches, on bool) {
	*s &^= one
	if on {
		*s |= one
	}
}

// MaxUnits limits the units that one command names.
const MaxUnits = 1 << 17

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
	w.Bool("line", &c.Line)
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
}
