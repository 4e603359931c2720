package online

import (
	"crypto/ed25519"
	"math/rand/v2"
	"time"

	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/net/transfer"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/msg"
)

const (
	// signatureContext keeps a hello's signature from passing for any other.
	signatureContext = "ackack link "
	// justHeard is how lately a seat was heard, if its game counts as running.
	justHeard = 800 * time.Millisecond
)

// sayHello proves this peer's key on a link, once it has chosen one.
func (p *peer) sayHello(l *link) {
	binding, _ := p.links.mesh.Binding(l.id)
	if l.saidHello || p.self.key == nil || binding == nil {
		return
	}
	l.saidHello = true
	h := hello{
		version:      setup.Version(),
		key:          p.self.publicKey(),
		signature:    ed25519.Sign(p.self.key, append([]byte(signatureContext), binding...)),
		incarnation:  p.self.ticket.Incarnation,
		name:         p.self.displayName(),
		spectator:    p.self.Spectate,
		uninvited:    !p.game.started && p.lobby == nil,
		salt:         p.game.access.Salt,
		proof:        p.game.prove(l, binding),
		noSpectators: p.game.access.NoSpectators(),
		endpoints:    p.endpoint.addresses(),
		page:         p.self.Page,
	}
	if p.game.started {
		h.match = p.game.match
		h.present = p.links.heardSince(time.Now().Add(-justHeard)).With(p.game.seat)
	}
	p.links.send(l, message{kind: helloKind, hello: h})
}

// verify says why a hello does not count on the link that a binding names, or is nil.
func (h *hello) verify(binding []byte) error {
	switch {
	case !ed25519.Verify(h.key[:], append([]byte(signatureContext), binding...), h.signature):
		return msg.Error("online.bad_signature")
	case h.version != setup.Version():
		return msg.Error("online.versions_differ", msg.Text("One", setup.Version()), msg.Text("Other", h.version))
	}
	return nil
}

// onHello learns who is at the remote end of a link, and has the right part let it in.
func (p *peer) onHello(l *link, h *hello) error {
	_, binding := p.links.mesh.Binding(l.id)
	if binding == nil {
		return nil // the link is down, as an event is about to tell
	}
	if fault := h.verify(binding); fault != nil {
		return p.reject(l, fault)
	}
	l.remote = h
	l.advance(time.Now())
	awaitsCall := p.game.address == "" && !p.game.started && p.host == nil
	l.entry = l.entry || awaitsCall && h.match == p.game.match
	if l.entry && !p.game.started {
		err := p.onEntryHello(l)
		if err != nil || p.links.byID(l.id) == nil {
			return err
		}
	}
	p.sayHello(l)
	switch {
	case p.game.started:
		p.members.admit(l)
	case p.host != nil:
		p.host.admit(l)
	case p.guest != nil && !l.entry && l.route.conn != nil:
		p.links.refuse(l, msg.Error("online.only_a_guest", msg.Text("Address", p.game.address)))
	}
	return nil
}

// onEntryHello checks that a later entry link leads to the same game as the first.
func (p *peer) onEntryHello(l *link) error {
	h := l.remote
	switch {
	case p.self.key == nil:
		return p.enter(h)
	case p.guest == nil && h.match != p.game.match:
		return errOtherMatch
	case p.guest == nil || h.key == p.game.host:
	case h.match == matchID{}:
		return fatal{lobby.ErrClosed}
	default: // the room's link has led to another player, and only the host can tell of the start
		p.links.hangUp(l)
	}
	return nil
}

