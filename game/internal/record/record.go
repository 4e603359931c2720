// Package record is the file that holds a match. Played, it is a replay;
// continued from its end, it is a saved game.
//
// A record is a header and then checksummed chunks, and is only ever appended
// to. Whatever a crash leaves of it is therefore a shorter record. A [Writer]
// makes the bytes, a [Recorder] does so off the match's goroutine and puts them
// on a disk, and [Read] takes them apart again, trusting nothing.
//
// The set-up, the world and the computer players' minds are opaque here, and
// carry versions of their own.
package record

import (
	"slices"
	"time"

	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// Format is the version of the bytes that a Writer makes.
const Format = 2

// Extension ends the name of a record's file.
const Extension = ".ackack"

// Limits, in bytes. Two hours of eight players take about a twentieth of the first.
const (
	// MaxSize is that of a whole record.
	MaxSize = 1 << 30
	// maxUnpacked is that of one chunk's content. A world of 80,000 units takes a tenth.
	maxUnpacked = 64 << 20
	// maxHistory is that of all commands together, unpacked.
	maxHistory = 256 << 20
)

// Limits on counts.
const (
	maxTick      fixed.Tick = 1 << 30
	maxSpanTicks fixed.Tick = 600
	maxCommands             = 1 << 20 // in one chunk
	maxChunks               = 1 << 21
	maxGroups               = 64
	maxBookmarks            = 64
)

// Header opens a record.
type Header struct {
	// SimVersion is that of the simulation that ran the match.
	SimVersion uint32
	Began      time.Time
	// Seat is the one played where the record was made, or view.Everyone.
	Seat order.Seat
	// Setup holds the seats, the compiled rules and the map.
	Setup []byte
}

func (h *Header) walk(w *codec.Walker) {
	codec.Int(w, "sim_version", &h.SimVersion)
	walkTime(w, "began", &h.Began)
	codec.Int(w, "seat", &h.Seat)
}

// walkTime keeps whole seconds.
func walkTime(w *codec.Walker, name string, t *time.Time) {
	seconds := t.Unix()
	codec.Int(w, name, &seconds)
	if w.Reading() {
		*t = time.Unix(seconds, 0)
	}
}

// Entry is something to add to a record: a [Turn], a [State], or a note:
// a [Camera], [Groups], [AutoGroups], [Bookmarks], [Progress], [Fog] or [Origin].
// The first must be a State.
type Entry interface{ writeTo(*Writer) }

// Turn is one step of the world.
type Turn struct {
	// Commands are everyone's, the computer players' too, in the order in which they ran.
	Commands []order.Issued
	// Check, if not nil, describes the world after the step.
	Check *Check
}

// Check is what a record notes of the world every few seconds.
type Check struct {
	Sum codec.Checksum
	// Destroyed is the whole mass of the units lost since the check before, and
	// Place is where the fighting is. They mark battles without simulating them.
	Destroyed int32
	Place     fixed.Vec
}

func (c *Check) walk(w *codec.Walker) {
	codec.Int(w, "sum", &c.Sum)
	codec.Int(w, "destroyed", &c.Destroyed)
	if c.Destroyed != 0 {
		w.Vec("place", &c.Place)
	}
}

// State is all of a match at one tick.
type State struct {
	Stamp
	World []byte
	// Minds are by seat, and empty for a person's.
	Minds [][]byte
	// Pending are commands that wait for the next tick, as in a pause. They count
	// only when the match is continued from here: a later Turn has them again.
	Pending []order.Issued
}

// Stamp is what is known of a State without unpacking it.
type Stamp struct {
	Tick fixed.Tick
	// Replaces says that the turns before did not lead here, as after a rejoin or
	// a recovery. Playback loads such a state and does not compare it. Only it
	// may skip ticks.
	Replaces bool
	Sum      codec.Checksum // of the world
	Outcome  view.Outcome
}

func (s *Stamp) walk(w *codec.Walker) {
	codec.Int(w, "tick", &s.Tick)
	w.Bool("replaces", &s.Replaces)
	codec.Int(w, "sum", &s.Sum)
	w.Bool("over", &s.Outcome.Over)
	w.Bool("draw", &s.Outcome.Draw)
	codec.Int(w, "winner", &s.Outcome.Winner)
}

func (s *State) walkContent(w *codec.Walker) {
	codec.Bytes(w, "world", &s.World, maxUnpacked)
	codec.Slice(w, "minds", &s.Minds, order.MaxSeats, func(mind *[]byte, w *codec.Walker) {
		codec.Bytes(w, "", mind, maxUnpacked)
	})
	codec.Slice(w, "pending", &s.Pending, maxCommands, setup.WalkIssued)
}

// A note is an entry beside the match, which no checksum of the world covers.
type note[T any] struct {
	tick  fixed.Tick
	value T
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
