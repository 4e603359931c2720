// Package spill moves bytes that are seldom read from memory to a temporary file.
//
// Writing never waits for the disk, and reading only for a second. What the file
// does not take stays in memory, as everything does in a browser.
package spill

import (
	"errors"
	"io"
	"os"
	"slices"
	"sync"
	"time"
)

// timeout is how long a caller waits for the disk.
const timeout = time.Second

// file is what a ring needs of a disk.
type file interface {
	io.ReaderAt
	io.WriterAt
	io.Closer
}

// Ring keeps the newest bytes of a stream. It has no file until it is given some.
type Ring struct {
	capacity int
	create   func() (file, error)
	timeout  time.Duration

	disk sync.Mutex // held while the file is in use, and taken before mu
	file file

	mu      sync.Mutex
	written int64  // bytes of the stream that have gone to the file, which wraps round
	held    []byte // those that follow
	writing bool
	stopped bool // the file takes no more
}

// New returns a ring of so many bytes, whose file will be in that folder.
func New(dir string, capacity int) *Ring {
	return &Ring{capacity: capacity, timeout: timeout, create: func() (file, error) { return createTemporary(dir) }}
}

// Append adds a copy of data to the stream.
func (r *Ring) Append(data []byte) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.held = append(r.held, data...)
	if len(r.held) > r.capacity {
		// The disk hangs or has failed, and by now has nothing that is wanted.
		r.held = r.held[len(r.held)-r.capacity:]
		r.stopped = true
	}
	if !r.writing && !r.stopped {
		r.writing = true
		go r.flush()
	}
}

// flush writes until nothing is held, or the file fails.
func (r *Ring) flush() {
	r.disk.Lock()
	defer r.disk.Unlock()
	r.mu.Lock()
	defer r.mu.Unlock()
	for len(r.held) > 0 && !r.stopped {
		data, at := r.held, r.written
		r.mu.Unlock()
		err := r.write(data, at)
		r.mu.Lock()
		r.stopped = r.stopped || err != nil
		if !r.stopped {
			r.written += int64(len(data))
			r.held = slices.Clone(r.held[len(data):])
		}
	}
	r.writing = false
}

func (r *Ring) write(data []byte, at int64) (err error) {
	if r.file == nil {
		if r.file, err = r.create(); err != nil {
			return err
		}
	}
	return r.wrap(r.file.WriteAt, data, at)
}

// wrap reads or writes a stretch of the stream, which may pass the file's end.
func (r *Ring) wrap(move func([]byte, int64) (int, error), data []byte, at int64) error {
	at %= int64(r.capacity)
	split := min(len(data), r.capacity-int(at))
	_, err := move(data[:split], at)
	if err == nil && split < len(data) {
		_, err = move(data[split:], 0)
	}
	return err
}

// Last returns the newest bytes of the stream. Nothing may be appended meanwhile.
func (r *Ring) Last(size int) ([]byte, error) {
	r.mu.Lock()
	held, written := r.held[max(len(r.held)-size, 0):], r.written
	r.mu.Unlock()
	older := size - len(held)
	if size > r.capacity || int64(older) > written {
		return nil, errors.New("they are not kept")
	}
	data := append(make([]byte, older, size), held...)
	if older == 0 {
		return data, nil
	}
	err := r.useDisk(func() error {
		if r.file == nil {
			return os.ErrClosed
		}
		return r.wrap(r.file.ReadAt, data[:older], written-int64(older))
	})
	if err != nil {
		return nil, err
	}
	return data, nil
}

// Close removes the file.
func (r *Ring) Close() {
	r.mu.Lock()
	r.stopped = true
	r.mu.Unlock()
	_ = r.useDisk(func() (err error) { // nothing in it is needed any more
		if r.file != nil {
			err = r.file.Close()
			r.file = nil
		}
		return err
	})
}

// useDisk leaves work that takes too long to end by itself.
func (r *Ring) useDisk(work func() error) error {
	done := make(chan error, 1)
	go func() {
		r.disk.Lock()
		defer r.disk.Unlock()
		done <- work()
	}()
	select {
	case err := <-done:
		return err
	case <-time.After(r.timeout):
		return errors.New("the disk does not answer")
	}
}

// createTemporary returns a file that goes when it is closed. Where an open file
// can lose its name, which is all but Windows, not even a crash leaves it behind.
func createTemporary(dir string) (file, error) {
	f, err := os.CreateTemp(dir, "ackack-spill-")
	if err != nil {
		return nil, err
	}
	if os.Remove(f.Name()) == nil {
		return f, nil
	}
	return named{f}, nil
}

// named is a temporary file that still has its name.
type named struct{ *os.File }

func (n named) Close() error { return errors.Join(n.File.Close(), os.Remove(n.Name())) }
