package faults

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/net/lockstep"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
)

const (
	// patience is far longer than any match needs to recover.
	patience = 4 * time.Minute
	// recovered is how many ticks show that a match goes on.
	recovered = 10
)

type turnKey struct {
	match  [32]byte
	number wire.Turn
}

type turnSeen struct {
	by  wire.Member
	sum codec.Checksum
}

// witness requires that no two peers of one match ever run different turns. That
// includes one that crashes or is dropped a moment later.
func (p *peer) witness(e *lockstep.Epoch, t *lockstep.Turn) {
	r, seen := p.run, turnSeen{by: p.member}
	next := *e
	if t.Reconfig != nil {
		// A decree counts by its effect. One that forks is the first turn of another match.
		next = e.After(t.Reconfig)
		seen.sum = codec.Checksum(next.Tag())
	} else {
		seen.sum = codec.Sum(codec.Encode(make([]byte, 0, 256), t.Walk))
	}
	p.match = next.Match
	key := turnKey{next.Match, t.Number}
	first, known := r.turns[key]
	switch {
	case known && first.sum != seen.sum:
		r.note("turn %d on peer %d: %s", t.Number, p.member, describe(t, &next))
		r.fail("peers %d and %d ran different turns %d", first.by, p.member, t.Number)
	case !known && t.Reconfig != nil:
		r.note("turn %d, first on peer %d: %s", t.Number, p.member, describe(t, &next))
		if d := t.Reconfig; d.Bar != 0 || d.Quit == 0 && p.undefeated(d.Leave) != 0 && r.harm < lockstep.SuspectAfter/2 {
			r.fail("peers %v were dropped without cause", slices.Collect(d.Leave.All()))
		}
	}
	if !known {
		r.turns[key] = seen
	}
}

func describe(t *lockstep.Turn, next *lockstep.Epoch) string {
	members := slices.Collect(next.Members.All())
	switch d := t.Reconfig; {
	case d == nil:
		return fmt.Sprintf("the bundles of %v", members)
	case d.Quit != 0:
		return fmt.Sprintf("%v quit, which leaves %v", slices.Collect(d.Quit.All()), members)
	case d.Fork:
		return fmt.Sprintf("%v go on as another match", members)
	default:
		return fmt.Sprintf("a ballot makes the members %v (sworn: %v)", members, d.Signed)
	}
}

// judge requires that the match goes on, and then looks at what it has left behind.
func (r *run) judge() {
	r.recover()
	for _, p := range r.running() {
		p.core.Leave(p.now())
	}
	if !r.net.RunUntil(time.Minute, func() bool { return !slices.ContainsFunc(r.peers, func(p *peer) bool { return !p.exited }) }) {
		r.fail("peer %d never exits", r.running()[0].member)
	}
	ends := map[[32]byte]client.Result{}
	for _, p := range r.peers {
		status, result := p.status(), p.core.Result()
		end, known := ends[p.match]
		switch {
		case result.Ignored > 0:
			r.fail("peer %d took an honest peer for a faulty one: %s", p.member, status.Notice.Err())
		case result.Desyncs > r.corruptions:
			r.fail("peer %d counts %d desyncs, though %d were injected", p.member, result.Desyncs, r.corruptions)
		case status.Phase != client.Over:
		case known && (end.Ticks != result.Ticks || end.Checksum != result.Checksum):
			r.fail("peer %d ended in another world than the rest of its match", p.member)
		default:
			ends[p.match] = result
		}
		if p.record != nil && r.failure == nil {
			r.audit(p, result)
		}
	}
}

// recover plays until everyone has a seat again and the ticks flow, or the match is over.
func (r *run) recover() {
	since := map[*peer]fixed.Tick{}
	for end := r.net.Now() + patience; r.failure == nil; r.pass(time.Second) {
		var stuck *peer
		for _, p := range r.running() {
			s := p.status()
			if _, counted := since[p]; !counted || s.Joining.Active || s.Waiting != nil || s.Desync.Active() {
				since[p] = s.Tick
			}
			if s.NoQuorum && r.net.Now() > end-patience+3*time.Second { // time to find those who are back
				p.core.Continue(p.now())
			} else if s.Paused {
				_ = p.core.Pause(p.now(), false) // refused unless it is seated
			}
			if p.left || s.Tick < since[p]+recovered || p.inDoubt(s.Tick) {
				stuck = p
			}
		}
		r.requireNoneGaveUp()
		if stuck == nil {
			return
		}
		if r.net.Now() > end {
			for _, p := range r.running() {
				s := p.status()
				r.note("peer %d is at tick %d, waits for %v, and is joining: %+v. %s", p.member, s.Tick, s.Waiting, s.Joining, s.Notice.Err())
			}
			r.fail("the match does not go on for peer %d", stuck.member)
		}
	}
}

// requireNoneGaveUp allows a peer to fail only if there is nobody left to join.
func (r *run) requireNoneGaveUp() {
	playing := slices.ContainsFunc(r.running(), func(p *peer) bool { return p.seated && !p.left && p.core.Phase() == client.Playing })
	for _, p := range r.peers {
		if p.core.Phase() == client.Failed && !p.left {
			p.left = true
			if playing && !p.refused() {
				r.fail("peer %d gave up: %v", p.member, p.status().Err.Err())
			}
		}
	}
}

// refused reports whether a spectator was sent away, or may have had to ask where only bots played.
func (p *peer) refused() bool {
	r := p.run
	asks := r.audience.Admission == lobby.AdmitAsked || slices.ContainsFunc(r.peers, func(p *peer) bool { return p.unwelcome })
	return p.unwelcome || p.member >= wire.FirstSpectator && asks && errors.Is(p.status().Err.Err(), match.ErrOnlyBots)
}
