package record

import (
	"time"

	"github.com/ackack-rts/ackack/sim/codec"
)

// Stake is what the maker of a network match's record could still win by seeing through its fog.
type Stake uint8

// The stakes. Their numbers are stored.
const (
	// Settled is a match that is over for its maker, and one that no other person plays.
	Settled Stake = iota
	// Deserted is one whose other people are all away or out of reach. They may return, or be playing on.
	Deserted
	// Contested is one that other people are playing.
	Contested
)

// Fog is a note of the stake at a time. A record's last one holds for all of it, and without one it is Settled.
type Fog struct {
	Stake Stake
	At    time.Time
}

func (f *Fog) walk(w *codec.Walker) {
	codec.Int(w, "stake", &f.Stake)
	walkTime(w, "at", &f.At)
}

func (f Fog) writeTo(w *Writer) {
	w.fog = f
	w.note(fogChunk, f.walk)
}

// LastFog returns the note that holds.
func (r *Record) LastFog() Fog {
	if len(r.fogs) == 0 {
		return Fog{}
	}
	return r.fogs[len(r.fogs)-1].value
}
