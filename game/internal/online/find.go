//go:build !js

package online

import (
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/game/internal/platform/store"
	"github.com/ackack-rts/ackack/net/discovery"
	"github.com/ackack-rts/ackack/net/lobby"
	"github.com/ackack-rts/ackack/net/wire"
)

// listedID is how many bytes of a match's id, or of a host's key, tell games apart.
const listedID = 8

func listedVersion() string { return fmt.Sprintf("protocol %d, %s", wire.Version, match.Version()) }

type finder struct {
	*discovery.Browser
	tickets []store.Ticket
}

// Find starts to look for games on every network that this machine is on.
func Find(p Player) Finder { return finder{discovery.Browse(), p.tickets()} }

func (f finder) Games() (listings []Listing) {
	for _, g := range f.Browser.Games() {
		listings = append(listings, Listing{
			Name: lobby.CleanName(g.Name), Map: lobby.CleanLine(g.Map), Address: g.Address.String(), machine: g.Machine,
			Players: int(g.Players), Seats: int(g.Seats), Running: g.Running, Locked: g.Locked, NoSpectators: g.NoSpectators,
			Yours:   g.Running && slices.ContainsFunc(f.tickets, func(t store.Ticket) bool { return strings.HasPrefix(t.Match, g.ID) }),
			Version: lobby.CleanLine(g.Version), Playable: g.Version == listedVersion(),
		})
	}
	return listings
}

// advertise has a lobby listed by its host, and a match by all who play in it.
// A door on a loopback address is not listed, and sends no multicast.
func (p *peer) advertise() {
	d := p.door
	if d == nil || d.own.Loopback || p.link == nil && p.room == nil {
		return
	}
	g := discovery.Game{Map: p.view.Map.Name, Version: listedVersion(), Address: d.bound(), Running: p.link != nil}
	g.Locked, g.NoSpectators = p.gate.Locked(), p.gate.NoSpectators()
	if g.Running {
		seats := p.link.runner.Setup().Seats
		opener := slices.IndexFunc(seats, func(s match.Seat) bool { return s.Key == p.opener })
		g.ID, g.Name = hex.EncodeToString(p.match[:listedID]), seats[max(0, opener)].Name
		g.Players, g.Seats = uint8(len(seats)), uint8(len(seats))
	} else {
		own := p.view.Seats[p.view.Self]
		g.ID, g.Name, g.Players = hex.EncodeToString(own.Key[:listedID]), own.Name, uint8(len(p.view.Seats.Taken()))
		for _, seat := range p.view.Seats {
			if seat.Kind != lobby.Closed {
				g.Seats++
			}
		}
	}
	if g.Machine = d.machine; d.beacon == nil {
		d.beacon = discovery.Announce(g)
	}
	d.beacon.Update(g)
}
