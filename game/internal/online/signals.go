package online

import (
	"time"

	"github.com/ackack-rts/ackack/net/rtc"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/msg"
)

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
