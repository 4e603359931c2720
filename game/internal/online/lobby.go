package online

import (
	"crypto/sha256"
	"time"

	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/msg"
)

// participant follows a lobby, for its host as for a guest.
type participant struct {
	*node
	guest  *lobby.Guest
	setup  setup.Match // the content, unpacked
	digest [sha256.Size]byte
}

func newParticipant(n *node, spectate bool) *participant {
	return &participant{node: n, guest: lobby.NewGuest(setup.Version(), n.self.Name, n.self.publicKey(), spectate)}
}

// observe brings the game and the view up to what the room has said.
func (p *participant) observe(v *View) (err error) {
	state := p.guest.State()
	if len(state.Seats) == 0 {
		return nil
	}
	if content, digest := p.guest.Content(); digest != p.digest {
		if p.setup, err = unpack(content); err != nil {
			return err
		}
		p.digest = digest
		v.Map, v.Rules = p.setup.Map, p.setup.Rules
	}
	host := state.Seats.Of(wire.Host)
	err = codec.Decode([]byte(state.Options), v.Options.walk)
	if err != nil || len(state.Seats) > len(v.Map.Starts) || host < 0 {
		return msg.Error("online.unplayable")
	}
	p.game.lobby, p.game.gate = state, state.Gate
	p.game.host = state.Seats[host].Key
	own, _ := state.Holder(p.self.publicKey())
	p.self.Name = own.Name // as it was told apart from the others
	v.Phase = InLobby
	v.State, v.Chat = state, p.guest.Chat()
	v.Peer, v.Self = own.Peer, state.Seats.Of(own.Peer)
	return nil
}

// linkedTo reports whether a link to one of the lobby's people has worked lately.
func (p *participant) linkedTo(other wire.Peer) bool {
	key := p.keyOf(other)
	worked := func(l *link) bool { return l.confirmed && l.leadsTo(key) && time.Since(l.heard) < explainAfter }
	return p.links.find(worked) != nil
}

func (p *participant) keyOf(other wire.Peer) wire.Key {
	for _, v := range p.game.lobby.Visitors() {
		if v.Peer == other {
			return v.Key
		}
	}
	return wire.Key{}
}
