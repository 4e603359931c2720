package faults

import (
	"slices"
	"time"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/match/desync"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/fixed"
)

// desync corrupts a world or several, and often has more trouble strike during the recovery.
func (r *run) desync() {
	for range 1 + r.random.IntN(3)*r.random.IntN(2) {
		r.after(r.upTo(500*ms), r.corrupt)
	}
	if r.random.IntN(2) == 0 {
		r.after(r.upTo(3*time.Second), r.trouble)
	}
}

// corrupt changes the next tick of any program: a player's, a spectator's, or one that is joining.
func (r *run) corrupt() {
	if running := r.running(); len(running) > 0 {
		p := running[r.random.IntN(len(running))]
		tick := p.core.Tick() + 1
		r.note("peer %d will go wrong in tick %d", p.member, tick)
		p.core.InjectDesync(tick)
		p.corrupted = append(p.corrupted, tick)
		r.corruptions++
	}
}

// vote has a player who sees the dialog pick any world. Bots have voted already, and change their minds.
func (p *peer) vote() {
	if p.run.corruptions == 0 {
		return
	}
	if d := p.status().Desync; d.Active() && d.Recommended >= 0 {
		side := d.Copies[p.run.random.IntN(len(d.Copies))]
		if p.core.Vote(p.now(), client.Vote{Round: d.Round, Copy: side.Claim}) == nil {
			p.run.note("peer %d votes in round %d for the world of %v", p.member, d.Round, side.Holders)
		}
	}
}

// inDoubt reports whether a corruption may not have come to light by a tick.
func (p *peer) inDoubt(tick fixed.Tick) bool {
	return len(p.corrupted) > 0 && tick < slices.Max(p.corrupted)+inFlight
}

// gotAway reports whether a seat's world was corrupted and nobody contradicted
// it, as when it played alone. Its record is then right not to verify.
func (r *run) gotAway(m wire.Member) bool {
	for _, p := range r.peers {
		for _, tick := range p.corrupted {
			caught := func(in *desync.Incident) bool { return in.Tick == tick }
			if p.member == m && !slices.ContainsFunc(p.core.Incidents(), caught) {
				return true
			}
		}
	}
	return false
}
