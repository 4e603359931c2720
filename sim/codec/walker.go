// Package codec writes, reads and prints state through one description of it.
//
// A type lists its fields once, in a walk function. Given a writer, that
// function encodes; given a reader, it decodes; given a printer, it prints. The
// three cannot drift apart, and a checksum of the bytes covers all that a
// snapshot restores.
//
// Numbers are zigzag varints, and lists are a length and then the items. A
// reader never panics, and allocates only in proportion to its input. After its
// first error it yields zeros, so a walk function need not check anything.
package codec

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/ackack-rts/ackack/sim/fixed"
)

type mode uint8

const (
	writing mode = iota
	reading
	printing
)

// Walker visits the fields of a value. The zero Walker is a writer.
type Walker struct {
	mode    mode
	buf     []byte  // written so far, or left to read
	numbers []int64 // written, and not yet in buf
	err     error
	version uint32
	out     io.Writer
	path    []step // where a printer is
}

// step is one level of a printed path. Its index is negative outside lists.
type step struct {
	name  string
	index int
}

// Encode appends what walk visits to dst.
func Encode(dst []byte, walk func(*Walker)) []byte {
	w := Walker{buf: dst, numbers: make([]int64, 0, 64)}
	walk(&w)
	w.pack()
	return w.buf
}

// Decode fills what walk visits from data, all of which must be used.
func Decode(data []byte, walk func(*Walker)) error {
	w := Walker{mode: reading, buf: data}
	walk(&w)
	if w.err == nil && len(w.buf) > 0 {
		return fmt.Errorf("%d bytes follow the end", len(w.buf))
	}
	return w.err
}

// Print writes what walk visits as one "path = value" line per field.
func Print(out io.Writer, walk func(*Walker)) error {
	w := Walker{mode: printing, out: out}
	walk(&w)
	return w.err
}

// Reading reports whether the walk fills the value in.
func (w *Walker) Reading() bool { return w.mode == reading }

// Fail ends a read with an error, unless it has one already.
func (w *Walker) Fail(err error) {
	if w.err == nil {
		w.err = err
	}
	if w.mode == reading {
		w.buf = nil
	}
}

// ErrVersion marks data in a format newer than this program knows.
var ErrVersion = errors.New("made by a newer version of the game")

// NewerError is [ErrVersion] with the data's format, and the newest that is known.
type NewerError struct{ Format, Newest uint32 }

func (e NewerError) Error() string { return fmt.Sprintf("%v (format %d)", ErrVersion, e.Format) }
func (NewerError) Unwrap() error   { return ErrVersion }

// Format walks a format's version: current, unless data as old as oldest is being read.
func (w *Walker) Format(oldest, current uint32) {
	w.version = current
	Int(w, "format", &w.version)
	switch {
	case w.version > current:
		w.Fail(NewerError{w.version, current})
	case w.version < oldest:
		w.Fail(fmt.Errorf("format: version %d is older than %d", w.version, oldest))
	}
}

// Version returns what the latest call of Format walked. Walks skip the fields that it lacks. A part with a format
// of its own, such as the rules in a set-up, changes that for all that follows it.
func (w *Walker) Version() uint32 { return w.version }

