package menus

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/bake"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/game/internal/setup/lint"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/battle"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/game/internal/ui/roster"
	"github.com/ackack-rts/ackack/game/scenes"
	"github.com/ackack-rts/ackack/maps"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/rules"
)

// Drop takes the maps and rules files that were dropped on the window, for the next match,
// or opens a record or a scene.
func (m *Menus) Drop(files fs.FS) {
	a := m.app
	entries, err := fs.ReadDir(files, ".")
	a.ShowError("drop.cannot_open", err)
	if m.dropScene(files, entries) {
		return
	}
	if slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.IsDir() || maps.IsFile(e.Name()) }) {
		m.dropMap(files)
		// What else came with a map are its tilesets and templates.
		entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return !scenes.IsTOML(e.Name()) })
	}
	for _, entry := range entries {
		name := entry.Name()
		if strings.EqualFold(path.Ext(name), record.Extension) && !m.inMatch() {
			a.WatchFile(app.File(files, name))
			return
		}
		if a.ShowError("drop.cannot_open", msg.Wrap(m.takeRules(files, name), "drop.in_file", msg.Text("Name", name))) {
			return
		}
		if session := m.hostedLobby(); session != nil {
			session.SetRules(m.rules)
		} else {
			a.Scene().Leave(a)
			a.Show(m.setUp())
		}
	}
}

func (m *Menus) inMatch() bool {
	switch m.app.Scene().(type) {
	case *battle.Battle, *lobbyScene:
		return true
	}
	return false
}

func (m *Menus) takeRules(files fs.FS, name string) error {
	switch {
	case m.inMatch() && (m.hostedLobby() == nil || !scenes.IsTOML(name)):
		return msg.Error("drop.too_late")
	case !scenes.IsTOML(name):
		return msg.Error("drop.unknown")
	}
	data, err := scenes.ReadAtMost(files, name, rules.MaxFileSize+1)
	if err != nil {
		return err
	}
	parsed, err := rules.Parse(data)
	if err != nil {
		return err
	}
	m.rules, m.rulesName = parsed, name
	m.app.ShowWarnings("drop.rules_mistake", lint.Rules(parsed))
	return nil
}

// dropMap opens the map among dropped files. In a browser reading them waits for the page, so it is done later.
func (m *Menus) dropMap(files fs.FS) {
	m.app.Later(func() func() {
		field, warnings, err := openDropped(files, ".", 1)
		return func() {
			if !m.app.ShowError(roster.CannotOpenMap, cmp.Or(err, roster.Playable(field))) {
				m.takeMap(field)
				m.app.ShowWarnings(roster.MapMistake, warnings)
			}
		}
	})
}

const errNoMap msg.Code = "drop.no_map"

// openDropped returns the first map in a folder, or in the folders so many levels within it.
func openDropped(files fs.FS, dir string, depth int) (m *grid.Map, warnings []msg.Message, failure error) {
	entries, err := fs.ReadDir(files, dir)
	if err != nil {
		return nil, nil, msg.Wrap(err, "drop.unreadable")
	}
	failure = errNoMap
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		onDisk, isOnDisk := entry.(ebiten.AbsPather)
		switch {
		case entry.IsDir() && depth > 0:
			m, warnings, err = openDropped(files, name, depth-1)
		case !maps.IsFile(name):
			continue
		case isOnDisk: // its tilesets need not be dropped with it
			m, warnings, err = bake.FindMap(context.Background(), onDisk.AbsPath(), "")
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
	m.maps.Adopt(a, field)
	switch session := m.hostedLobby(); {
	case !m.inMatch():
		m.givenMap = field // for a lobby too
		m.setUp().SetMap(field)
		a.Scene().Leave(a)
		a.Show(m.setUp())
	case session != nil:
		session.SetMap(field)
	default:
		a.ShowError("drop.added_title", msg.Error("drop.added", msg.Text("Map", kit.MapName(field))))
	}
}
