package menus

import (
	"context"
	"io/fs"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/bake"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/platform/store"
	"github.com/ackack-rts/ackack/game/internal/ui/battle"
	"github.com/ackack-rts/ackack/game/scenes"
	"github.com/ackack-rts/ackack/sim/datafile"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/scene"
)

// dropScene plays the first scene among dropped files, and reports whether there is one.
// The other files are then taken for its map and its rules.
func (m *Menus) dropScene(files fs.FS, entries []fs.DirEntry) bool {
	i := slices.IndexFunc(entries, func(e fs.DirEntry) bool {
		return scenes.IsTOML(e.Name()) && scenes.IsScene(files, e.Name())
	})
	if i < 0 {
		return false
	}
	a, entry := m.app, entries[i]
	if !m.mayOpenScene() {
		return a.ShowError("drop.cannot_open", datafile.InFile(entry.Name(), msg.Error("drop.too_late")))
	}
	options, mapsDir := scenes.Options{Usual: m.rules}, store.MapsDir(a.Launch.DataDir)
	a.Await("scene.window.opening", func(ctx context.Context) func() {
		options.FindMap = func(name string) (*grid.Map, error) {
			field, _, err := bake.FindMap(ctx, name, mapsDir)
			return field, err
		}
		s, err := openScene(files, entry, options)
		var config client.Config
		if err == nil {
			config, err = client.PlayScene(entry.Name(), s)
		}
		return func() {
			if !a.ShowError("drop.cannot_open", err) && m.mayOpenScene() {
				a.Scene().Leave(a)
				m.Play(m.named(config))
				a.ShowWarnings("scene.window.mistake", s.Warnings)
			}
		}
	})
	return true
}

func openScene(files fs.FS, entry fs.DirEntry, options scenes.Options) (*scene.Scene, error) {
	if onDisk, ok := entry.(ebiten.AbsPather); ok { // what it names need not be dropped with it
		return scenes.Open(onDisk.AbsPath(), options)
	}
	return scenes.OpenFS(files, entry.Name(), options)
}

// mayOpenScene lets one scene replace another, so that its author can drop it again after each change.
func (m *Menus) mayOpenScene() bool {
	b, inBattle := m.app.Scene().(*battle.Battle)
	return !m.inMatch() || inBattle && b.PlaysScene()
}

// named gives the player's seat the player's name. A scene's other seats are called as its file numbers them.
func (m *Menus) named(config client.Config) client.Config {
	config.Setup.Seats = slices.Clone(config.Setup.Seats)
	for i := range config.Setup.Seats {
		switch seat := &config.Setup.Seats[i]; {
		case i == int(config.Seat) && !seat.Computer:
			seat.Name = m.app.PlayerName()
		case config.Scene != nil:
			seat.Name = lang.Text("scene.window.seat", msg.Int("Seat", i))
		}
	}
	return config
}
