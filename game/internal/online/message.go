package online

import (
	"crypto/ed25519"
	"crypto/sha256"
	"fmt"

	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/net/signaling"
	"github.com/ackack-rts/ackack/net/untrusted"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/msg"
)

const (
	messageFormat = 4
	maxText       = 1 << 10  // bytes of a room's key or a page's address
	maxSignal     = 16 << 10 // bytes
	maxAddresses  = 4        // of one peer
	maxAddress    = 64       // bytes
)

// matchID is the hash of a match's set-up, which has the seats' keys. It is zero for a lobby.
type matchID = [sha256.Size]byte

type messageKind uint8

// The kinds of message on a link's reliable channel, with their fields. Each side's first is its hello.
const (
	helloKind      messageKind = iota // hello
	refusalKind                       // reason: why the link is about to be closed
	relayKind                         // signal: to be relayed to its peer
	relayedKind                       // signal: relayed from its peer
	invitationKind                    // directory, access, host
	matchKind                         // data: the match's own
	roomKeyKind                       // roomKey
	directoryKind                     // directory: from a lobby's host, at the start

	// These go through a signalling endpoint, before there is a link. So can a refusal.
	challengeKind // credentials
	responseKind  // credentials
	blockedKind   // the caller has been answered, and finds no route
)

// message has the fields of every kind; each kind sends only its own.
type message struct {
	kind        messageKind
	hello       hello
	reason      msg.Message
	signal      relayedSignal
	directory   directory
	access      lobby.Access
	host        wire.Key
	data        []byte
	roomKey     signaling.RoomKey
	credentials credentials
}

// directory has the addresses of each seat's signalling endpoint.
type directory [wire.MaxMembers][]string

// hello says who is at one end of a link.
type hello struct {
	version     string
	key         wire.Key
	signature   []byte // the key's, of the link's binding
	incarnation uint32
	name        string
	spectator   bool // it has no seat, and wants none
	uninvited   bool // it has yet to learn what is being played

	salt         lobby.Salt // of the game's password
	proof        lobby.Proof
	noSpectators bool

	// match is what it plays, and present the seats that it hears, its own included.
	match   matchID
	present wire.Set
	// A browser on a LAN has no endpoints, but has the address that its page came from.
	endpoints []string
	page      string
}

// relayedSignal sets up a link between two peers, through a third.
type relayedSignal struct {
	peer wire.Key
	call uint32
	text string
}

// credentials has the fields of a challenge and of its response.
type credentials struct {
	share wire.Key // its sender's, for this challenge alone
	// A challenge has these.
	salt  lobby.Salt
	match matchID
	// A response has these.
	name      string
	proof     lobby.Proof
	key       wire.Key
	signature []byte
}

func (m *message) walk(w *codec.Walker) {
	w.Format(1, messageFormat)
	codec.Int(w, "kind", &m.kind)
	switch m.kind {
	case helloKind:
		m.hello.walk(w)
	case refusalKind:
		untrusted.WalkMessage(w, "reason", &m.reason)
	case relayKind, relayedKind:
		wire.WalkArray(w, "peer", m.signal.peer[:])
		codec.Int(w, "call", &m.signal.call)
		w.String("signal", &m.signal.text, maxSignal)
	case invitationKind:
		m.directory.walk(w)
		m.access.Walk(w)
		wire.WalkArray(w, "host", m.host[:])
	case matchKind:
		codec.Bytes(w, "data", &m.data, wire.MaxMessage)
	case roomKeyKind:
		w.String("key", (*string)(&m.roomKey), maxText)
	case directoryKind:
		m.directory.walk(w)
	case challengeKind, responseKind:
		m.credentials.walk(w)
	case blockedKind:
	default:
		w.Fail(fmt.Errorf("there is no message of kind %d", m.kind))
	}
}

func (h *hello) walk(w *codec.Walker) {
	untrusted.WalkText(w, "version", &h.version, untrusted.MaxText)
	wire.WalkArray(w, "key", h.key[:])
	codec.Bytes(w, "signature", &h.signature, ed25519.SignatureSize)
	codec.Int(w, "incarnation", &h.incarnation)
	lobby.WalkName(w, &h.name)
	w.Bool("spectator", &h.spectator)
	w.Bool("uninvited", &h.uninvited)
	wire.WalkArray(w, "salt", h.salt[:])
	h.proof.Walk(w)
	w.Bool("no_spectators", &h.noSpectators)
	wire.WalkArray(w, "match", h.match[:])
	codec.Int(w, "present", &h.present)
	walkAddresses(w, &h.endpoints)
	w.String("page", &h.page, maxText)
}

func (c *credentials) walk(w *codec.Walker) {
	wire.WalkArray(w, "share", c.share[:])
	wire.WalkArray(w, "salt", c.salt[:])
	wire.WalkArray(w, "match", c.match[:])
	lobby.WalkName(w, &c.name)
	c.proof.Walk(w)
	wire.WalkArray(w, "key", c.key[:])
	codec.Bytes(w, "signature", &c.signature, ed25519.SignatureSize)
}

func (d *directory) walk(w *codec.Walker) {
	for i := range d {
		walkAddresses(w, &d[i])
	}
}

func walkAddresses(w *codec.Walker, addresses *[]string) {
	codec.Slice(w, "endpoints", addresses, maxAddresses, func(a *string, w *codec.Walker) { w.String("", a, maxAddress) })
}

func (m message) encode() []byte { return codec.Encode(nil, m.walk) }

// decode reads a message, and makes its text safe to show.
func decode(data []byte) (m message, err error) {
	if err := codec.Decode(data, m.walk); err != nil {
		return message{}, msg.Wrap(err, "online.malformed")
	}
	return m, nil
}
