// Package maps holds the built-in maps, generates others from a seed, reads the
// files of the Tiled editor, and checks that a map is fair.
//
// Every map that it returns has passed [grid.Map.Validate], and belongs to the caller.
package maps

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/msg"
)

// maxFileSize limits a map's file, and also its tilesets and templates together, in bytes.
const maxFileSize = 32 << 20

// Open returns the built-in map of that name ("Twin Fords" or "twin-fords"), or
// the generated one ("rivers-4-256-7"), or else reads the file at that path.
func Open(nameOrPath string) (*grid.Map, error) { return withoutWarnings(Find(nameOrPath, "")) }

func withoutWarnings(m *grid.Map, _ []msg.Message, err error) (*grid.Map, error) { return m, err }

// Find is like [Open], and last looks for a map of that name in a folder. Its
// warnings name what is ignored in a file, such as a misspelt property.
func Find(nameOrPath, dir string) (*grid.Map, []msg.Message, error) {
	return FindWith(Generate, nameOrPath, dir)
}

// FindWith is [Find] with another way to generate a map, such as in a Web Worker.
func FindWith(
	generate func(Recipe) (*grid.Map, error), nameOrPath, dir string,
) (m *grid.Map, warnings []msg.Message, err error) {
	if name := slug(nameOrPath); slices.Contains(Names(), name) {
		return builtin(name), nil, nil
	}
	if recipe, ok := ParseRecipe(nameOrPath); ok {
		m, err = generate(recipe)
		return m, nil, err
	}
	for _, name := range []string{filepath.ToSlash(nameOrPath), strings.ReplaceAll(nameOrPath, `\`, "/")} {
		if found, ok := matchCase(disk{}, name); ok {
			return OpenFS(disk{}, found)
		}
	}
	if _, err := fs.Stat(disk{}, nameOrPath); errors.Is(err, fs.ErrPermission) {
		return nil, nil, err
	}
	if entry, ok := findIn(dir, nameOrPath); ok {
		return OpenFS(disk{}, filepath.ToSlash(entry.Path))
	}
	return nil, nil, msg.Error("maps.unknown", msg.Text("Name", strconv.Quote(nameOrPath)), nameList("Names", Names()))
}

// OpenFS reads a map among other files, such as those dropped on the window.
// It opens nothing outside them, and warns as [Find] does.
func OpenFS(files fs.FS, name string) (m *grid.Map, warnings []msg.Message, err error) {
	data, err := readFile(files, name)
	if err == nil {
		around := folder{files: files, home: path.Dir(name)}
		m, warnings, err = read(data, stem(name), around)
	}
	return m, warnings, msg.Wrap(err, "maps.in.file", msg.Text("Path", filepath.FromSlash(name)))
}

// Read reads a map's file from anywhere, and opens no other. Its tilesets must
// be embedded, or be the built-in one.
func Read(data []byte) (*grid.Map, error) { return withoutWarnings(read(data, "Untitled", folder{})) }

// IsFile reports whether a file's name is that of a Tiled map.
func IsFile(name string) bool {
	return slices.Contains([]string{".tmx", ".tmj", ".json"}, fold(path.Ext(name)))
}

// fold returns a name in the form in which names are compared.
func fold(name string) string { return strings.ToLower(strings.TrimSpace(name)) }

// slug is like fold, for the names of maps.
func slug(name string) string { return strings.NewReplacer(" ", "-", "_", "-").Replace(fold(name)) }

func cellArg(arg string, c grid.Cell) msg.Arg {
	return msg.Text(arg, fmt.Sprintf("(%d, %d)", c.X, c.Y))
}

func nameList(arg string, names []string) msg.Arg { return msg.Text(arg, strings.Join(names, ", ")) }

// quoted is text from a file, which may be long or hold anything.
func quoted(arg, text string) msg.Arg { return msg.Text(arg, fmt.Sprintf("%.200q", text)) }

// Digest is a hash of what decides play on a map. It leaves out the name, the
// palette, the way that wrecks face, and the order of spots and wrecks.
func Digest(m *grid.Map) codec.Checksum {
	byPlace := func(a, b fixed.Vec) int { return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X)) }
	bare := *m
	bare.Name, bare.Palette = "", 0
	bare.Spots = slices.SortedFunc(slices.Values(m.Spots), byPlace)
	bare.Wrecks = slices.Clone(m.Wrecks)
	for i := range bare.Wrecks {
		bare.Wrecks[i].Heading = 0
	}
	slices.SortFunc(bare.Wrecks, func(a, b grid.Wreck) int {
		return cmp.Or(byPlace(a.Pos, b.Pos), cmp.Compare(a.Unit, b.Unit))
	})
	return codec.Sum(codec.Encode(nil, bare.Walk))
}
