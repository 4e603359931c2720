package faults

import (
	"slices"
	"time"

	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/net/lockstep"
	"github.com/ackack-rts/ackack/net/wire"
)

// trouble makes one thing go wrong, or a player do something. Most of it is undone after a while.
func (r *run) trouble() {
	m, lasts := r.anySeat(), r.upTo(3*time.Second)
	if r.random.IntN(2) == 0 {
		lasts += lockstep.SuspectAfter
	}
	switch r.random.IntN(17) {
	case 0:
		deaf := r.anySeat()
		lasts = min(lasts, r.upTo(12*time.Second))
		r.note("peer %d cannot reach peer %d for %v", m, deaf, lasts)
		r.cut(lasts, func(from, to wire.Member) bool { return from == m && to == deaf })
	case 1:
		other := r.anySeat()
		lasts = r.upTo(4 * time.Second)
		r.note("peers %d and %d lose their link for %v", m, other, lasts)
		r.cut(lasts, func(from, to wire.Member) bool { return from == m && to == other || from == other && to == m })
	case 2:
		side := wire.Set(r.random.IntN(1 << r.people))
		r.note("the network splits into %v and the rest for %v", slices.Collect(side.All()), lasts)
		r.cut(lasts, func(from, to wire.Member) bool { return side.Has(from) != side.Has(to) })
	case 3:
		mute := r.random.IntN(2) == 0
		r.note("peer %d %s for %v", m, map[bool]string{true: "is not heard", false: "hears nobody"}[mute], lasts)
		r.cut(lasts, func(from, to wire.Member) bool { return mute && from == m || !mute && to == m })
	case 4:
		r.sleep(m, lasts)
	case 5, 6:
		r.crash(m)
	case 7, 8:
		r.crash(m)
		r.layAmbush()
	case 9:
		r.watch()
	case 10, 11, 12:
		r.desync()
	case 13, 14:
		r.defeat()
	default:
		r.meddle(lasts)
	}
	if lasts > lockstep.SuspectAfter && r.random.IntN(4) == 0 {
		r.after(lasts-r.upTo(3*time.Second), r.choose)
	}
}

// outage is links that are down.
type outage struct {
	cuts func(from, to wire.Member) bool
}

func (r *run) cut(lasts time.Duration, cuts func(from, to wire.Member) bool) {
	o := &outage{cuts}
	r.outages, r.harm = append(r.outages, o), r.harm+lasts
	r.connect()
	r.after(lasts, func() {
		r.outages = slices.DeleteFunc(r.outages, func(other *outage) bool { return other == o })
		r.connect()
	})
}

func (r *run) connect() {
	for from := range wire.Member(wire.MaxNodes) {
		for to := range wire.Member(wire.MaxNodes) {
			c := r.links[from][to]
			if slices.ContainsFunc(r.outages, func(o *outage) bool { return o.cuts(from, to) }) {
				c.Loss = 100
			}
			r.net.Set(from, to, c)
		}
	}
}

func (r *run) sleep(m wire.Member, lasts time.Duration) {
	p := r.nodes[m]
	r.note("peer %d sleeps for %v", m, lasts)
	p.sleeps, r.harm = p.sleeps+1, r.harm+lasts
	r.after(lasts, func() { p.sleeps-- })
}

func (r *run) crash(m wire.Member) {
	if p := r.nodes[m]; !p.exited {
		r.note("peer %d crashes", m)
		p.exited, p.left, r.harm = true, true, r.harm+lockstep.SuspectAfter
		r.maybeRestart(p)
	}
}

func (r *run) maybeRestart(p *peer) {
	if r.random.IntN(4) == 0 {
		return
	}
	r.after(r.upTo([]time.Duration{time.Second, 4 * time.Second, 13 * time.Second}[r.random.IntN(3)]), func() {
		if r.nodes[p.member] != p {
			return
		}
		var past *record.Match
		if p.record != nil && r.random.IntN(4) != 0 {
			var err error
			if past, err = p.recording(); err != nil {
				r.fail("the record of peer %d does not open: %v", p.member, err)
			}
		}
		way := r.anyWay()
		r.note("peer %d starts again, to join by %v; it has its record: %v", p.member, way, past != nil)
		p.exited, r.harm = true, r.harm+lockstep.SuspectAfter
		r.start(p.member, way, past)
	})
}

// ambush strikes the next peer that sends a certain kind of message, in the midst
// of sending it. The moments that decide a ballot or a transfer are too short for
// faults at random times to find.
type ambush struct {
	kind   wire.Kind
	spared int // messages that still get through
}

func (r *run) layAmbush() {
	kinds := []wire.Kind{wire.KindPrepare, wire.KindPromise, wire.KindAccept, wire.KindAccepted, wire.KindReconfig, wire.KindReconfig, wire.KindPiece, wire.KindFeed}
	r.ambushes = append(r.ambushes, &ambush{kinds[r.random.IntN(len(kinds))], r.random.IntN(3)})
	r.after(lockstep.SuspectAfter+time.Second, func() {})
}

func (r *run) spring(d *wire.Datagram) bool {
	if len(r.ambushes) == 0 {
		return true
	}
	a := r.ambushes[0]
	if e, err := wire.DecodeEnvelope(d.Data); err != nil || wire.KindOf(e.Message) != a.kind {
		return true
	}
	if a.spared--; a.spared >= 0 {
		return true
	}
	victim, lasts := d.From, lockstep.SuspectAfter+r.upTo(3*time.Second)
	what := map[wire.Kind]string{
		wire.KindPrepare: "a motion", wire.KindPromise: "a promise", wire.KindAccept: "a proposal", wire.KindAccepted: "its acceptance",
		wire.KindReconfig: "a decree", wire.KindPiece: "a parcel", wire.KindFeed: "turns to a follower",
	}[a.kind]
	r.note("peer %d is cut off for %v while it sends %s", victim, lasts, what)
	r.ambushes = r.ambushes[1:]
	r.cut(lasts, func(from, to wire.Member) bool { return from == victim || to == victim })
	return false
}

// meddle has a player pause, change the speed or leave.
func (r *run) meddle(lasts time.Duration) {
	p := r.anyPlayer()
	if p == nil {
		return
	}
	// A player who is not seated is refused, as in the game.
	switch r.random.IntN(4) {
	case 0:
		r.note("peer %d pauses", p.member)
		_ = p.core.Pause(p.now(), true)
		r.after(lasts/4, func() { _ = p.core.Pause(p.now(), false) })
	case 1:
		speed := setup.Speed(30 + r.random.IntN(200))
		r.note("peer %d sets the speed to %d%%", p.member, speed)
		_ = p.core.SetSpeed(p.now(), speed)
	case 2:
		r.note("peer %d resigns and leaves", p.member)
		p.core.Leave(p.now())
		p.left, r.harm = true, r.harm+lockstep.SuspectAfter
	case 3:
		r.note("peer %d steps out", p.member)
		p.core.StepOut(p.now())
		p.left, r.harm = true, r.harm+lockstep.SuspectAfter
		r.maybeRestart(p)
	}
}

// choose has most of the players who see a dialog answer it.
func (r *run) choose() {
	for _, p := range r.running() {
		switch s := p.status(); {
		case p.sleeps > 0 || r.random.IntN(3) == 0:
		case s.NoQuorum:
			r.note("peer %d votes to continue without a majority", p.member)
			p.core.Continue(p.now())
		case s.DropIn > 0:
			r.note("peer %d votes to wait", p.member)
			p.core.WaitLonger(p.now())
		}
	}
}
