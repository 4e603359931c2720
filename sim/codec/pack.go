package codec

import (
	"encoding/binary"
	"slices"
)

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
