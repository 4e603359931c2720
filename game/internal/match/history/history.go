// Package history keeps the commands of a match's past ticks, for peers that catch up by simulating them.
// Its memory is bounded, and no tick waits for its disk.
package history

import (
	"errors"
	"fmt"
	"slices"

	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
)

const (
	// MaxSize is how many bytes of commands an archive keeps. Past it the oldest are forgotten.
	MaxSize = 48 << 20
	// PageSize is how many bytes of commands close a page.
	PageSize = 32 << 10
	// maxCommands is the limit for one tick.
	maxCommands = 1 << 20
)

// Log is the commands of consecutive ticks, as a record has them.
type Log struct {
	First fixed.Tick // the commands lead from this tick on
	data  []byte
	sizes []int32 // of each tick's
}

func walkCommands(commands *[]order.Issued) func(*codec.Walker) {
	return func(w *codec.Walker) { codec.Slice(w, "commands", commands, maxCommands, setup.WalkIssued) }
}

// Len is the number of ticks.
func (l *Log) Len() int { return len(l.sizes) }

// Last is the tick that the commands lead to.
func (l *Log) Last() fixed.Tick { return l.First + fixed.Tick(len(l.sizes)) }

// extend adds the log that follows l.
func (l *Log) extend(next Log) {
	l.data, l.sizes = append(l.data, next.data...), append(l.sizes, next.sizes...)
}

// skip removes the oldest tick, and returns its bytes. The sizes may be a stranger's.
func (l *Log) skip() []byte {
	data := l.data[:min(max(int(l.sizes[0]), 0), len(l.data))]
	*l = Log{l.First + 1, l.data[len(data):], l.sizes[1:]}
	return data
}

// Take removes the oldest tick's commands.
func (l *Log) Take() (commands []order.Issued, err error) {
	err = codec.Decode(l.skip(), walkCommands(&commands))
	return commands, err
}

// Walk writes or reads the log.
func (l *Log) Walk(w *codec.Walker) {
	codec.Int(w, "first", &l.First)
	codec.Bytes(w, "data", &l.data, MaxSize)
	codec.Ints(w, "sizes", &l.sizes, MaxSize)
}

// Spill keeps the last [MaxSize] bytes that it was given, where they take no memory.
type Spill interface {
	// Append keeps none of data's memory, and never waits.
	Append(data []byte)
	// Last returns the newest bytes. It may fail, or return others.
	Last(size int) ([]byte, error)
}

// Archive is a peer's log of a whole match: the newest part as it is, and the
// rest in closed pages. If those are lost, it only remembers less far back.
type Archive struct {
	Spill Spill  // or nil, to keep all in memory
	pages []page // the oldest first
	paged int    // bytes
	open  Log
}

// page is an encoded log.
type page struct {
	first fixed.Tick
	size  int
	sum   codec.Checksum
	data  []byte // nil if the spill has it
}

// First is the tick from which the commands are known.
func (a *Archive) First() fixed.Tick {
	if len(a.pages) > 0 {
		return a.pages[0].first
	}
	return a.open.First
}

// Size is in bytes.
func (a *Archive) Size() int { return a.paged + len(a.open.data) }

// Restart forgets all, for a world that the commands so far do not lead to.
func (a *Archive) Restart(tick fixed.Tick) { *a = Archive{Spill: a.Spill, open: Log{First: tick}} }

// Add appends the commands of the next tick.
func (a *Archive) Add(commands []order.Issued) {
	before := len(a.open.data)
	a.open.data = codec.Encode(a.open.data, walkCommands(&commands))
	a.open.sizes = append(a.open.sizes, int32(len(a.open.data)-before))
	a.trim()
}

// Extend adds a donor's log, which replaces the archive unless it follows it.
func (a *Archive) Extend(l Log) {
	if a.open.Last() != l.First {
		a.Restart(l.First)
	}
	for l.Len() > 0 {
		data := l.skip()
		a.open.extend(Log{data: data, sizes: []int32{int32(len(data))}})
		a.trim()
	}
}

// trim closes a full page, and forgets what is past the limit.
func (a *Archive) trim() {
	if len(a.open.data) >= PageSize {
		data := codec.Encode(nil, a.open.Walk)
		p := page{first: a.open.First, size: len(data), sum: codec.Sum(data)}
		if a.Spill != nil {
			a.Spill.Append(data)
		} else {
			p.data = slices.Clone(data) // without the encoder's room
		}
		a.pages, a.paged = append(a.pages, p), a.paged+p.size
		a.open = Log{First: a.open.Last()}
	}
	for a.Size() > MaxSize {
		a.paged -= a.pages[0].size
		a.pages = slices.Delete(a.pages, 0, 1)
	}
}

// Between returns the commands that lead from one tick to another. If the pages cannot be read,
// they are given up, and those who ask again learn that they need a snapshot.
func (a *Archive) Between(from, to fixed.Tick) (Log, error) {
	if from < a.First() || from > to {
		return Log{}, fmt.Errorf("this peer has the commands of ticks %d to %d only", a.First(), to)
	}
	oldest, first := len(a.pages), a.open.First
	for first > from {
		oldest--
		first = a.pages[oldest].first
	}
	l := Log{First: first}
	if err := a.read(a.pages[oldest:], &l); err != nil {
		a.pages, a.paged = nil, 0
		return Log{}, fmt.Errorf("this peer has lost its older commands: %w", err)
	}
	l.extend(a.open)
	for l.First < from {
		l.skip()
	}
	rest := l
	for rest.First < to && rest.Len() > 0 {
		rest.skip()
	}
	return Log{from, l.data[:len(l.data)-len(rest.data)], l.sizes[:l.Len()-rest.Len()]}, nil
}

// read adds the newest pages to l.
func (a *Archive) read(pages []page, l *Log) (err error) {
	size := 0
	for _, p := range pages {
		size += p.size
	}
	var spilled []byte
	if a.Spill != nil && size > 0 {
		if spilled, err = a.Spill.Last(size); err != nil {
			return err
		}
	}
	for _, p := range pages {
		if p.data == nil && len(spilled) >= p.size {
			p.data, spilled = spilled[:p.size], spilled[p.size:]
		}
		var part Log
		if codec.Sum(p.data) != p.sum || codec.Decode(p.data, part.Walk) != nil {
			return errors.New("they have changed")
		}
		l.extend(part)
	}
	return nil
}
