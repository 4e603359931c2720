package online

import (
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/base64"
	"slices"
	"strings"
	"time"

	"github.com/ackack-rts/ackack/game/internal/platform/store"
	"github.com/ackack-rts/ackack/net/lobby"
	"github.com/ackack-rts/ackack/net/rtc"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/codec"
)

// The answer to a call has this peer's addresses, and its greeting has its name. So in a game with a
// password, a caller at a hub is challenged first. It shows the password, the pass or a seat's key,
// over a secret that the two have just agreed on. Whoever only reads the signals can neither use
// that again, nor try guesses against it.
const (
	// noteMark begins a signal that is one of our messages, and not WebRTC's.
	noteMark = "note "
	// maxHeld signals may wait for a caller's response.
	maxHeld = 16
)

// challenge is a callee's part, while it waits for the response.
type challenge struct {
	secret ed25519.PrivateKey
	held   []string // the offer first
}

// proof has the fields of a challenge and of its response.
type proof struct {
	share wire.Key // its sender's, for this challenge alone
	// A challenge has these.
	salt  lobby.Salt
	match matchID
	// A response has these.
	name      string
	knock     lobby.Knock
	key       wire.Key
	signature []byte
}

func (p *proof) walk(w *codec.Walker) {
	wire.WalkArray(w, "share", p.share[:])
	wire.WalkArray(w, "salt", p.salt[:])
	wire.WalkArray(w, "match", p.match[:])
	walkName(w, &p.name)
	walkKnock(w, &p.knock)
	wire.WalkArray(w, "key", p.key[:])
	codec.Bytes(w, "signature", &p.signature, ed25519.SignatureSize)
}

// newShare returns a key pair for one challenge.
func newShare() (ed25519.PrivateKey, wire.Key) {
	secret := newKey()
	return secret, publicKey(secret)
}

// bind names one call, for its two ends alone.
func bind(secret ed25519.PrivateKey, share wire.Key, offer string) ([]byte, error) {
	shared, err := wire.Shared(secret, share)
	digest := sha256.Sum256([]byte(offer))
	return slices.Concat([]byte("ackack challenge "), shared, digest[:]), err
}

// tell sends a message through a line's hub.
func (b *switchboard) tell(l *line, m message) {
	l.route.hub.Send(l.route.peer, noteMark+base64.StdEncoding.EncodeToString(m.encode()))
}

// onHubSignal takes a signal that has come through a hub. Its error ends the session.
func (p *peer) onHubSignal(r route, origin, signal string) error {
	l := p.byRoute(r)
	if l == nil && r.hub == p.ownHub() {
		if l = p.answer(r, signal); l != nil {
			l.origin, p.reached = origin, true
			p.challenge(l)
		}
	}
	note, isNote := strings.CutPrefix(signal, noteMark)
	switch {
	case l == nil:
	case isNote:
		return p.onNote(l, note)
	case l.challenge == nil:
		p.mesh.Signal(l.id, signal)
	case len(l.challenge.held) < maxHeld:
		l.challenge.held = append(l.challenge.held, signal)
	}
	return nil
}

func (p *peer) challenge(l *line) {
	if !p.gate.Locked() {
		return
	}
	secret, share := newShare()
	l.challenge = &challenge{secret: secret}
	p.tell(l, message{kind: challengeKind, proof: proof{share: share, salt: p.gate.Salt, match: p.match}})
}

func decodeNote(note string) (message, error) {
	data, err := base64.StdEncoding.DecodeString(note)
	if err != nil {
		return message{}, err
	}
	return decode(data)
}

func (p *peer) onNote(l *line, note string) error {
	m, err := decodeNote(note)
	switch {
	case err != nil:
		p.hangUp(l)
	case l.far != nil: // the link itself is a better witness
	case m.kind == challengeKind && l.offer != "":
		p.respond(l, m.proof)
	case m.kind == responseKind && l.challenge != nil && len(l.challenge.held) > 0:
		p.onResponse(l, m.proof)
	case m.kind == refusalKind && l.called:
		return p.onRefusal(l, m.text)
	case m.kind == blockedKind:
		p.blocked = p.blocked || l.stage == rtc.Routing
	}
	return nil
}

func (p *peer) respond(l *line, c proof) {
	secret, share := newShare()
	binding, err := bind(secret, c.share, l.offer)
	if l.offer = ""; err != nil {
		p.hangUp(l)
		return
	}
	key := p.key
	if key == nil {
		key = p.keyTo(c.match)
	}
	if p.key == nil && l.entry {
		p.learnPassword(c.salt)
	}
	response := proof{share: share, name: p.name(), knock: p.knock(l, binding)}
	if key != nil {
		response.key, response.signature = publicKey(key), ed25519.Sign(key, binding)
	}
	l.move(time.Now())
	p.tell(l, message{kind: responseKind, proof: response})
}

// keyTo returns the key of any seat that the player has in a match, or nil.
func (p *peer) keyTo(match matchID) ed25519.PrivateKey {
	tickets := p.ticketsTo(match)
	if len(tickets) == 0 {
		return nil
	}
	return ticketKey(tickets[0])
}

func (p *peer) ticketsTo(match matchID) []store.Ticket {
	return slices.DeleteFunc(p.player.tickets(), func(t store.Ticket) bool { return ticketMatch(t) != match || ticketKey(t) == nil })
}

func (p *peer) onResponse(l *line, r proof) {
	held := l.challenge.held
	binding, err := bind(l.challenge.secret, r.share, held[0])
	if err == nil && (!p.knows(r.key) || !ed25519.Verify(r.key[:], binding, r.signature)) {
		err = p.check(r.knock, binding, l.origin, time.Now())
	}
	if err != nil {
		p.tell(l, message{kind: refusalKind, text: err.Error()})
		p.hangUp(l)
		p.turnedAway(r.name, err)
		return
	}
	l.challenge = nil
	l.move(time.Now())
	for _, signal := range held {
		p.mesh.Signal(l.id, signal)
	}
}
