//go:build !js

// Pack builds what players download, and lists the checksums in SHA256SUMS.
//
//	go run ./tools/pack [-o DIR] [TARGET ...]
//
// It needs nothing but Go. One commit and one version of Go always give the same
// bytes, in whatever folder, at whatever time and by whichever user.
package main

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"flag"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ackack-rts/ackack/assets/gotool"
	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/assets/web"
	"github.com/ackack-rts/ackack/game/cli"
	"github.com/ackack-rts/ackack/render/widget"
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

// platform is what Go calls GOOS and GOARCH.
type platform struct{ system, processor string }

var browser = platform{"js", "wasm"}

// builder compiles the source.
type builder struct {
	ctx    context.Context
	source string
	tool   *gotool.Tool
	date   time.Time // of every file in the packages
	site   []file    // the browser build, as a static folder
}

// pinned overrides whatever the user has told Go that would change its output.
// An empty value leaves "go env -w" in force, so it is only for those that have no neutral one.
var pinned = map[string]string{
	"CGO_ENABLED": "0", "GOFLAGS": "-mod=readonly", "GOWORK": "off", "GOFIPS140": "off",
	"GOAMD64": "v1", "GOARM64": "v8.0", "GOWASM": "", "GOEXPERIMENT": "",
}

// openBuilder makes the browser build, which every package holds.
func openBuilder(ctx context.Context, source string) (*builder, error) {
	for name, value := range pinned {
		if err := os.Setenv(name, value); err != nil {
			return nil, err
		}
	}
	tool, err := gotool.Open(ctx, source)
	if err != nil {
		return nil, err
	}
	b := &builder{ctx: ctx, source: source, tool: tool, date: commitDate(ctx, source)}
	if err := b.buildSite(); err != nil {
		b.close()
		return nil, err
	}
	return b, nil
}

func (b *builder) close() { b.tool.Close() }

// commitDate is a fixed one for source that came without its history.
func commitDate(ctx context.Context, source string) time.Time {
	out, _ := exec.CommandContext(ctx, "git", "-C", source, "log", "-1", "--no-show-signature", "--format=%ct").Output()
	if seconds, err := strconv.ParseInt(string(bytes.TrimSpace(out)), 10, 64); err == nil {
		return time.Unix(seconds, 0).UTC()
	}
	return time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)
}

// buildSite writes the site where the tag "release" embeds it from. Git ignores that folder.
func (b *builder) buildSite() error {
	dir := filepath.Join(b.source, "assets", "web", "dist")
	game, err := web.Build(b.ctx, b.source)
	if err != nil {
		return err
	}
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	if _, err := game.WriteFolder(dir); err != nil {
		return err
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		content, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		if err != nil {
			return err
		}
		b.site = append(b.site, file{name: entry.Name(), content: content})
	}
	return nil
}

// goTool runs "go build" or "go list" with the flags of a release.
func (b *builder) goTool(p platform, verb string, args ...string) ([]byte, error) {
	out, err := b.tool.Run(b.ctx, p.system, p.processor, verb, append([]string{"-tags=release"}, args...)...)
	if err != nil {
		return nil, fmt.Errorf("go %s for %s/%s: %w", verb, p.system, p.processor, err)
	}
	return out, nil
}

// compile returns the program of a main package. It has no symbols for a debugger; a crash still names its lines.
func (b *builder) compile(p platform, pkg string, linkerFlags ...string) ([]byte, error) {
	path := filepath.Join(b.tool.Scratch, "program")
	if _, err := b.goTool(p, "build", "-o", path, "-ldflags=-s -w "+strings.Join(linkerFlags, " "), pkg); err != nil {
		return nil, err
	}
	program, err := os.ReadFile(path)
	return program, errors.Join(err, os.Remove(path))
}

// iconPNG returns the window's own icon, drawn at that size, within a clear margin.
func iconPNG(side, margin int) []byte {
	picture := image.NewRGBA(image.Rect(0, 0, side, side))
	draw.Draw(picture, picture.Rect.Inset(margin), widget.WindowIcon(side-2*margin), image.Point{}, draw.Src)
	var out bytes.Buffer
	_ = png.Encode(&out, picture) // a buffer takes all that it is given
	return out.Bytes()
}

// icns returns a macOS icon: a chunk that holds a chunk of PNG for each size.
func icns() []byte {
	chunk := func(kind string, content []byte) []byte {
		return append(binary.BigEndian.AppendUint32([]byte(kind), uint32(8+len(content))), content...)
	}
	var all []byte
	for _, size := range []struct {
		side  int
		kinds []string // the second is for half as many points on a dense display
	}{
		{32, []string{"ic11"}}, {64, []string{"ic12"}}, {128, []string{"ic07"}},
		{256, []string{"ic08", "ic13"}}, {512, []string{"ic09", "ic14"}}, {1024, []string{"ic10"}},
	} {
		picture := iconPNG(size.side, size.side/10) // without the margin it would dwarf its neighbours in the Dock
		for _, kind := range size.kinds {
			all = append(all, chunk(kind, picture)...)
		}
	}
	return chunk("icns", all)
}
