package faults

import (
	"time"

	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/net/lockstep"
	"github.com/ackack-rts/ackack/net/wire"
)

// peer is a program on the simulated network: a core, a clock that is neither
// set nor tuned like the others', and an exit once the core is closed.
type peer struct {
	core   *match.Core
	member wire.Member
	epoch  time.Duration // what its clock shows at the network's zero
	rate   int64         // its clock's speed, in thousandths

	phase        match.Phase
	left, exited bool
}

func (p *peer) clock(now time.Duration) time.Duration {
	return p.epoch + time.Duration(int64(now)*p.rate/1000)
}

func (p *peer) status(now time.Duration) match.Status { return p.core.Status(p.clock(now)) }

func (p *peer) leave(now time.Duration) {
	p.core.Leave(p.clock(now))
	p.left = true
}

func (p *peer) Deliver(now time.Duration, d wire.Datagram) {
	if !p.exited {
		p.core.Deliver(p.clock(now), d)
	}
}

func (p *peer) Advance(now time.Duration) []wire.Datagram {
	if p.exited {
		return nil
	}
	out := p.core.Advance(p.clock(now))
	p.phase, p.exited = p.status(now).Phase, p.core.Closed(p.clock(now))
	return out
}

func (p *peer) Deadline() time.Duration {
	at := p.core.Deadline()
	if p.exited || at == lockstep.Never {
		return lockstep.Never
	}
	return time.Duration((int64(max(at, p.epoch)-p.epoch)*1000 + p.rate - 1) / p.rate)
}
