package online

import (
	"context"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/net/rtc"
	"github.com/ackack-rts/ackack/net/signaling"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/msg"
)

// Each step of a link's set-up repeats what is lost after a pause that doubles. Under heavy loss a few
// attempts therefore stall, while most get through in seconds. So none is given up while it gets on,
// one that stalls is joined by another, and whichever is ready first is used.
const (
	// An attempt has stalled after minStall and as long again as its last step took, up to maxStall.
	minStall, maxStall = 3 * time.Second, 12 * time.Second
	// maxAttempts may be under way to one peer by one means.
	maxAttempts = 4
	// setupTimeout is how long a link that is of no use yet may stand still.
	setupTimeout = 30 * time.Second
)

func (l *link) stalled(now time.Time) bool {
	return now.Sub(l.movedAt) > min(minStall+l.lastStep, maxStall)
}

func (l *link) timedOut(now time.Time) bool { return now.Sub(l.movedAt) > setupTimeout }

// wantsAnother reports whether an attempt is due beside these, and makes room for it.
func (s *linkSet) wantsAnother(attempts []*link, now time.Time) bool {
	if slices.ContainsFunc(attempts, func(l *link) bool { return !l.stalled(now) }) {
		return false
	}
	if len(attempts) < maxAttempts {
		return true
	}
	// One that has been answered goes on checking, and is the first to notice the end of an outage.
	unanswered := slices.IndexFunc(attempts, func(l *link) bool { return l.stage == rtc.Signalling })
	if unanswered >= 0 {
		s.hangUp(attempts[unanswered])
	}
	return unanswered >= 0
}

func (s *linkSet) add(r route) *link {
	s.renewPass()
	s.lastID++
	l := &link{id: s.lastID, route: r, heard: time.Now(), movedAt: time.Now()}
	s.list = append(s.list, l)
	return l
}

// call opens a link, whose first step is expected to take so long.
func (s *linkSet) call(r route, expected time.Duration) *link {
	l := s.add(r)
	l.called = true
	l.callee = r.to
	l.lastStep = expected
	s.mesh.Call(l.id)
	return l
}

// answer opens a link for an offer, or returns nil. Each endpoint and each relay has
// its own limit of unused links, so that strangers keep no member out.
func (s *linkSet) answer(r route, signal string, limit int) *link {
	if !rtc.IsOffer(signal) {
		return nil
	}
	unused := s.all(func(l *link) bool {
		return !l.seated && !l.confirmed && l.route.conn == r.conn && l.route.via == r.via
	})
	samePeer := filter(unused, func(l *link) bool { return l.route.to == r.to })
	if r.conn == nil && len(samePeer) >= maxAttempts {
		s.hangUp(samePeer[0])
	} else if len(unused) >= limit {
		return nil
	}
	return s.add(r)
}

// dialResult is the outcome of dialling a peer's signalling endpoints.
type dialResult struct {
	conn *signaling.Conn
	err  error
	took time.Duration
	then func(dialResult) error
}

// dial tries the addresses in the background, and has then called on the session's goroutine.
func (s *linkSet) dial(addresses []string, then func(dialResult) error) {
	go func() {
		began := time.Now()
		conn, err := dialAny(s.open, addresses)
		select {
		case s.dialed <- dialResult{conn, err, time.Since(began), then}:
		case <-s.open.Done():
		}
	}()
}

// dialAny returns the first of the endpoints that answers, or else the last failure.
func dialAny(ctx context.Context, addresses []string) (*signaling.Conn, error) {
	results := make(chan dialResult, len(addresses))
	for _, address := range addresses {
		go func() {
			conn, err := signaling.Dial(ctx, address)
			results <- dialResult{conn: conn, err: err}
		}()
	}
	var first dialResult
	rest := len(addresses)
	for ; rest > 0 && first.conn == nil; rest-- {
		first = <-results
	}
	go func() {
		for range rest {
			if late := <-results; late.conn != nil {
				late.conn.Close()
			}
		}
	}()
	return first.conn, first.err
}

// Two peers that are both linked to a third can set their own link up through it. A lobby's host relays
// for its guests, so nobody outside the lobby can call a guest. In a match every player relays.
const (
	// maxRelayed is the most such signals on one link between two heartbeats.
	maxRelayed = 256
	// So many unused links may have come through one player, and through a lobby's host, where all call at once.
	maxViaPlayer = maxAttempts * wire.MaxMembers / 2
	maxViaHost   = maxAttempts * wire.MaxMembers
)

// sendSignal sends one of a link's signals along its route.
func (s *linkSet) sendSignal(out outgoingSignal) {
	l := s.byID(out.link)
	if l == nil {
		return
	}
	r := l.route
	if r.conn != nil {
		if rtc.IsOffer(out.text) {
			l.offer = out.text
		}
		r.conn.Send(r.peer, out.text)
	} else if via := s.best(func(l *link) bool { return (l.entry || l.seated) && l.leadsTo(r.via) }); via != nil {
		s.send(via, message{kind: relayKind, signal: relayedSignal{r.to, r.call, out.text}})
	}
}

// onRelayMessage takes a signal that has been relayed to this peer, or relays one.
func onRelayMessage(n *node, l *link, m message) {
	inside := func(l *link) bool { return l != nil && (l.seated || l.admitted && n.game.knows(l.remote.key)) }
	l.relayed++
	switch {
	case l.relayed > maxRelayed && l.seated:
		n.links.refuse(l, msg.Error("online.too_many_signals"))
	case m.kind == relayedKind && l.toPlayer():
		n.links.takeRelayed(l, m.signal, maxViaPlayer)
	case m.kind == relayedKind && l.entry && l.leadsTo(n.game.host):
		n.links.takeRelayed(l, m.signal, maxViaHost)
	case m.kind == relayKind && l.relayed <= maxRelayed && inside(l) && !n.self.Spectate:
		next := n.links.toAdmitted(m.signal.peer)
		if inside(next) && (!n.game.started || next.fresh(time.Now())) {
			m.kind = relayedKind
			m.signal.peer = l.remote.key
			n.links.mesh.OfferMessage(next.id, m.encode())
		}
	}
}

// takeRelayed gives a signal to the link that it is for. An offer opens one.
func (s *linkSet) takeRelayed(via *link, signal relayedSignal, limit int) {
	r := route{via: via.remote.key, to: signal.peer, call: signal.call}
	l := s.byRoute(r)
	if l == nil {
		l = s.answer(r, signal.text, limit)
	}
	if l != nil {
		s.mesh.Signal(l.id, signal.text)
	}
}
