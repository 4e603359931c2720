package sim

import (
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/rules"
)

// Limits of the options, in per cent.
const (
	MaxHeadStart = 2000
	MaxBonus     = 400
)

// Options change how a match is played. The zero value is the usual game.
type Options struct {
	NoFog        bool  // everyone sees the whole map
	Annihilation bool  // a seat is out when it has lost everything, rather than its commander
	HeadStart    int32 // per cent of the commander's stores that each seat has, and can store, on top
}

// Walk writes, reads or prints the options.
func (o *Options) Walk(w *codec.Walker) {
	w.Bool("no_fog", &o.NoFog)
	w.Bool("annihilation", &o.Annihilation)
	codec.Int(w, "head_start", &o.HeadStart)
}

func (o *Options) validate() error {
	if !within(o.HeadStart, 0, MaxHeadStart) {
		return msg.Error("world.head_start", msg.Int("Limit", MaxHeadStart), msg.Int("Value", o.HeadStart))
	}
	return nil
}

func (w *World) headStart() rules.Resources {
	return percent(w.rules.Type(w.rules.Commander).Stores, w.options.HeadStart)
}

func percent(r rules.Resources, share int32) rules.Resources {
	return rules.Resources{Mass: r.Mass * rules.Amount(share) / 100, Energy: r.Energy * rules.Amount(share) / 100}
}
