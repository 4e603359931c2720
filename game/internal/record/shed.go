package record

import (
	"errors"
	"slices"

	"github.com/zeebo/xxh3"
)

// shedEvery is how many bytes that are safe in the file may still be in memory.
const shedEvery = 1 << 20

// Rereader is a File that can return what it holds. The recorder then need not
// keep that in memory, which would grow by the record's size over a long match.
type Rereader interface {
	// Reread returns the file's first bytes.
	Reread(size int) ([]byte, error)
}

// shed forgets what has reached the disk.
func (r *Recorder) shed() {
	w := r.writer
	if _, ok := r.file.(Rereader); ok && r.synced-w.shed >= shedEvery {
		safe := w.data[:r.synced-w.shed]
		_, _ = r.shedSum.Write(safe) // a hash takes everything
		w.data, w.shed = slices.Clone(w.data[len(safe):]), r.synced
	}
}

// recall brings back what was shed, if the file still has it unchanged.
func (r *Recorder) recall() {
	w := r.writer
	if file, ok := r.file.(Rereader); ok && w.shed > 0 {
		if past, err := file.Reread(w.shed); err == nil && xxh3.Hash(past) == r.shedSum.Sum64() {
			w.data, w.shed = append(past, w.data...), 0
			r.shedSum.Reset()
		}
	}
}

// writeTo makes the copy. If the record's beginning has gone with its file, the
// copy starts late: the match can go on from it, but not be watched.
func (s Save) writeTo(w *Writer) {
	fork, tail := w.Fork(), s.Tail
	if w.shed > 0 {
		if len(tail) == 0 {
			s.Keep(nil, errors.New("the match's record can no longer be read"))
			return
		}
		fork, tail = &Writer{data: slices.Clip(w.head)}, []Entry{tail[len(tail)-1], w.fog, w.origin}
	}
	fork.Add(tail...)
	fork.End()
	s.Keep(fork.Bytes(), fork.Err())
}