// enter chooses this peer's key and its role, now that it has heard what goes on in the game.
func (p *peer) enter(h *hello) error {
	running := h.match != matchID{}
	p.noSpectators = h.noSpectators
	switch {
	case p.game.match != matchID{} && p.game.match != h.match:
		return errOtherMatch
	case running && h.match == p.self.previous.match:
		return errHostStillPlaying
	case running && !p.self.Spectate:
		p.game.match = h.match
		if err := p.self.takeTicket(h); err != nil {
			return fatal{err}
		}
	default:
		p.game.match = h.match
		p.game.usePassword(p.self.Password, h.salt)
		p.self.key = newKey()
		if running {
			return nil // only players serve a match
		}
		p.game.host = h.key
		p.lobby = newParticipant(p.node, p.self.Spectate)
		p.guest = &lobbyGuest{p.lobby, lobby.NewClient(p.awake(), p.lobby.guest)}
		p.role = p.guest
	}
	if p.endpoint.listener == nil && !p.endpoint.inRoom() {
		if err := listenAsGuest(p.node); err != nil {
			return fatal{err}
		}
	}
	return nil
}

// reject closes a link for its remote end's fault. That ends a session that was getting in by it.
func (p *peer) reject(l *link, fault error) error {
	p.links.refuse(l, fault)
	if l.entry {
		return fatal{fault}
	}
	return nil
}

// One who comes to a running match is sent a short invitation, and then fetches the set-up. A resumed
// match has a whole world in that, so it goes by a transfer, which outlasts the link it began on.

// setupServer invites latecomers, and sends them the set-up.
type setupServer struct {
	*node
	setup   *setup.Match
	uploads *transfer.Exchange
}

func (s *setupServer) invite(l *link) {
	invitation := message{kind: invitationKind, directory: s.game.directory(), access: s.game.access, host: s.game.host}
	if l.toSpectator() {
		invitation.access.Banned = nil // it lets nobody in
	}
	s.links.send(l, invitation)
}

// answer keeps a resumed match's world from spectators, who may not have been let in yet.
func (s *setupServer) answer(asker wire.Member, _ transfer.Topic, _ []byte) ([]byte, error) {
	setup := *s.setup
	if asker >= wire.FirstSpectator {
		setup = setup.WithoutWorld()
	}
	return codec.Encode(nil, setup.Walk), nil
}

func (s *setupServer) receive(l *link, data []byte) {
	_ = s.uploads.Receive(s.awake(), l.member, data) // a stale one does no harm
	s.flush()
}

func (s *setupServer) flush() {
	for _, d := range s.uploads.Outgoing(s.awake()) {
		s.links.sendPackets(s.links.toMember(d.To), setupMark, d.Data)
	}
}

// setupClient fetches the set-up for a latecomer. It is idle until it begins.
type setupClient struct {
	*node
	fetcher *lobby.Fetcher
}

func newSetupClient(n *node) setupClient { return setupClient{n, lobby.NewFetcher(rand.Uint64())} }

// begin returns the set-up at once if the seat's own record has it, and otherwise nil.
func (c *setupClient) begin() *setup.Match {
	if _, fetching := c.progress(); fetching {
		return nil
	}
	if !c.self.Spectate {
		c.game.past = c.self.RecordOf(c.self.ticket)
	}
	if c.game.past != nil && c.game.past.Setup.ID() == c.game.match {
		return new(c.game.past.Setup)
	}
	c.fetcher.Fetch(c.awake(), c.game.match[:])
	return nil
}

// receive takes a piece, and returns the set-up if that makes it whole.
func (c *setupClient) receive(data []byte) (*setup.Match, error) {
	content, err := c.fetcher.Receive(c.awake(), data)
	if content == nil {
		return nil, err
	}
	setup, err := decodeSetup(content)
	if err != nil {
		return nil, err
	}
	if !c.self.Spectate && setup.ID() != c.game.match {
		return nil, msg.Error("online.wrong_setup")
	}
	return &setup, nil
}

func (c *setupClient) flush() error {
	c.links.sendPackets(c.links.toEntry(), setupMark, c.fetcher.Outgoing(c.awake())...)
	return nil
}

func (c *setupClient) deadline() time.Duration   { return c.fetcher.Deadline() }
func (c *setupClient) progress() (float32, bool) { return c.fetcher.Progress() }
func (c *setupClient) leave()                    {}
