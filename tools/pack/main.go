//go:build !js

// Pack builds what players download, and lists the checksums in SHA256SUMS.
//
//	go run ./tools/pack [-o DIR] [TARGET ...]
//
// It needs nothing but Go. One commit and one version of Go always give the same
// bytes, in whatever folder, at whatever time and by whichever user.
package main

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/assets/web"
	"github.com/ackack-rts/ackack/game/cli"
)

// target is one package.
type target struct {
	name     string
	format   format
	contents func(*builder) ([]file, error)
}

func allTargets() []target {
	return []target{
		{"windows-amd64", zipFormat, windowsFiles},
		{"macos", zipFormat, macFiles},
		{"linux-amd64", tarFormat, func(b *builder) ([]file, error) { return linuxFiles(b, "amd64") }},
		{"linux-arm64", tarFormat, func(b *builder) ([]file, error) { return linuxFiles(b, "arm64") }},
		{"web", zipFormat, webFiles},
	}
}

// folder is what the archive unpacks to.
func (t target) folder() string  { return "ackack-" + cli.Version + "-" + t.name }
func (t target) archive() string { return t.folder() + t.format.extension }

func main() {
	dir := flag.String("o", "", "write to `DIR` instead of dist")
	flag.Parse()
	targets, err := choose(flag.Args())
	if err != nil {
		fmt.Fprintln(os.Stderr, "pack:", lang.Error(err))
		os.Exit(2)
	}
	if err := run(*dir, targets); err != nil {
		fmt.Fprintln(os.Stderr, "pack:", lang.Error(err))
		os.Exit(1)
	}
}

// choose returns the targets of those names, or without any all.
func choose(names []string) (chosen []target, err error) {
	var known []string
	for _, t := range allTargets() {
		known = append(known, t.name)
		if len(names) == 0 || slices.Contains(names, t.name) {
			chosen = append(chosen, t)
		}
	}
	for _, name := range names {
		if !slices.Contains(known, name) {
			return nil, fmt.Errorf("there is no target %q, only %s; flags go first", name, strings.Join(known, ", "))
		}
	}
	return chosen, nil
}

func run(dir string, targets []target) error {
	source := web.FindSource()
	if source == "" {
		return errors.New("run this in a clone of the source, with Go on the path")
	}
	dir = cmp.Or(dir, filepath.Join(source, "dist"))
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	b, err := openBuilder(ctx, source)
	if err != nil {
		return err
	}
	defer b.close()

	for _, t := range targets {
		archive, err := t.build(b)
		if err != nil {
			return fmt.Errorf("%s: %w", t.name, err)
		}
		path := filepath.Join(dir, t.archive())
		if err := errors.Join(os.WriteFile(path, archive, 0o644), writeChecksums(dir)); err != nil {
			return err
		}
		fmt.Printf("%s: %.1f MB\n", path, float64(len(archive))/1e6)
	}
	return nil
}

func (t target) build(b *builder) ([]byte, error) {
	files, err := t.contents(b)
	if err != nil {
		return nil, err
	}
	return t.format.pack(under(t.folder(), files), b.date)
}

// writeChecksums lists this version's packages in dir as sha256sum does, also those of an earlier run.
func writeChecksums(dir string) error {
	var list []byte
	for _, t := range allTargets() {
		archive, err := os.ReadFile(filepath.Join(dir, t.archive()))
		if errors.Is(err, os.ErrNotExist) {
			continue
		}
		if err != nil {
			return err
		}
		list = fmt.Appendf(list, "%x  %s\n", sha256.Sum256(archive), t.archive())
	}
	return os.WriteFile(filepath.Join(dir, "SHA256SUMS"), list, 0o644)
}
