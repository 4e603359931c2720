// Package maps holds the built-in maps, generates others from a seed, reads the
// files of the Tiled editor, and checks that a map is fair.
//
// Every map that it returns has passed [grid.Map.Validate], and belongs to the caller.
package maps

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/phrase"
)

// maxFileSize limits a map's file, and also its tilesets and templates together, in bytes.
const maxFileSize = 32 << 20

// Open returns the built-in map of that name ("Twin Fords" or "twin-fords"), or
// the generated one ("rivers-4-256-7"), or else reads the file at that path.
func Open(nameOrPath string) (*grid.Map, error) {
	return withoutWarnings(Find(Generate, nameOrPath, ""))
}

func withoutWarnings(m *grid.Map, _ []msg.Message, err error) (*grid.Map, error) { return m, err }

// Find is like [Open], and last looks for a map of that name in a folder. Its
// warnings name what is ignored in a file, such as a misspelt property.
// generate is [Generate], or a way to run that elsewhere, such as in a Web Worker.
func Find(generate func(Recipe) (*grid.Map, error), nameOrPath, dir string) (*grid.Map, []msg.Message, error) {
	if name := slug(nameOrPath); slices.Contains(Names(), name) {
		return builtin(name), nil, nil
	}
	if recipe, ok := ParseRecipe(nameOrPath); ok {
		m, err := generate(recipe)
		return m, nil, err
	}
	for _, name := range []string{filepath.ToSlash(nameOrPath), strings.ReplaceAll(nameOrPath, `\`, "/")} {
		if found, ok := matchCase(Disk{}, name); ok {
			return OpenFS(Disk{}, found)
		}
	}
	if _, err := fs.Stat(Disk{}, nameOrPath); errors.Is(err, fs.ErrPermission) {
		return nil, nil, err
	}
	if entry, ok := findIn(dir, nameOrPath); ok {
		return OpenFS(Disk{}, filepath.ToSlash(entry.Path))
	}
	return nil, nil, msg.Error("maps.unknown", msg.Text("Name", strconv.Quote(nameOrPath)), msg.List("Names", Names()))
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

// quoted is an argument for text from a file.
func quoted(name, text string) msg.Arg { return phrase.Quoted(name, text, 200) }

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

const (
	// maxLinked limits the tilesets and templates that one map reads.
	maxLinked = 128

	// maxPath limits the path of one, in bytes.
	maxPath = 1024
)

// folder reads the files that a map refers to. Its paths have slashes, and
// start from the map's own folder unless they are absolute.
type folder struct {
	files fs.FS // nil for a map that may open nothing
	home  string
	// What was read so far.
	linked, bytes int
}

// Disk is the machine's files. Unlike [os.DirFS] it lets a path lead upwards,
// as Tiled's do when maps share a tileset.
type Disk struct{}

// Open implements [fs.FS].
func (Disk) Open(name string) (fs.File, error) { return os.Open(filepath.FromSlash(name)) }

// Stat implements [fs.StatFS].
func (Disk) Stat(name string) (fs.FileInfo, error) { return os.Stat(filepath.FromSlash(name)) }

// resolve returns the path that source means in the file at from.
func resolve(from, source string) string {
	source = strings.ReplaceAll(source, `\`, "/")
	if isAbsolute(source) {
		return path.Clean(source)
	}
	return path.Join(path.Dir(from), source)
}

func isAbsolute(name string) bool {
	return path.IsAbs(name) || len(name) > 2 && name[1:3] == ":/"
}

// read returns a linked file. A map made on another machine may spell its path
// in another letter case, or name a folder that was not passed on with it, so
// the file is also looked for beside the map. From is where its own paths start.
func (f *folder) read(name string) (data []byte, from string, err error) {
	f.linked++
	switch {
	case f.linked > maxLinked:
		return nil, "", msg.Error("maps.linked.too_many", msg.Int("Max", maxLinked))
	case len(name) > maxPath:
		return nil, "", msg.Error("maps.linked.long_path", msg.Int("Max", maxPath))
	case f.files == nil:
		return nil, "", fs.ErrNotExist
	}
	whole := name
	if !isAbsolute(name) {
		whole = path.Join(f.home, name)
	}
	found, ok := matchCase(f.files, whole)
	if !ok {
		name = path.Base(name)
		if found, ok = matchCase(f.files, path.Join(f.home, name)); !ok {
			return nil, "", fs.ErrNotExist
		}
	}
	data, err = readFile(f.files, found)
	f.bytes += len(data)
	if f.bytes > maxFileSize {
		return nil, "", msg.Error("maps.linked.oversize", msg.Int("Mebibytes", maxFileSize>>20))
	}
	return data, name, err
}

// matchCase returns a path in the letter case in which it exists.
func matchCase(files fs.FS, name string) (string, bool) {
	if _, err := fs.Stat(files, name); err == nil {
		return name, true
	}
	if path.Dir(name) == name {
		return "", false
	}
	dir, ok := matchCase(files, path.Dir(name))
	if !ok {
		return "", false
	}
	if info, err := fs.Stat(files, dir); err != nil || !info.IsDir() {
		return "", false
	}
	entries, _ := fs.ReadDir(files, dir) // what cannot be listed is as good as missing
	for _, entry := range entries {
		if strings.EqualFold(entry.Name(), path.Base(name)) {
			return path.Join(dir, entry.Name()), true
		}
	}
	return "", false
}

// readFile reads one byte more than the limit, so that decoding can tell a file that is too large.
func readFile(files fs.FS, name string) ([]byte, error) {
	info, err := fs.Stat(files, name)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, msg.Error("maps.file.not_plain")
	}
	file, err := files.Open(name)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(file, maxFileSize+1))
	return data, errors.Join(err, file.Close())
}

// stem returns a file's name without its folder and extension.
func stem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }
