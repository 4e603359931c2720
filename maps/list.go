package maps

import (
	"cmp"
	"embed"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/msg"
)

// maxListed limits the maps that are read from a folder.
const maxListed = 500

//go:embed *.tmx ackack.tsx ackack.png
var builtinFiles embed.FS

// Entry describes a map without holding it.
type Entry struct {
	Name          string // by which [Find] knows it
	Title         string // the map's own name
	Players       int
	Width, Height int32
	Path          string // of its file; empty for a built-in map
	Err           error  // why the file is no map; then only Name and Path are set
}

// Open reads the map.
func (e Entry) Open() (*grid.Map, error) {
	if e.Path == "" {
		return builtin(e.Name), nil // Open would link the generator into the page
	}
	return withoutWarnings(OpenFS(Disk{}, filepath.ToSlash(e.Path)))
}

// builtinEntries spares a menu from reading every map. [ForSeats] takes the first that fits.
func builtinEntries() []Entry {
	entry := func(title string, players int, side int32) Entry {
		return Entry{Name: slug(title), Title: title, Players: players, Width: side, Height: side}
	}
	return []Entry{
		entry("Twin Fords", 2, 136),
		entry("Red Mesa", 2, 152),
		entry("Frostmere", 4, 216),
		entry("Caldera", 8, 352),
		entry("Cinder Pit", 2, 96),
		entry("Trident Gorge", 3, 192),
		entry("Three Holds", 6, 288),
		entry("The Narrows", 8, 512),
	}
}

// Names returns the names by which [Open] knows the built-in maps.
func Names() (names []string) {
	for _, e := range builtinEntries() {
		names = append(names, e.Name)
	}
	return names
}

func builtin(name string) *grid.Map {
	m, _, err := OpenFS(builtinFiles, name+".tmx")
	if err != nil {
		panic(err)
	}
	return m
}

// ForSeats returns the built-in map on which so many players meet unless they choose another.
func ForSeats(seats int) (*grid.Map, error) {
	for _, e := range builtinEntries() {
		if seats >= 1 && seats <= e.Players {
			return builtin(e.Name), nil
		}
	}
	return nil, msg.Error("maps.seats", msg.Int("Max", grid.MaxStarts), msg.Int("Seats", seats))
}

// List describes the built-in maps, those for fewer players first.
func List() []Entry {
	all := builtinEntries()
	slices.SortStableFunc(all, func(a, b Entry) int { return cmp.Compare(a.Players, b.Players) })
	return all
}

// ListFolder reads and describes the maps in a folder, which need not exist. A
// broken map is listed with its error. So is the folder, if it cannot be read.
func ListFolder(dir string) (all []Entry) {
	paths, err := mapFiles(dir)
	for _, path := range paths {
		e := Entry{Name: filepath.Base(path), Path: path}
		m, err := e.Open()
		if errors.Is(err, notTiled["map"]) && fold(filepath.Ext(path)) == ".json" {
			continue // a tileset, or a file of another program
		}
		e.Err = err
		if err == nil {
			e = Entry{Name: e.Name, Title: m.Name, Players: len(m.Starts), Width: m.Width, Height: m.Height, Path: path}
		}
		all = append(all, e)
	}
	if err != nil {
		all = append(all, Entry{Name: filepath.Base(dir), Path: dir, Err: err})
	}
	return all
}

func mapFiles(dir string) (paths []string, err error) {
	if dir == "" {
		return nil, nil
	}
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, entry := range entries {
		// Hidden files are what editors and file managers leave behind.
		if !IsFile(entry.Name()) || strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		if len(paths) == maxListed {
			return paths, msg.Error("maps.too_many", msg.Text("Folder", dir), msg.Int("Max", maxListed))
		}
		paths = append(paths, filepath.Join(dir, entry.Name()))
	}
	return paths, err
}

// findIn finds a map by its file's name, with or without the extension, or else by its title.
func findIn(dir, name string) (Entry, bool) {
	paths, _ := mapFiles(dir) // what cannot be listed is not found
	for _, path := range paths {
		if file := filepath.Base(path); slug(file) == slug(name) || slug(stem(file)) == slug(name) {
			return Entry{Name: file, Path: path}, true
		}
	}
	for _, e := range ListFolder(dir) {
		if e.Err == nil && slug(e.Title) == slug(name) {
			return e, true
		}
	}
	return Entry{}, false
}
