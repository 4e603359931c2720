package online

import (
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/net/rtc"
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
	// relayTime is how long signals go through other members alone, and maxRest the longest pause between two dials.
	relayTime, maxRest = 8 * time.Second, 4 * time.Second
	// spectatorPatience is how long a silent spectator keeps its place.
	spectatorPatience = 30 * time.Second
	// maxLinesPerSeat allows for both ends calling at once, twice.
	maxLinesPerSeat = 4
	// maxPasses is the most signals that a peer may have passed on between two beats.
	maxPasses = 256
)

// mending is a peer's part in keeping a match's lines up. Each member has the rest.
type mending struct {
	swept, beatAt time.Time
	beaten        wire.Set // as the latest beat said
}

// sweep looks after the lines. Its error ends a session that has no match.
func (p *peer) sweep(now time.Time) error {
	if asleep := now.Sub(p.swept) - sweepEvery; asleep > silentAfter/2 {
		// The silence was this peer's own.
		for _, l := range p.lines {
			l.heard = l.heard.Add(min(asleep, max(0, now.Sub(l.heard))))
			l.movedAt = l.movedAt.Add(min(asleep, max(0, now.Sub(l.movedAt))))
		}
	}
	p.swept = now
	p.noteProgress(now)
	p.prune(now)
	p.beat(now)
	switch {
	case p.link != nil:
		p.sweepMatch(now)
		return p.post()
	case p.room != nil:
		p.tendGuests(now)
		return nil
	}
	p.linkGuests(now)
	return p.keepEntry(now)
}

// beat goes at every sweep in a lobby, where little else shows that a line works.
func (p *peer) beat(now time.Time) {
	present := p.present(now)
	if p.link != nil && present == p.beaten && now.Sub(p.beatAt) < beatEvery {
		return
	}
	p.beaten, p.beatAt = present, now
	for _, l := range p.lines {
		inLobby := p.link == nil && p.guest != nil && l.far != nil && l.closeAt.IsZero()
		if l.passes = 0; l.seated || inLobby {
			p.mesh.SendPacket(l.id, []byte{byte(present)})
		}
	}
}

func (p *peer) sweepMatch(now time.Time) {
	p.keepTicket()
	p.sweepSpectators(now)
	p.reroute(now)
	p.sendUploads(now)
	present, left := p.present(now), p.link.left()
	for seat := range wire.Member(wire.MaxMembers) {
		switch m := &p.members[seat]; {
		case m.key == wire.Key{} || seat == p.self || left.Has(seat):
		case present.Has(seat):
			m.calls, m.dials, m.dialAt = 0, 0, now.Add(p.courtesy(seat))
			p.hangUp(p.all(func(l *line) bool { return l.callee == m.key && l.stage == rtc.Calling })...)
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
	p.hangUp(p.all(func(l *line) bool { return p.useless(l, now) })...)
	for _, hub := range slices.Clone(p.hubs) {
		// In a lobby, the hub of a line that works tells the host when this program ends.
		needed := p.find(func(l *line) bool { return l.route.hub == hub && !l.seated }) != nil
		spare := p.link == nil && p.throughServer() && len(p.hubs) == 1
		if !needed && !spare && hub != p.ownHub() {
			p.unplug(hub)
		}
	}
}

func (p *peer) useless(l *line, now time.Time) bool {
	switch {
	case !l.closeAt.IsZero():
		return now.After(l.closeAt)
	case !l.seated && (p.link != nil || !l.carried):
		return l.hopeless(now)
	}
	same := func(other *line) bool {
		return other.seated == l.seated && other.far != nil && other.far.key == l.far.key
	}
	if p.bestLine(now, same) == l {
		return l.seated && l.member >= wire.FirstSpectator && now.Sub(l.heard) > spectatorPatience
	}
	return !l.fresh(now) || slices.Index(p.all(same), l) >= maxLinesPerSeat
}

// attempts returns this peer's unfinished calls to a member: those at its hubs, or those through others.
func (p *peer) attempts(m *member, atHub bool) []*line {
	return p.all(func(l *line) bool { return l.callee == m.key && !l.seated && (l.route.hub != nil) == atHub })
}

// mend tries to get a line to a member that is not heard.
func (p *peer) mend(seat wire.Member, now time.Time) {
	m := &p.members[seat]
	relays := p.all(func(l *line) bool { return l.live(now) && l.member < wire.FirstSpectator && l.sees.Has(seat) })
	if len(relays) > 0 {
		// The other end sees the same relays, so one of the two can leave it to the other.
		if p.self > seat && p.wantsAnother(p.attempts(m, false), now) {
			l := p.call(route{via: relays[int(m.calls)%len(relays)].member, far: seat, call: rand.Uint32()})
			l.callee, l.lastStep = m.key, time.Duration(m.calls+1)*time.Second
			m.calls++
		}
		// A relay that swallows the signals must not be the end of it.
		if m.dialAt.Before(now) && m.dials == 0 {
			m.dials, m.dialAt = 1, now.Add(relayTime)
		}
	}
	if len(m.doors) > 0 && !m.dialing && now.After(m.dialAt) && p.wantsAnother(p.attempts(m, true), now) {
		m.dialing = true
		p.dial(p.venue.locate(m.doors), func(d dialed) error {
			p.onDialed(seat, d.hub, d.took)
			return nil
		})
	}
}

// onDialed calls a member at its hub, unless that is nil. Why a dial failed changes nothing.
func (p *peer) onDialed(seat wire.Member, hub *signaling.Conn, took time.Duration) {
	m, now := &p.members[seat], time.Now()
	m.dials++
	m.dialing, m.dialAt = false, now.Add(min(time.Second*time.Duration(m.dials), maxRest))
	switch {
	case hub == nil:
	case p.present(now).Has(seat):
		hub.Close()
	default:
		m.dialAt = now.Add(maxRest)
		p.plug(hub)
		l := p.call(route{hub: hub, peer: wire.Host})
		l.callee, l.lastStep = m.key, took
	}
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
