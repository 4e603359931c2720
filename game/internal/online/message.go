package online

import (
	"crypto/ed25519"
	"crypto/sha256"
	"errors"
	"fmt"
	"unicode/utf8"

	"github.com/ackack-rts/ackack/net/lobby"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/phrase"
)

const (
	messageFormat = 3
	maxText       = 1 << 10  // bytes of a version, a refusal or a page's address
	maxSignal     = 16 << 10 // bytes
	maxAddresses  = 4        // of one peer
	maxAddress    = 64       // bytes
)

// matchID is the hash of a match's set-up, which has the seats' keys. It is zero for a lobby.
type matchID = [sha256.Size]byte

type messageKind uint8

// The kinds of message on a link's reliable channel. Each side's first is its greeting.
const (
	greetingKind     messageKind = iota // greeting
	refusalKind                         // text: why the link is about to be closed
	introductionKind                    // introduction: between two guests, through their host
	invitationKind                      // doors; gate; host
	signalKind                          // passed: on its way through a third member
	matchKind                           // data: the match's own
	roomKeyKind                         // text: the key of the room on the server
	doorsKind                           // doors: from a lobby's host, at the start

	// These go through a hub, before there is a link. So can a refusal.
	challengeKind // proof
	responseKind  // proof
	blockedKind   // the caller has been answered, and finds no route
)

// message has the fields of every kind; each kind sends only its own.
type message struct {
	kind         messageKind
	text         string
	data         []byte
	greeting     greeting
	doors        directory
	gate         lobby.Gate
	host         wire.Key
	passed       passedSignal
	introduction introduction
	proof        proof
}

// directory has each seat's doors.
type directory [wire.MaxMembers][]string

func (d *directory) walk(w *codec.Walker) {
	for i := range d {
		walkDoors(w, &d[i])
	}
}

// greeting says who is at one end of a link.
type greeting struct {
	version string
	key     wire.Key
	// proof is the key's signature of the link's binding.
	proof       []byte
	incarnation uint32
	name        string
	// spectator says that it has no seat, and wants none.
	spectator bool
	// uninvited says that it has yet to learn what is being played.
	uninvited bool
	// salt is that of the game's password, and knock what its sender has to show for itself.
	salt         lobby.Salt
	knock        lobby.Knock
	noSpectators bool

	// match is what it plays, and present the seats that it hears, its own included.
	match   matchID
	present wire.Set
	// doors are the addresses of its hub. A browser on a LAN has none, but has
	// the address that its page came from.
	doors []string
	page  string
}

// passedSignal sets up a link between two peers that a member is linked to. It
// names a spectator by that member's number for it.
type passedSignal struct {
	from, to wire.Member
	call     uint32 // tells the caller's attempts apart
	text     string
}

func (m *message) walk(w *codec.Walker) {
	w.Format(messageFormat)
	codec.Int(w, "kind", &m.kind)
	switch m.kind {
	case greetingKind:
		m.greeting.walk(w)
	case refusalKind:
		w.String("reason", &m.text, maxText)
	case roomKeyKind:
		w.String("key", &m.text, maxText)
	case blockedKind:
	case challengeKind, responseKind:
		m.proof.walk(w)
	case introductionKind:
		codec.Int(w, "guest", &m.introduction.guest)
		codec.Int(w, "call", &m.introduction.call)
		w.String("signal", &m.introduction.text, maxSignal)
	case matchKind:
		codec.Bytes(w, "data", &m.data, wire.MaxMessage)
	case doorsKind:
		m.doors.walk(w)
	case invitationKind:
		m.doors.walk(w)
		m.gate.Walk(w)
		wire.WalkArray(w, "host", m.host[:])
	case signalKind:
		codec.Int(w, "from", &m.passed.from)
		codec.Int(w, "to", &m.passed.to)
		codec.Int(w, "call", &m.passed.call)
		w.String("signal", &m.passed.text, maxSignal)
		if max(m.passed.from, m.passed.to) >= wire.MaxNodes {
			w.Fail(errors.New("the signal is for or from nobody"))
		}
	default:
		w.Fail(fmt.Errorf("there is no message of kind %d", m.kind))
	}
}

func (g *greeting) walk(w *codec.Walker) {
	w.String("version", &g.version, maxText)
	wire.WalkArray(w, "key", g.key[:])
	codec.Bytes(w, "proof", &g.proof, ed25519.SignatureSize)
	codec.Int(w, "incarnation", &g.incarnation)
	walkName(w, &g.name)
	w.Bool("spectator", &g.spectator)
	w.Bool("uninvited", &g.uninvited)
	wire.WalkArray(w, "salt", g.salt[:])
	walkKnock(w, &g.knock)
	w.Bool("no_spectators", &g.noSpectators)
	wire.WalkArray(w, "match", g.match[:])
	codec.Int(w, "present", &g.present)
	walkDoors(w, &g.doors)
	w.String("page", &g.page, maxText)
}

func walkName(w *codec.Walker, name *string) {
	w.String("name", name, lobby.MaxName*utf8.UTFMax)
	if w.Reading() {
		*name = lobby.CleanName(*name)
	}
}

func walkKnock(w *codec.Walker, k *lobby.Knock) {
	wire.WalkArray(w, "word", k.Word[:])
	wire.WalkArray(w, "pass", k.Pass[:])
}

func walkDoors(w *codec.Walker, doors *[]string) {
	codec.Slice(w, "doors", doors, maxAddresses, func(door *string, w *codec.Walker) { w.String("", door, maxAddress) })
}

func (m message) encode() []byte { return codec.Encode(nil, m.walk) }

// decode reads a message, and makes its text safe to show.
func decode(data []byte) (message, error) {
	var m message
	if err := codec.Decode(data, m.walk); err != nil {
		return message{}, fmt.Errorf("malformed message: %w", err)
	}
	m.text, m.greeting.version = phrase.Printable(m.text), phrase.Printable(m.greeting.version)
	return m, nil
}
