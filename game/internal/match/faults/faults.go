// Package faults plays whole matches, with the real simulation, bots and records,
// over a simulated network in virtual time. One seed picks the peers, their
// links and all that goes wrong, so it reproduces a failure exactly.
//
// trouble.go has what can go wrong, and judge.go and audit.go what must hold all the same.
// lines.go, audience.go, defeat.go and desync.go each have both for one subject.
package faults

import (
	"crypto/ed25519"
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/net/netsim"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

const ms = time.Millisecond

// Lab holds what runs have in common. Several goroutines may use one.
type Lab struct {
	rules *rules.Rules
	field *grid.Map
	keys  [wire.MaxMembers]ed25519.PrivateKey
}

// NewLab loads the built-in rules. The map is tiny, to keep a run cheap.
func NewLab() *Lab {
	l := &Lab{rules: assets.Rules(), field: grid.New(40, 40)}
	for i, at := range []grid.Cell{{X: 0, Y: 0}, {X: 2, Y: 2}, {X: 2, Y: 0}, {X: 0, Y: 2}, {X: 1, Y: 0}, {X: 1, Y: 2}, {X: 0, Y: 1}, {X: 2, Y: 1}} {
		l.field.Starts = append(l.field.Starts, grid.Cell{X: 4 + 16*at.X, Y: 4 + 16*at.Y}.Centre())
		seed := sha256.Sum256([]byte{byte(i)})
		l.keys[i] = ed25519.NewKeyFromSeed(seed[:])
	}
	return l
}

// run is one match and what has been done to it.
type run struct {
	lab      *Lab
	random   *rand.Rand
	net      *netsim.Network
	setup    setup.Match
	people   int
	audience client.Audience
	// peers are all the programs that were ever started, and nodes the newest on each machine.
	peers []*peer
	nodes [wire.MaxNodes]*peer
	links [wire.MaxNodes][wire.MaxNodes]netsim.Conditions // when nothing is wrong

	agenda   []event
	outages  []*outage
	ambushes []*ambush
	harm     time.Duration // how long any peer may have been kept from the others

	turns       map[turnKey]turnSeen
	markers     int32
	newestTick  fixed.Tick // of any player
	corruptions int
	failure     error // the first
	trace       []string
}

// event is something that will be done at a time.
type event struct {
	at time.Duration
	do func()
}

// Run plays the match of one seed. An error says what went wrong, and what had
// happened before.
func (l *Lab) Run(seed uint64) error {
	r := l.begin(seed)
	r.play()
	if r.failure == nil {
		r.judge()
	}
	if r.failure != nil {
		return fmt.Errorf("%w\n\t%s", r.failure, strings.Join(r.trace, "\n\t"))
	}
	return nil
}

func (l *Lab) begin(seed uint64) *run {
	r := &run{lab: l, random: rand.New(rand.NewPCG(seed, 0)), net: netsim.New(seed), turns: map[turnKey]turnSeen{}}
	r.net.Tamper = r.spring
	// Small matches are cheaper, and closer to losing their majority.
	r.people = []int{2, 2, 3, 3, 3, 3, 4, 4, 4, 5, 5, 5, 6, 7, 8}[r.random.IntN(15)]
	r.setup = setup.Match{Rules: l.rules, Map: l.field, Seed: seed}
	if r.random.IntN(5) == 0 {
		r.setup.MaxTicks = fixed.Tick(20 + r.random.IntN(100)) // it ends in the midst of trouble
	}
	for i := range min(r.people+r.random.IntN(2), order.MaxSeats) {
		key := wire.Key(l.keys[i][ed25519.SeedSize:])
		r.setup.Seats = append(r.setup.Seats, setup.Seat{Name: fmt.Sprint("peer ", i), Team: order.Team(i), Computer: i >= r.people, Level: ai.Hard, Key: key})
	}
	r.note("%d peers and %d computers play, with a tick limit of %d", r.people, len(r.setup.Seats)-r.people, r.setup.MaxTicks)

	r.drawAudience()
	r.drawLines()
	if r.random.IntN(5) == 0 {
		r.drawBadLine()
	}
	r.connect()
	for m := range wire.Member(r.people) {
		r.start(m, 0, nil)
	}
	return r
}

// play schedules the trouble, and runs until it has all ended.
func (r *run) play() {
	at := r.upTo(2 * time.Second)
	for range 1 + r.random.IntN(5) {
		r.after(at, r.trouble)
		if r.random.IntN(3) != 0 { // or else the next comes at the same moment
			at += r.upTo(3 * time.Second)
		}
	}
	for len(r.agenda) > 0 && r.failure == nil {
		r.pass(r.agenda[0].at - r.net.Now())
	}
	r.ambushes = nil
	r.note("the faults have ended")
}

func (r *run) after(d time.Duration, do func()) {
	e := event{r.net.Now() + d, do}
	i := slices.IndexFunc(r.agenda, func(later event) bool { return later.at > e.at })
	if i < 0 {
		i = len(r.agenda)
	}
	r.agenda = slices.Insert(r.agenda, i, e)
}

// pass lets a little time go by, in which players give commands, and does what is due.
func (r *run) pass(limit time.Duration) {
	r.net.RunUntil(min(max(limit, 0), r.upTo(400*ms)), func() bool { return r.failure != nil })
	if p := r.anyPlayer(); p != nil {
		p.giveMarker()
		p.vote()
		p.answerCallers()
	}
	for len(r.agenda) > 0 && r.agenda[0].at <= r.net.Now() {
		e := r.agenda[0]
		r.agenda = r.agenda[1:]
		e.do()
	}
}

// running are the programs that have not ended.
func (r *run) running() []*peer {
	return slices.DeleteFunc(slices.Clone(r.peers), func(p *peer) bool { return p.exited })
}

// anyPlayer returns the program of a random seat, or nil if it is not running or sleeps.
func (r *run) anyPlayer() *peer {
	if p := r.nodes[r.anySeat()]; !p.exited && p.sleeps == 0 {
		return p
	}
	return nil
}

func (r *run) anySeat() wire.Member { return wire.Member(r.random.IntN(r.people)) }

func (r *run) upTo(limit time.Duration) time.Duration {
	return time.Duration(r.random.Int64N(limit.Milliseconds())) * ms
}

func (r *run) note(format string, args ...any) {
	r.trace = append(r.trace, fmt.Sprintf("%8.3f s  ", r.net.Now().Seconds())+fmt.Sprintf(format, args...))
}

func (r *run) fail(format string, args ...any) {
	if r.failure == nil {
		r.failure = fmt.Errorf(format, args...)
		r.note("FAILED")
	}
}
