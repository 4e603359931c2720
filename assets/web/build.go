//go:build !js

package web

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"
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
			if words := strings.Fields(string(mod)); len(words) > 1 && slices.Equal(words[:2], []string{"module", module}) {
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
	if err != nil {
		return nil, fmt.Errorf("the host cannot build the game for browsers: %w", err)
	}
	return game, nil
}

func build(ctx context.Context, source string) (*Game, error) {
	scratch, err := os.MkdirTemp("", "ackack-web-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	goTool := func(args ...string) (string, error) {
		cmd := exec.CommandContext(ctx, "go", args...)
		cmd.Dir, cmd.WaitDelay = source, time.Second
		cmd.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0", "GOTMPDIR="+scratch)
		out, err := cmd.Output()
		if exit := new(exec.ExitError); errors.As(err, &exit) && len(exit.Stderr) > 0 {
			err = errors.New(string(bytes.TrimSpace(exit.Stderr)))
		}
		return strings.TrimSpace(string(out)), err
	}

	places, err := goTool("env", "GOROOT", "GOMODCACHE")
	if err != nil {
		return nil, err
	}
	root, modules, _ := strings.Cut(places, "\n")
	flags, err := smallFlags(root, modules, scratch)
	if err != nil {
		return nil, err
	}
	path := filepath.Join(scratch, "ackack.wasm")
	if _, err := goTool(slices.Concat([]string{"build", "-buildvcs=false", "-o", path}, flags, []string{"."})...); err != nil {
		return nil, err
	}
	glue, glueErr := os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
	wasm, wasmErr := os.ReadFile(path)
	if err := errors.Join(glueErr, wasmErr); err != nil {
		return nil, err
	}
	wasm, err = pack(wasm)
	return &Game{Wasm: wasm, Glue: glue}, err
}
