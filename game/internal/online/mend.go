package online

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/net/signaling"
	"github.com/ackack-rts/ackack/net/wire"
)

// A running match mends its links by two means. Where a third member hears both
// ends, it passes their signals on. Where none does, a peer dials the other's
// own hub. A silent line stays open meanwhile, and whichever works first is used.
const (
	sweepEvery = 250 * time.Millisecond
	// A beat is a packet of one byte: the seats that its sender hears.
	beatSize  = 1
	beatEvery = 500 * time.Millisecond
	// callPatience is how long a line may take to be greeted in a running match.
	callPatience = 12 * time.Second
	// maxRest is the longest pause between two attempts.
	maxRest = 8 * time.Second
	// spectatorPatience is how long a silent spectator keeps its place.
	spectatorPatience = 30 * time.Second
	// maxLinesPerSeat allows for both ends calling at once, twice.
	maxLinesPerSeat = 4
	// maxPasses is the most signals that a peer may have passed on between two beats.
	maxPasses = 256
)

// dialed is the outcome of dialling a member's hub. Hub is nil if that failed.
type dialed struct {
	seat wire.Member
	hub  *signaling.Conn
}

// mending is a peer's part in keeping a match's lines up. Each member has the rest.
type mending struct {
	dialed                 chan dialed
	started, swept, beatAt time.Time
	beaten                 wire.Set // as the latest beat said
}

// sweep looks after the lines.
func (p *peer) sweep(now time.Time) {
	if p.link == nil {
		p.prune(now)
		return
	}
	if asleep := now.Sub(p.swept) - sweepEvery; asleep > silentAfter/2 {
		// The silence was this peer's own.
		for _, l := range p.lines {
			l.heard = l.heard.Add(min(asleep, max(0, now.Sub(l.heard))))
		}
	}
	p.swept = now
	p.prune(now)
	p.reroute(now)

	present, left := p.present(now), p.link.left()
	if present != p.beaten || now.Sub(p.beatAt) >= beatEvery {
		p.beaten, p.beatAt = present, now
		for _, l := range p.all(func(l *line) bool { return l.seated }) {
			p.mesh.SendPacket(l.id, []byte{byte(present)})
			l.passes = 0
		}
	}
	for seat := range wire.Member(wire.MaxMembers) {
		switch m := &p.members[seat]; {
		case m.key == wire.Key{} || seat == p.self || left.Has(seat):
		case present.Has(seat):
			m.calls, m.dials, m.dialAt = 0, 0, now.Add(p.courtesy(seat))
		default:
			p.mend(seat, now)
		}
	}
}

// courtesy keeps two peers that have lost each other from both dialling at once.
func (p *peer) courtesy(seat wire.Member) time.Duration {
	if p.self < seat {
		return silentAfter
	}
	return 0
}

// prune closes the lines and the hubs that are of no more use.
func (p *peer) prune(now time.Time) {
	p.hangUp(p.all(func(l *line) bool {
		switch {
		case !l.closeAt.IsZero():
			return now.After(l.closeAt)
		case !l.seated:
			return p.link != nil && now.Sub(l.opened) > callPatience
		case p.to(l.member, now) == l:
			return l.member >= wire.FirstSpectator && now.Sub(l.heard) > spectatorPatience
		}
		same := p.all(func(other *line) bool { return other.seated && other.member == l.member })
		return !l.live(now) || slices.Index(same, l) >= maxLinesPerSeat
	})...)
	if p.link == nil {
		return
	}
	for _, hub := range slices.Clone(p.hubs) {
		needed := p.find(func(l *line) bool { return l.route.hub == hub && (!l.seated || now.Sub(l.opened) < silentAfter) })
		if needed == nil && hub != p.ownHub() && now.Sub(p.started) > callPatience {
			p.unplug(hub)
		}
	}
}

// mend tries to get a line to a member that is not heard.
func (p *peer) mend(seat wire.Member, now time.Time) {
	m := &p.members[seat]
	relays := p.all(func(l *line) bool { return l.live(now) && l.member < wire.FirstSpectator && l.sees.Has(seat) })
	if len(relays) > 0 {
		// The other end sees the same relays, so one of the two can leave it to the other.
		if p.self > seat && now.After(m.callAt) {
			p.hangUp(p.all(func(l *line) bool { return l.called && !l.seated && l.route.hub == nil && l.route.far == seat })...)
			via := relays[int(m.calls)%len(relays)].member
			m.calls, m.callAt = m.calls+1, now.Add(min(silentAfter<<min(m.calls+1, 8), maxRest))
			p.call(route{via: via, far: seat, call: rand.Uint32()})
		}
		// A relay that swallows the signals must not be the end of it.
		if m.dialAt.Before(now) && m.dials == 0 {
			m.dials, m.dialAt = 1, now.Add(maxRest)
		}
	}
	if len(m.doors) > 0 && !m.dialing && now.After(m.dialAt) {
		m.dialing = true
		go func(doors []string) {
			result := dialed{seat, dialAny(p.open, doors)}
			select {
			case p.dialed <- result:
			case <-p.open.Done():
			}
		}(p.venue.locate(m.doors))
	}
}

// dialAny returns the first of the hubs that answers, or nil.
func dialAny(ctx context.Context, addresses []string) *signaling.Conn {
	answers := make(chan *signaling.Conn, len(addresses))
	for _, address := range addresses {
		go func() {
			hub, _ := signaling.Dial(ctx, address) // why it failed changes nothing
			answers <- hub
		}()
	}
	for rest := len(addresses) - 1; rest >= 0; rest-- {
		if hub := <-answers; hub != nil {
			go func() {
				for range rest {
					if late := <-answers; late != nil {
						late.Close()
					}
				}
			}()
			return hub
		}
	}
	return nil
}

func (p *peer) onDialed(d dialed) {
	m, now := &p.members[d.seat], time.Now()
	m.dials, m.dialing, m.dialAt = m.dials+1, false, now.Add(min(time.Second*time.Duration(m.dials+1), maxRest/2))
	if d.hub == nil {
		return
	}
	if p.present(now).Has(d.seat) {
		d.hub.Close()
		return
	}
	m.dialAt = now.Add(maxRest)
	p.plug(d.hub)
	p.call(route{hub: d.hub, peer: wire.Host})
}

// onPassed takes a signal that has come through a member, or passes one on.
func (p *peer) onPassed(l *line, s passedSignal) {
	now := time.Now()
	switch l.passes++; {
	case !l.seated:
	case l.passes > maxPasses:
		p.refuse(l, errors.New("too many signals"))
	case s.to == p.self || p.player.Spectate:
		if l.member < wire.FirstSpectator {
			p.take(route{via: l.member, far: s.from, call: s.call}, s.text)
		}
	default:
		if next := p.to(s.to, now); next != nil && next.live(now) {
			s.from = l.member
			p.send(next, message{kind: signalKind, passed: s})
		}
	}
}
