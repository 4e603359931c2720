package lobby

import (
	"crypto/hmac"
	"crypto/pbkdf2"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/codec"
)

const (
	// MaxPassword is the most characters in a password.
	MaxPassword = 64
	// stretching is the rounds of PBKDF2. They make guessing costly, and a phone's browser must do them to join.
	stretching = 100_000
	maxBarred  = 32
	maxOrigin  = 64 // bytes
)

// The reasons why a gate stays shut.
var (
	ErrNoPassword    = errors.New("this game needs a password")
	ErrWrongPassword = errors.New("the password is wrong")
	ErrKicked        = errors.New("the host has removed you from this game")
	ErrNoSpectators  = errors.New("the host allows no spectators")
)

// Salt is public, and goes with one password. It is zero where there is none.
type Salt [16]byte

// Secret opens a gate. It is only ever sent to those who are inside.
type Secret [sha256.Size]byte

// Gate decides who may come into a lobby, or watch its match. Everyone inside has
// a copy, because after the start any of them can let a spectator in.
type Gate struct {
	Salt Salt
	// Word is made from the password and the salt.
	Word Secret
	// Pass is random, and new whenever somebody is shut out. So those who were
	// inside since can come back, even from an address that is barred.
	Pass     Secret
	Watching Watching
	// Barred are the addresses of those who were kicked.
	Barred []string
}

// Locked reports whether there is a password.
func (g Gate) Locked() bool { return g.Salt != Salt{} }

// NoSpectators reports whether nobody may watch, from the lobby or later.
func (g Gate) NoSpectators() bool { return g.Watching.Admission == AdmitNone }

// WithPassword returns the gate with a password, or for a blank one with none.
func (g Gate) WithPassword(password string, salt Salt) Gate {
	// A touch keyboard adds a space to a word, and nobody can see that.
	if password = strings.TrimSpace(password); password == "" {
		g.Salt, g.Word = Salt{}, Secret{}
		return g
	}
	word, err := pbkdf2.Key(sha256.New, password, salt[:], stretching, len(g.Word))
	if err != nil {
		panic(fmt.Sprint("lobby: ", err))
	}
	g.Salt, g.Word = salt, Secret(word)
	return g
}

// Barring returns the gate with one more address barred. Past the limit, the oldest is forgiven.
func (g Gate) Barring(origin string) Gate {
	if origin != "" && len(origin) <= maxOrigin && !slices.Contains(g.Barred, origin) {
		g.Barred = slices.Concat(g.Barred[max(0, len(g.Barred)+1-maxBarred):], []string{origin})
	}
	return g
}

// Knock shows which of a gate's secrets one has, without giving them away. It is good for one link only.
type Knock struct{ Word, Pass [sha256.Size]byte }

// Knock returns the knock for the link that a binding names.
func (g Gate) Knock(binding []byte) Knock {
	return Knock{g.Word.prove(binding), g.Pass.prove(binding)}
}

func (s Secret) prove(binding []byte) (proof [sha256.Size]byte) {
	if s != (Secret{}) {
		mac := hmac.New(sha256.New, s[:])
		mac.Write(binding)
		mac.Sum(proof[:0])
	}
	return proof
}

// Passes reports whether a knock is that of one who has been inside.
func (g Gate) Passes(k Knock, binding []byte) bool {
	right := g.Pass.prove(binding)
	return g.Pass != Secret{} && hmac.Equal(k.Pass[:], right[:])
}

// Admit says why one who knocks from an address may not come in, or is nil.
func (g Gate) Admit(k Knock, binding []byte, origin string) error {
	switch right := g.Word.prove(binding); {
	case g.Passes(k, binding):
		return nil
	case slices.Contains(g.Barred, origin):
		return ErrKicked
	case !g.Locked() || hmac.Equal(k.Word[:], right[:]):
		return nil
	case k.Word == [sha256.Size]byte{}:
		return ErrNoPassword
	}
	return ErrWrongPassword
}

// Walk writes or reads the gate, secrets and all.
func (g *Gate) Walk(w *codec.Walker) {
	wire.WalkArray(w, "salt", g.Salt[:])
	wire.WalkArray(w, "word", g.Word[:])
	wire.WalkArray(w, "pass", g.Pass[:])
	g.Watching.walk(w)
	codec.Slice(w, "barred", &g.Barred, maxBarred, func(origin *string, w *codec.Walker) { w.String("", origin, maxOrigin) })
}
