package signaling

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/ackack-rts/ackack/net/wire"
)

// target is somewhere to open a WebSocket.
type target struct {
	url    string
	name   string // for the player
	server bool
	host   string // of a server
}

func hostTarget(address string) target {
	return target{url: fmt.Sprintf("ws://%s%s?version=%d", address, Path, wire.Version), name: address}
}

func serverTarget(server, query string) target {
	base := "ws" + strings.TrimPrefix(strings.TrimSuffix(server, "/"), "http")
	t := target{url: fmt.Sprintf("%s%s?version=%d&%s", base, Path, wire.Version, query), name: server, server: true}
	if u, err := url.Parse(server); err == nil {
		t.host = u.Hostname()
	}
	return t
}

// Dial connects to the endpoint at an address that [ParseAddress] accepts.
// The context limits the connection's whole life.
func Dial(ctx context.Context, address string) (*Conn, error) {
	address, err := ParseAddress(address)
	if err != nil {
		return nil, err
	}
	t := hostTarget(address)
	if room, ok := ParseRoom(address); ok {
		t = serverTarget(room.Server, "room="+room.Code+"&door="+room.Endpoint)
	}
	s, welcome, err := t.open(ctx, nil)
	if err != nil {
		return nil, err
	}
	ctx, c, outbox := newConn(ctx)
	c.Self, c.Loopback = welcome.Peer, welcome.Loopback
	c.keepPass(t, welcome)
	go func() {
		defer c.close()
		defer close(c.events)
		c.pump(ctx, t, s, outbox)
	}()
	return c, nil
}

// open returns a socket that has been welcomed: as a guest, or with a claim as a host.
func (t target) open(ctx context.Context, claim *message) (socket, message, error) {
	o := race(ctx, maxDials, func(ctx context.Context) opening {
		s, err := openSocket(ctx, t.url)
		if err != nil || claim != nil {
			return opening{socket: s, err: err}
		}
		return awaitWelcome(ctx, s, nil)
	}, func(o opening) { o.socket.close() })
	if o.err == nil && claim != nil { // on the winner alone, since a second claim would oust the first
		ctx, cancel := withWakingTimeout(ctx, idleTimeout)
		defer cancel()
		o = awaitWelcome(ctx, o.socket, claim)
	}
	switch {
	case o.first.Type == typeRefusal:
		return o.socket, o.first, o.first.refusal()
	case o.err != nil:
		return o.socket, o.first, t.explain(o.err)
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
		err = failure{kind: wrongProtocol}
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

// pump serves the connection from a socket until either ends. It returns the highest peer that it heard of.
func (c *Conn) pump(ctx context.Context, t target, s socket, outbox <-chan message) (highest wire.Peer) {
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
		waiting, stop := context.WithTimeout(ctx, idleTimeout)
		m, err := s.read(waiting)
		stop()
		if err != nil {
			return highest
		}
		c.keepPass(t, m)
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

func (c *Conn) keepPass(t target, m message) {
	if m.Pass != nil && t.server {
		m.Pass.Host, m.Pass.Received = t.host, time.Now()
		c.pass.Store(m.Pass)
	}
}

// TCP doubles its pause after each loss, so under heavy loss one connection in a few stalls for
// a minute, while a fresh one would open in a second. A dial therefore races several.
const (
	// dialEvery is the head start of one attempt over the next.
	dialEvery = 1500 * time.Millisecond
	// attemptTime allows for TLS over a satellite, with a loss or two.
	attemptTime = 12 * time.Second
	// dialTime is when no further attempt begins.
	dialTime = 15 * time.Second
)

// opening is the outcome of an attempt: a socket, and the first message if that was waited for.
type opening struct {
	socket socket
	first  message
	err    error
}

// conclusive reports whether another attempt would end the same way. A network that loses a few
// packets in a row can also make a host seem unreachable, or have it hang up.
func (o opening) conclusive() bool {
	var f failure
	errors.As(o.err, &f)
	return o.err == nil || o.first.Type != "" || f.kind == refused || f.kind == unknownName || f.kind == badCertificate
}

// race returns the first attempt that is conclusive or ends at once, with at most so many under way.
// Those that succeed later are given to discard.
func race(ctx context.Context, most int, attempt func(context.Context) opening, discard func(opening)) opening {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	open, stop := withWakingTimeout(ctx, dialTime)
	defer stop()

	outcomes, running := make(chan opening), 0
	begin := func() {
		limited, cancel := withWakingTimeout(ctx, attemptTime)
		o := attempt(limited)
		if cause := context.Cause(limited); cause != nil && !o.conclusive() {
			o.err = cause
		}
		cancel()
		select {
		case outcomes <- o:
		case <-ctx.Done():
			if o.err == nil {
				discard(o)
			}
		}
	}
	last := opening{err: context.DeadlineExceeded}
	for next, rounds := time.After(0), 0; ; {
		select {
		case <-next:
			if open.Err() == nil && running < most {
				running++
				go begin()
			} else if running == 0 {
				return last
			}
			next = time.After(dialEvery)
			rounds++
		case o := <-outcomes:
			if o.conclusive() || rounds == 1 {
				return o
			}
			last = o
			running--
		case <-ctx.Done():
			return opening{err: context.Cause(ctx)}
		}
	}
}

// withWakingTimeout does not count the time in which the program stands still. A page dials as it
// starts, and on a slow device its first frames keep its one thread for longer than any host needs.
func withWakingTimeout(ctx context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	const step = 500 * time.Millisecond
	ctx, cancel := context.WithCancelCause(ctx)
	go func() {
		defer cancel(context.DeadlineExceeded)
		for ; limit > 0 && ctx.Err() == nil; limit -= step {
			select {
			case <-time.After(step):
			case <-ctx.Done():
			}
		}
	}()
	return ctx, func() { cancel(nil) }
}
