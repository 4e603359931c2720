package online

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/net/transfer"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/msg"
)

// An address may try maxGuesses wrong passwords within guessMemory, and all together maxAllGuesses.
const (
	maxGuesses    = 5
	maxAllGuesses = 100
	guessMemory   = time.Minute
)

const errGuessing msg.Code = "online.too_many_guesses"

// authenticator checks those who want in: as the host for the lobby, and as any player for the match.
type authenticator struct {
	*node
	guesses []guess
}

// guess is a wrong password.
type guess struct {
	origin string
	at     time.Time
}

// check says why one who shows a proof from an address may not come in, or is nil.
func (a *authenticator) check(proof lobby.Proof, binding []byte, origin string, now time.Time) error {
	if a.game.access.HasToken(proof, binding) {
		return nil
	}
	a.guesses = filter(a.guesses, func(g guess) bool { return now.Sub(g.at) <= guessMemory })
	own := filter(a.guesses, func(g guess) bool { return g.origin == origin })
	if len(own) >= maxGuesses || len(a.guesses) >= maxAllGuesses {
		return errGuessing
	}
	err := a.game.access.Admit(proof, binding, origin)
	if errors.Is(err, lobby.ErrWrongPassword) {
		a.guesses = append(a.guesses, guess{origin, now})
	}
	return err
}

// checkHello is check for the proof in a link's hello.
func (a *authenticator) checkHello(l *link) error {
	_, binding := a.links.mesh.Binding(l.id)
	return a.check(l.remote.proof, binding, l.origin, time.Now())
}

// prove is for a hello, which any stranger can get. Guesses can be tried against what
// it shows of the password, so that goes only to the game that the player has called.
func (g *game) prove(l *link, binding []byte) lobby.Proof {
	access := g.access
	if !l.entry {
		access.Key = lobby.Secret{}
	}
	return access.Prove(binding)
}

// usePassword derives the key for a game with that salt, unless it is known from the match before.
func (g *game) usePassword(password string, salt lobby.Salt) {
	if salt == (lobby.Salt{}) {
		password = ""
	}
	if salt != g.access.Salt {
		g.access = g.access.WithPassword(password, salt)
	}
}

// withNewToken returns the access with a token that nobody outside has.
func withNewToken(a lobby.Access) lobby.Access {
	_, _ = rand.Read(a.Token[:]) // it never fails
	return a
}

func withPassword(a lobby.Access, password string) lobby.Access {
	var salt lobby.Salt
	_, _ = rand.Read(salt[:]) // it never fails
	return withNewToken(a.WithPassword(password, salt))
}

// The answer to a call has this peer's addresses, and its hello has its name. So in a game with a password,
// a caller at the endpoint is challenged first. It proves the password, the access token or a seat's key,
// over a secret that the two have just agreed on. Whoever only reads the signals can neither use
// that again, nor try guesses against it.
const (
	// notePrefix begins a note: a signal that is one of our messages, and not WebRTC's.
	notePrefix = "note "
	// maxHeld signals may wait for a caller's response.
	maxHeld = 16
	// maxStrangers is how many unused links may have come through the endpoint.
	// A full lobby takes fifteen, and more under loss.
	maxStrangers = 64
)

// challenge is a callee's part, while it waits for the response.
type challenge struct {
	secret ed25519.PrivateKey // for this challenge alone
	held   []string           // the offer first
}

// bind names one call, for its two ends alone.
func bind(secret ed25519.PrivateKey, share wire.Key, offer string) ([]byte, error) {
	shared, err := wire.Shared(secret, share)
	digest := sha256.Sum256([]byte(offer))
	return slices.Concat([]byte("ackack challenge "), shared, digest[:]), err
}

// sendNote sends a message through the route's signalling endpoint.
func (r route) sendNote(m message) {
	r.conn.Send(r.peer, notePrefix+base64.StdEncoding.EncodeToString(m.encode()))
}

func decodeNote(note string) (message, error) {
	data, err := base64.StdEncoding.DecodeString(note)
	if err != nil {
		return message{}, err
	}
	return decode(data)
}

// answer opens a link for a call at this peer's endpoint, or returns nil.
func (a *authenticator) answer(r route, origin, signal string) *link {
	l := a.links.answer(r, signal, maxStrangers)
	if l == nil {
		return nil
	}
	l.origin = origin
	if a.game.access.Locked() {
		l.challenge = &challenge{secret: newKey()}
		c := credentials{share: publicKey(l.challenge.secret), salt: a.game.access.Salt, match: a.game.match}
		r.sendNote(message{kind: challengeKind, credentials: c})
	}
	return l
}

// signal gives WebRTC a link's signal, or holds it back while the caller is being challenged.
func (a *authenticator) signal(l *link, signal string) {
	if l.challenge == nil {
		a.links.mesh.Signal(l.id, signal)
	} else if len(l.challenge.held) < maxHeld {
		l.challenge.held = append(l.challenge.held, signal)
	}
}

