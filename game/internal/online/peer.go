package online

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/ackack-rts/ackack/net/rtc"
	"github.com/ackack-rts/ackack/net/signaling"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/msg"
)

// A packet of the match begins with the protocol's version. These begin the others, but for heartbeats.
const (
	lobbyMark = 0
	setupMark = 0xff
)

// role is what a peer sends before the start: as a lobby's host, as its guest, or as one who comes late.
type role interface {
	// flush sends what is due. It is needed after the start too, until all have heard of that.
	flush() error
	// deadline is when flush next has work, on the awake clock.
	deadline() time.Duration
	// progress is the share of a map and its rules that has come, and whether they are on their way.
	progress() (share float32, fetching bool)
	leave()
}

// peer is a session's goroutine. It routes events to its parts, and shows the outcome in the view.
//
// A handler's error ends a session that has no match. Once it has one, losing the host no longer matters.
type peer struct {
	*node
	session *Session
	view    View
	// noSpectators is what the first hello has said of its game.
	noSpectators bool

	upkeep  upkeep
	entry   entry
	auth    authenticator
	setups  setupClient
	role    role         // setups, until the peer is in a lobby
	lobby   *participant // nil for one who comes late
	host    *lobbyHost   // or nil
	guest   *lobbyGuest  // or nil
	members *membership  // nil until the start
}

func newPeer(s *Session, loopback bool, player Player) *peer {
	n := &node{self: identity{Player: player}, links: newLinkSet(loopback), born: time.Now()}
	n.endpoint.loopback = loopback
	n.game.access = player.previous.access
	p := &peer{node: n, session: s, entry: entry{node: n}, auth: authenticator{node: n}, setups: newSetupClient(n)}
	p.upkeep = upkeep{node: n, sweptAt: n.born}
	p.role = &p.setups
	return p
}

// run is the session from its first link to its last. The connection is to this peer's
// own endpoint, or to one that it has dialled. Its error is why no match started.
func (p *peer) run(ctx context.Context, conn *signaling.Conn, dialTook time.Duration) error {
	p.links.attach(conn)
	if conn != p.endpoint.conn() {
		p.entry.call(conn, dialTook)
	}
	err := p.loop(ctx)
	if !p.game.started {
		p.role.leave()
	}
	p.links.close()
	p.endpoint.listener.close()
	if p.game.started {
		p.members.close()
	}
	return err
}

func (p *peer) loop(ctx context.Context) error {
	sweeps := time.Tick(sweepEvery)
	resend := time.NewTimer(sweepEvery)
	leaving := ctx.Done()
	var ended <-chan struct{}
	err := p.advance()
	for err == nil || p.game.started {
		if p.game.started {
			ended = p.members.match.ended
		} else {
			resend.Reset(min(p.role.deadline()-p.awake(), sweepEvery))
		}
		select {
		case packet := <-p.links.mesh.Packets():
			err = p.onPacket(packet)
		case event := <-p.links.mesh.Events():
			err = p.onLinkEvent(event)
		case event := <-p.links.incoming:
			err = p.onSignalEvent(event)
		case signal := <-p.links.outgoing:
			p.links.sendSignal(signal)
		case d := <-p.links.dialed:
			err = d.then(d)
		case <-sweeps:
			err = p.sweep(time.Now())
		case request := <-p.session.requests:
			request(p)
		case <-resend.C:
		case <-leaving:
			leaving = nil
			err = ctx.Err()
			if p.game.started {
				p.members.match.leave()
			}
		case <-ended:
			return nil
		}
		if err == nil && !p.game.started {
			err = p.advance()
		}
	}
	return err
}

func (p *peer) sweep(now time.Time) error {
	p.upkeep.sweep(now, p.lobby != nil && !p.game.started)
	switch {
	case p.game.started:
		p.members.sweep(now)
		return p.role.flush()
	case p.host != nil:
		p.host.sweep(now)
		return nil
	case p.guest != nil:
		p.guest.sweep(now)
	}
	fetched, _ := p.role.progress()
	return p.entry.sweep(now, fetched)
}

func (p *peer) onSignalEvent(e signalEvent) error {
	r := route{conn: e.conn, peer: e.From}
	if !e.closed && !e.Left {
		return p.onSignal(r, e.Origin, e.Signal)
	}
	if e.closed {
		p.links.detach(e.conn)
	}
	// A link that has found its route needs no more signals.
	for _, l := range p.links.all(func(l *link) bool { return l.route == r || e.closed && l.route.conn == e.conn }) {
		if p.links.mesh.State(l.id) < rtc.Handshaking {
			p.links.hangUp(l)
		} else if p.host != nil {
			p.host.suspect(l)
		}
	}
	return nil
}

