package order

import "github.com/ackack-rts/ackack/sim/codec"

// BatchID names an entry of a building's queue for as long as that is there, wherever it moves. Zero is no entry.
//
// Whoever adds an entry names it, so that it can be edited before the command that adds it has run.
type BatchID struct {
	Author uint8  // one more than the seat that named it, or 0 if the building did
	Lap    uint16 // rises when a repeating queue takes the entry's units back in at its end
	Serial uint32 // counted by its author
}

// Walk writes, reads or prints the id.
func (id *BatchID) Walk(w *codec.Walker) {
	codec.Int(w, "author", &id.Author)
	codec.Int(w, "lap", &id.Lap)
	codec.Int(w, "serial", &id.Serial)
}

// Priority is whose work is paid first in a shortage. The numbers are stored in records.
type Priority uint8

// The priorities.
const (
	NormalPriority Priority = iota
	HighPriority
	LowPriority

	Priorities // how many there are
)

// ByPriority returns the priorities in the order in which they are paid.
func ByPriority() [Priorities]Priority {
	return [...]Priority{HighPriority, NormalPriority, LowPriority}
}

// Priority returns the one that the switches hold.
func (s Switches) Priority() Priority {
	switch {
	case s.Has(PaidFirst):
		return HighPriority
	case s.Has(PaidLast):
		return LowPriority
	}
	return NormalPriority
}

// SetPriority takes anything that is no priority for the normal one.
func (s *Switches) SetPriority(p Priority) {
	s.Set(PaidFirst, p == HighPriority)
	s.Set(PaidLast, p == LowPriority)
}

// CopyFrom takes over the switches that are settings of a factory. A pause is none.
func (s *Switches) CopyFrom(model Switches) {
	const settings = Repeating | HoldingFire | PaidFirst | PaidLast
	*s = *s&^settings | model&settings
}

// DrawsTurn reports whether the command may queue upgrades in turn.
func (c *Command) DrawsTurn() bool { return c.InTurn || c.Kind == CopyFactory }

func (c *Command) usesProduction() bool {
	return c.Batch != BatchID{} || c.Before != BatchID{} || c.InTurn || c.Priority != NormalPriority
}

func (c *Command) walkProduction(w *codec.Walker) {
	codec.Optional(w, "batch", &c.Batch, (*BatchID).Walk)
	codec.Optional(w, "before", &c.Before, (*BatchID).Walk)
	w.Bool("in_turn", &c.InTurn)
	codec.Int(w, "priority", &c.Priority)
}
