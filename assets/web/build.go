//go:build !js

package web

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/binary"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/ackack-rts/ackack/assets/gotool"
	"github.com/ackack-rts/ackack/sim/msg"
)

const module = "github.com/ackack-rts/ackack"

// FindSource returns the root of the game's source, or "" if there is none or no
// Go toolchain to build it. It looks where this program was compiled, then
// around the program's file, then around the working directory.
func FindSource() string {
	if _, err := exec.LookPath("go"); err != nil {
		return ""
	}
	// A place that cannot be told is skipped, as not absolute.
	_, compiled, _, _ := runtime.Caller(0)
	program, _ := os.Executable()
	working, _ := os.Getwd()
	for _, dir := range []string{filepath.Dir(compiled), filepath.Dir(program), working} {
		for ; filepath.IsAbs(dir) && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
			mod, _ := os.ReadFile(filepath.Join(dir, "go.mod"))
			words := strings.Fields(string(mod))
			if len(words) > 1 && words[0] == "module" && words[1] == module {
				return dir
			}
		}
	}
	return ""
}

// Build compiles the browser build from the source. That takes about a minute
// the first time, and seconds once Go's cache is warm.
func Build(ctx context.Context, source string) (*Game, error) {
	game, err := build(ctx, source)
	return game, msg.Wrap(err, "web.cannot_build")
}

func build(ctx context.Context, source string) (*Game, error) {
	tool, err := gotool.Open(ctx, source)
	if err != nil {
		return nil, err
	}
	defer tool.Close()
	compile := func(pkg string) ([]byte, error) {
		path := filepath.Join(tool.Scratch, "program.wasm")
		flags := append(smallFlags(), "-buildvcs=false", "-o", path, pkg)
		if _, err := tool.Run(ctx, "js", "wasm", "build", flags...); err != nil {
			return nil, err
		}
		wasm, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		return pack(wasm)
	}
	var game Game
	if game.Wasm, err = compile("."); err != nil {
		return nil, err
	}
	if game.Worker, err = compile("./game/webworker"); err != nil {
		return nil, err
	}
	game.Glue, err = os.ReadFile(filepath.Join(tool.Root, "lib", "wasm", "wasm_exec.js"))
	return &game, err
}

// hotPackages spend most of a page's and a worker's time. All others are compiled
// without inlining, which takes a tenth off the download. "./" is this module.
const hotPackages = `
	runtime internal/... cmp iter math math/bits slices sort strconv strings sync/... syscall/js unicode/utf8
	encoding/binary image/... github.com/zeebo/xxh3 github.com/hajimehoshi/ebiten/v2
	github.com/hajimehoshi/ebiten/v2/internal/atlas github.com/hajimehoshi/ebiten/v2/internal/graphics...
	./sim/... ./render/... ./assets/... ./game/internal/input/control`

// coldPackages are among those, but only read files.
const coldPackages = "./sim/scene ./sim/datafile"

// smallFlags are the compiler's and the linker's part in a small download.
func smallFlags() []string {
	flags := []string{"-ldflags=-s -w", "-gcflags=all=-l"}
	for pattern := range strings.FieldsSeq(hotPackages) {
		flags = append(flags, "-gcflags="+pattern+"=")
	}
	for pattern := range strings.FieldsSeq(coldPackages) {
		flags = append(flags, "-gcflags="+pattern+"=-l")
	}
	return flags
}

// pack returns a program as it is sent.
func pack(wasm []byte) ([]byte, error) {
	wasm, err := joinData(wasm)
	if err != nil {
		return nil, err
	}
	return gzipped(wasm), nil
}

// gzipped uses the best that browsers offer to a plain http address.
func gzipped(content []byte) []byte {
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, packingLevel) // the level is valid
	_, _ = w.Write(content)                            // a buffer takes everything
	_ = w.Close()
	return packed.Bytes()
}

// packingLevel is the best that is quick enough: the next takes twice as long, for less than 1%.
const packingLevel = 8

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
