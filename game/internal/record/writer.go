package record

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/klauspost/compress/flate"

	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/msg"
)

// spanWeight is how many commands and named units close a span early.
const spanWeight = 1 << 14

// Writer makes a record in memory. It keeps no entry's memory beyond the next
// [Writer.Flush], and panics on entries that are out of order.
type Writer struct {
	head    []byte // the signature and the header
	evicted int    // bytes before data, which are only in the recorder's file
	data    []byte
	history []byte // its end, for the dictionary
	tick    fixed.Tick
	begun   bool // a state has been written
	err     error

	// The notes that hold for the whole record, for a copy that has lost its beginning.
	fog    Fog
	origin Origin

	// The span that is still open.
	from     fixed.Tick
	commands []timed
	weight   int

	deflater *flate.Writer
}

// NewWriter begins a record.
func NewWriter(h Header) *Writer {
	w := &Writer{data: binary.LittleEndian.AppendUint16([]byte(signature), Format), origin: Origin{h.Began}}
	w.put(packedChunk(headerChunk, h.walk, h.Setup))
	w.head = slices.Clone(w.data)
	return w
}

// Inherit copies the past of a match that is being continued from a tick of an
// older record. Call it first, and then add a State that Replaces. The chunks of every format are valid in the newest.
func (w *Writer) Inherit(old *Record, tick fixed.Tick) {
	if tick < old.First() {
		return
	}
	end := old.body
	for _, m := range old.marks {
		if m.tick > tick {
			break
		}
		end = m.end
	}
	w.data = append(w.data, old.data[old.body:end]...)
	w.begun = true
	for _, s := range old.Snapshots {
		if s.end <= end {
			w.tick = s.Tick
		}
	}
	for _, s := range old.Spans {
		if s.fileEnd <= end {
			w.tick = max(w.tick, s.To)
			w.history = old.history[:s.end:s.end]
		}
	}
	w.from = w.tick
	for w.tick < tick {
		span := old.SpanAfter(w.tick)
		if span == nil {
			return // a gap, which the state that follows will cross
		}
		for _, commands := range old.Turns(span)[:min(span.To, tick)-span.From] {
			w.Add(Turn{Commands: commands})
		}
	}
}

// Add appends entries. Turns stay in an open span until one has a Check.
func (w *Writer) Add(entries ...Entry) {
	for _, e := range entries {
		e.writeTo(w)
	}
}

func (t Turn) writeTo(w *Writer) {
	if !w.begun {
		panic("record: a turn before any state")
	}
	for _, c := range t.Commands {
		w.commands = append(w.commands, timed{w.tick - w.from, c})
		w.weight += 1 + len(c.Command.Units)
	}
	w.tick++
	if t.Check != nil {
		w.closeSpan(*t.Check)
	} else if w.tick-w.from == maxSpanTicks || w.weight >= spanWeight {
		w.Flush()
	}
}

func (s State) writeTo(w *Writer) {
	if w.begun && s.Tick != w.tick && (!s.Replaces || s.Tick < w.tick) {
		panic(fmt.Sprintf("record: a state of tick %d after the turns up to %d", s.Tick, w.tick))
	}
	w.Flush()
	w.put(packedChunk(stateChunk, s.walk, codec.Encode(nil, s.walkContent)))
	w.tick, w.from = s.Tick, s.Tick
	w.begun = true
}

func (c Camera) writeTo(w *Writer)   { w.note(cameraChunk, c.walk) }
func (g Groups) writeTo(w *Writer)   { w.note(groupsChunk, g.walk) }
func (p Progress) writeTo(w *Writer) { w.note(progressChunk, p.walk) }

// note leaves the span open, so a note may stand before the turns up to its tick.
func (w *Writer) note(k kind, walk func(*codec.Walker)) {
	w.put(chunk{kind: k, fields: codec.Encode(nil, func(walker *codec.Walker) {
		codec.Int(walker, "tick", &w.tick)
		walk(walker)
	})})
}

// Tick is the newest that has been added.
func (w *Writer) Tick() fixed.Tick { return w.tick }

// Flush closes the open span, so that Bytes has every turn.
func (w *Writer) Flush() { w.closeSpan(Check{}) }

func (w *Writer) closeSpan(check Check) {
	if w.tick == w.from {
		return
	}
	span := Span{From: w.from, To: w.tick, Check: check}
	c := chunk{kind: turnsChunk, fields: codec.Encode(nil, span.walk)}
	if len(w.commands) > 0 {
		content := codec.Encode(nil, func(walker *codec.Walker) { walkCommands(&w.commands, walker) })
		c.packed, c.size = w.deflate(content), len(content)
		w.history = append(dictionary(w.history), content...)
	}
	w.put(c)
	w.from = w.tick
	w.commands, w.weight = nil, 0
}

func (w *Writer) deflate(content []byte) []byte {
	if w.deflater == nil {
		w.deflater = must(flate.NewWriter(nil, flate.BestCompression))
	}
	var packed bytes.Buffer
	w.deflater.ResetDict(&packed, dictionary(w.history))
	_, _ = w.deflater.Write(content) // a buffer takes everything
	_ = w.deflater.Close()
	return packed.Bytes()
}

// put stops at the first chunk that a reader would refuse, so that what was written stays readable.
func (w *Writer) put(c chunk) {
	const framing = 32
	total := w.evicted + len(w.data) + len(c.fields) + len(c.packed) + framing
	if max(len(c.fields), len(c.packed), c.size) > maxUnpacked || total > MaxSize {
		w.err = msg.Error("record.outgrown")
	}
	if w.err == nil {
		w.data = c.appendTo(w.data)
	}
}

// End closes the record, and so marks it as one that no crash cut short.
func (w *Writer) End() {
	w.Flush()
	w.put(chunk{kind: endChunk})
}

// Bytes returns the record so far. Later calls only append to it.
func (w *Writer) Bytes() []byte { return slices.Clip(w.data) }

// Err is not nil once the record takes no more.
func (w *Writer) Err() error { return w.err }

// Fork returns a writer of the same record so far, which goes its own way.
func (w *Writer) Fork() *Writer {
	fork := *w
	fork.data = slices.Clip(w.data)
	fork.history = slices.Clip(w.history)
	fork.commands = slices.Clip(w.commands)
	fork.deflater = nil
	return &fork
}