func (p *peer) onSignal(r route, origin, signal string) error {
	l := p.links.byRoute(r)
	if l == nil && r.conn == p.endpoint.conn() {
		l = p.auth.answer(r, origin, signal)
	}
	if l == nil {
		return nil
	}
	if p.host != nil {
		p.host.reached = true
	}
	if note, isNote := strings.CutPrefix(signal, notePrefix); isNote {
		return p.onNote(l, note)
	}
	p.auth.signal(l, signal)
	return nil
}

func (p *peer) onNote(l *link, note string) error {
	m, err := decodeNote(note)
	switch {
	case err != nil:
		p.links.hangUp(l)
	case l.remote != nil: // the link itself is a better witness
	case m.kind == challengeKind && l.offer != "":
		p.auth.respond(l, m.credentials)
	case m.kind == responseKind && l.challenge != nil && len(l.challenge.held) > 0:
		refusal := p.auth.onResponse(l, m.credentials)
		if refusal != nil && p.host != nil {
			p.host.reportRefusal(m.credentials.name, refusal)
		}
	case m.kind == refusalKind && l.called:
		return p.onRefusal(l, m.reason)
	case m.kind == blockedKind && l.stage == rtc.Checking && p.host != nil:
		p.host.blocked = true
	}
	return nil
}

func (p *peer) onLinkEvent(e rtc.Event) error {
	l := p.links.byID(e.Peer)
	switch {
	case l == nil:
	case e.Kind == rtc.Down:
		return p.onDown(l, e.Err)
	case e.Kind == rtc.Up:
		p.sayHello(l)
	case !l.closing():
		l.heard = time.Now()
		return p.onMessage(l, e.Data)
	}
	return nil
}

func (p *peer) onDown(l *link, cause error) error {
	p.links.hangUp(l)
	switch {
	case p.game.started:
		p.members.match.reroute()
	case p.host != nil && errors.Is(cause, rtc.ErrClosed):
		p.host.suspect(l)
	case l.entry:
		return p.entry.onDown(l, cause)
	}
	return nil
}

func (p *peer) onMessage(l *link, data []byte) error {
	m, err := decode(data)
	switch {
	case err != nil:
		return p.reject(l, err)
	case m.kind == refusalKind:
		return p.onRefusal(l, m.reason)
	case (l.remote == nil) != (m.kind == helloKind):
		return p.reject(l, msg.Error("online.hello_first"))
	case m.kind == helloKind:
		return p.onHello(l, new(m.hello))
	case m.kind == matchKind && l.seated:
		p.members.match.deliver(l, m.data, true)
	case m.kind == relayKind || m.kind == relayedKind:
		onRelayMessage(p.node, l, m)
	case m.kind == roomKeyKind && (l.entry || l.seated) && !p.self.Spectate:
		p.onRoomKey(m.roomKey)
	case m.kind == directoryKind && l.entry:
		p.learnEndpoints(m.directory)
	case m.kind == invitationKind && l.entry && p.lobby == nil && !p.game.started:
		p.game.access, p.game.host = m.access, m.host
		p.learnEndpoints(m.directory)
		return p.startWith(p.setups.begin(), nil)
	}
	return nil
}

// onRefusal ends a session that has no match. In a match it is one peer's word, and ends nothing but the link.
func (p *peer) onRefusal(l *link, reason msg.Message) error {
	p.links.hangUp(l)
	if l.entry {
		return fatal{reason.Err()}
	}
	return nil
}

func (p *peer) onPacket(packet rtc.Packet) error {
	l, data := p.links.byID(packet.From), packet.Data
	if l == nil || l.remote == nil || len(data) == 0 {
		return nil
	}
	wasSilent := !l.fresh(time.Now())
	l.heard = time.Now()
	l.confirmed = true
	if wasSilent && p.game.started {
		p.members.match.reroute()
	}
	mark, payload := data[0], data[1:]
	switch {
	case len(data) == heartbeatSize:
		l.hears = wire.Set(mark)
	case mark == lobbyMark:
		return p.onLobbyPacket(l, payload)
	case mark == setupMark && l.seated:
		p.members.setups.receive(l, payload)
	case mark == setupMark && l.entry && !p.game.started:
		return p.startWith(p.setups.receive(payload))
	case l.seated:
		p.members.match.deliver(l, data, false)
	}
	return nil
}

// onLobbyPacket goes on after the start, until both ends know that the other has heard of it.
func (p *peer) onLobbyPacket(l *link, data []byte) error {
	switch {
	case p.host != nil && (l.admitted || l.seated):
		p.host.receive(l, data)
	case p.guest != nil && l.entry:
		if err := p.guest.client.Deliver(p.awake(), data); err != nil {
			return fatal{err}
		}
	}
	if p.game.started {
		return p.role.flush()
	}
	return nil
}
