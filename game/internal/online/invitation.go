package online

import (
	"errors"
	"math/rand/v2"
	"time"

	"github.com/ackack-rts/ackack/net/lobby"
	"github.com/ackack-rts/ackack/net/transfer"
	"github.com/ackack-rts/ackack/net/wire"
)

// One who comes to a running match is sent a short invitation, and then fetches the set-up. A resumed
// match has a whole world in that, so it goes by a transfer, which outlasts the line it began on.

// invitations is a peer's part in that, at either end.
type invitations struct {
	fetcher *lobby.Fetcher // once invited

	uploads *transfer.Exchange // from the start on
	packed  [2][]byte          // the set-up for members and for spectators, once one has asked
}

func (p *peer) invite(l *line) {
	invitation := message{kind: invitationKind, doors: p.directory(), gate: p.gate, host: p.opener}
	if l.member >= wire.FirstSpectator {
		invitation.gate.Barred = nil // it lets nobody in
	}
	p.send(l, invitation)
}

// answerSetup keeps a resumed match's world from spectators, who may not have been let in yet.
func (p *peer) answerSetup(asker wire.Member, _ transfer.Topic, _ []byte) (_ []byte, err error) {
	setup, packed := *p.link.runner.Setup(), &p.packed[0]
	if asker >= wire.FirstSpectator {
		setup, packed = setup.WithoutWorld(), &p.packed[1]
	}
	if *packed == nil {
		*packed, err = pack(setup)
	}
	return *packed, err
}

func (p *peer) sendUploads(now time.Time) {
	for _, d := range p.uploads.Outgoing(p.clock()) {
		p.sendPacket(p.to(d.To, now), setupMark, d.Data)
	}
}

// onInvitation starts at once if the seat's own record has the set-up.
func (p *peer) onInvitation(m message) error {
	p.gate, p.opener = m.gate, m.host
	p.learnDoors(m.doors)
	if p.fetcher != nil {
		return nil
	}
	if !p.player.Spectate {
		p.past = p.player.RecordOf(p.ticket)
	}
	if p.past != nil && p.past.Setup.ID() == p.match {
		return p.start(p.past.Setup)
	}
	p.fetcher = lobby.NewFetcher(rand.Uint64())
	p.fetcher.Fetch(p.clock(), p.match[:])
	return nil
}

// onSetupPacket serves the set-up, or takes a piece of it. Its error ends the session.
func (p *peer) onSetupPacket(l *line, data []byte) error {
	switch {
	case l.seated:
		_ = p.uploads.Receive(p.clock(), l.member, data) // a stale one does no harm
		p.sendUploads(time.Now())
	case p.link == nil && p.fetcher != nil && l.entry:
		packed, err := p.fetcher.Receive(p.clock(), data)
		if packed == nil {
			return err
		}
		return p.startInvited(packed)
	}
	return nil
}

func (p *peer) startInvited(packed []byte) error {
	setup, err := unpack(packed)
	if err != nil {
		return err
	}
	if !p.player.Spectate && setup.ID() != p.match {
		return errors.New("the player who answered has sent the set-up of another match")
	}
	return p.start(setup)
}