// respond meets another peer's challenge.
func (a *authenticator) respond(l *link, c credentials) {
	secret := newKey()
	binding, err := bind(secret, c.share, l.offer)
	l.offer = ""
	if err != nil {
		a.links.hangUp(l)
		return
	}
	key := a.self.key
	if key == nil {
		key = a.self.anyKeyTo(c.match)
	}
	if a.self.key == nil && l.entry {
		a.game.usePassword(a.self.Password, c.salt)
	}
	response := credentials{share: publicKey(secret), name: a.self.displayName(), proof: a.game.prove(l, binding)}
	if key != nil {
		response.key, response.signature = publicKey(key), ed25519.Sign(key, binding)
	}
	l.advance(time.Now())
	l.route.sendNote(message{kind: responseKind, credentials: response})
}

// onResponse lets a call go on, or returns why it has refused it.
func (a *authenticator) onResponse(l *link, r credentials) error {
	held := l.challenge.held
	binding, err := bind(l.challenge.secret, r.share, held[0])
	if err == nil && (!a.game.knows(r.key) || !ed25519.Verify(r.key[:], binding, r.signature)) {
		err = a.check(r.proof, binding, l.origin, time.Now())
	}
	if err != nil {
		l.route.sendNote(message{kind: refusalKind, reason: msg.Of(err)})
		a.links.hangUp(l)
		return err
	}
	l.challenge = nil
	l.advance(time.Now())
	for _, signal := range held {
		a.signal(l, signal)
	}
	return nil
}

const (
	// dismissalTime lets the match tell a spectator why it is out.
	dismissalTime = 3 * time.Second
	// dismissalMemory is how long its address may not ask again, under a fresh key.
	dismissalMemory = time.Minute
	// maxOrigins is how many spectators' addresses a peer remembers.
	maxOrigins = 64
)

const errDismissed msg.Code = "online.dismissed"

// spectators numbers the links of those without a seat. Such a link only lets its
// peer ask to watch. What it may see is for the match to decide.
type spectators struct {
	*node
	auth    *authenticator
	uploads *transfer.Exchange
	origins originLog
}

func (s *spectators) fromLobby(key wire.Key) bool {
	return slices.ContainsFunc(s.game.lobby.Spectators, func(v lobby.Attendee) bool { return v.Key == key })
}

// admit gives a link a spectator's number, or says why not.
func (s *spectators) admit(l *link, status matchStatus) error {
	key := l.remote.key
	switch {
	case s.game.access.NoSpectators():
		return lobby.ErrNoSpectators
	case slices.Contains(status.spectators, key) || s.fromLobby(key):
	case s.origins.cameFrom(l.origin, status.dismissed, time.Now()):
		return errDismissed
	default:
		if err := s.auth.checkHello(l); err != nil {
			return err
		}
	}
	s.origins.note(key, l.origin, time.Now())
	if old := s.links.find(func(old *link) bool { return old.seated && old.leadsTo(key) }); old != nil {
		l.member = old.member
		return nil
	}
	for l.member = wire.FirstSpectator; l.member < wire.MaxNodes; l.member++ {
		if s.links.toMember(l.member) == nil {
			s.uploads.Forget(l.member)
			return nil
		}
	}
	// Every spectator links to every player, so no other player has room either.
	return msg.Error("online.spectators_full", msg.Count(wire.MaxSpectators))
}

// sweep keeps their origins current, and closes the links of those whom the match has refused or sent away.
func (s *spectators) sweep(now time.Time, dismissed []wire.Key) {
	for _, l := range s.links.all(func(l *link) bool { return l.toSpectator() && !l.closing() }) {
		s.origins.note(l.remote.key, l.origin, now)
		if slices.Contains(dismissed, l.remote.key) {
			l.closeAt = now.Add(dismissalTime)
		}
	}
}

// originEntry is where a spectator called from, and when it last had a link.
type originEntry struct {
	key    wire.Key
	origin string
	at     time.Time
}

// originLog outlasts the links, since a spectator may hear its ruling from another
// player, and hang up, before this peer's match has come to it. The oldest is first.
type originLog []originEntry

func (log *originLog) note(key wire.Key, origin string, now time.Time) {
	if origin == "" { // the call came through another player
		return
	}
	*log = slices.DeleteFunc(*log, func(e originEntry) bool { return e.key == key && e.origin == origin })
	if len(*log) == maxOrigins {
		*log = slices.Delete(*log, 0, 1)
	}
	*log = append(*log, originEntry{key, origin, now})
}

// cameFrom reports whether any of the keys has lately had a link from an address.
func (log *originLog) cameFrom(origin string, keys []wire.Key, now time.Time) bool {
	return slices.ContainsFunc(*log, func(e originEntry) bool {
		return e.origin == origin && now.Sub(e.at) <= dismissalMemory && slices.Contains(keys, e.key)
	})
}
