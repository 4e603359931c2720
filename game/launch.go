package game

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/net/lobby"
)

// begin opens the scene that the command line asked for.
func (a *app) begin() error {
	// To open a server's page is to name it.
	a.settings.Server = cmp.Or(a.launch.PageServer, a.settings.Server)
	switch l := a.launch; {
	case l.Fault != nil:
		a.report("Cannot open the file", l.Fault)
	case l.Skirmish != nil:
		config := *l.Skirmish
		config.Setup.Seats = slices.Clone(config.Setup.Seats)
		if seat := &config.Setup.Seats[config.Seat]; !seat.Computer {
			seat.Name = a.playerName()
		}
		a.play(config, nil)
		if a.launched, _ = a.scene.(*battle); a.launched != nil {
			a.launched.options.Record = a.sink(l.RecordPath)
		}
	case l.Recording != nil:
		a.watch(l.Recording)
	case l.Connect != nil:
		session, err := l.Connect(a.playerName(), a.sink(l.RecordPath))
		if err != nil {
			return err
		}
		a.show(&lobbyScene{session: session, back: &title{}})
	case l.Map != nil:
		a.show(newSkirmish(a))
	case l.PageServer != "" && l.PageHost != "": // a room's link
		a.show(newJoinForm(a))
	}
	return nil
}

// reachedLimit reports whether the command line's match has run the ticks that it asked for.
func (a *app) reachedLimit() bool {
	b := a.launched
	return b != nil && a.scene == scene(b) && b.config.Setup.MaxTicks > 0 && b.status.Phase == match.Over
}

// awaitAtEnd has the program wait for a channel to close before it ends.
func (a *app) awaitAtEnd(closed <-chan struct{}) {
	a.closing = append(slices.DeleteFunc(a.closing, func(c <-chan struct{}) bool { return !isOpen(c) }), closed)
}

// end leaves what is running, and gives the other players a moment to hear of it.
func (a *app) end() {
	a.scene.leave(a)
	a.backdrop.close(a)
	a.save()
	patience := time.After(3 * time.Second)
	for _, closed := range a.closing {
		select {
		case <-closed:
		case <-patience:
			return
		}
	}
}

func (a *app) playerName() string { return lobby.CleanName(a.settings.Name) }

func (a *app) player() online.Player {
	return online.Player{
		Name: a.playerName(), Record: a.sink(""), Data: online.OpenData(a.launch.DataDir, ""),
		Page: a.launch.PageHost, Server: a.settings.Server, Find: a.launch.Find,
	}
}

// setup returns a new match, without seats, on the map that was asked for or else the first.
func (a *app) setup() match.Setup {
	field := a.launch.Map
	if field == nil {
		field = a.shelf.first()
	}
	return match.Setup{Rules: a.launch.Rules, Map: field, Seed: rand.Uint64()}
}
