package lobby

import (
	"bytes"
	"fmt"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/net/transfer"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/msg"
)

// maxConnections leaves room beside a full lobby for those who are being told so.
const maxConnections = 64

// Packet goes to the holder of a key, over whichever link it has proved that on. It may be lost.
type Packet struct {
	To wire.Key
	// Data is nil to say that the guest is out. Its links must be closed, so that it has to prove its access again.
	Data []byte
}

// Server keeps a [Room] in touch with its guests' clients, and with the host's own guest. It knows
// them by their keys, so a guest keeps its place through a lost link. It is needed after the start
// too, until every guest has heard of that.
type Server struct {
	*Room
	host        *Guest
	connections []*connection
	last        wire.Peer
	out         []Packet
}

// connection is one epoch of one client.
type connection struct {
	key      wire.Key
	epoch    uint32
	peer     wire.Peer
	stream   stream
	uploads  *transfer.Exchange
	heard    time.Duration
	outSince time.Duration // never, while it is in the room or has yet to ask
}

// NewServer lets the host's own guest into a room.
func NewServer(room *Room, host *Guest) *Server { return &Server{Room: room, host: host} }

func (s *Server) connection(key wire.Key) *connection {
	if i := slices.IndexFunc(s.connections, func(c *connection) bool { return c.key == key }); i >= 0 {
		return s.connections[i]
	}
	return nil
}

func (s *Server) sendPacket(to wire.Key, p packet) { s.out = append(s.out, Packet{to, p.encode()}) }

// Deliver takes in a packet from one who has proved its access. An error is why it is being turned away.
func (s *Server) Deliver(now time.Duration, from wire.Key, data []byte) error {
	c := s.connection(from)
	if wire.KindOf(data) == wire.KindRequest {
		if c != nil && s.state.Has(c.peer) {
			s.hear(now, c)
			_ = c.uploads.Receive(now, 0, data) // a stale one does no harm
		}
		return nil
	}
	p, err := decodePacket(data)
	if err == nil && p.kind == kindSegment {
		c = s.connectionFor(now, from, &p)
	}
	switch {
	case c == nil:
		return nil
	case err != nil:
		return s.turnAway(c, err)
	case p.epoch != c.epoch:
		return nil
	case p.kind == kindFarewell:
		s.Drop(from)
		return nil
	}
	s.hear(now, c)
	return s.takeSegment(now, c, &p.segment)
}

// connectionFor begins a new epoch if the packet does. It returns nil for one that is not served.
func (s *Server) connectionFor(now time.Duration, key wire.Key, p *packet) *connection {
	c := s.connection(key)
	switch {
	case c != nil && (p.epoch <= c.epoch || c.outSince != never):
		return c
	case p.known:
		s.sendPacket(key, packet{kind: kindForgotten, epoch: p.epoch})
		return nil
	case c != nil:
		s.forget(c)
	case len(s.connections) == maxConnections:
		return nil
	}
	s.last++
	c = &connection{key: key, epoch: p.epoch, peer: s.last, heard: now, outSince: never}
	c.uploads = transfer.New(0, s.answer)
	s.connections = append(s.connections, c)
	return c
}

// answer has nothing to say about older content: its asker is about to hear of the new.
func (s *Server) answer(_ wire.Member, _ transfer.Topic, digest []byte) ([]byte, error) {
	if !bytes.Equal(digest, s.state.content[:]) {
		return nil, nil
	}
	return s.content, nil
}

func (s *Server) hear(now time.Duration, c *connection) {
	c.heard = now
	if info := s.guestInfo(c.peer); info != nil {
		info.heard = now
	}
}

func (s *Server) takeSegment(now time.Duration, c *connection, in *segment) error {
	messages, err := c.stream.receive(now, in)
	if err != nil {
		return s.turnAway(c, err)
	}
	for _, data := range messages {
		if c.outSince != never {
			break
		}
		if !s.state.Has(c.peer) && !helloFrom(data, c.key) {
			return s.turnAway(c, msg.Error("lobby.hello_first"))
		}
		if err := s.receive(now, c.peer, data); err != nil {
			return err
		}
	}
	return nil
}

func helloFrom(data []byte, key wire.Key) bool {
	m, err := decode(data)
	return err == nil && m.kind == hello && m.key == key
}

func (s *Server) turnAway(c *connection, reason error) error {
	if c.outSince != never || s.state.Started {
		return nil
	}
	s.expel(c.peer, reason, "lobby.left")
	return reason
}

// Drop frees the place of a guest who is known to have gone.
func (s *Server) Drop(key wire.Key) {
	if c := s.connection(key); c != nil && !s.state.Started {
		s.forget(c)
		s.out = append(s.out, Packet{To: key})
	}
}

func (s *Server) forget(c *connection) {
	s.leave(c.peer)
	s.connections = slices.DeleteFunc(s.connections, func(other *connection) bool { return other == c })
}

// Advance does what is due, and returns the packets to send. Call it a few times a second, and after any other call.
func (s *Server) Advance(now time.Duration) []Packet {
	s.tick(now)
	for _, c := range slices.Clone(s.connections) {
		told := c.outSince != never && (c.stream.drained() || now-c.outSince > silenceLimit)
		if told || c.stream.overflows() || !s.state.Has(c.peer) && now-c.heard > silenceLimit {
			s.Drop(c.key)
		}
	}
	for s.dispatch(now) {
	}
	for _, c := range s.connections {
		for _, segment := range c.stream.outgoing(now) {
			s.sendPacket(c.key, packet{kind: kindSegment, epoch: c.epoch, segment: segment})
		}
		for _, d := range c.uploads.Outgoing(now) {
			s.out = append(s.out, Packet{c.key, d.Data})
		}
	}
	out := s.out
	s.out = nil
	return out
}

// dispatch hands the room's deliveries out, and reports whether there were any.
func (s *Server) dispatch(now time.Duration) bool {
	for _, data := range s.host.outgoing() {
		if err := s.receive(now, wire.Host, data); err != nil {
			panic(fmt.Sprint("lobby: the room refused its host: ", err))
		}
	}
	deliveries := s.outgoing()
	for _, l := range deliveries {
		i := slices.IndexFunc(s.connections, func(c *connection) bool { return c.peer == l.to })
		switch {
		case l.to == wire.Host:
			s.dispatchToHost(l.data)
		case i < 0:
		case l.data == nil:
			s.Drop(s.connections[i].key)
		default:
			s.connections[i].stream.send(l.data, l.state)
			if l.last {
				s.connections[i].outSince = min(s.connections[i].outSince, now)
			}
		}
	}
	return len(deliveries) > 0
}

func (s *Server) dispatchToHost(data []byte) {
	err := s.host.receive(data)
	if err == nil && s.host.wanted() != nil {
		err = s.host.supply(s.content)
	}
	if err != nil {
		panic(fmt.Sprint("lobby: the host refused its room: ", err))
	}
}

// Deadline is when Advance next has something to send again, if no packet comes first.
func (s *Server) Deadline() time.Duration {
	at := never
	for _, c := range s.connections {
		at = min(at, c.stream.deadline())
	}
	return at
}

// Goodbye returns the packets that tell the guests that the lobby is closed.
func (s *Server) Goodbye() (out []Packet) {
	for range farewells {
		for _, c := range s.connections {
			out = append(out, Packet{c.key, packet{kind: kindFarewell, epoch: c.epoch}.encode()})
		}
	}
	return out
}
