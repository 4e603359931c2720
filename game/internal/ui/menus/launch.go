package menus

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/battle"
)

// begin opens the scene that the command line asked for.
func (m *Menus) begin(a *app.App) error {
	// To open a server's page is to name it.
	a.Settings.Server = cmp.Or(a.Launch.PageServer, a.Settings.Server)
	switch l := a.Launch; {
	case l.Fault != nil:
		a.Report("Cannot open the file", l.Fault)
	case l.Skirmish != nil:
		config := *l.Skirmish
		config.Setup.Seats = slices.Clone(config.Setup.Seats)
		if seat := &config.Setup.Seats[config.Seat]; !seat.Computer {
			seat.Name = a.PlayerName()
		}
		m.launched = m.play(battle.Plan{Config: config, RecordPath: l.RecordPath})
	case l.Recording != nil:
		a.WatchOpened(l.RecordingName, l.Recording)
	case l.Connect != nil:
		session, err := l.Connect(a.PlayerName(), a.Sink(l.RecordPath))
		if err != nil {
			return err
		}
		m.enter(session, "")
	case l.Map != nil:
		a.Show(m.setUp())
	case l.Invited: // joining there also takes a seat again, if its match is still running
		a.Show(m.newJoinForm())
	}
	return nil
}

// ReachedLimit reports whether the command line's match has run the ticks that it asked for.
func (m *Menus) ReachedLimit() bool {
	b := m.launched
	return b != nil && m.app.Scene() == b && b.Setup.MaxTicks > 0 && b.Status().Phase == client.Over
}

// Launched returns the solo match that the command line asked for, or nil.
func (m *Menus) Launched() client.Match {
	if m.launched == nil || m.app.Launch.Skirmish == nil {
		return nil
	}
	return m.launched.View.Match
}

// freshSetup returns a new match, without seats, on the map that was asked for or else the first.
func (m *Menus) freshSetup() setup.Match {
	field := m.app.Launch.Map
	if field == nil {
		field = m.shelf.First()
	}
	return setup.Match{Rules: m.app.Launch.Rules, Map: field, Seed: rand.Uint64()}
}
