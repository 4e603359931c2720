// Package faults plays whole matches, with the real simulation, bots and records,
// over a simulated network in virtual time. One seed picks the peers, their
// links and all that goes wrong, so it reproduces a failure exactly.
//
// trouble.go has what can go wrong, and judge.go what must hold all the same. peer.go has one
// program, and both for spectators, defeats and desyncs. The lobby of each seed is in lobby.go.
package faults

import (
	"context"
	"crypto/ed25519"
	"crypto/sha256"
	"errors"
	"fmt"
	"iter"
	"math/rand/v2"
	"runtime"
	"runtime/debug"
	"slices"
	"sort"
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
	for i, at := range [][2]int32{{0, 0}, {2, 2}, {2, 0}, {0, 2}, {1, 0}, {1, 2}, {0, 1}, {2, 1}} {
		l.field.Starts = append(l.field.Starts, grid.Cell{X: 4 + 16*at[0], Y: 4 + 16*at[1]}.Centre())
		seed := sha256.Sum256([]byte{byte(i)})
		l.keys[i] = ed25519.NewKeyFromSeed(seed[:])
	}
	return l
}

// script is what every run has: its seed's random numbers, its network, and what has happened.
type script struct {
	random  *rand.Rand
	net     *netsim.Network
	failure error // the first
	trace   []string
}

func newScript(seed, stream uint64) script {
	return script{random: rand.New(rand.NewPCG(seed, stream)), net: netsim.New(seed)}
}

func (s *script) upTo(limit time.Duration) time.Duration {
	return time.Duration(s.random.Int64N(limit.Milliseconds())) * ms
}

func (s *script) note(format string, args ...any) {
	s.trace = append(s.trace, fmt.Sprintf("%8.3f s  ", s.net.Now().Seconds())+fmt.Sprintf(format, args...))
}

func (s *script) fail(format string, args ...any) {
	if s.failure == nil {
		s.failure = fmt.Errorf(format, args...)
		s.note("FAILED")
	}
}

// result is nil, or the failure and all that happened before it.
func (s *script) result(prefix string) error {
	if s.failure == nil {
		return nil
	}
	return fmt.Errorf("%s%w\n\t%s", prefix, s.failure, strings.Join(s.trace, "\n\t"))
}

// run is one match and what has been done to it.
type run struct {
	script
	lab      *Lab
	setup    setup.Match
	people   int
	audience client.Audience
	// peers are all the programs that were ever started, and nodes the newest on each machine.
	peers []*peer
	nodes [wire.MaxNodes]*peer
	links [wire.MaxNodes][wire.MaxNodes]netsim.Conditions // when nothing is wrong

	schedule  []event
	outages   []*outage
	ambushes  []*ambush
	disrupted time.Duration // how long any peer may have been kept from the others

	turns       map[turnKey]turnSeen
	markers     int32
	newestTick  fixed.Tick // of any player
	corruptions int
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
	return r.result("")
}

func (l *Lab) begin(seed uint64) *run {
	r := &run{script: newScript(seed, 0), lab: l, turns: map[turnKey]turnSeen{}}
	r.net.Tamper = r.triggerAmbush
	// Small matches are cheaper, and closer to losing their majority.
	r.people = []int{2, 2, 3, 3, 3, 3, 4, 4, 4, 5, 5, 5, 6, 7, 8}[r.random.IntN(15)]
	r.setup = setup.Match{Rules: l.rules, Map: l.field, Seed: seed}
	if r.random.IntN(5) == 0 {
		r.setup.MaxTicks = fixed.Tick(20 + r.random.IntN(100)) // it ends in the midst of trouble
	}
	for i := range min(r.people+r.random.IntN(2), order.MaxSeats) {
		seat := setup.Seat{Name: fmt.Sprint("peer ", i), Team: order.Team(i), Computer: i >= r.people, Level: ai.Hard}
		seat.Key = wire.Key(l.keys[i][ed25519.SeedSize:])
		r.setup.Seats = append(r.setup.Seats, seat)
	}
	computers := len(r.setup.Seats) - r.people
	r.note("%d peers and %d computers play, with a tick limit of %d", r.people, computers, r.setup.MaxTicks)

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
	for len(r.schedule) > 0 && r.failure == nil {
		r.pass(r.schedule[0].at - r.net.Now())
	}
	r.ambushes = nil
	r.note("the faults have ended")
}

func (r *run) after(d time.Duration, do func()) {
	at := r.net.Now() + d
	i := sort.Search(len(r.schedule), func(i int) bool { return r.schedule[i].at > at })
	r.schedule = slices.Insert(r.schedule, i, event{at, do})
}

// pass lets a little time go by, in which players give commands, and does what is due.
func (r *run) pass(limit time.Duration) {
	r.net.RunUntil(min(max(limit, 0), r.upTo(400*ms)), func() bool { return r.failure != nil })
	if p := r.anyPlayer(); p != nil {
		p.giveMarker()
		p.vote()
		p.answerCallers()
	}
	for len(r.schedule) > 0 && r.schedule[0].at <= r.net.Now() {
		e := r.schedule[0]
		r.schedule = r.schedule[1:]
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

// RunAll plays the lobby and the match of count seeds from first on, as many at a time as there are
// processors, and yields each with its failure or nil, in order. It stops early
// when ctx ends.
func (l *Lab) RunAll(ctx context.Context, first uint64, count int) iter.Seq2[uint64, error] {
	return func(yield func(uint64, error) bool) {
		var running []chan error
		for done := 0; done < count && ctx.Err() == nil; done++ {
			for len(running) < min(runtime.GOMAXPROCS(0), count-done) {
				result, seed := make(chan error, 1), first+uint64(done+len(running))
				running = append(running, result)
				go func() {
					defer func() { // a broken invariant is one seed's failure, so that its number is not lost
						if cause := recover(); cause != nil {
							result <- fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
						}
					}()
					result <- errors.Join(RunLobby(seed), l.Run(seed))
				}()
			}
			if !yield(first+uint64(done), <-running[0]) {
				return
			}
			running = running[1:]
		}
	}
}
