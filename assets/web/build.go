//go:build !js

package web

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/ackack-rts/ackack/assets/gotool"
	"github.com/ackack-rts/ackack/assets/web/internal/deflate"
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
		program, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		return pack(program)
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
	encoding/binary image image/color image/draw github.com/zeebo/xxh3 github.com/hajimehoshi/ebiten/v2
	github.com/hajimehoshi/ebiten/v2/internal/atlas github.com/hajimehoshi/ebiten/v2/internal/graphics...
	./sim/... ./render/... ./assets/...`

// coldPackages are among those, but take little of the time.
const coldPackages = `
	internal/bisect internal/buildcfg internal/fmtsort internal/godebug internal/poll internal/reflectlite
	./sim/scene ./sim/datafile ./sim/production ./sim/ai ./sim/msg ./sim/phrase ./assets/lang ./assets/glyphs
	./render/gesture ./render/widget`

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

// pack returns a program as it is sent. Browsers offer nothing better than gzip to a plain http address.
func pack(program []byte) ([]byte, error) {
	program, err := joinData(program)
	if err != nil {
		return nil, err
	}
	return deflate.Gzip(program), nil
}
