package faults

import (
	"slices"
	"time"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/net/lockstep"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/order"
)

// defeat has a player resign and stay. Most then close the game without a word.
func (r *run) defeat() {
	p := r.anyPlayer()
	if p == nil || p.core.Submit(p.now(), order.Command{Kind: order.Resign}) != nil {
		return
	}
	r.note("peer %d resigns, and stays to watch", p.member)
	if r.random.IntN(4) != 0 {
		r.after(r.upTo(3*time.Second), func() { r.vanish(p) })
	}
}

func (r *run) vanish(p *peer) {
	seat := order.Seat(p.member)
	unaware := slices.ContainsFunc(r.running(), func(other *peer) bool { return !other.core.Game().World.Defeated(seat) })
	if p.exited || unaware || p.core.Stopped() {
		r.crash(p.member)
		return
	}
	r.note("peer %d, who is defeated, vanishes", p.member)
	p.exited, p.left = true, true
	r.maybeRestart(p)
	r.after(lockstep.SuspectAfter-time.Second, func() { r.requireNotMissed(seat) })
}

// requireNotMissed holds unless other trouble has kept players apart.
func (r *run) requireNotMissed(seat order.Seat) {
	if r.harm > 0 || r.corruptions > 0 {
		return
	}
	for _, p := range r.running() {
		if !p.seated || p.core.Phase() != client.Playing || p.core.Stopped() || p.core.Game().World.Defeated(order.Seat(p.member)) {
			continue
		}
		if s := p.status(); !slices.Contains(s.Gone, seat) || slices.Contains(s.Away, seat) {
			r.fail("peer %d still waits for peer %d, or has a computer play for it: %+v", p.member, seat, s.Presence)
		}
	}
}

// undefeated are those of members who, in this peer's world, are still in the match.
func (p *peer) undefeated(members wire.Set) wire.Set {
	for m := range members.All() {
		if p.core.Game().World.Defeated(order.Seat(m)) {
			members = members.Without(m)
		}
	}
	return members
}
