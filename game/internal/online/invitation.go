package online

import (
	"math/rand/v2"
	"time"

	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/net/transfer"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/msg"
)

// One who comes to a running match is sent a short invitation, and then fetches the set-up. A resumed
// match has a whole world in that, so it goes by a transfer, which outlasts the link it began on.

// setupServer invites latecomers, and sends them the set-up.
type setupServer struct {
	*node
	setup   *setup.Match
	uploads *transfer.Exchange
	packed  [2][]byte // for members and for spectators, once one has asked
}

func (s *setupServer) invite(l *link) {
	invitation := message{kind: invitationKind, directory: s.game.directory(), access: s.game.access, host: s.game.host}
	if l.toSpectator() {
		invitation.access.Banned = nil // it lets nobody in
	}
	s.links.send(l, invitation)
}

// answer keeps a resumed match's world from spectators, who may not have been let in yet.
func (s *setupServer) answer(asker wire.Member, _ transfer.Topic, _ []byte) (_ []byte, err error) {
	setup, packed := *s.setup, &s.packed[0]
	if asker >= wire.FirstSpectator {
		setup, packed = setup.WithoutWorld(), &s.packed[1]
	}
	if *packed == nil {
		*packed, err = pack(setup)
	}
	return *packed, err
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
	packed, err := c.fetcher.Receive(c.awake(), data)
	if packed == nil {
		return nil, err
	}
	setup, err := unpack(packed)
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
