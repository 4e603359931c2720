//go:build !js

package web

import (
	"bytes"
	"encoding/binary"
	"errors"
)

// Of WebAssembly's binary format.
const (
	wasmHeader  = 8
	dataSection = 11
	i32Const    = 0x41
	endOfBlock  = 0x0b
	// maxImage is far above the program's 12 MB of initial memory.
	maxImage = 256 << 20
)

var errNotWasm = errors.New("the compiler's output is not laid out as expected")

// joinData makes one segment of a program's initial memory. The linker skips runs
// of zeros by cutting it into 100,000, whose addresses compress far worse than zeros do.
func joinData(wasm []byte) ([]byte, error) {
	r := wasmReader{rest: wasm}
	out := bytes.Clone(r.take(wasmHeader))
	for len(r.rest) > 0 && !r.failed {
		id := r.number()
		section := r.take(r.number())
		if id == dataSection {
			image, ok := memoryImage(section)
			if !ok {
				return nil, errNotWasm
			}
			oneAtZero := []byte{1, 0, i32Const, 0, endOfBlock}
			section = append(binary.AppendUvarint(oneAtZero, uint64(len(image))), image...)
		}
		out = append(binary.AppendUvarint(append(out, byte(id)), uint64(len(section))), section...)
	}
	if r.failed {
		return nil, errNotWasm
	}
	return out, nil
}

// memoryImage returns the memory that a data section describes, from address 0.
func memoryImage(section []byte) (image []byte, ok bool) {
	r := wasmReader{rest: section}
	for range r.number() {
		mode, opcode, address, end := r.number(), r.number(), r.number(), r.number()
		content := r.take(r.number())
		if r.failed || mode != 0 || opcode != i32Const || end != endOfBlock {
			return nil, false
		}
		image = append(image, make([]byte, max(0, address+len(content)-len(image)))...)
		copy(image[address:], content)
	}
	return image, len(r.rest) == 0
}

type wasmReader struct {
	rest   []byte
	failed bool
}

// number reads one that is not negative: those are written alike, signed or not.
func (r *wasmReader) number() int {
	n, size := binary.Uvarint(r.rest)
	if size <= 0 || n > maxImage {
		r.failed = true
		return 0
	}
	r.rest = r.rest[size:]
	return int(n)
}

func (r *wasmReader) take(n int) (taken []byte) {
	r.failed = r.failed || n > len(r.rest)
	if !r.failed {
		taken, r.rest = r.rest[:n], r.rest[n:]
	}
	return taken
}
