package lobby

import (
	"crypto/hmac"
	"crypto/pbkdf2"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/msg"
)

const (
	// MaxPassword is the most characters in a password.
	MaxPassword = 64
	// keyRounds of PBKDF2 make guessing costly, and a phone's browser must do them to join.
	keyRounds = 100_000
	maxBarred = 32
	maxOrigin = 64 // bytes
)

// The reasons why access is refused.
const (
	ErrNoPassword    msg.Code = "lobby.no_password"
	ErrWrongPassword msg.Code = "lobby.wrong_password"
	ErrKicked        msg.Code = "lobby.kicked"
	ErrNoSpectators  msg.Code = "lobby.no_spectators"
)

// Salt is public, and goes with one password. It is zero where there is none.
type Salt [16]byte

// Secret grants access. It is only ever sent to those who are inside.
type Secret [sha256.Size]byte

// Access decides who may come into a lobby, or watch its match. Everyone inside has
// a copy, because after the start any of them can let a spectator in.
type Access struct {
	Salt Salt
	// Key is made from the password and the salt.
	Key Secret
	// Token is random, and new whenever somebody is shut out. So those who were
	// inside since can come back, even from an address that is barred.
	Token    Secret
	Watching Watching
	// Banned are the addresses of those who were kicked.
	Banned []string
}

// Locked reports whether there is a password.
func (a Access) Locked() bool { return a.Salt != Salt{} }

// NoSpectators reports whether nobody may watch, from the lobby or later.
func (a Access) NoSpectators() bool { return a.Watching.Admission == AdmitNone }

// WithPassword returns the access with a password, or for a blank one with none.
func (a Access) WithPassword(password string, salt Salt) Access {
	// A touch keyboard adds a space to a key, and nobody can see that.
	password = strings.TrimSpace(password)
	if password == "" {
		a.Salt, a.Key = Salt{}, Secret{}
		return a
	}
	key, err := pbkdf2.Key(sha256.New, password, salt[:], keyRounds, len(a.Key))
	if err != nil {
		panic(fmt.Sprint("lobby: ", err))
	}
	a.Salt, a.Key = salt, Secret(key)
	return a
}

// Banning returns the access with one more address barred. Past the limit, the oldest is forgiven.
func (a Access) Banning(origin string) Access {
	if origin != "" && len(origin) <= maxOrigin && !slices.Contains(a.Banned, origin) {
		a.Banned = slices.Concat(a.Banned[max(0, len(a.Banned)+1-maxBarred):], []string{origin})
	}
	return a
}

// Proof shows which secrets of an Access one has, without giving them away. It is good for one link only.
type Proof struct{ Key, Token [sha256.Size]byte }

// Prove returns the proof for the link that a binding names.
func (a Access) Prove(binding []byte) Proof {
	return Proof{a.Key.prove(binding), a.Token.prove(binding)}
}

func (s Secret) prove(binding []byte) (proof [sha256.Size]byte) {
	if s != (Secret{}) {
		mac := hmac.New(sha256.New, s[:])
		mac.Write(binding)
		mac.Sum(proof[:0])
	}
	return proof
}

// HasToken reports whether a proof is that of one who has been inside.
func (a Access) HasToken(p Proof, binding []byte) bool {
	right := a.Token.prove(binding)
	return a.Token != Secret{} && hmac.Equal(p.Token[:], right[:])
}

// Admit says why one who shows a proof from an address may not come in, or is nil.
func (a Access) Admit(p Proof, binding []byte, origin string) error {
	right := a.Key.prove(binding)
	switch {
	case a.HasToken(p, binding):
		return nil
	case slices.Contains(a.Banned, origin):
		return ErrKicked
	case !a.Locked() || hmac.Equal(p.Key[:], right[:]):
		return nil
	case p.Key == [sha256.Size]byte{}:
		return ErrNoPassword
	}
	return ErrWrongPassword
}

// Walk writes or reads the proof.
func (p *Proof) Walk(w *codec.Walker) {
	wire.WalkArray(w, "key", p.Key[:])
	wire.WalkArray(w, "token", p.Token[:])
}

// Walk writes or reads the access, secrets and all.
func (a *Access) Walk(w *codec.Walker) {
	wire.WalkArray(w, "salt", a.Salt[:])
	wire.WalkArray(w, "key", a.Key[:])
	wire.WalkArray(w, "token", a.Token[:])
	a.Watching.walk(w)
	codec.Slice(w, "barred", &a.Banned, maxBarred, func(ip *string, w *codec.Walker) { w.String("", ip, maxOrigin) })
}

// How far behind a latecomer watches, unless the host says otherwise, and at most.
const (
	DefaultSpectatorDelay = 2 * time.Minute
	MaxSpectatorDelay     = time.Hour
)

// Admission says who may start to watch a running match.
type Admission uint8

// The admissions.
const (
	AdmitAsked  Admission = iota // whom a player lets in
	AdmitNone                    // and nobody watches from the lobby either
	AdmitAnyone                  // who has access
)

var admissionNames = []string{AdmitAsked: "ask", AdmitNone: "none", AdmitAnyone: "anyone"}

// ParseAdmission reads an admission's name on the command line.
func ParseAdmission(text string) (Admission, error) {
	i := slices.Index(admissionNames, strings.ToLower(strings.TrimSpace(text)))
	if i < 0 {
		return 0, msg.Error("lobby.bad_admission")
	}
	return Admission(i), nil
}

// Watching is the terms for those who come to watch after the start. Those who were in the
// lobby watch live. The zero value is the default: a player is asked, and the delay is two minutes.
type Watching struct {
	Admission Admission
	// extra is the seconds of delay beyond the default's.
	extra int32
}

// Delay is how far behind the match a latecomer is fed, in whole seconds.
func (w Watching) Delay() time.Duration {
	return DefaultSpectatorDelay + time.Duration(w.extra)*time.Second
}

// WithDelay returns the terms with another delay, from none to [MaxSpectatorDelay].
func (w Watching) WithDelay(delay time.Duration) Watching {
	w.extra = int32((min(max(delay, 0), MaxSpectatorDelay).Round(time.Second) - DefaultSpectatorDelay) / time.Second)
	return w
}

// Message tells a player the terms.
func (w Watching) Message() msg.Message {
	switch w.Admission {
	case AdmitNone:
		return msg.New("lobby.watch_none")
	case AdmitAnyone:
		return msg.New("lobby.watch_anyone", msg.Part("Delay", DelayMessage(w.Delay())))
	}
	return msg.New("lobby.watch_asked", msg.Part("Delay", DelayMessage(w.Delay())))
}

// DelayMessage returns a label such as "live" or "2 minutes behind".
func DelayMessage(delay time.Duration) msg.Message {
	switch {
	case delay == 0:
		return msg.New("lobby.delay_none")
	case delay%time.Minute == 0:
		return msg.New("lobby.delay_minutes", msg.Count(delay/time.Minute))
	}
	return msg.New("lobby.delay_seconds", msg.Count(delay/time.Second))
}

func (w *Watching) walk(walker *codec.Walker) {
	codec.Int(walker, "admission", &w.Admission)
	codec.Int(walker, "extra_delay", &w.extra)
	if w.Admission > AdmitAnyone || *w != w.WithDelay(w.Delay()) {
		walker.Fail(fmt.Errorf("there is no admission %d with a delay of %v", w.Admission, w.Delay()))
	}
}
