package lobby

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/msg"
)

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
	AdmitAnyone                  // who passes the gate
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
