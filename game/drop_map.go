package game

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/maps"
	"github.com/ackack-rts/ackack/sim/grid"
)

// droppedMap is what came of files that were dropped on the window.
type droppedMap struct {
	field *grid.Map
	err   error
}

// dropMap opens the map among dropped files. In a browser reading them waits for the page, so it is a job.
func (a *app) dropMap(files fs.FS) {
	a.shelf.dropped.start(func() droppedMap {
		m, err := openDropped(files, ".", 1)
		return droppedMap{m, cmp.Or(err, playable(m))}
	})
}

var errNoMap = errors.New("there is no map in that folder; a map is a .tmx or .tmj file of Tiled")

// openDropped returns the first map in a folder, or in the folders so many levels within it.
func openDropped(files fs.FS, dir string, depth int) (m *grid.Map, failure error) {
	entries, err := fs.ReadDir(files, dir)
	if err != nil {
		return nil, fmt.Errorf("cannot read what was dropped: %w", err)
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
			m, err = openDropped(files, name, depth-1)
		case !maps.IsFile(name):
			continue
		case isOnDisk: // its tilesets need not be dropped with it
			m, err = maps.Open(onDisk.AbsPath())
		default:
			m, err = maps.OpenFS(files, name)
		}
		if err == nil {
			return m, nil
		}
		if errors.Is(failure, errNoMap) {
			failure = err
		}
	}
	return nil, failure
}

// takeDroppedMap sets up a match on a dropped map, unless that would take the player out of one.
func (a *app) takeDroppedMap() {
	d, done := a.shelf.dropped.poll()
	if !done || a.report("Cannot open the map", d.err) {
		return
	}
	a.shelf.keep(d.field)
	a.shelf.generator.stop()
	switch session := a.hostedLobby(); {
	case !a.inMatch():
		a.launch.Map = d.field // for a lobby too
		newSkirmish(a).SetMap(d.field)
		a.scene.leave(a)
		a.show(newSkirmish(a))
	case session != nil:
		session.SetMap(d.field)
	default:
		a.report("Map added", fmt.Errorf("%s is in the list of maps, for the next match that you set up", mapName(d.field)))
	}
}
