package online

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"

	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/net/lobby"
	"github.com/ackack-rts/ackack/net/wire"
)

// gathering is a peer's part in the lobby.
type gathering struct {
	guest *lobby.Guest // nil for one who comes to a running match, or to watch
	room  *lobby.Room  // nil unless hosting

	setup  match.Setup      // the content, unpacked
	past   *match.Recording // a host's, of a saved match
	digest [sha256.Size]byte
	called map[wire.Peer]bool
}

// gather lets the lobby's state machines act on what has happened, and shows the outcome.
func (p *peer) gather() error {
	for again := p.guest != nil; again; again = p.post() {
		if err := p.observe(); err != nil {
			return err
		}
		p.react()
	}
	if p.view.Started {
		setup := p.setup
		setup.Seats = matchSeats(p.view.State)
		places := p.view.Places()
		if setup.Map == nil || slices.ContainsFunc(places, func(place int) bool { return place >= len(setup.Map.Starts) }) {
			return errors.New("the host has started with more seats than its map has")
		}
		setup.Place(places)
		return p.start(setup)
	}
	p.advertise()
	p.view.ServerDown = p.venue.down()
	p.session.publish(p.view)
	return nil
}

func (p *peer) onLobby(l *line, data []byte) error {
	switch {
	case p.room != nil:
		if err := p.room.Receive(l.route.peer, data); err != nil {
			p.note(fmt.Errorf("turned a guest away: %w", err))
		}
	case l == p.entry && p.guest != nil:
		if err := p.guest.Receive(data); err != nil {
			return final{err}
		}
	}
	return nil
}

// lobbyLine returns the line to a peer of the lobby, once that has greeted.
func (p *peer) lobbyLine(other wire.Peer) *line {
	if l := p.byRoute(route{hub: p.entrance, peer: other}); l != nil && l.far != nil {
		return l
	}
	return nil
}

func (p *peer) sendLobby(to wire.Peer, data []byte) {
	if l := p.lobbyLine(to); l != nil {
		p.send(l, message{kind: lobbyKind, data: data})
	}
}

// post carries the lobby's messages. It reports whether the host's own guest,
// whose letters need no network, got any.
func (p *peer) post() (delivered bool) {
	for _, data := range p.guest.Outgoing() {
		if p.room == nil {
			p.sendLobby(wire.Host, data)
		} else if err := p.room.Receive(wire.Host, data); err != nil {
			panic(fmt.Sprint("online: the room refused its host: ", err))
		}
	}
	if p.room == nil {
		return false
	}
	for _, letter := range p.room.Outgoing() {
		if letter.To != wire.Host {
			p.sendLobby(letter.To, letter.Data)
		} else if err := p.guest.Receive(letter.Data); err != nil {
			panic(fmt.Sprint("online: the host refused its room: ", err))
		}
		delivered = delivered || letter.To == wire.Host
	}
	return delivered
}

// observe brings the view up to what the guest has heard.
func (p *peer) observe() (err error) {
	if content, digest := p.guest.Content(); digest != p.digest {
		if p.setup, err = unpack(content); err != nil {
			return err
		}
		p.digest, p.view.Map, p.view.Rules = digest, p.setup.Map, p.setup.Rules
	}
	if state := p.guest.State(); len(state.Seats) > 0 {
		p.view.Phase, p.view.State, p.view.Self = InLobby, state, state.SeatOf(p.entrance.Self)
	}
	return nil
}

// react links up with the others in the room, and plays a bot's part.
func (p *peer) react() {
	if p.view.Phase != InLobby || p.view.Started {
		return
	}
	for _, seat := range p.view.Seats {
		// The newer of two calls the older.
		if other := seat.Peer; seat.Kind == lobby.Person && other != wire.Host && other < p.entrance.Self && !p.called[other] {
			p.called[other] = true
			p.call(route{hub: p.entrance, peer: other})
		}
	}
	p.guest.ReportLinks(func(other wire.Peer) bool { return p.lobbyLine(other) != nil })
	switch {
	case p.player.Bot == 0:
	case p.room == nil && !p.view.Seats[p.view.Self].Ready:
		p.guest.SetReady(true)
	case p.room != nil && p.room.State().Full() && p.room.State().Obstacle() == nil:
		p.note(p.room.Start())
	}
}
