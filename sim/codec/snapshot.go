package codec

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/zeebo/xxh3"
)

// Checksum is a hash of encoded state.
type Checksum uint64

// String gives sixteen hexadecimal digits.
func (c Checksum) String() string { return fmt.Sprintf("%016x", uint64(c)) }

// Sum returns the checksum of data.
func Sum(data []byte) Checksum { return Checksum(xxh3.Hash(data)) }

// Section is a named part of a snapshot. Comparing sections tells where two worlds differ.
type Section struct {
	Name string
	Sum  Checksum
}

// Snapshot is encoded state with a checksum for each section. Filling one again
// reuses its memory.
type Snapshot struct {
	Bytes    []byte
	Sections []Section
	writer   Walker
}

// Reset empties the snapshot.
func (s *Snapshot) Reset() { s.Bytes, s.Sections = s.Bytes[:0], s.Sections[:0] }

// Begin returns the writer of the next section.
func (s *Snapshot) Begin() *Walker {
	s.writer.buf = s.Bytes
	return &s.writer
}

// End closes and names the section that Begin opened.
func (s *Snapshot) End(name string) {
	s.writer.pack()
	s.Sections = append(s.Sections, Section{name, Sum(s.writer.buf[len(s.Bytes):])})
	s.Bytes, s.writer.buf = s.writer.buf, nil
}

// Sum returns the checksum of all sections together.
func (s *Snapshot) Sum() Checksum {
	var sum uint64
	for _, section := range s.Sections {
		sum = (sum<<23|sum>>41)*0x9e3779b97f4a7c15 ^ uint64(section.Sum)
	}
	return Checksum(sum)
}

// batch is how many numbers a writer collects before it packs them: few enough to stay in the nearest cache.
const batch = 2048

// pack turns the numbers collected so far into bytes.
//
// The whole world is written in every tick, for its checksum. Collecting a
// number is short enough to be inlined into the walk functions, and this loop
// keeps its place in a register, which is twice as fast as a call for each field.
func (w *Walker) pack() {
	end := len(w.buf)
	buf, room := w.buf, len(w.numbers)*binary.MaxVarintLen64
	if cap(buf)-end < room {
		buf = slices.Grow(buf, max(room, end)) // doubled, or a whole world would be copied many times over
	}
	buf = buf[:cap(buf)]
	for _, n := range w.numbers {
		u := uint64(n<<1 ^ n>>63)
		for ; u >= 0x80; u >>= 7 {
			buf[end] = byte(u) | 0x80
			end++
		}
		buf[end] = byte(u)
		end++
	}
	w.buf, w.numbers = buf[:end], w.numbers[:0]
}
