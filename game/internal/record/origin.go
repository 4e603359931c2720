package record

import (
	"time"

	"github.com/ackack-rts/ackack/sim/codec"
)

// Origin is a note of when a match first began, in a record that goes on from another.
type Origin struct{ Began time.Time }

func (o *Origin) walk(w *codec.Walker) { walkTime(w, "began", &o.Began) }

func (o Origin) writeTo(w *Writer) {
	w.origin = o
	w.note(originChunk, o.walk)
}

// Origin is the same for all saves of a match, however often it was left and taken up again.
func (r *Record) Origin() time.Time {
	if len(r.origins) == 0 {
		return r.Began
	}
	return r.origins[len(r.origins)-1].value.Began
}
