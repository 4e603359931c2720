package faults

import (
	"slices"
	"time"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/net/lockstep"
	"github.com/ackack-rts/ackack/net/netsim"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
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
		r.playerActs(lasts)
	}
	if lasts > lockstep.SuspectAfter && r.random.IntN(4) == 0 {
		r.after(lasts-r.upTo(3*time.Second), r.choose)
	}
}

// outage reports whether a link is down.
type outage func(from, to wire.Member) bool

func (r *run) cut(lasts time.Duration, o outage) {
	r.outages = append(r.outages, &o)
	r.disrupted += lasts
	r.connect()
	r.after(lasts, func() {
		r.outages = slices.DeleteFunc(r.outages, func(other *outage) bool { return other == &o })
		r.connect()
	})
}

func (r *run) connect() {
	for from := range wire.Member(wire.MaxNodes) {
		for to := range wire.Member(wire.MaxNodes) {
			c := r.links[from][to]
			if slices.ContainsFunc(r.outages, func(o *outage) bool { return (*o)(from, to) }) {
				c.Loss = 100
			}
			r.net.Set(from, to, c)
		}
	}
}

func (r *run) sleep(m wire.Member, lasts time.Duration) {
	p := r.nodes[m]
	r.note("peer %d sleeps for %v", m, lasts)
	p.sleeps++
	r.disrupted += lasts
	r.after(lasts, func() { p.sleeps-- })
}

func (r *run) crash(m wire.Member) {
	if p := r.nodes[m]; !p.exited {
		r.note("peer %d crashes", m)
		p.exited, p.left = true, true
		r.disrupted += lockstep.SuspectAfter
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
		p.exited = true
		r.disrupted += lockstep.SuspectAfter
		r.start(p.member, way, past)
	})
}

// ambush strikes the next peer that sends a certain kind of message, in the midst
// of sending it. The moments that decide a ballot or a transfer are too short for
// faults at random times to find.
type ambush struct {
	target
	spared int // messages that still get through
}

type target struct {
	kind wire.Kind
	what string
}

func (r *run) layAmbush() {
	reconfig := target{wire.KindReconfig, "a reconfiguration"}
	targets := []target{
		{wire.KindPrepare, "a call for promises"}, {wire.KindPromise, "a promise"}, {wire.KindAccept, "a proposal"},
		{wire.KindAccepted, "its acceptance"}, reconfig, reconfig, {wire.KindPiece, "a piece"}, {wire.KindFeed, "turns"},
	}
	r.ambushes = append(r.ambushes, &ambush{targets[r.random.IntN(len(targets))], r.random.IntN(3)})
	r.after(lockstep.SuspectAfter+time.Second, func() {})
}

func (r *run) triggerAmbush(d *wire.Datagram) bool {
	if len(r.ambushes) == 0 {
		return true
	}
	a := r.ambushes[0]
	if e, err := wire.DecodeEnvelope(d.Data); err != nil || wire.KindOf(e.Message) != a.kind {
		return true
	}
	a.spared--
	if a.spared >= 0 {
		return true
	}
	victim, lasts := d.From, lockstep.SuspectAfter+r.upTo(3*time.Second)
	r.note("peer %d is cut off for %v while it sends %s", victim, lasts, a.what)
	r.ambushes = r.ambushes[1:]
	r.cut(lasts, func(from, to wire.Member) bool { return from == victim || to == victim })
	return false
}

// playerActs has a player pause, change the speed or leave.
func (r *run) playerActs(lasts time.Duration) {
	p := r.anyPlayer()
	if p == nil {
		return
	}
	switch r.random.IntN(4) {
	case 0:
		r.note("peer %d pauses", p.member)
		p.do(client.Pause(true))
		r.after(lasts/4, func() { p.do(client.Pause(false)) })
	case 1:
		speed := setup.Speed(30 + r.random.IntN(200))
		r.note("peer %d sets the speed to %d%%", p.member, speed)
		p.do(client.SetSpeed(speed))
	case 2:
		r.note("peer %d resigns and leaves", p.member)
		p.core.Leave(p.now())
		p.left = true
		r.disrupted += lockstep.SuspectAfter
	case 3:
		r.note("peer %d steps out", p.member)
		p.core.StepOut(p.now())
		p.left = true
		r.disrupted += lockstep.SuspectAfter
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
			p.do(client.Continue{})
		case s.DropIn > 0:
			r.note("peer %d votes to wait", p.member)
			p.do(client.WaitLonger{})
		}
	}
}

// crowdSize is how many buildings are tried, to make a world that takes many pieces to send.
const crowdSize = 400

// drawLines gives each direction of each link its usual conditions.
func (r *run) drawLines() {
	worst := 1 + r.random.IntN(20)
	longest := 6 * ms * time.Duration(worst)
	for from := range r.links {
		for to := range r.links[from] {
			c := netsim.Conditions{Loss: r.random.IntN(worst), Repeat: r.random.IntN(worst)}
			c.Delay, c.Jitter = r.upTo(longest), r.upTo(longest)
			if r.random.IntN(4) == 0 {
				c.Loss, c.Burst = c.Loss/4, r.upTo(300*ms)
			}
			r.links[from][to] = c
		}
	}
}

// drawBadLine gives one seat a line that is far, lossy, narrow or all three, yet good enough to play on.
// Its player is then made to rejoin, often into a large world.
func (r *run) drawBadLine() {
	m := r.anySeat()
	line := netsim.Conditions{Delay: r.upTo(300 * ms), Jitter: r.upTo(40 * ms), Loss: r.random.IntN(26)}
	if r.random.IntN(2) == 0 {
		line.Rate, line.Queue = 5<<10+r.random.IntN(20<<10), 100*ms+r.upTo(time.Second)
	}
	for other := range r.links {
		r.links[m][other], r.links[other][m] = line, line
	}
	r.note("peer %d has a bad line: %+v", m, line)
	if r.random.IntN(3) == 0 {
		r.setup.World = r.crowdedWorld()
		r.note("the world is crowded")
	}
	r.after(r.upTo(3*time.Second), func() { r.crash(m) })
}

func (r *run) crowdedWorld() []byte {
	s := &r.setup
	start := sim.Setup{Seed: s.Seed}
	for _, seat := range s.Seats {
		start.Teams = append(start.Teams, seat.Team)
	}
	world, err := sim.New(s.Rules, s.Map, start)
	if err != nil {
		panic("faults: the set-up is refused: " + err.Error())
	}
	kind := s.Rules.Find("reactor")
	within := func(cells int32) fixed.Dist { return fixed.Dist(r.random.Int32N(cells * int32(fixed.Cell))) }
	for range crowdSize {
		at := fixed.Vec{X: within(s.Map.Width), Y: within(s.Map.Height)}
		_, _ = world.Place(order.Seat(r.random.IntN(len(s.Seats))), kind, at, 0) // a place that is taken stays as it is
	}
	var snapshot codec.Snapshot
	world.Capture(&snapshot)
	return snapshot.Bytes
}