// Integer is any fixed-width integer. Plain int is left out: its width depends on the machine.
type Integer interface {
	~int8 | ~int16 | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

// Int walks a number.
func Int[T Integer](w *Walker, name string, v *T) {
	if w.mode == writing {
		w.numbers = append(w.numbers, int64(*v))
	} else {
		readOrPrintInt(w, name, v)
	}
}

func (w *Walker) put(n int64) { w.numbers = append(w.numbers, n) }

func readOrPrintInt[T Integer](w *Walker, name string, v *T) {
	if w.mode == printing {
		w.print(name, fmt.Sprintf("%d", *v))
		return
	}
	n, size := binary.Varint(w.buf)
	switch {
	case size <= 0:
		w.Fail(fmt.Errorf("%s: the data ends too soon, or is damaged", name))
		*v = 0
	case int64(T(n)) != n:
		w.Fail(fmt.Errorf("%s: %d is out of range", name, n))
		*v = 0
	default:
		w.buf = w.buf[size:]
		*v = T(n)
	}
}

// Bool walks a truth value.
func (w *Walker) Bool(name string, v *bool) {
	var n uint8
	if *v {
		n = 1
	}
	if w.mode == writing {
		w.put(int64(n))
		return
	}
	Int(w, name, &n)
	if w.mode == reading {
		if n > 1 {
			w.Fail(fmt.Errorf("%s: %d is neither true nor false", name, n))
		}
		*v = n == 1
	}
}

// String walks a text of at most limit bytes.
func (w *Walker) String(name string, v *string, limit int) {
	if w.mode == printing {
		w.print(name, fmt.Sprintf("%q", *v))
		return
	}
	n := w.length(name, len(*v), limit)
	if w.mode == writing {
		w.pack()
		w.buf = append(w.buf, *v...)
		return
	}
	*v, w.buf = string(w.buf[:n]), w.buf[n:]
}

// Bytes walks a list of at most limit byte-sized values, stored as they are.
func Bytes[T ~uint8](w *Walker, name string, v *[]T, limit int) {
	if w.mode == printing {
		w.print(name, fmt.Sprintf("%d", *v))
		return
	}
	n := w.length(name, len(*v), limit)
	if w.mode == writing {
		w.pack()
		for _, b := range *v {
			w.buf = append(w.buf, byte(b))
		}
		return
	}
	*v = nil
	if n > 0 {
		*v = make([]T, n)
	}
	for i := range *v {
		(*v)[i] = T(w.buf[i])
	}
	w.buf = w.buf[n:]
}

// Slice walks a list of at most limit items, each of which must take a byte or more.
// A method expression, such as (*Item).Walk, fits item.
func Slice[T any](w *Walker, name string, v *[]T, limit int, item func(*T, *Walker)) {
	if w.mode == writing {
		w.put(int64(len(*v)))
		for i := range *v {
			item(&(*v)[i], w)
			if len(w.numbers) >= batch {
				w.pack()
			}
		}
		return
	}
	n := w.length(name, len(*v), limit)
	if w.mode == reading {
		// Grown item by item, so that a false length costs nothing.
		*v = nil
		for i := 0; i < n && w.err == nil; i++ {
			var zero T
			*v = append(*v, zero)
			item(&(*v)[i], w)
		}
		return
	}
	for i := range *v {
		w.enter(name, i)
		item(&(*v)[i], w)
		w.Leave()
	}
}

// Optional walks a group of fields that is often all zero, and then takes one byte.
func Optional[T comparable](w *Walker, name string, v *T, fields func(*T, *Walker)) {
	var zero T
	present := *v != zero
	switch {
	case w.mode == writing && present:
		w.put(1)
		fields(v, w)
		return
	case w.mode == writing:
		w.put(0)
		return
	case w.mode == reading:
		w.Bool(name, &present)
	}
	if present {
		w.Enter(name)
		fields(v, w)
		w.Leave()
	} else if w.mode == reading {
		*v = zero
	}
}

// Follows walks whether some fields follow that are seldom used, and reports that. Unlike with [Optional], they
// need not be a struct of their own. A reader leaves absent ones as they are, so it must be given zeros.
func (w *Walker) Follows(name string, present bool) bool {
	if w.mode != printing {
		w.Bool(name, &present)
	}
	return present
}

// Ints walks a list of at most limit numbers.
func Ints[T Integer](w *Walker, name string, v *[]T, limit int) {
	if w.mode == writing {
		w.length(name, len(*v), limit)
		for _, n := range *v {
			w.put(int64(n))
		}
		return
	}
	Slice(w, name, v, limit, func(n *T, w *Walker) { Int(w, "", n) })
}

// length walks the length of a list. A read one never exceeds the bytes left.
func (w *Walker) length(name string, length, limit int) int {
	if w.mode == printing {
		return length
	}
	if w.mode == writing {
		w.put(int64(length))
		return length
	}
	var n uint32
	Int(w, name, &n)
	switch {
	case int64(n) > int64(limit):
		w.Fail(fmt.Errorf("%s: %d is more than the limit of %d", name, n, limit))
		return 0
	case int(n) > len(w.buf):
		w.Fail(fmt.Errorf("%s: the data ends too soon", name))
		return 0
	}
	return int(n)
}

// Enter puts the fields up to the matching Leave under a name, when printed.
func (w *Walker) Enter(name string) { w.enter(name, -1) }

func (w *Walker) enter(name string, index int) {
	if w.mode == printing {
		w.path = append(w.path, step{name, index})
	}
}

// Leave ends what Enter began.
func (w *Walker) Leave() {
	if w.mode == printing {
		w.path = w.path[:len(w.path)-1]
	}
}

func (w *Walker) print(name, value string) {
	if w.err != nil {
		return
	}
	line := w.buf[:0]
	for _, s := range append(w.path, step{name, -1}) {
		if len(line) > 0 && s.name != "" {
			line = append(line, '.')
		}
		line = append(line, s.name...)
		if s.index >= 0 {
			line = fmt.Appendf(line, "[%d]", s.index)
		}
	}
	w.buf = fmt.Appendf(line, " = %s\n", value)
	_, w.err = w.out.Write(w.buf)
}

// Vec walks a place.
func (w *Walker) Vec(name string, v *fixed.Vec) {
	if w.mode == writing {
		w.numbers = append(w.numbers, int64(v.X), int64(v.Y))
		return
	}
	w.Enter(name)
	Int(w, "x", &v.X)
	Int(w, "y", &v.Y)
	w.Leave()
}

// Vec3 walks a point in the air.
func (w *Walker) Vec3(name string, v *fixed.Vec3) {
	if w.mode == writing {
		w.numbers = append(w.numbers, int64(v.X), int64(v.Y), int64(v.Z))
		return
	}
	w.Enter(name)
	Int(w, "x", &v.X)
	Int(w, "y", &v.Y)
	Int(w, "z", &v.Z)
	w.Leave()
}

// Vecs walks a list of at most limit places.
func (w *Walker) Vecs(name string, v *[]fixed.Vec, limit int) {
	Slice(w, name, v, limit, func(p *fixed.Vec, w *Walker) { w.Vec("", p) })
}

// VecNear walks a place that is often at or near another, already walked, and then takes few bytes.
func (w *Walker) VecNear(name string, v *fixed.Vec, other fixed.Vec) {
	switch w.mode {
	case writing:
		w.numbers = append(w.numbers, int64(v.X-other.X), int64(v.Y-other.Y))
	case reading:
		w.Vec(name, v)
		*v = other.Add(*v)
	default:
		w.Vec(name, v)
	}
}
