package online

import (
	"errors"
	"strings"
	"time"

	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/msg"
)

const (
	// hintAfter is how long a host waits for a first guest before it is told about firewalls.
	hintAfter = 30 * time.Second
	// goneAfter is how long a guest keeps its seat if its link falls silent just as a connection of its is closed.
	goneAfter = 4 * time.Second
)

// lobbyHost keeps the lobby's room: it lets guests in, carries their packets, and notices when they have gone.
type lobbyHost struct {
	*participant
	admission *admission
	room      *lobby.Server
	// suspects are the guests who have shown a sign of having gone, and when.
	suspects map[wire.Key]time.Time
	// Somebody has reached the endpoint; somebody has found no route since the last hello.
	reached, blocked bool
}

func (h *lobbyHost) flush() error {
	h.send(h.room.Advance(h.awake()))
	return nil
}

func (h *lobbyHost) deadline() time.Duration   { return h.room.Deadline() }
func (h *lobbyHost) progress() (float32, bool) { return 0, false }
func (h *lobbyHost) leave()                    { h.send(h.room.Goodbye()) }

func (h *lobbyHost) send(packets []lobby.Packet) {
	for _, packet := range packets {
		if packet.Data != nil {
			h.links.sendPackets(h.links.toAdmitted(packet.To), lobbyMark, packet.Data)
		} else {
			h.links.hangUpAll(func(l *link) bool { return l.admitted && l.leadsTo(packet.To) })
		}
	}
}

func (h *lobbyHost) receive(l *link, data []byte) {
	if err := h.room.Deliver(h.awake(), l.remote.key, data); err != nil {
		h.reportRefusal(l.remote.name, err)
	}
}

// admit lets one who has said hello speak to the room, or turns it away.
func (h *lobbyHost) admit(l *link) {
	h.blocked = false
	var err error
	if !h.game.knows(l.remote.key) {
		err = h.admission.checkHello(l)
	}
	l.admitted = err == nil
	if err != nil {
		h.links.refuse(l, err)
		h.reportRefusal(l.remote.name, err)
	}
}

// reportRefusal tells the host's player, in the chat.
func (h *lobbyHost) reportRefusal(name string, reason error) {
	switch {
	case h.game.started:
	case errors.Is(reason, lobby.ErrNoPassword): // the caller is about to be asked for one
	case errors.Is(reason, lobby.ErrKicked):
		h.room.Notify(wire.Host, msg.New("online.turned_away_kicked", msg.Text("Name", name)))
	default:
		h.room.Notify(wire.Host, msg.Of(msg.Wrap(reason, "online.turned_away", msg.Text("Name", name))))
	}
}

// suspect notes that a guest's link or its signalling connection was closed. That alone means
// little: a proxy may have restarted. A program that has ended also falls silent at that moment.
func (h *lobbyHost) suspect(l *link) {
	if now := time.Now(); l.admitted && l.fresh(now) {
		h.suspects[l.remote.key] = now
	}
}

// sweep frees the seats of those who have gone, and closes the links that lead to nobody in the lobby.
func (h *lobbyHost) sweep(now time.Time) {
	for key, at := range h.suspects {
		if l := h.links.toAdmitted(key); l != nil && l.heard.Sub(at) > silentAfter {
			delete(h.suspects, key)
		} else if now.Sub(at) > goneAfter {
			delete(h.suspects, key)
			h.room.Drop(key)
		}
	}
	h.links.hangUpAll(func(l *link) bool { return l.admitted && !h.game.knows(l.remote.key) && l.timedOut(now) })
}

func (h *lobbyHost) firewallHint() msg.Message {
	switch {
	case h.endpoint.inRoom() || h.endpoint.loopback:
	case h.blocked:
		return msg.New("online.firewall_blocks_udp")
	case !h.reached && !h.game.lobby.Full() && h.awake() > hintAfter:
		address := h.endpoint.listener.address()
		return msg.New("online.firewall_advice", msg.Text("Port", address[strings.LastIndexByte(address, ':')+1:]))
	}
	return msg.Message{}
}

func (h *lobbyHost) setGate(g lobby.Access) error {
	err := h.room.SetGate(g)
	h.game.gate = h.room.State().Access
	return err
}

func (h *lobbyHost) kick(guest wire.Peer) error {
	if err := h.room.Kick(guest); err != nil {
		return err
	}
	gate := withNewToken(h.game.gate)
	if l := h.links.toAdmitted(h.keyOf(guest)); l != nil {
		gate = gate.Banning(l.origin)
	}
	return h.setGate(gate)
}
