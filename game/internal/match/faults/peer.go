package faults

import (
	"time"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/net/lockstep"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// peer is one run of the program: a core, its record, a clock that is neither
// set nor tuned like the others', and an exit once the core is closed.
type peer struct {
	run      *run
	core     *match.Core
	member   wire.Member
	record   *record.Writer // nil if it keeps none
	epoch    time.Duration  // what its clock shows at the network's zero
	rate     int64          // its clock's speed, in thousandths
	tickCost time.Duration

	match  [32]byte // the one that it is in, forks told apart
	seated bool
	// markers are the commands that it has given since it last took its seat.
	markers      []marker
	sleeps       int
	left, exited bool
	corrupted    []fixed.Tick
	bot          bool
	// A player has let this spectator in, or sent it away.
	welcome, unwelcome bool
}

// marker is a command that does nothing, and can be recognised in a record.
type marker struct {
	serial int32
	given  fixed.Tick
	// passed is set if its giver's record was beyond that tick already, from a fork that it has left.
	passed bool
}

// markerRow is a place that no real command names.
const markerRow = -12345

// start runs the program on a machine. A spectator's is one beyond the seats.
func (r *run) start(m wire.Member, join client.CatchUp, past *record.Match) {
	p := &peer{run: r, member: m, epoch: r.upTo(time.Hour), rate: int64(980 + r.random.IntN(41)), tickCost: r.upTo(20 * ms)}
	if r.random.IntN(20) == 0 {
		p.tickCost = r.upTo(200 * ms)
	}
	c := client.Config{
		Setup: r.setup, Seat: view.Everyone, Join: join, Rejoin: r.anyWay(), Past: past,
		Incarnation: r.random.Uint64(), Name: "a fan", Audience: r.audience,
	}
	if m < wire.FirstSpectator {
		c.Seat, c.Key = order.Seat(m), r.lab.keys[m]
	}
	if r.random.IntN(3) == 0 {
		c.Bot, p.bot = ai.Hard, true
	}
	var err error
	if p.core, err = match.NewCore(c); err != nil {
		panic("faults: the set-up is refused: " + err.Error())
	}
	p.core.Witness(p.witness)
	if join != 0 || m < 2 || r.random.IntN(3) == 0 {
		p.record = p.core.Record(time.Unix(0, 0))()
	}
	p.seated = p.core.Seated()
	r.peers, r.nodes[m] = append(r.peers, p), p
	r.net.Attach(m, p)
}

func (r *run) anyWay() client.CatchUp { return client.Quickest + client.CatchUp(r.random.IntN(4)) }

func (p *peer) clock(now time.Duration) time.Duration {
	return p.epoch + time.Duration(int64(now)*p.rate/1000)
}

func (p *peer) now() time.Duration { return p.clock(p.run.net.Now()) }

func (p *peer) status() client.Status { return p.core.Status(p.now()) }

func (p *peer) giveMarker() {
	r := p.run
	r.markers++
	command := order.Command{Kind: order.Move, Pos: fixed.Vec{X: fixed.Dist(r.markers), Y: markerRow}}
	if !p.left && p.core.Submit(p.now(), command) == nil {
		tick := p.core.Tick()
		p.markers = append(p.markers, marker{serial: r.markers, given: tick, passed: p.record != nil && p.record.Tick() > tick})
	}
}

func (p *peer) Deliver(now time.Duration, d wire.Datagram) {
	if !p.exited && p.sleeps == 0 {
		p.core.Deliver(p.clock(now), d)
	}
}

func (p *peer) Advance(now time.Duration) []wire.Datagram {
	if p.exited || p.sleeps > 0 {
		return nil
	}
	now, before := p.clock(now), p.core.Tick()
	out := p.core.Advance(now)
	if p.core.Tick() == before+1 {
		p.core.Spent(p.tickCost)
	}
	if p.member < wire.FirstSpectator {
		p.run.newestTick = max(p.run.newestTick, p.core.Tick())
	} else if p.core.Tick() != before {
		p.requireFairView()
	}
	if p.record != nil {
		p.record.Add(p.core.Recorded(now)...)
	}
	if seated := p.core.Seated(); seated != p.seated {
		if p.seated, p.markers = seated, nil; seated {
			p.run.note("peer %d has its seat again at tick %d, by %v", p.member, p.core.Tick(), p.status().JoinedBy)
		} else {
			p.run.note("peer %d learns at tick %d that it was dropped", p.member, p.core.Tick())
		}
	}
	if p.exited = p.core.Closed(now); p.exited {
		p.run.note("peer %d exits at tick %d", p.member, p.core.Tick())
	}
	return out
}

func (p *peer) Deadline() time.Duration {
	if p.exited || p.sleeps > 0 {
		return lockstep.Never
	}
	at := p.core.Deadline()
	if at == lockstep.Never {
		return 0 // it has only to exit
	}
	return time.Duration((int64(max(at, p.epoch)-p.epoch)*1000 + p.rate - 1) / p.rate)
}

// recording reads the record as it would be on the disk now.
func (p *peer) recording() (*record.Match, error) {
	return record.Open(record.Read(p.record.Bytes()))
}
