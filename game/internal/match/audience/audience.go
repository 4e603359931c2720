// Package audience decides who may watch a match, and how far behind.
//
// It is replicated state, changed by actions in the turns. So one player's answer binds every
// peer, also one that joins later. Each sender enforces it: a spectator sees through the fog,
// so what it must not see yet is not sent.
package audience

import (
	"slices"
	"time"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
)

// maxDecisions is how many spectators a match remembers. One who is forgotten is a stranger again.
const maxDecisions = 64

// WalkSpectators writes or reads a list of them.
func WalkSpectators(w *codec.Walker, list *[]client.Spectator) {
	codec.Slice(w, "spectators", list, wire.MaxSpectators, walkSpectator)
}

func walkSpectator(s *client.Spectator, w *codec.Walker) {
	wire.WalkArray(w, "key", s.Key[:])
	w.String("name", &s.Name, setup.MaxName)
	if w.Reading() {
		s.Name = lobby.CleanName(s.Name)
	}
}

// Access is what a peer outside the match may have of it.
type Access uint8

// The kinds of access, the least first.
const (
	Undecided Access = iota // nothing, until a player has answered
	Declined                // nothing: there is no person to ask
	SentAway
	Delayed
	Live
)

// Decision is what one spectator may have. It also fixes the name, which could otherwise carry hints.
type Decision struct {
	client.Spectator
	Access Access
	By     wire.Member
}

func (d *Decision) walk(w *codec.Walker) {
	walkSpectator(&d.Spectator, w)
	codec.Int(w, "access", &d.Access)
	wire.WalkMember(w, "by", &d.By)
}

// Audience is the agreed state of a match's spectators.
type Audience struct {
	admission lobby.Admission
	Delay     fixed.Tick                          // of latecomers
	decisions []Decision                          // the oldest first
	Callers   [wire.MaxMembers][]client.Spectator // who poll each member
	bots      wire.Set                            // the members that let nobody in
}

// New returns the audience that the lobby has settled on.
func New(settled client.Audience) Audience {
	a := Audience{admission: settled.Admission, Delay: fixed.Tick(settled.Delay() / setup.NormalSpeed.Period())}
	for _, s := range settled.Invited {
		a.decisions = append(a.decisions, Decision{Spectator: s, Access: Live})
	}
	return a
}

// Walk writes or reads the audience.
func (a *Audience) Walk(w *codec.Walker) {
	codec.Int(w, "admission", &a.admission)
	codec.Int(w, "delay", &a.Delay)
	codec.Slice(w, "decisions", &a.decisions, maxDecisions, (*Decision).walk)
	for m := range a.Callers {
		WalkSpectators(w, &a.Callers[m])
	}
	codec.Int(w, "bots", &a.bots)
}

// SetBot notes whether a bot plays at a member.
func (a *Audience) SetBot(m wire.Member, bot bool) {
	a.bots = a.bots.Without(m)
	if bot {
		a.bots = a.bots.With(m)
	}
}

// KeepsBehind reports whether any spectator might need the match's past.
func (a *Audience) KeepsBehind() bool { return a.admission != lobby.AdmitNone && a.Delay > 0 }

// latecomers is the access of one who has been let in.
func (a *Audience) latecomers() Access {
	if a.Delay == 0 {
		return Live
	}
	return Delayed
}

func (a *Audience) find(key wire.Key) int {
	return slices.IndexFunc(a.decisions, func(d Decision) bool { return d.Key == key })
}

// Lookup returns the decision on a spectator, or else that for a stranger.
func (a *Audience) Lookup(s client.Spectator, members wire.Set) Decision {
	switch i := a.find(s.Key); {
	case i >= 0:
		return a.decisions[i]
	case a.admission == lobby.AdmitAnyone:
		return Decision{Spectator: s, Access: a.latecomers()}
	case a.admission == lobby.AdmitNone || members&^a.bots == 0:
		return Decision{Spectator: s, Access: Declined}
	}
	return Decision{Spectator: s, Access: Undecided}
}

// Decide takes a player's answer to a spectator. Sending away is final, so it wins when two players answer at once.
func (a *Audience) Decide(by wire.Member, s client.Spectator, welcome bool) {
	if welcome {
		if a.find(s.Key) < 0 && a.admission != lobby.AdmitNone {
			a.record(Decision{s, a.latecomers(), by})
		}
		return
	}
	if a.admission == lobby.AdmitAnyone {
		// Newcomers must ask, or this one would be back with another key. The others who are watching stay.
		a.admission = lobby.AdmitAsked
		for _, other := range slices.Concat(a.Callers[:]...) {
			if other.Key != s.Key && a.find(other.Key) < 0 {
				a.record(Decision{Spectator: other, Access: a.latecomers()})
			}
		}
	}
	a.record(Decision{s, SentAway, by})
}

// record keeps a decision. Past the limit the oldest refusal goes, so that callers cannot push out those who watch.
func (a *Audience) record(d Decision) {
	i := a.find(d.Key)
	if i < 0 && len(a.decisions) == maxDecisions {
		i = max(0, slices.IndexFunc(a.decisions, func(old Decision) bool { return old.Access == SentAway }))
	}
	if i >= 0 {
		a.decisions = slices.Delete(a.decisions, i, i+1)
	}
	a.decisions = append(a.decisions, d)
}

// Watchers lists all who poll any member, each once, by names that differ from each other and from the seats'.
func (a *Audience) Watchers(members wire.Set, plan *setup.Match) client.Watchers {
	w := client.Watchers{SpectatorDelay: time.Duration(a.Delay) * setup.NormalSpeed.Period()}
	var listed []wire.Key
	var names []string
	for _, s := range slices.Concat(a.Callers[:]...) {
		if slices.Contains(listed, s.Key) {
			continue
		}
		d := a.Lookup(s, members)
		d.Name = lobby.Distinct(d.Name, append(plan.SeatNames(), names...))
		d.Live = d.Access == Live
		listed, names = append(listed, s.Key), append(names, d.Name)
		switch {
		case d.Access >= Delayed:
			w.Spectators = append(w.Spectators, d.Spectator)
		case d.Access == Undecided:
			w.Callers = append(w.Callers, d.Spectator)
		}
	}
	for _, d := range a.decisions {
		if d.Access == SentAway {
			w.Dismissed = append(w.Dismissed, d.Key)
		}
	}
	return w
}
