package relay

import (
	"crypto/ed25519"
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/ackack-rts/ackack/net/wire"
)

// mesh is routers whose links take no time.
type mesh struct {
	t       *testing.T
	now     time.Duration
	routers []*Router
	passes  func(d wire.Datagram) bool
}

func newMesh(t *testing.T, size int) *mesh {
	m := &mesh{t: t, passes: func(wire.Datagram) bool { return true }}
	var keys wire.Keyring
	private := make([]ed25519.PrivateKey, size)
	for i := range private {
		private[i] = ed25519.NewKeyFromSeed(slices.Repeat([]byte{byte(i)}, ed25519.SeedSize))
		keys.Public[i] = wire.Key(private[i][ed25519.SeedSize:])
	}
	for i := range private {
		m.routers = append(m.routers, New(wire.Member(i), &wire.Keyring{Public: keys.Public, Private: private[i]}))
	}
	m.chatter(1)
	return m
}

// send reports whether a message arrives as its author's.
func (m *mesh) send(from, to wire.Member, reliable bool) (arrived bool) {
	m.routers[from].Send(m.now, wire.Datagram{To: to, Data: []byte{byte(wire.KindPacket)}, Reliable: reliable})
	for queue := slices.Clone(m.routers[from].Outgoing()); len(queue) > 0; queue = queue[1:] {
		if d := queue[0]; m.passes(d) {
			author, message, err := m.routers[d.To].Receive(m.now, d)
			if err != nil || d.Reliable != reliable || message != nil && (author != from || d.To != to) {
				m.t.Fatalf("%+v came as from %d: %v", d, author, err)
			}
			arrived = arrived || message != nil
			queue = append(queue, m.routers[d.To].Outgoing()...)
		}
	}
	return arrived
}

// chatter has everyone talk to everyone for some seconds.
func (m *mesh) chatter(seconds int) {
	for range 4 * seconds {
		m.now += time.Second / 4
		all := wire.Set(1<<len(m.routers) - 1)
		for from := range all.All() {
			for to := range all.Without(from).All() {
				m.send(from, to, false)
			}
		}
	}
}

func TestACutIsBridgedUntilTheLinkIsBack(t *testing.T) {
	for name, both := range map[string]bool{"one way": false, "both ways": true} {
		m := newMesh(t, 3)
		m.passes = func(d wire.Datagram) bool { return d.From+d.To != 1 || d.From == 1 && !both }
		m.chatter(2)
		arrived := m.send(0, 1, true) && m.send(1, 0, false)
		there, back := m.routers[0].Relays(m.now, 1), m.routers[1].Relays(m.now, 0)
		if !arrived || there != wire.SetOf(2) || (back != 0) != both {
			t.Errorf("cut %s, the relays are %08b and %08b", name, there, back)
		}
		m.passes = func(wire.Datagram) bool { return true }
		m.chatter(1)
		if m.routers[0].Relays(m.now, 1)|m.routers[1].Relays(m.now, 0) != 0 {
			t.Errorf("cut %s, the relay outlasts the cut", name)
		}
	}
}

func TestARelayThatLosesLettersDoesNotCutThePairOff(t *testing.T) {
	m := newMesh(t, 4)
	m.passes = func(d wire.Datagram) bool {
		e, _ := wire.DecodeEnvelope(d.Data)
		return d.From+d.To != 1 && (d.From != 2 || e.Relay == nil)
	}
	m.chatter(3)
	if first, second := m.send(0, 1, false), m.send(0, 1, false); !first && !second {
		t.Error("neither of two messages arrived")
	}
}

func TestNothingIsRelayedToOneWhomNobodyHears(t *testing.T) {
	m := newMesh(t, 3)
	m.passes = func(d wire.Datagram) bool { return d.From != 1 && d.To != 1 }
	m.chatter(2)
	if m.routers[0].Relays(m.now, 1) != 0 {
		t.Error("letters are signed for nothing")
	}
}

func TestARelayCannotSpeakForAnother(t *testing.T) {
	m := newMesh(t, 4)
	for name, spoil := range map[string]func(*wire.Envelope){
		"changes the message": func(e *wire.Envelope) { e.Message[0]++ },
		"changes the author":  func(e *wire.Envelope) { e.Relay.Author = 3 },
		"readdresses it":      func(e *wire.Envelope) { e.Relay.To = 3 },
		"signs it itself":     func(e *wire.Envelope) { e.Relay.Signature = m.routers[2].keys.Sign(purpose, e.Signed()) },
		"names an empty seat": func(e *wire.Envelope) { e.Relay.Author, e.Relay.Signature = 7, wire.Signature{} },
	} {
		e := wire.Envelope{Relay: &wire.RelayHeader{Author: 0, To: 1}, Message: []byte{1}}
		e.Relay.Signature = m.routers[0].keys.Sign(purpose, e.Signed())
		spoil(&e)
		_, message, err := m.routers[e.Relay.To].Receive(m.now, wire.Datagram{From: 2, Data: e.Encode()})
		if message != nil || !errors.Is(err, ErrForged) {
			t.Errorf("when it %s: got %v, %v", name, message, err)
		}
	}
}

func TestAFloodIsRefusedAndCannotBeBlamedOnARelay(t *testing.T) {
	m := newMesh(t, 3)
	e := wire.Envelope{Relay: &wire.RelayHeader{Author: 0, To: 1}, Message: make([]byte, 100<<10)}
	d := wire.Datagram{From: 0, Data: e.Encode()}
	var err error
	forwarded := 0
	for sent := 0; err == nil && sent < 1000; sent++ {
		_, _, err = m.routers[2].Receive(m.now, d)
		forwarded += len(m.routers[2].Outgoing()) * len(d.Data)
	}
	if !errors.Is(err, ErrFlood) || forwarded == 0 || forwarded*wire.MaxMembers > linkRate*int(burst/time.Second) {
		t.Errorf("got %v, after %d bytes were passed on", err, forwarded)
	}
	m.now += time.Second
	if !m.send(0, 2, false) {
		t.Error("the allowance does not come back")
	}
}
