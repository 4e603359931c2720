package match

import (
	"errors"
	"fmt"
	"slices"

	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
)

// pageSize is how many bytes of commands close a page.
const pageSize = 32 << 10

// Spill keeps the last [MaxHistory] bytes that it was given, where they take no memory.
type Spill interface {
	// Append keeps none of data's memory, and never waits.
	Append(data []byte)
	// Last returns the newest bytes. It may fail, or return others.
	Last(size int) ([]byte, error)
}

// archive is a peer's history of a whole match: the newest part as it is, and the
// rest in closed pages. If those are lost, it only remembers less far back.
type archive struct {
	spill Spill
	pages []page // the oldest first
	paged int    // bytes
	open  history
}

// page is an encoded history.
type page struct {
	first fixed.Tick
	size  int
	sum   codec.Checksum
	data  []byte // nil if the spill has it
}

// first is the tick from which the commands are known.
func (a *archive) first() fixed.Tick {
	if len(a.pages) > 0 {
		return a.pages[0].first
	}
	return a.open.first
}

func (a *archive) size() int { return a.paged + len(a.open.data) }

// restart forgets all, for a world that the commands so far do not lead to.
func (a *archive) restart(tick fixed.Tick) { *a = archive{spill: a.spill, open: history{first: tick}} }

func (a *archive) add(commands []order.Issued) {
	a.open.add(commands)
	a.tidy()
}

// extend adds a donor's history, which replaces the archive unless it follows it.
func (a *archive) extend(h history) {
	if a.open.last() != h.first {
		a.restart(h.first)
	}
	for len(h.sizes) > 0 {
		data := h.skip()
		a.open.extend(history{data: data, sizes: []int32{int32(len(data))}})
		a.tidy()
	}
}

// tidy closes a full page, and forgets what is past the limit.
func (a *archive) tidy() {
	if len(a.open.data) >= pageSize {
		data := codec.Encode(nil, a.open.walk)
		p := page{first: a.open.first, size: len(data), sum: codec.Sum(data)}
		if a.spill != nil {
			a.spill.Append(data)
		} else {
			p.data = slices.Clone(data) // without the encoder's room
		}
		a.pages, a.paged, a.open = append(a.pages, p), a.paged+p.size, history{first: a.open.last()}
	}
	for a.size() > MaxHistory {
		a.paged -= a.pages[0].size
		a.pages = slices.Delete(a.pages, 0, 1)
	}
}

// since returns the history from a tick on, which must be known. If it fails, the
// pages are given up, and those who ask again learn that they need a snapshot.
func (a *archive) since(tick fixed.Tick) (history, error) {
	from, first := len(a.pages), a.open.first
	for first > tick {
		from--
		first = a.pages[from].first
	}
	h := history{first: first}
	if err := a.read(a.pages[from:], &h); err != nil {
		a.pages, a.paged = nil, 0
		return history{}, fmt.Errorf("this peer has lost its older commands: %w", err)
	}
	h.extend(a.open)
	for h.first < tick {
		h.skip()
	}
	return h, nil
}

// read adds the newest pages to h.
func (a *archive) read(pages []page, h *history) (err error) {
	size := 0
	for _, p := range pages {
		size += p.size
	}
	var spilled []byte
	if a.spill != nil && size > 0 {
		if spilled, err = a.spill.Last(size); err != nil {
			return err
		}
	}
	for _, p := range pages {
		if p.data == nil && len(spilled) >= p.size {
			p.data, spilled = spilled[:p.size], spilled[p.size:]
		}
		var part history
		if codec.Sum(p.data) != p.sum || codec.Decode(p.data, part.walk) != nil {
			return errors.New("they have changed")
		}
		h.extend(part)
	}
	return nil
}
