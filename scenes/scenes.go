// Package scenes opens the files of scenes, together with the maps and the rules that they name.
// Package sim/scene has what a scene is.
package scenes

import (
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/maps"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/scene"
)

// Options change where a scene gets its rules and its map. The zero value is ready to use.
type Options struct {
	// Rules, if not nil, replace those that the scene names, or the built-in ones.
	Rules *rules.Rules
	// FindMap, if not nil, replaces [maps.Open].
	FindMap func(nameOrPath string) (*grid.Map, error)
}

// Open reads the scene in a file. The files that it names are looked for beside it, and then in the working directory.
func Open(path string, o Options) (*scene.Scene, error) {
	data, err := readAtMost(path, scene.MaxFileSize+1)
	if err != nil {
		return nil, msg.Wrap(err, "scene.cannot_read")
	}
	s, err := scene.Parse(data, o.sources(filepath.Dir(path)))
	return s, InFile(path, err)
}

// InFile has an error, if there is one, name its file.
func InFile(path string, err error) error {
	return msg.Wrap(err, "cli.file.mistake", msg.Text("Path", path))
}

func (o Options) sources(dir string) scene.Sources {
	if o.FindMap == nil {
		o.FindMap = maps.Open
	}
	return scene.Sources{
		Rules: func(file string) (*rules.Rules, error) {
			switch {
			case o.Rules != nil:
				return o.Rules, nil
			case file == "":
				return assets.Rules(), nil
			}
			return ReadRules(beside(dir, file))
		},
		Map: func(name string) (*grid.Map, error) {
			if !slices.Contains(maps.Names(), name) {
				name = beside(dir, name)
			}
			return o.FindMap(name)
		},
	}
}

// beside returns the path of a file in a folder if it is there, and otherwise its name.
func beside(dir, name string) string {
	path := filepath.Join(dir, filepath.FromSlash(name))
	if info, err := os.Stat(path); err != nil || info.IsDir() || filepath.IsAbs(name) {
		return name
	}
	return path
}

// ReadRules reads a rules file.
func ReadRules(path string) (*rules.Rules, error) {
	data, err := readAtMost(path, rules.MaxFileSize+1)
	if err != nil {
		return nil, msg.Wrap(err, "cli.file.no_rules")
	}
	r, err := rules.Parse(data)
	return r, InFile(path, err)
}

// readAtMost is given one byte more than a parser's limit, which is enough for that to refuse the file.
func readAtMost(path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, limit))
}
