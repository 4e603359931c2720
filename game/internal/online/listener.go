//go:build !js

package online

import (
	"cmp"
	"encoding/hex"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strings"

	"github.com/ackack-rts/ackack/assets/web"
	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/game/internal/platform/store"
	"github.com/ackack-rts/ackack/game/internal/server/netlimit"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/net/discovery"
	"github.com/ackack-rts/ackack/net/signaling"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/msg"
)

// CanListen says whether this build can open a port, and so host or find games on a LAN.
const CanListen = true

// The most connections to a listener, in all and from one address. A browser opens up to six.
const maxConns, maxConnsEach = 512, 128

// listener is a peer's HTTP server on a LAN: the page, and its signalling endpoint. Every desktop
// player has one, so a match can be found through any of them. A nil listener serves nothing.
type listener struct {
	port    *netlimit.Listener
	server  *http.Server
	site    *web.Site
	signals *signaling.Endpoint
	own     *signaling.Conn
	machine string
	beacon  *discovery.Beacon // once there is a game to list
}

func listen(address string) (*listener, error) {
	port, err := netlimit.Listen(address, netlimit.Limits{Total: maxConns, Each: maxConnsEach})
	if err != nil {
		return nil, err
	}
	l := &listener{port: port, site: web.NewSite(), machine: discovery.MachineName()}
	l.signals, l.own = signaling.NewEndpoint(port.Bound().Addr().IsLoopback())
	routes := http.NewServeMux()
	routes.Handle("GET "+signaling.Path, l.signals)
	l.site.OfferGame()
	routes.Handle("GET /", l.site)
	l.server = netlimit.NewServer(routes, netlimit.Origin)
	go l.server.Serve(port) //nolint:errcheck // it returns only once closed
	return l, nil
}

// listenAsHost returns a host's listener, and what its lobby says about that. Unless told
// where, it takes the first free port from the usual one, so that a second game can open.
func listenAsHost(address string) (*listener, View, error) {
	const lastPort = DefaultPort + 20
	l, err := listen(address)
	for port := DefaultPort + 1; address == "" && errors.Is(err, netlimit.ErrInUse) && port <= lastPort; port++ {
		l, err = listen(fmt.Sprint(port))
	}
	if err != nil {
		return nil, View{}, err
	}
	view := View{Hosting: true, Addresses: l.addresses(), NoLink: msg.Of(l.site.Available())}
	if view.NoLink.IsZero() {
		view.Link = pageLink(view.Addresses[0])
	}
	return l, view, nil
}

// listenAsGuest gives a guest its listener. Unless told where, it takes the port that its
// seat had, which the others know, or else the one it came in by, which a player
// would guess. If that is in use, any will do.
func listenAsGuest(n *node) (err error) {
	e := &n.endpoint
	if n.self.Listen != "" {
		e.listener, err = listen(n.self.Listen)
	} else {
		host := ""
		if e.loopback {
			host = "127.0.0.1"
		}
		_, port, _ := net.SplitHostPort(append(slices.Clone(n.self.ticket.Own), n.game.address)[0])
		e.listener, _ = listen(net.JoinHostPort(host, port))
		if e.listener == nil {
			e.listener, _ = listen(net.JoinHostPort(host, "0")) // a guest can play without
		}
	}
	if e.listener != nil {
		n.links.attach(e.listener.own)
	}
	return err
}

// awaitCall listens at a ticket's address again, and plays if one of its match's peers dials that.
// They keep doing so, and it is the only way back to those that cannot be dialled, as browsers.
func (j joiner) awaitCall(t store.Ticket) error {
	if len(t.Own) == 0 {
		return ErrGone
	}
	own, err := netip.ParseAddrPort(t.Own[0])
	if err != nil {
		return err
	}
	address := fmt.Sprint(":", own.Port())
	if own.Addr().IsLoopback() {
		address = own.String()
	}
	l, err := listen(cmp.Or(j.player.Listen, address))
	if err != nil {
		return err
	}
	p := newPeer(j.session, l.own.Loopback, j.player)
	p.endpoint.listener = l
	p.game.match = ticketMatch(t)
	return p.run(j.ctx, l.own, 0)
}

// address returns what to listen on, to be found at the same place again.
func (l *listener) address() string {
	if l == nil {
		return ""
	}
	return l.port.Bound().String()
}

func (l *listener) conn() *signaling.Conn {
	if l == nil {
		return nil
	}
	return l.own
}

// addresses lists where the listener can be reached, the likeliest first. They can change during a match.
func (l *listener) addresses() (list []string) {
	if l == nil {
		return nil
	}
	bound := l.port.Bound()
	ips := []netip.Addr{bound.Addr()}
	if ips[0].IsUnspecified() {
		ips = discovery.Addresses()
	}
	if len(ips) == 0 {
		ips = []netip.Addr{netip.AddrFrom4([4]byte{127, 0, 0, 1})}
	}
	for _, ip := range ips[:min(len(ips), maxAddresses)] {
		list = append(list, netip.AddrPortFrom(ip, bound.Port()).String())
	}
	return list
}

func (l *listener) trust(pages []string) {
	if l != nil {
		l.signals.Trust(pages)
	}
}

func (l *listener) close() {
	if l == nil {
		return
	}
	_ = l.server.Close()
	_ = l.port.Close() // Serve may not have begun, and so not know it yet
	l.site.Close()
	if l.beacon != nil {
		l.beacon.Close()
	}
}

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
	g.Locked, g.NoSpectators = game.access.Locked(), game.access.NoSpectators()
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
