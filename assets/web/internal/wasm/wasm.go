// Package wasm lays a WebAssembly program of Go's out again, so that it compresses better.
// The program keeps every instruction, and every byte of its memory.
package wasm

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
)

// Of the binary format.
const (
	header = "\x00asm\x01\x00\x00\x00"

	customSection   = 0
	importSection   = 2
	functionSection = 3
	exportSection   = 7
	startSection    = 8
	elementSection  = 9
	codeSection     = 10
	dataSection     = 11
)

// maxNumber bounds sizes, counts and addresses. It is far above the program's 14 MB of initial memory.
const maxNumber = 256 << 20

var errLayout = errors.New("the compiler's output is not laid out as expected")

// Rearrange returns a program that does the same as the given one, which must be linked without names.
func Rearrange(program []byte) ([]byte, error) {
	m, ok := split(program)
	if !ok || !m.joinData() || !m.orderFunctions() {
		return nil, errLayout
	}
	return m.bytes(), nil
}

type section struct {
	id      int
	content []byte
}

type module []section

func split(program []byte) (m module, ok bool) {
	rest, ok := bytes.CutPrefix(program, []byte(header))
	r := reader{rest: rest, failed: !ok}
	for r.more() {
		id := r.number()
		m = append(m, section{id, r.sized()})
	}
	return m, r.done()
}

func (m module) bytes() []byte {
	program := []byte(header)
	for _, s := range m {
		program = appendSized(appendNumber(program, s.id), s.content)
	}
	return program
}

// read starts on a section. One that is missing reads as an empty list.
func (m module) read(id int) *reader {
	if i := m.index(id); i >= 0 {
		return &reader{rest: m[i].content}
	}
	return &reader{rest: []byte{0}}
}

// replace changes a section, if there is one.
func (m module) replace(id int, content []byte) {
	if i := m.index(id); i >= 0 {
		m[i].content = content
	}
}

func (m module) index(id int) int {
	return slices.IndexFunc(m, func(s section) bool { return s.id == id })
}

// joinData makes one segment of the initial memory. The linker skips runs of
// zeros by cutting it into 100,000, whose addresses compress far worse than zeros do.
func (m module) joinData() (ok bool) {
	var image []byte
	r := m.read(dataSection)
	for range r.count() {
		address := r.segmentStart()
		content := r.sized()
		image = append(image, make([]byte, max(0, address+len(content)-len(image)))...)
		copy(image[address:], content)
	}
	m.replace(dataSection, appendSized([]byte{1, 0, opI32Const, 0, opEnd}, image))
	return r.done()
}

// reader gives zeros once it has failed.
type reader struct {
	rest   []byte
	failed bool
}

func (r *reader) more() bool { return !r.failed && len(r.rest) > 0 }
func (r *reader) done() bool { return !r.failed && len(r.rest) == 0 }

func (r *reader) require(condition bool) { r.failed = r.failed || !condition }

// number reads one that is not negative: those are written alike, signed or not.
func (r *reader) number() int {
	n, size := binary.Uvarint(r.rest)
	r.require(size > 0 && n <= maxNumber)
	if r.failed {
		return 0
	}
	r.rest = r.rest[size:]
	return int(n)
}

// count reads the length of a list, whose items take at least a byte each.
func (r *reader) count() int {
	n := r.number()
	r.require(n <= len(r.rest))
	return min(n, len(r.rest))
}

func (r *reader) take(n int) (taken []byte) {
	r.require(n <= len(r.rest))
	if !r.failed {
		taken, r.rest = r.rest[:n], r.rest[n:]
	}
	return taken
}

func (r *reader) byte() byte {
	if taken := r.take(1); taken != nil {
		return taken[0]
	}
	return 0
}

func (r *reader) sized() []byte { return r.take(r.number()) }

// segmentStart reads where a segment goes in the memory or the table, which must be a constant.
func (r *reader) segmentStart() int {
	r.require(r.number() == 0)
	r.require(r.byte() == opI32Const)
	start := r.number()
	r.require(r.byte() == opEnd)
	return start
}

func appendNumber(b []byte, n int) []byte { return binary.AppendUvarint(b, uint64(n)) }

func appendSized(b, content []byte) []byte { return append(appendNumber(b, len(content)), content...) }
