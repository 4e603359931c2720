package record

import (
	"slices"
	"time"

	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
)

// A note is an entry beside the match, which no checksum of the world covers.
type note[T any] struct {
	tick  fixed.Tick
	value T
}

// Camera is where a seat's player was looking.
type Camera struct {
	Seat   order.Seat
	Centre fixed.Vec
	Zoom   int32 // thousandths of a point to a cell
}

func (c *Camera) walk(w *codec.Walker) {
	codec.Int(w, "seat", &c.Seat)
	w.Vec("centre", &c.Centre)
	codec.Int(w, "zoom", &c.Zoom)
}

// Groups are a seat's control groups.
type Groups struct {
	Seat  order.Seat
	Units [][]order.UnitID
}

func (g *Groups) walk(w *codec.Walker) {
	codec.Int(w, "seat", &g.Seat)
	codec.Slice(w, "groups", &g.Units, maxGroups, func(units *[]order.UnitID, w *codec.Walker) {
		codec.Ints(w, "", units, order.MaxUnits)
	})
}

// Progress is how far a seat's player has come, for those who list records without loading their worlds.
type Progress struct {
	Seat     order.Seat
	Lesson   int32 // from 1 in the tutorial, and 0 in any other match
	Defeated bool
}

func (p *Progress) walk(w *codec.Walker) {
	codec.Int(w, "seat", &p.Seat)
	codec.Int(w, "lesson", &p.Lesson)
	w.Bool("defeated", &p.Defeated)
}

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

func takeNote[T any](c chunk, notes *[]note[T], walk func(*T, *codec.Walker)) (fixed.Tick, error) {
	var n note[T]
	err := codec.Decode(c.fields, func(w *codec.Walker) {
		codec.Int(w, "tick", &n.tick)
		walk(&n.value, w)
	})
	if err == nil {
		*notes = append(*notes, n)
	}
	return n.tick, err
}

// Notes returns a seat's camera and control groups as they were at a tick. Either may be nil.
func (r *Record) Notes(seat order.Seat, tick fixed.Tick) (*Camera, *Groups) {
	tick = r.notesUpTo(tick)
	return latest(r.cameras, tick, func(c *Camera) bool { return c.Seat == seat }),
		latest(r.groups, tick, func(g *Groups) bool { return g.Seat == seat })
}

// Progress returns a seat's at a tick. Without a note of it, it is that of an ordinary match that goes on.
func (r *Record) Progress(seat order.Seat, tick fixed.Tick) Progress {
	if p := latest(r.progress, r.notesUpTo(tick), func(p *Progress) bool { return p.Seat == seat }); p != nil {
		return *p
	}
	return Progress{Seat: seat}
}

// notesUpTo lets the last tick see all notes: a crash may have cut off the turns before the last of them.
func (r *Record) notesUpTo(tick fixed.Tick) fixed.Tick {
	if tick >= r.last {
		return maxTick
	}
	return tick
}

func latest[T any](notes []note[T], tick fixed.Tick, wanted func(*T) bool) *T {
	for i := range slices.Backward(notes) {
		if n := &notes[i]; n.tick <= tick && wanted(&n.value) {
			return &n.value
		}
	}
	return nil
}
