//go:build e2e && linux

package e2e

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/maps"
)

// tiled runs a program of the Tiled editor in the current folder, without a display.
func tiled(t *testing.T, program string, args ...string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), program, args...)
	home := t.TempDir()
	cmd.Env = append(
		os.Environ(),
		"QT_QPA_PLATFORM=offscreen",
		"XDG_CONFIG_HOME="+home,
		"XDG_DATA_HOME="+home,
		"XDG_RUNTIME_DIR="+home,
	)
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %v\n%s", cmd.Args, err, output)
	}
}

func writeText(t *testing.T, name, text string) {
	t.Helper()
	if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

// generatedForTiled writes the tileset into a new current folder, and returns a map's file and digest.
func generatedForTiled(t *testing.T) (file, digest string) {
	t.Chdir(t.TempDir())
	recipe := maps.Recipe{Style: "highlands", Players: 3, Size: 133, Seed: 1}
	data, err := maps.GenerateFile(recipe)
	if err != nil {
		t.Fatal(err)
	}
	if err := maps.WriteTileset("."); err != nil {
		t.Fatal(err)
	}
	return string(data), digestOf(t, recipe.String())
}

func digestOf(t *testing.T, name string) string {
	t.Helper()
	m, err := maps.Open(name)
	if err != nil {
		t.Fatal(err)
	}
	return maps.Digest(m).String()
}

// requireExport has Tiled save a file in both formats, each of which must have the signs and the digest.
func requireExport(t *testing.T, file, digest string, signs map[string]string, flags ...string) {
	t.Helper()
	writeText(t, "in.tmx", file)
	for format, out := range map[string]string{"tmx": "out.tmx", "json": "out.tmj"} {
		tiled(t, "tiled", append(flags, "--export-map", format, "in.tmx", out)...)
		if saved, _ := os.ReadFile(out); !bytes.Contains(saved, []byte(signs[format])) {
			t.Errorf("Tiled's %s has no %s", out, signs[format])
		}
		if got := digestOf(t, out); got != digest {
			t.Errorf("Tiled's %s with %s has the digest %s, want %s", out, signs[format], got, digest)
		}
	}
}

func TestAMapSavedByTiledKeepsItsDigestInEveryEncoding(t *testing.T) {
	file, digest := generatedForTiled(t)
	for attributes, signs := range map[string]map[string]string{
		``:                                     {"tmx": "<tile gid=", "json": `"data":[`},
		`encoding="csv"`:                       {"tmx": `"csv"`, "json": `"data":[`},
		`encoding="base64"`:                    {"tmx": `"base64">`, "json": `"compression":""`},
		`encoding="base64" compression="zlib"`: {"tmx": `"zlib"`, "json": `"zlib"`},
		`encoding="base64" compression="gzip"`: {"tmx": `"gzip"`, "json": `"gzip"`},
		`encoding="base64" compression="zstd"`: {"tmx": `"zstd"`, "json": `"zstd"`},
	} {
		// Tiled saves all layers in the encoding of the last that it has read.
		file := strings.Replace(
			file,
			"</map>",
			fmt.Sprintf(`<layer id="9" width="133" height="133"><data %s/></layer></map>`, attributes),
			1,
		)
		requireExport(t, file, digest, signs)
		requireExport(
			t,
			strings.Replace(file, `infinite="0"`, `infinite="1"`, 1),
			digest,
			map[string]string{"tmx": "<chunk", "json": `"chunks"`},
			"--embed-tilesets",
		)
	}
}

func TestAMapSavedByTiledKeepsItsDigestWithGroupsAndTemplates(t *testing.T) {
	file, digest := generatedForTiled(t)
	tiled(t, "tiled", "--export-tileset", "json", "ackack.tsx", "own.json")
	writeText(
		t,
		"mass.tx",
		`<template><tileset firstgid="1" source="own.json"/><object gid="10" width="32" height="32"/></template>`,
	)
	file = strings.NewReplacer(
		`source="ackack.tsx"/>`, `source="ackack.tsx"/><tileset firstgid="500" source="own.json"/>`,
		`<layer id="1"`, `<group id="7" offsetx="-40" offsety="7.5"><group id="8" visible="0"><layer id="1"`,
		`<objectgroup`, `</group><objectgroup`, "</map>", "</group></map>",
		`gid="10"`, `template="mass.tx"`, ` width="32" height="32"`, "",
		`gid="9"`, `gid="2147484156"`, // the start of the second tileset, flipped
	).Replace(file)
	requireExport(t, file, digest, map[string]string{"tmx": "template=", "json": `"template"`})
	requireExport(
		t,
		file,
		digest,
		map[string]string{"tmx": `type="mass"`, "json": `"mass"`},
		"--detach-templates",
		"--resolve-types-and-properties",
		"--minimize",
	)
}

func TestTiledDrawsAGeneratedMapWithItsTileset(t *testing.T) {
	file, _ := generatedForTiled(t)
	writeText(t, "map.tmx", file)
	draw := func() []byte {
		tiled(t, "tmxrasterizer", "--scale", "0.25", "map.tmx", "map.png")
		picture, _ := os.ReadFile("map.png")
		return picture
	}
	whole := draw()
	if err := os.Remove("ackack.png"); err != nil {
		t.Fatal(err)
	}
	if len(whole) == 0 || bytes.Equal(whole, draw()) {
		t.Error("Tiled does not find the tileset's picture")
	}
}

func TestTiledsOwnExamplesAreRefusedWithAdvice(t *testing.T) {
	examples, dir := os.DirFS("/usr/share/doc/tiled/examples"), t.TempDir()
	var names []string
	err := fs.WalkDir(examples, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(examples, name)
		if z, notPacked := gzip.NewReader(bytes.NewReader(data)); notPacked == nil {
			data, err = io.ReadAll(z)
		}
		if err != nil {
			return err
		}
		name = filepath.Join(dir, strings.TrimSuffix(name, ".gz"))
		if filepath.Ext(name) == ".tmx" {
			names = append(names, name)
		}
		if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
			return err
		}
		return os.WriteFile(name, data, 0o600)
	})
	if err != nil {
		t.Skipf("this machine does not keep the documentation of its packages: %v", err)
	}
	for _, name := range names {
		if _, err := maps.Open(name); err == nil || !strings.Contains(lang.Error(err), "begin from the template") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
