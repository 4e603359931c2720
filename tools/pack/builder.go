//go:build !js

package main

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/ackack-rts/ackack/assets/gotool"
	"github.com/ackack-rts/ackack/assets/web"
	"github.com/ackack-rts/ackack/render/widget"
)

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
