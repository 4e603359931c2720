package online

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/net/lobby"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/codec"
)

const (
	// lonelyAfter is how long a host waits for a first guest before it is told about firewalls.
	lonelyAfter = 30 * time.Second
	// blockedAfter is how long a caller's link may take before that is blamed on one.
	blockedAfter = 8 * time.Second
)

// gathering is a peer's part in the lobby.
type gathering struct {
	guest *lobby.Guest // nil for one who comes to a running match
	room  *lobby.Room  // nil unless hosting
	since time.Time

	setup  match.Setup      // the content, unpacked
	past   *match.Recording // a host's, of a saved match
	digest [sha256.Size]byte
	called map[wire.Peer]bool
	// A host has been reached by somebody, and since then blocked for somebody.
	reached, blocked bool
}

func newGathering() gathering { return gathering{since: time.Now(), called: map[wire.Peer]bool{}} }

func (g *gathering) clock() time.Duration { return time.Since(g.since) }

// gather lets the lobby's state machines act on what has happened, and shows the outcome.
func (p *peer) gather() error {
	if err := p.dropAdrift(); err != nil {
		return err
	}
	if p.room != nil {
		p.room.Tick(p.clock())
		p.watchTheDoor()
	}
	for again := p.guest != nil; again; again = p.post() {
		if err := p.observe(); err != nil {
			return err
		}
		p.react()
	}
	if !p.view.Started {
		p.advertise()
		p.view.ServerDown = p.venue.down()
		p.session.publish(p.view)
		return nil
	}
	if p.player.Spectate = p.view.Self < 0; p.player.Spectate && p.door != nil { // only players serve a match
		p.unplug(p.door.hub())
		p.door.close()
		p.door = nil
	}
	return p.start(Complete(p.setup, p.view.Options, p.view.Seats))
}

// watchTheDoor drops callers that never enter, and looks for the signs of a firewall.
func (p *peer) watchTheDoor() {
	for _, l := range p.all(func(l *line) bool { return !p.view.Has(l.route.peer) }) {
		age := time.Since(l.opened)
		p.blocked = p.blocked || l.far == nil && !l.greeted && age > blockedAfter && age < 2*blockedAfter
		if age > entryPatience {
			p.refuse(l, errors.New("it took too long to enter the lobby"))
		}
	}
	switch p.view.Firewall = ""; {
	case p.throughServer() || p.entrance.Loopback:
	case p.blocked:
		p.view.Firewall = "a friend has found this game, but cannot link to it: a firewall blocks UDP, so allow the whole program in it, not only its port"
	case !p.reached && !p.view.Full() && p.clock() > lonelyAfter:
		address := p.view.Addresses[0]
		p.view.Firewall = fmt.Sprintf("if friends cannot connect, allow this program in the firewall (TCP port %s, and all UDP), and avoid guest Wi-Fi, which keeps devices apart",
			address[strings.LastIndexByte(address, ':')+1:])
	}
}

func (p *peer) onLobby(l *line, data []byte) error {
	switch {
	case p.room != nil:
		if err := p.room.Receive(p.clock(), l.route.peer, data); err != nil {
			p.turnedAway(l.far.name, err)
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

func (p *peer) sendLobby(letter lobby.Letter) {
	if l := p.lobbyLine(letter.To); l != nil {
		if p.send(l, message{kind: lobbyKind, data: letter.Data}); letter.Last {
			l.closeAt = time.Now().Add(silentAfter)
		}
	}
}

// post carries the lobby's messages. It reports whether the host's own guest,
// whose letters need no network, got any.
func (p *peer) post() (delivered bool) {
	for _, data := range p.guest.Outgoing() {
		if p.room == nil {
			p.sendLobby(lobby.Letter{To: wire.Host, Data: data})
		} else if err := p.room.Receive(p.clock(), wire.Host, data); err != nil {
			panic(fmt.Sprint("online: the room refused its host: ", err))
		}
	}
	if p.room == nil {
		return false
	}
	for _, letter := range p.room.Outgoing() {
		if letter.To != wire.Host {
			p.sendLobby(letter)
		} else if err := p.guest.Receive(letter.Data); err != nil {
			panic(fmt.Sprint("online: the host refused its room: ", err))
		}
		delivered = delivered || letter.To == wire.Host
	}
	return delivered
}

// observe brings the view up to what the guest has heard.
func (p *peer) observe() (err error) {
	v, state := &p.view, p.guest.State()
	if len(state.Seats) == 0 {
		return nil
	}
	if content, digest := p.guest.Content(); digest != p.digest {
		if p.setup, err = unpack(content); err != nil {
			return err
		}
		p.digest, v.Map, v.Rules = digest, p.setup.Map, p.setup.Rules
	}
	host := state.Seats.Of(wire.Host)
	if codec.Decode([]byte(state.Options), v.Options.walk) != nil || len(state.Seats) > len(v.Map.Starts) || host < 0 {
		return errors.New("the host has set up a match that cannot be played")
	}
	v.Phase, v.State, v.Chat = InLobby, state, p.guest.Chat()
	v.Peer, v.Self = p.entrance.Self, state.Seats.Of(p.entrance.Self)
	p.gate, p.opener = state.Gate, state.Seats[host].Key
	for _, visitor := range state.Visitors() {
		if visitor.Peer == v.Peer {
			p.player.Name = visitor.Name // as it was told apart from the others
		}
	}
	return nil
}

// react links up with the other players, and plays a bot's part.
func (p *peer) react() {
	if p.view.Phase != InLobby || p.view.Started || p.view.Self < 0 {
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
		p.note(p.room.Start(p.clock()))
	}
}
