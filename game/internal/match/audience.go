package match

import (
	"slices"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
)

// Who may watch is decided in the turns, so one player's word binds every peer,
// also one that joins later. Each sender enforces it: a spectator sees through the
// fog, so what it must not see yet is not sent.

// maxRulings is how many spectators a match remembers. One who is forgotten is a stranger again.
const maxRulings = 64

func walkSpectators(w *codec.Walker, list *[]client.Spectator) {
	codec.Slice(w, "spectators", list, wire.MaxSpectators, walkSpectator)
}

func walkSpectator(s *client.Spectator, w *codec.Walker) {
	wire.WalkArray(w, "key", s.Key[:])
	w.String("name", &s.Name, setup.MaxName)
	if w.Reading() {
		s.Name = lobby.CleanName(s.Name)
	}
}

// access is what a peer outside the match may have of it.
type access uint8

const (
	undecided access = iota // nothing, until a player has answered
	declined                // nothing: there is no person to ask
	sentAway
	delayed
	live
)

// ruling is what has been decided about one spectator. It also fixes the name, which could otherwise carry hints.
type ruling struct {
	client.Spectator
	access access
	by     wire.Member
}

func (r *ruling) walk(w *codec.Walker) {
	walkSpectator(&r.Spectator, w)
	codec.Int(w, "access", &r.access)
	wire.WalkMember(w, "by", &r.by)
}

// audience is the agreed state of a match's spectators.
type audience struct {
	admission lobby.Admission
	delay     fixed.Tick
	rulings   []ruling                            // the oldest first
	callers   [wire.MaxMembers][]client.Spectator // who hail each member
	bots      wire.Set                            // the members that let nobody in
}

func newAudience(settled client.Audience) audience {
	a := audience{admission: settled.Admission, delay: fixed.Tick(settled.Delay() / setup.NormalSpeed.Period())}
	for _, s := range settled.Invited {
		a.rulings = append(a.rulings, ruling{Spectator: s, access: live})
	}
	return a
}

func (a *audience) walk(w *codec.Walker) {
	codec.Int(w, "admission", &a.admission)
	codec.Int(w, "delay", &a.delay)
	codec.Slice(w, "rulings", &a.rulings, maxRulings, (*ruling).walk)
	for m := range a.callers {
		walkSpectators(w, &a.callers[m])
	}
	codec.Int(w, "bots", &a.bots)
}

// keepsBehind reports whether any spectator might need the match's past.
func (a *audience) keepsBehind() bool { return a.admission != lobby.AdmitNone && a.delay > 0 }

// latecomers is the access of one who has been let in.
func (a *audience) latecomers() access {
	if a.delay == 0 {
		return live
	}
	return delayed
}

func (a *audience) find(key wire.Key) int {
	return slices.IndexFunc(a.rulings, func(r ruling) bool { return r.Key == key })
}

// judge returns the ruling on a spectator, or else what the terms say of a stranger.
func (a *audience) judge(s client.Spectator, members wire.Set) ruling {
	if i := a.find(s.Key); i >= 0 {
		return a.rulings[i]
	}
	switch {
	case a.admission == lobby.AdmitAnyone:
		return ruling{Spectator: s, access: a.latecomers()}
	case a.admission == lobby.AdmitNone || members&^a.bots == 0:
		return ruling{Spectator: s, access: declined}
	}
	return ruling{Spectator: s, access: undecided}
}

// rule takes a player's word on a spectator. Sending away is final, so it wins when two players answer at once.
func (a *audience) rule(by wire.Member, s client.Spectator, welcome bool) {
	i := a.find(s.Key)
	switch {
	case !welcome:
		a.stopAdmittingAnyone(s.Key)
		a.record(ruling{s, sentAway, by})
	case i < 0 && a.admission != lobby.AdmitNone:
		a.record(ruling{s, a.latecomers(), by})
	}
}

// stopAdmittingAnyone has newcomers ask, or one who was sent away would be back
// with another key. The others who are watching stay.
func (a *audience) stopAdmittingAnyone(but wire.Key) {
	if a.admission != lobby.AdmitAnyone {
		return
	}
	a.admission = lobby.AdmitAsked
	for _, s := range slices.Concat(a.callers[:]...) {
		if s.Key != but && a.find(s.Key) < 0 {
			a.record(ruling{Spectator: s, access: a.latecomers()})
		}
	}
}

// record keeps a ruling. Past the limit the oldest refusal goes, so that no crowd of callers can push out those who watch.
func (a *audience) record(r ruling) {
	i := a.find(r.Key)
	if i < 0 && len(a.rulings) == maxRulings {
		i = max(0, slices.IndexFunc(a.rulings, func(old ruling) bool { return old.access == sentAway }))
	}
	if i >= 0 {
		a.rulings = slices.Delete(a.rulings, i, i+1)
	}
	a.rulings = append(a.rulings, r)
}

// present returns the rulings on all who hail any member, each once.
func (a *audience) present(members wire.Set) []ruling {
	var present []ruling
	for _, s := range slices.Concat(a.callers[:]...) {
		if !slices.ContainsFunc(present, func(r ruling) bool { return r.Key == s.Key }) {
			present = append(present, a.judge(s, members))
		}
	}
	return present
}
