//go:build !js

package online

import (
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/game/internal/platform/store"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/net/discovery"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/grid"
)

// listedID is how many bytes of a match's id, or of a host's key, tell games apart.
const listedID = 8

func listedVersion() string { return fmt.Sprintf("protocol %d, %s", wire.Version, setup.Version()) }

type finder struct {
	*discovery.Browser
	tickets []store.Ticket
}

// Find starts to look for games on every network that this machine is on.
func Find(p Player) Finder { return finder{discovery.Browse(), p.tickets()} }

func (f finder) Games() (listings []Listing) {
	for _, g := range f.Browser.Games() {
		isTicket := func(t store.Ticket) bool { return strings.HasPrefix(t.Match, g.ID) }
		listings = append(listings, Listing{
			Name: lobby.CleanName(g.Name), Map: lobby.CleanLine(g.Map), Address: g.Address.String(), machine: g.Machine,
			Players: int(g.Players), Seats: int(g.Seats), Running: g.Running, Locked: g.Locked, NoSpectators: g.NoSpectators,
			Yours:   g.Running && slices.ContainsFunc(f.tickets, isTicket),
			Version: lobby.CleanLine(g.Version), Playable: g.Version == listedVersion(),
		})
	}
	return listings
}

// advertise lists a lobby, for its host, or a match with these seats, for any who plays in it.
// A listener on a loopback address is not listed, and sends no multicast.
func (l *listener) advertise(game *game, m *grid.Map, seats []setup.Seat) {
	if l == nil || l.own.Loopback {
		return
	}
	g := discovery.Game{Map: m.Name, Version: listedVersion(), Address: l.port.Bound(), Machine: l.machine}
	g.Locked, g.NoSpectators = game.gate.Locked(), game.gate.NoSpectators()
	g.Running = game.started
	if g.Running {
		g.ID, g.Name = hex.EncodeToString(game.match[:listedID]), seats[max(0, game.seatOf(game.host))].Name
		g.Players, g.Seats = uint8(len(seats)), uint8(len(seats))
	} else {
		host, _ := game.lobby.Holder(game.host)
		g.ID, g.Name = hex.EncodeToString(host.Key[:listedID]), host.Name
		g.Players = uint8(len(game.lobby.Seats.Taken()))
		g.Seats = uint8(len(filter(game.lobby.Seats, func(s lobby.Seat) bool { return s.Kind() != lobby.Closed })))
	}
	if l.beacon == nil {
		l.beacon = discovery.Announce(g)
	}
	l.beacon.Update(g)
}
