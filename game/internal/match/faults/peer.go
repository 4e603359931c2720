package faults

import (
	"slices"
	"time"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/game/internal/match/desync"
	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/game/internal/setup"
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
	p := &peer{run: r, member: m, epoch: r.upTo(time.Hour), rate: int64(980 + r.random.IntN(41))}
	p.tickCost = r.upTo(20 * ms)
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
	p.core.OnTurn = p.checkTurn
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

// do reports whether an intent was taken. A player who is not seated is refused, as in the game.
func (p *peer) do(intent client.Intent) bool { return p.core.Do(p.now(), intent) == nil }

func (p *peer) giveMarker() {
	r := p.run
	r.markers++
	command := order.Command{Kind: order.Move, Pos: fixed.Vec{X: fixed.Dist(r.markers), Y: markerRow}}
	if !p.left && p.core.Submit(p.now(), command) == nil {
		passed := p.record != nil && p.record.Tick() > p.core.Tick()
		p.markers = append(p.markers, marker{serial: r.markers, given: p.core.Tick(), passed: passed})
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
		p.seated, p.markers = seated, nil
		if seated {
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

// drawAudience picks the rules for spectators. The first of them may have been in the lobby.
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
	r.note("peer %d comes to watch, by %v; %v", m, way, r.audience.Message())
	r.start(m, way, nil)
	if r.random.IntN(4) == 0 {
		r.after(r.upTo(4*time.Second), func() { r.sendAway(m) })
	}
}

func (r *run) sendAway(m wire.Member) {
	if p := r.anyPlayer(); p != nil && p.do(client.Admit{Spectator: client.Spectator{Key: r.net.Spectators[m]}}) {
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
		if p.do(client.Admit{Spectator: caller, Welcome: true}) {
			r.nodes[caller.Key[0]].welcome = true
		}
	}
}

// requireFairView fails a spectator who has a tick that it was not to be sent.
func (p *peer) requireFairView() {
	r := p.run
	if p.member == wire.FirstSpectator && r.audience.Invited != nil {
		return
	}
	if !p.welcome && r.audience.Admission != lobby.AdmitAnyone {
		r.fail("peer %d watches, though nobody has let it in", p.member)
	}
	delay := fixed.Tick(r.audience.Delay() / setup.NormalSpeed.Period())
	over := func(p *peer) bool { return p.core.Phase() == client.Over }
	if p.core.Tick() > r.newestTick-delay && !slices.ContainsFunc(r.peers, over) {
		r.fail("peer %d watches tick %d, when no player is beyond %d", p.member, p.core.Tick(), r.newestTick)
	}
}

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
	unaware := slices.ContainsFunc(r.running(), func(other *peer) bool { return !other.seesDefeated(p.member) })
	if p.exited || unaware || p.core.Stopped() {
		r.crash(p.member)
		return
	}
	r.note("peer %d, who is defeated, vanishes", p.member)
	p.exited, p.left = true, true
	r.maybeRestart(p)
	r.after(lockstep.SuspectAfter-time.Second, func() { r.requireNotMissed(order.Seat(p.member)) })
}

// requireNotMissed holds unless other trouble has kept players apart.
func (r *run) requireNotMissed(seat order.Seat) {
	if r.disrupted > 0 || r.corruptions > 0 {
		return
	}
	for _, p := range r.running() {
		if !p.seated || p.core.Phase() != client.Playing || p.core.Stopped() || p.seesDefeated(p.member) {
			continue
		}
		if s := p.status(); !slices.Contains(s.Gone, seat) || slices.Contains(s.Away, seat) {
			r.fail("peer %d still waits for peer %d, or has a computer play for it: %+v", p.member, seat, s.Presence)
		}
	}
}

func (p *peer) seesDefeated(m wire.Member) bool { return p.core.Game().World.Defeated(order.Seat(m)) }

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
		if p.do(client.Vote{Round: d.Round, Copy: side.Claim}) {
			p.run.note("peer %d votes in round %d for the world of %v", p.member, d.Round, side.Holders)
		}
	}
}

// inDoubt reports whether a corruption may not have come to light by a tick.
func (p *peer) inDoubt(tick fixed.Tick) bool {
	return len(p.corrupted) > 0 && tick < slices.Max(p.corrupted)+inFlight
}

// undetected reports whether a seat's world was corrupted and nobody contradicted
// it, as when it played alone. Its record is then right not to verify.
func (r *run) undetected(m wire.Member) bool {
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
