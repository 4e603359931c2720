package record

import (
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/ackack-rts/ackack/sim/msg"
)

// evictEvery is how many bytes that are safe in the file may still be in memory.
const evictEvery = 1 << 20

// Rereader is a File that can return what it holds. The recorder then need not
// keep that in memory, which would grow by the record's size over a long match.
type Rereader interface {
	// Reread returns the file's first bytes.
	Reread(size int) ([]byte, error)
}

// evict drops from memory what has reached the disk.
func (r *Recorder) evict() {
	w := r.writer
	if _, ok := r.file.(Rereader); ok && r.synced-w.evicted >= evictEvery {
		safe := w.data[:r.synced-w.evicted]
		_, _ = r.evictedSum.Write(safe) // a hash takes everything
		w.data, w.evicted = slices.Clone(w.data[len(safe):]), r.synced
	}
}

// reload brings back what was evicted, if the file still has it unchanged.
func (r *Recorder) reload() {
	w := r.writer
	if file, ok := r.file.(Rereader); ok && w.evicted > 0 {
		if past, err := file.Reread(w.evicted); err == nil && xxh3.Hash(past) == r.evictedSum.Sum64() {
			w.data, w.evicted = append(past, w.data...), 0
			r.evictedSum.Reset()
		}
	}
}

// writeTo makes the copy. If the record's beginning has gone with its file, the
// copy starts late: the match can go on from it, but not be watched.
func (s Save) writeTo(w *Writer) {
	fork, tail := w.Fork(), s.Tail
	if w.evicted > 0 {
		if len(tail) == 0 {
			s.Keep(nil, msg.Error("record.unreadable"))
			return
		}
		fork = &Writer{data: slices.Clip(w.head)}
		tail = []Entry{tail[len(tail)-1], w.fog, w.origin}
	}
	fork.Add(tail...)
	fork.End()
	s.Keep(fork.Bytes(), fork.Err())
}
