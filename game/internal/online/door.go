//go:build !js

package online

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"slices"

	"github.com/ackack-rts/ackack/assets/web"
	"github.com/ackack-rts/ackack/game/internal/platform/store"
	"github.com/ackack-rts/ackack/game/internal/server/gate"
	"github.com/ackack-rts/ackack/net/discovery"
	"github.com/ackack-rts/ackack/net/signaling"
)

// CanListen says whether this build can open a port, and so host or find games on a LAN.
const CanListen = true

// The most connections to a door, in all and from one address. A browser opens up to six.
const maxConns, maxConnsEach = 512, 128

// door is a peer's HTTP server: the page, and a hub through which to call the
// peer. Every desktop player has one, so a match can be found through any of
// them. A nil door leads nowhere.
type door struct {
	listener *gate.Listener
	server   *http.Server
	site     *web.Site
	signals  *signaling.Hub
	own      *signaling.Conn
	machine  string
	beacon   *discovery.Beacon // once there is a game to list
}

func newDoor(address string) (*door, error) {
	listener, err := gate.Listen(address, gate.Limits{Total: maxConns, Each: maxConnsEach})
	if err != nil {
		return nil, err
	}
	d := &door{listener: listener, site: web.NewSite(), machine: discovery.MachineName()}
	d.signals, d.own = signaling.NewHub(d.bound().Addr().IsLoopback())
	routes := http.NewServeMux()
	routes.Handle("GET "+signaling.Path, d.signals)
	d.site.OfferGame()
	routes.Handle("GET /", d.site)
	d.server = gate.NewServer(routes, gate.Origin)
	go d.server.Serve(listener) //nolint:errcheck // it returns only once closed
	return d, nil
}

// openHostDoor returns a host's door, and what its lobby says about that. Unless told
// where, it takes the first free port from the usual one, so that a second game can open.
func openHostDoor(address string) (*door, View, error) {
	const spares = 20
	d, err := newDoor(address)
	for port := DefaultPort + 1; address == "" && errors.Is(err, gate.ErrInUse) && port <= DefaultPort+spares; port++ {
		d, err = newDoor(fmt.Sprint(port))
	}
	if err != nil {
		return nil, View{}, err
	}
	view := View{Hosting: true, Addresses: d.addresses()}
	if err := d.site.Available(); err != nil {
		view.NoBrowser = err.Error()
	} else {
		view.Link = pageLink(view.Addresses[0])
	}
	return d, view, nil
}

// openDoor gives a guest its door. Unless told where, it takes the port that its
// seat had, which the others know, or else the one it came in by, which a player
// would guess. If that is in use, any will do.
func (p *peer) openDoor() (err error) {
	if p.player.Listen != "" {
		p.door, err = newDoor(p.player.Listen)
	} else {
		host := ""
		if p.loopback {
			host = "127.0.0.1"
		}
		_, port, _ := net.SplitHostPort(append(slices.Clone(p.ticket.Own), p.address)[0])
		if p.door, _ = newDoor(net.JoinHostPort(host, port)); p.door == nil {
			p.door, _ = newDoor(net.JoinHostPort(host, "0")) // a guest can play without
		}
	}
	if p.door != nil {
		p.plug(p.door.own)
	}
	return err
}

// awaitCall opens a ticket's door again, and plays if one of its match's peers
// dials that. They keep doing so, and it is the only way back to those that have
// no door themselves, as browsers.
func awaitCall(ctx context.Context, s *Session, player Player, t store.Ticket) error {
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
	d, err := newDoor(cmp.Or(player.Listen, address))
	if err != nil {
		return err
	}
	p := newPeer(s, d.own.Loopback, player)
	p.door, p.match = d, ticketMatch(t)
	return p.run(ctx, d.own, 0)
}

func (d *door) bound() netip.AddrPort { return d.listener.Bound() }

// listening returns what to listen on, to be found at the same place again.
func (d *door) listening() string {
	if d == nil {
		return ""
	}
	return d.bound().String()
}

func (d *door) hub() *signaling.Conn {
	if d == nil {
		return nil
	}
	return d.own
}

// addresses are looked up each time, since they can change during a match.
func (d *door) addresses() []string {
	if d == nil {
		return nil
	}
	list := addresses(d.bound())
	return list[:min(len(list), maxAddresses)]
}

func (d *door) trust(pages []string) {
	if d != nil {
		d.signals.Trust(pages)
	}
}

func (d *door) close() {
	if d == nil {
		return
	}
	// Serve may not have begun, and so not know the listener yet.
	_, _ = d.server.Close(), d.listener.Close()
	d.site.Close()
	if d.beacon != nil {
		d.beacon.Close()
	}
}

// addresses lists where a listener can be reached, the likeliest first.
func addresses(bound netip.AddrPort) []string {
	ips := []netip.Addr{bound.Addr().Unmap()}
	if ips[0].IsUnspecified() {
		if ips = discovery.Addresses(); len(ips) == 0 {
			ips = []netip.Addr{netip.AddrFrom4([4]byte{127, 0, 0, 1})}
		}
	}
	list := make([]string, len(ips))
	for i, ip := range ips {
		list[i] = netip.AddrPortFrom(ip, bound.Port()).String()
	}
	return list
}
