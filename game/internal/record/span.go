package record

import (
	"errors"

	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
)

// A span holds a few seconds of commands, too little to compress alone. But
// players name the same units again and again, so each span is deflated with
// the commands before it as its dictionary. That saves over two thirds.
const dictionarySize = 32 << 10

func dictionary(history []byte) []byte { return history[max(0, len(history)-dictionarySize):] }

// Span is a run of turns: those that step the world from one tick to another.
type Span struct {
	From, To fixed.Tick
	// Check describes the world at To, unless it is zero.
	Check Check

	start, end int // of its commands in the record's history
	fileEnd    int // of its chunk
}

func (s *Span) walk(w *codec.Walker) {
	ticks := s.To - s.From
	codec.Int(w, "from", &s.From)
	codec.Int(w, "ticks", &ticks)
	codec.Optional(w, "check", &s.Check, (*Check).walk)
	s.To = s.From + ticks
	if ticks < 1 || ticks > maxSpanTicks || s.To > maxTick {
		w.Fail(errors.New("a run of turns has an impossible length"))
	}
}

// timed is a command, and its turn counted from its span's first.
type timed struct {
	turn fixed.Tick
	order.Issued
}

func walkCommands(commands *[]timed, w *codec.Walker) {
	codec.Slice(w, "commands", commands, maxCommands, func(c *timed, w *codec.Walker) {
		codec.Int(w, "turn", &c.turn)
		setup.WalkIssued(&c.Issued, w)
	})
}

// turns decodes the span's commands, a list for each turn.
func (s *Span) turns(history []byte) ([][]order.Issued, error) {
	turns := make([][]order.Issued, s.To-s.From)
	if s.start == s.end {
		return turns, nil
	}
	var commands []timed
	if err := codec.Decode(history[s.start:s.end], func(w *codec.Walker) { walkCommands(&commands, w) }); err != nil {
		return nil, err
	}
	for _, c := range commands {
		if c.turn < 0 || int(c.turn) >= len(turns) {
			return nil, errors.New("a command lies outside its run of turns")
		}
		turns[c.turn] = append(turns[c.turn], c.Issued)
	}
	return turns, nil
}
