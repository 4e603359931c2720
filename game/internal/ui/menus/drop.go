package menus

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/game/internal/setup/lint"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/battle"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/game/internal/ui/roster"
	"github.com/ackack-rts/ackack/maps"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/rules"
)

// Drop takes the maps and rules files that were dropped on the window, for the next match, or opens a record.
func (m *Menus) Drop(files fs.FS) {
	a := m.app
	entries, err := fs.ReadDir(files, ".")
	a.Report("Cannot open the file", err)
	if slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.IsDir() || maps.IsFile(e.Name()) }) {
		m.dropMap(files)
		// What else came with a map are its tilesets and templates.
		entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return !strings.EqualFold(path.Ext(e.Name()), ".toml") })
	}
	for _, entry := range entries {
		if strings.EqualFold(path.Ext(entry.Name()), record.Extension) && !m.inMatch() {
			a.WatchFile(app.File(files, entry.Name()))
			return
		}
		if err := m.take(files, entry.Name()); err != nil {
			a.Report("Cannot open the file", fmt.Errorf("%s: %w", entry.Name(), err))
			return
		}
		if session := m.hostedLobby(); session != nil {
			session.SetRules(a.Launch.Rules)
			continue
		}
		a.Scene().Leave(a)
		a.Show(m.setUp())
	}
}

func (m *Menus) inMatch() bool {
	switch m.app.Scene().(type) {
	case *battle.Battle, *lobbyScene:
		return true
	}
	return false
}

func (m *Menus) take(files fs.FS, name string) error {
	if m.inMatch() && (m.hostedLobby() == nil || !strings.EqualFold(path.Ext(name), ".toml")) {
		return errors.New("files can be opened only before a match or lobby")
	}
	if strings.EqualFold(path.Ext(name), ".toml") {
		parsed, err := readDropped(files, name, rules.MaxFileSize, rules.Parse)
		if err == nil {
			m.app.Launch.Rules, m.rulesName = parsed, name
			m.app.ReportWarnings("The rules may have a mistake", lint.Rules(parsed))
		}
		return err
	}
	return errors.New("it is neither a map (.tmx, .tmj), rules (.toml) nor a record (.ackack)")
}

// readDropped reads one byte past the parser's limit, which is enough for that to refuse the file.
func readDropped[T any](files fs.FS, name string, limit int64, parse func([]byte) (*T, error)) (*T, error) {
	file, err := files.Open(name)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(file, limit+1))
	if err = errors.Join(err, file.Close()); err != nil {
		return nil, err
	}
	return parse(data)
}

// dropMap opens the map among dropped files. In a browser reading them waits for the page, so it is done later.
func (m *Menus) dropMap(files fs.FS) {
	m.app.Later(func() func() {
		field, warnings, err := openDropped(files, ".", 1)
		return func() {
			if !m.app.Report("Cannot open the map", cmp.Or(err, roster.Playable(field))) {
				m.takeMap(field)
				m.app.ReportWarnings(roster.MapMistake, warnings)
			}
		}
	})
}

var errNoMap = errors.New("there is no map in that folder; a map is a .tmx or .tmj file of Tiled")

// openDropped returns the first map in a folder, or in the folders so many levels within it.
func openDropped(files fs.FS, dir string, depth int) (m *grid.Map, warnings []string, failure error) {
	entries, err := fs.ReadDir(files, dir)
	if err != nil {
		return nil, nil, fmt.Errorf("cannot read what was dropped: %w", err)
	}
	failure = errNoMap
	for _, entry := range entries {
		name := entry.Name()
		if dir != "." {
			name = dir + "/" + name
		}
		onDisk, isOnDisk := entry.(ebiten.AbsPather)
		switch {
		case entry.IsDir() && depth > 0:
			m, warnings, err = openDropped(files, name, depth-1)
		case !maps.IsFile(name):
			continue
		case isOnDisk: // its tilesets need not be dropped with it
			m, warnings, err = maps.Find(onDisk.AbsPath(), "")
		default:
			m, warnings, err = maps.OpenFS(files, name)
		}
		if err == nil {
			return m, warnings, nil
		}
		if errors.Is(failure, errNoMap) {
			failure = err
		}
	}
	return nil, nil, failure
}

// takeMap sets up a match on a dropped map, unless that would take the player out of one.
func (m *Menus) takeMap(field *grid.Map) {
	a := m.app
	m.shelf.Adopt(field)
	switch session := m.hostedLobby(); {
	case !m.inMatch():
		a.Launch.Map = field // for a lobby too
		m.setUp().SetMap(field)
		a.Scene().Leave(a)
		a.Show(m.setUp())
	case session != nil:
		session.SetMap(field)
	default:
		a.Report("Map added", fmt.Errorf("%s is in the list of maps, for the next match that you set up", kit.MapName(field)))
	}
}
