package faults

import (
	"fmt"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/net/lockstep"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
)

const (
	// recoverWithin is far longer than any match needs to recover.
	recoverWithin = 4 * time.Minute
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

// checkTurn requires that no two peers of one match ever run different turns. That
// includes one that crashes or is dropped a moment later.
func (p *peer) checkTurn(e *lockstep.Epoch, t *lockstep.Turn) {
	r, seen := p.run, turnSeen{by: p.member}
	next := *e
	if t.Reconfig != nil {
		// A reconfiguration counts by its effect. One that forks is the first turn of another match.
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
		d := t.Reconfig
		if d.Bar != 0 || d.Quit == 0 && d.Leave.Where(p.seesDefeated) != d.Leave && r.disrupted < lockstep.SuspectAfter/2 {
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
		return fmt.Sprintf("a ballot makes the members %v (signed: %v)", members, d.Signed)
	}
}

// judge requires that the match goes on, and then looks at what it has left behind.
func (r *run) judge() {
	r.recover()
	for _, p := range r.running() {
		p.core.Leave(p.now())
	}
	if !r.net.RunUntil(time.Minute, func() bool { return len(r.running()) == 0 }) {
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
	for end := r.net.Now() + recoverWithin; r.failure == nil; r.pass(time.Second) {
		var stuck *peer
		for _, p := range r.running() {
			s := p.status()
			if _, counted := since[p]; !counted || s.Joining.Active || s.Waiting != nil || s.Desync.Active() {
				since[p] = s.Tick
			}
			if s.NoQuorum && r.net.Now() > end-recoverWithin+3*time.Second { // time to find those who are back
				p.do(client.Continue{})
			} else if s.Paused {
				p.do(client.Pause(false))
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
				r.note("peer %d at tick %d waits for %v; joining: %+v. %v", p.member, s.Tick, s.Waiting, s.Joining, s.Notice)
			}
			r.fail("the match does not go on for peer %d", stuck.member)
		}
	}
}

// requireNoneGaveUp allows a peer to fail only if there is nobody left to join.
func (r *run) requireNoneGaveUp() {
	plays := func(p *peer) bool { return p.seated && !p.left && p.core.Phase() == client.Playing }
	playing := slices.ContainsFunc(r.running(), plays)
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
	anySentAway := slices.ContainsFunc(r.peers, func(p *peer) bool { return p.unwelcome })
	asks := r.audience.Admission == lobby.AdmitAsked || anySentAway
	return p.unwelcome || p.member >= wire.FirstSpectator && asks && p.status().Err.Has(match.ErrOnlyBots)
}

// inFlight is how many ticks before its end a command may be given, and never run.
const inFlight = lockstep.MaxLead + 2

// audit requires of a record that it has no command twice, that none of its own
// player's was lost if that one stayed, and that it plays back exactly.
func (r *run) audit(p *peer, result client.Result) {
	rec, ran := p.readRecord()
	if rec == nil {
		return
	}
	for _, m := range p.markers {
		due := !p.left && m.given+inFlight < result.Ticks
		// A record cannot go back, so the ticks that it had passed are in the others' alone.
		if due && !ran[m.serial] && (!m.passed || !r.recordedIn(p.match, m)) {
			r.fail("command %d of peer %d, given at tick %d, was lost", m.serial, p.member, m.given)
		}
	}

	// Playing a record costs as much as its match did. Those with a history are the ones to doubt.
	if p.status().JoinedBy == 0 && p.member != 0 && result.Desyncs == 0 || r.undetected(p.member) {
		return
	}
	playback, err := match.NewPlayback(rec)
	for err == nil && !playback.Ended() {
		err = playback.Step()
	}
	if err != nil {
		r.fail("the record of peer %d does not play: %v", p.member, err)
	} else if drift := playback.Drift(); drift.Differed > 0 {
		r.fail("the record of peer %d does not verify at tick %d", p.member, drift.First)
	}
}

// readRecord opens the whole of a peer's record, and finds the serials of its markers.
func (p *peer) readRecord() (*record.Match, map[int32]bool) {
	p.record.Flush()
	rec, err := p.recording()
	if err != nil {
		p.run.fail("the record of peer %d does not open: %v", p.member, err)
		return nil, nil
	}
	ran := map[int32]bool{}
	for i := range rec.Spans {
		for _, c := range slices.Concat(rec.Turns(&rec.Spans[i])...) {
			if serial := int32(c.Command.Pos.X); c.Command.Pos.Y == markerRow {
				if ran[serial] {
					p.run.fail("command %d of peer %d ran twice on peer %d", serial, c.Seat, p.member)
				}
				ran[serial] = true
			}
		}
	}
	return rec, ran
}

// recordedIn reports whether any peer of a match has a marker in its record.
func (r *run) recordedIn(id [32]byte, m marker) bool {
	return slices.ContainsFunc(r.peers, func(p *peer) bool {
		if p.match != id || p.record == nil {
			return false
		}
		_, ran := p.readRecord()
		return ran[m.serial]
	})
}
