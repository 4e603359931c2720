package faults

import (
	"slices"
	"time"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/fixed"
)

// drawAudience picks the terms for spectators. The first of them may have been in the lobby.
func (r *run) drawAudience() {
	admission := []lobby.Admission{lobby.AdmitAsked, lobby.AdmitAnyone}[r.random.IntN(2)]
	r.audience.Watching = lobby.Watching{Admission: admission}.WithDelay(time.Duration(r.random.IntN(3)) * time.Second)
	for m := wire.FirstSpectator; m < wire.MaxNodes; m++ {
		r.net.Spectators[m] = wire.Key{byte(m)}
	}
	if r.random.IntN(3) == 0 {
		r.audience.Invited = []client.Spectator{{Key: r.net.Spectators[wire.FirstSpectator], Name: "a friend"}}
	}
}

func (r *run) watch() {
	m := wire.FirstSpectator + wire.Member(r.random.IntN(2))
	if r.nodes[m] != nil {
		return
	}
	way := r.anyWay()
	r.note("peer %d comes to watch, by %v; %v", m, way, r.audience.Watching)
	r.start(m, way, nil)
	if r.random.IntN(4) == 0 {
		r.after(r.upTo(4*time.Second), func() { r.sendAway(m) })
	}
}

func (r *run) sendAway(m wire.Member) {
	if p := r.anyPlayer(); p != nil && p.core.Admit(p.now(), client.Spectator{Key: r.net.Spectators[m]}, false) == nil {
		r.note("peer %d sends peer %d away", p.member, m)
		r.nodes[m].unwelcome = true
	}
}

// answerCallers has a person let in whoever asks. Where none plays, the callers may be refused.
func (p *peer) answerCallers() {
	r := p.run
	if r.nodes[wire.FirstSpectator] == nil && r.nodes[wire.FirstSpectator+1] == nil || p.bot {
		return
	}
	for _, caller := range p.status().Callers {
		if p.core.Admit(p.now(), caller, true) == nil {
			r.nodes[caller.Key[0]].welcome = true
		}
	}
}

// requireFairView fails a spectator who has a tick that it was not to be sent.
func (p *peer) requireFairView() {
	r := p.run
	invited := slices.ContainsFunc(r.audience.Invited, func(s client.Spectator) bool { return s.Key == r.net.Spectators[p.member] })
	if p.member < wire.FirstSpectator || invited {
		return
	}
	if !p.welcome && r.audience.Admission != lobby.AdmitAnyone {
		r.fail("peer %d watches, though nobody has let it in", p.member)
	}
	delay := fixed.Tick(r.audience.Delay() / setup.NormalSpeed.Period())
	if p.core.Tick() > r.newestTick-delay && !slices.ContainsFunc(r.peers, func(p *peer) bool { return p.core.Phase() == client.Over }) {
		r.fail("peer %d watches tick %d, when no player is beyond %d", p.member, p.core.Tick(), r.newestTick)
	}
}
