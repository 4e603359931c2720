package spill

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
)

const capacity = 1000

// disk is a file in memory, whose writes can fail.
type disk struct {
	data   [capacity]byte
	writes int // until they fail
}

func (d *disk) ReadAt(p []byte, at int64) (int, error) { return copy(p, d.data[at:]), nil }
func (d *disk) Close() error                           { return nil }

func (d *disk) WriteAt(p []byte, at int64) (int, error) {
	d.writes--
	if d.writes < 0 {
		return copy(d.data[at:], p[:len(p)/2]), errors.New("no space left")
	}
	return copy(d.data[at:], p), nil
}

func ringOn(d *disk) *Ring {
	r := New("", capacity)
	r.create = func() (file, error) { return d, nil }
	return r
}

// exercise appends several times the capacity, and reads a part back after each piece.
// It returns the most that stayed in memory.
func exercise(t *testing.T, r *Ring) (held int) {
	t.Helper()
	random := rand.NewChaCha8([32]byte{})
	dice := rand.New(random)
	var stream []byte
	for i := range 100 {
		piece := make([]byte, 1+dice.IntN(capacity/5))
		_, _ = random.Read(piece)
		stream = append(stream, piece...)
		r.Append(piece)
		clear(piece)
		for _, size := range []int{dice.IntN(min(len(stream), capacity)), min(len(stream), capacity)} {
			if got, err := r.Last(size); err != nil || !bytes.Equal(got, stream[len(stream)-size:]) {
				t.Fatalf("after piece %d, the last %d bytes differ: %v", i, size, err)
			}
			synctest.Wait() // so the first is read during the write, and the second after it
		}
		held = max(held, len(r.held))
	}
	return held
}

func TestARingKeepsNothingInMemoryAndLeavesNoFile(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir := t.TempDir()
		r := New(dir, capacity)
		if held := exercise(t, r); held != 0 {
			t.Errorf("it held %d bytes", held)
		}
		if _, err := r.Last(capacity + 1); err == nil {
			t.Error("it returns more than it keeps")
		}
		r.Close()
		if left, err := os.ReadDir(dir); err != nil || len(left) != 0 {
			t.Errorf("it leaves %v, %v", left, err)
		}
		if _, err := r.Last(1); err == nil {
			t.Error("it reads a file that is closed")
		}
	})
}

func TestWhatTheDiskDoesNotTakeStaysInMemory(t *testing.T) {
	for name, r := range map[string]*Ring{
		"no folder": New(filepath.Join(t.TempDir(), "missing"), capacity),
		"full":      ringOn(&disk{writes: 25}),
	} {
		synctest.Test(t, func(t *testing.T) {
			if held := exercise(t, r); held != capacity {
				t.Errorf("%s: it held %d bytes", name, held)
			}
			r.Close()
		})
	}
}

func TestNobodyWaitsLongForADiskThatHangs(t *testing.T) {
	r := ringOn(&disk{writes: 100})
	r.timeout = 0
	r.Append([]byte("old"))
	r.flush()
	r.disk.Lock() // as a write does that never returns
	r.Append([]byte("new"))
	if got, err := r.Last(3); string(got) != "new" {
		t.Errorf("from memory it reads %q, %v", got, err)
	}
	if _, err := r.Last(6); err == nil {
		t.Error("it reads from the disk")
	}
	r.Close()
	r.disk.Unlock()
}
