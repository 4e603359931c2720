package signaling

import (
	"context"
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/ackack-rts/ackack/net/wire"
)

// place is somewhere to open a WebSocket.
type place struct {
	url    string
	name   string // for the player
	server bool
	host   string // of a server
}

func hubPlace(address string) place {
	return place{url: fmt.Sprintf("ws://%s%s?version=%d", address, Path, wire.Version), name: address}
}

func serverPlace(server, query string) place {
	base := "ws" + strings.TrimPrefix(strings.TrimSuffix(server, "/"), "http")
	p := place{url: fmt.Sprintf("%s%s?version=%d&%s", base, Path, wire.Version, query), name: server, server: true}
	if u, err := url.Parse(server); err == nil {
		p.host = u.Hostname()
	}
	return p
}

// Dial connects to the hub at an address that [ParseAddress] accepts. Its errors
// are fit to show a player. The context limits the connection's whole life.
func Dial(ctx context.Context, address string) (*Conn, error) {
	address, err := ParseAddress(address)
	if err != nil {
		return nil, err
	}
	p := hubPlace(address)
	if room, ok := ParseRoom(address); ok {
		p = serverPlace(room.Server, "room="+room.Code+"&door="+room.Door)
	}
	s, welcome, err := p.open(ctx, nil)
	if err != nil {
		return nil, err
	}
	ctx, c, outbox := newConn(ctx)
	c.Self, c.Loopback = welcome.Peer, welcome.Loopback
	c.keepPass(p, welcome)
	go func() {
		defer c.close()
		defer close(c.events)
		c.carry(ctx, p, s, outbox)
	}()
	return c, nil
}

// open returns a socket that has been welcomed: as a guest, or with a claim as a host.
func (p place) open(ctx context.Context, claim *message) (socket, message, error) {
	o := race(ctx, maxDials, func(ctx context.Context) opening {
		s, err := openSocket(ctx, p.url)
		if err != nil || claim != nil {
			return opening{socket: s, err: err}
		}
		return awaitWelcome(ctx, s, nil)
	}, func(o opening) { o.socket.close() })
	if o.err == nil && claim != nil { // on the winner alone, since a second claim would oust the first
		ctx, cancel := withWakingTimeout(ctx, patience)
		defer cancel()
		o = awaitWelcome(ctx, o.socket, claim)
	}
	switch {
	case o.first.Type == typeRefusal:
		return o.socket, o.first, o.first.refusal()
	case o.err != nil:
		return o.socket, o.first, p.explain(o.err)
	}
	return o.socket, o.first, nil
}

// awaitWelcome closes a socket that brings anything else.
func awaitWelcome(ctx context.Context, s socket, claim *message) opening {
	if claim != nil {
		_ = s.write(ctx, *claim) // a refusal may have overtaken it
	}
	first, err := s.read(ctx)
	if err == nil && first.Type == typeWelcome && (first.Peer == wire.Host) == (claim != nil) {
		return opening{socket: s, first: first}
	}
	s.close()
	if err = context.Cause(ctx); err == nil {
		err = failure{kind: stranger}
	}
	return opening{first: first, err: err}
}

// newConn returns a connection whose sends wait in a queue, and a context that closing it ends.
func newConn(ctx context.Context) (context.Context, *Conn, <-chan message) {
	ctx, cancel := context.WithCancel(ctx)
	outbox := make(chan message, maxQueued)
	return ctx, &Conn{events: make(chan Event, maxQueued), close: cancel, send: func(m message) {
		select {
		case outbox <- m:
		default: // the link that needed it times out, and says so
		}
	}}, outbox
}

// carry serves the connection from a socket until either ends. It returns the highest peer that it heard of.
func (c *Conn) carry(ctx context.Context, p place, s socket, outbox <-chan message) (highest wire.Peer) {
	ctx, cancel := context.WithCancel(ctx)
	defer s.close()
	defer cancel()
	go func() {
		defer cancel()
		for err := error(nil); err == nil; {
			select {
			case m := <-outbox:
				err = s.write(ctx, m)
			case <-ctx.Done():
				return
			}
		}
	}()
	for {
		waiting, stop := context.WithTimeout(ctx, patience)
		m, err := s.read(waiting)
		if stop(); err != nil {
			return highest
		}
		c.keepPass(p, m)
		if event, ok := m.event(); ok {
			highest = max(highest, event.From)
			select {
			case c.events <- event:
			case <-ctx.Done():
				return highest
			}
		}
	}
}

func (c *Conn) keepPass(p place, m message) {
	if m.Pass != nil && p.server {
		m.Pass.Host, m.Pass.Received = p.host, time.Now()
		c.pass.Store(m.Pass)
	}
}
