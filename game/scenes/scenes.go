// Package scenes opens the files of scenes, together with the maps and the rules that they name.
// Package sim/scene has what a scene is.
package scenes

import (
	"cmp"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/maps"
	"github.com/ackack-rts/ackack/sim/datafile"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/scene"
)

// Options say where a scene gets its rules and its map.
type Options struct {
	// Rules, if not nil, replace those that the scene names.
	Rules *rules.Rules
	// Usual, if not nil, are for a scene that names none, instead of the built-in ones.
	Usual *rules.Rules
	// FindMap is [maps.Open], or a way to run its generator elsewhere.
	FindMap func(nameOrPath string) (*grid.Map, error)
}

// Open reads the scene in a file. The files that it names are looked for beside it, and then in the working directory.
func Open(file string, o Options) (*scene.Scene, error) {
	find := func(name string) string {
		name = filepath.FromSlash(slashed(name))
		if near := filepath.Join(filepath.Dir(file), name); !filepath.IsAbs(name) && isFile(maps.Disk{}, near) {
			return near
		}
		return name
	}
	return o.open(maps.Disk{}, file, find, func(name string) (*grid.Map, error) { return o.FindMap(find(name)) })
}

// OpenFS reads a scene among other files, such as those dropped on a page. Those have
// lost their folders, so a file that it names is also looked for by its last name alone.
func OpenFS(files fs.FS, file string, o Options) (*scene.Scene, error) {
	find := func(name string) string {
		if near := path.Join(path.Dir(file), slashed(name)); isFile(files, near) {
			return near
		}
		return path.Base(slashed(name))
	}
	return o.open(files, file, find, func(name string) (*grid.Map, error) {
		if !isFile(files, find(name)) {
			return o.FindMap(name)
		}
		m, _, err := maps.OpenFS(files, find(name))
		return m, err
	})
}

// open is given how to find the path of a file that the scene names, and how to open a map that is not built in.
func (o Options) open(
	files fs.FS, file string, find func(string) string, openMap func(string) (*grid.Map, error),
) (*scene.Scene, error) {
	data, err := ReadAtMost(files, file, scene.MaxFileSize+1)
	if err != nil {
		return nil, msg.Wrap(err, "scene.cannot_read")
	}
	s, err := scene.Parse(data, scene.Sources{
		Rules: func(name string) (*rules.Rules, error) {
			if name != "" && o.Rules == nil {
				return ReadRules(files, find(name))
			}
			return cmp.Or(o.Rules, o.Usual, assets.Rules()), nil
		},
		Map: func(name string) (*grid.Map, error) {
			if slices.Contains(maps.Names(), name) {
				return o.FindMap(name)
			}
			return openMap(name)
		},
	})
	return s, datafile.InFile(file, err)
}

// slashed lets a scene that was written on Windows work anywhere.
func slashed(name string) string { return strings.ReplaceAll(name, `\`, "/") }

func isFile(files fs.FS, name string) bool {
	info, err := fs.Stat(files, name)
	return err == nil && !info.IsDir()
}

// IsTOML reports whether a file's name is that of a scene or of rules.
func IsTOML(name string) bool { return strings.EqualFold(path.Ext(name), ".toml") }

// IsScene tells a scene from rules, by what the file holds.
func IsScene(files fs.FS, name string) bool {
	data, err := ReadAtMost(files, name, rules.MaxFileSize)
	return err == nil && scene.Resembles(data)
}

// ReadRules reads a rules file.
func ReadRules(files fs.FS, name string) (*rules.Rules, error) {
	data, err := ReadAtMost(files, name, rules.MaxFileSize+1)
	if err != nil {
		return nil, msg.Wrap(err, "cli.file.no_rules")
	}
	r, err := rules.Parse(data)
	return r, datafile.InFile(name, err)
}

// ReadAtMost reads the start of a file. One byte more than a parser's limit is enough for that to refuse it.
func ReadAtMost(files fs.FS, name string, limit int64) ([]byte, error) {
	file, err := files.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, limit))
}
