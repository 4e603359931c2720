// Package maps holds the built-in maps, and reads maps in the TMX format of the
// Tiled editor.
//
// Every map that it returns has passed [grid.Map.Validate], and belongs to the caller.
package maps

import (
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ackack-rts/ackack/sim/grid"
)

// MaxFileSize limits a map or tileset file, in bytes.
const MaxFileSize = 32 << 20

//go:embed *.tmx ackack.tsx
var builtinFiles embed.FS

// Names returns the names by which [Open] knows the built-in maps, in the order of [Builtin].
func Names() []string { return []string{"twin-fords", "red-mesa", "frostmere", "caldera"} }

// Builtin reads all built-in maps, those for fewer players first.
func Builtin() []*grid.Map {
	var all []*grid.Map
	for _, name := range Names() {
		all = append(all, builtin(name))
	}
	return all
}

func builtin(name string) *grid.Map {
	data, err := builtinFiles.ReadFile(name + ".tmx")
	if err != nil {
		panic(err)
	}
	m, err := Read(data)
	if err != nil {
		panic("maps/" + name + ".tmx: " + err.Error())
	}
	return m
}

// ForSeats returns the first built-in map that has room for so many players.
func ForSeats(seats int) (*grid.Map, error) {
	if seats >= 1 {
		for _, name := range Names() {
			if m := builtin(name); len(m.Starts) >= seats {
				return m, nil
			}
		}
	}
	return nil, fmt.Errorf("a match has 1 to %d seats, not %d", grid.MaxStarts, seats)
}

// Open returns the built-in map of that name ("Twin Fords" or "twin-fords"), or
// else reads the file at that path.
func Open(nameOrPath string) (*grid.Map, error) {
	name := strings.NewReplacer(" ", "-", "_", "-").Replace(fold(nameOrPath))
	if slices.Contains(Names(), name) {
		return builtin(name), nil
	}
	data, err := readFile(nameOrPath)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%q is neither a file nor a built-in map (%s)", nameOrPath, strings.Join(Names(), ", "))
	}
	if err != nil {
		return nil, err
	}
	fileName := strings.TrimSuffix(filepath.Base(nameOrPath), filepath.Ext(nameOrPath))
	m, err := read(data, fileName, func(source string) ([]byte, error) {
		source = filepath.FromSlash(source)
		if !filepath.IsAbs(source) {
			source = filepath.Join(filepath.Dir(nameOrPath), source)
		}
		return readFile(source)
	})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", nameOrPath, err)
	}
	return m, nil
}

// Read reads a TMX file that has no folder around it, such as one dropped on a
// browser. Its tilesets must be embedded, or be the built-in one.
func Read(data []byte) (*grid.Map, error) {
	return read(data, "Untitled", func(string) ([]byte, error) { return nil, fs.ErrNotExist })
}

// readFile reads one byte more than the limit, so that decoding can tell a file that is too large.
func readFile(path string) ([]byte, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a plain file", path)
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	return io.ReadAll(io.LimitReader(f, MaxFileSize+1))
}

// fold returns a name in the form in which names are compared.
func fold(name string) string { return strings.ToLower(strings.TrimSpace(name)) }
