package online

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"math"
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
	// goneAfter is how long a guest keeps its seat if its line falls silent just as a connection of its is closed.
	goneAfter = 4 * time.Second
)

// gathering is a peer's part in the lobby.
type gathering struct {
	guest  *lobby.Guest  // nil for one who comes to a running match
	client *lobby.Client // the guest's, unless hosting
	room   *lobby.Server // nil unless hosting

	setup  match.Setup // the content, unpacked
	digest [sha256.Size]byte
	// departures are when guests showed a sign of having gone.
	departures map[wire.Key]time.Time
	// A host has been reached by somebody, and since then blocked for somebody.
	reached, blocked bool
}

// gather lets the lobby's state machines act on what has happened, and shows the outcome.
func (p *peer) gather() error {
	err := p.post()
	if err == nil && p.guest != nil {
		if err = p.observe(); err == nil {
			p.react()
			err = p.post()
		}
	}
	switch {
	case err != nil:
		return err
	case !p.view.Started:
		p.showLobby()
		return nil
	}
	p.player.Spectate = p.view.Self < 0
	if p.player.Spectate && p.door != nil { // only players serve a match
		p.unplug(p.door.hub())
		p.door.close()
		p.door = nil
	}
	return p.start(Complete(p.setup, p.view.Options, p.view.Seats))
}

func (p *peer) showLobby() {
	v := &p.view
	v.ServerDown, v.Waiting, v.Firewall = p.venue.down(), p.waiting(), p.firewallAdvice()
	v.Fetched, v.Fetching = p.fetching()
	p.advertise()
	p.session.publish(*v)
}

func (p *peer) firewallAdvice() string {
	switch {
	case p.room == nil || p.throughServer() || p.loopback:
	case p.blocked:
		return "a friend has found this game, but cannot link to it: " +
			"a firewall blocks UDP, so allow the whole program in it, not only its port"
	case !p.reached && !p.view.Full() && p.clock() > lonelyAfter:
		address := p.view.Addresses[0]
		return fmt.Sprintf("if friends cannot connect, allow this program in the firewall (TCP port %s, and all UDP), "+
			"and avoid guest Wi-Fi, which keeps devices apart", address[strings.LastIndexByte(address, ':')+1:])
	}
	return ""
}

// guestLine returns a host's best line to the holder of a key, or nil.
func (p *peer) guestLine(key wire.Key, now time.Time) *line {
	return p.bestLine(now, func(l *line) bool { return (l.admitted || l.seated) && l.far.key == key })
}

// onLobbyPacket goes on after the start, until both ends know that the other has heard of it.
func (p *peer) onLobbyPacket(l *line, data []byte) error {
	switch {
	case p.room != nil && (l.admitted || l.seated):
		if err := p.room.Deliver(p.clock(), l.far.key, data); err != nil {
			p.turnedAway(l.far.name, err)
		}
	case p.client != nil && l.entry:
		if err := p.client.Deliver(p.clock(), data); err != nil {
			return final{refusal(err.Error())}
		}
	}
	if p.link != nil {
		return p.post()
	}
	return nil
}

// post sends the packets that are due from the lobby, or for a set-up.
func (p *peer) post() error {
	switch now := time.Now(); {
	case p.room != nil:
		p.postToGuests(p.room.Advance(p.clock()))
	case p.client != nil:
		packets, err := p.client.Advance(p.clock())
		p.sendPacket(p.entryLine(now), lobbyMark, packets...)
		return err
	case p.fetcher != nil:
		p.sendPacket(p.entryLine(now), setupMark, p.fetcher.Outgoing(p.clock())...)
	}
	return nil
}

// postIn is how soon post has more to send, if nothing comes first.
func (p *peer) postIn() time.Duration {
	at := time.Duration(math.MaxInt64)
	switch {
	case p.room != nil:
		at = p.room.Deadline()
	case p.client != nil:
		at = p.client.Deadline()
	case p.fetcher != nil:
		at = p.fetcher.Deadline()
	}
	return min(at-p.clock(), sweepEvery)
}

func (p *peer) postToGuests(packets []lobby.Packet) {
	now := time.Now()
	for _, packet := range packets {
		if packet.Data != nil {
			p.sendPacket(p.guestLine(packet.To, now), lobbyMark, packet.Data)
		} else {
			p.hangUp(p.all(func(l *line) bool { return l.admitted && l.far.key == packet.To })...)
		}
	}
}

// sayFarewell leaves a lobby.
func (p *peer) sayFarewell() {
	if p.room != nil {
		p.postToGuests(p.room.Farewell())
	} else if p.client != nil {
		p.sendPacket(p.entryLine(time.Now()), lobbyMark, p.client.Farewell()...)
	}
}

// suspect notes that a guest's line or its connection to the hub was closed. That alone means
// little: a proxy may have restarted. A program that has ended also falls silent at that moment.
func (p *peer) suspect(l *line, now time.Time) {
	if l.admitted && l.fresh(now) {
		p.departures[l.far.key] = now
	}
}

// tendGuests frees the seats of those who have gone, and closes the lines that lead to nobody in the lobby.
func (p *peer) tendGuests(now time.Time) {
	for key, at := range p.departures {
		if l := p.guestLine(key, now); l != nil && l.heard.Sub(at) > silentAfter {
			delete(p.departures, key)
		} else if now.Sub(at) > goneAfter {
			delete(p.departures, key)
			p.room.Drop(key)
		}
	}
	p.hangUp(p.all(func(l *line) bool { return l.admitted && !p.knows(l.far.key) && l.hopeless(now) })...)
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
	v.Peer, v.Self = p.guest.Self(), state.Seats.Of(p.guest.Self())
	p.gate, p.opener = state.Gate, state.Seats[host].Key
	own, _ := state.Holder(p.publicKey())
	p.player.Name = own.Name // as it was told apart from the others
	return nil
}

// react reports the links to the other players, and plays a bot's part.
func (p *peer) react() {
	if p.view.Phase != InLobby || p.view.Started || p.view.Self < 0 {
		return
	}
	p.guest.ReportLinks(p.linked)
	switch {
	case p.player.Bot == 0:
	case p.room == nil && !p.view.Seats[p.view.Self].Ready:
		p.guest.SetReady(true)
	case p.room != nil && p.room.State().Full() && p.room.State().Obstacle() == nil:
		p.note(p.room.Start(p.clock()))
	}
}
