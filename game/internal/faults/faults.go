// Package faults plays whole matches, with the real simulation and real bots,
// over a simulated network in virtual time. One seed picks the peers, their
// links and all that goes wrong, so it reproduces a failure exactly.
package faults

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/maps"
	"github.com/ackack-rts/ackack/net/netsim"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

const (
	ms = time.Millisecond
	// patience is far longer than any match needs once its faults have ended.
	patience = 30 * time.Minute
)

// Lab holds what runs have in common.
type Lab struct {
	rules *rules.Rules
	maps  []*grid.Map
}

// NewLab loads the built-in rules and maps.
func NewLab() *Lab { return &Lab{rules: assets.Rules(), maps: maps.Builtin()} }

// run is one match and what has been done to it.
type run struct {
	random *rand.Rand
	net    *netsim.Network
	peers  []*peer
	links  [wire.MaxMembers][wire.MaxMembers]netsim.Conditions // when nothing is wrong
	trace  []string

	corruptAt fixed.Tick // zero: no desync
	corrupted order.Seat
}

// Run plays the match of one seed. An error says what went wrong, and what had
// been done before.
func (l *Lab) Run(seed uint64) error {
	r := &run{random: rand.New(rand.NewPCG(seed, 0)), net: netsim.New(seed)}
	if err := r.seat(l.setup(r.random, seed)); err != nil {
		return err
	}
	for range r.random.IntN(6) {
		r.net.Run(r.upTo(4 * time.Second))
		r.trouble()
	}
	// Nobody can be dropped, so one who leaves must be able to say so: not
	// before the outages have ended.
	if r.corruptAt == 0 && r.random.IntN(3) == 0 {
		r.net.Run(2 * time.Second)
		p := r.anyPeer()
		r.note("peer %d leaves", p.member)
		p.leave(r.net.Now())
	}
	if err := r.judge(); err != nil {
		return fmt.Errorf("%w\n\t%s", err, strings.Join(r.trace, "\n\t"))
	}
	return nil
}

func (l *Lab) setup(random *rand.Rand, seed uint64) match.Setup {
	people := 2 + random.IntN(order.MaxSeats-1)
	s := match.Setup{Rules: l.rules, Seed: seed, MaxTicks: fixed.Tick(150 + random.IntN(250))}
	for i := range min(people+random.IntN(2), order.MaxSeats) {
		s.Seats = append(s.Seats, match.Seat{Team: order.Team(i), Computer: i >= people, Level: ai.Hard})
	}
	s.Map = l.maps[slices.IndexFunc(l.maps, func(m *grid.Map) bool { return len(m.Starts) >= len(s.Seats) })]
	return s
}

// seat starts a bot for each person, with a clock and links of its own.
func (r *run) seat(setup match.Setup) error {
	if r.random.IntN(5) == 0 {
		r.corruptAt, r.corrupted = 1+fixed.Tick(r.random.Int32N(int32(setup.MaxTicks))), order.Seat(r.random.IntN(2))
		r.note("peer %d will be corrupted at tick %d", r.corrupted, r.corruptAt)
	}
	for i, seat := range setup.Seats {
		if seat.Computer {
			continue
		}
		c := match.Config{Setup: setup, Seat: order.Seat(i), Bot: ai.Hard, Delay: 20*ms + r.upTo(400*ms)}
		if c.Seat == r.corrupted {
			c.InjectDesync = r.corruptAt
		}
		core, err := match.NewCore(c)
		if err != nil {
			return err
		}
		p := &peer{core: core, member: wire.Member(i), epoch: r.upTo(time.Hour), rate: int64(980 + r.random.IntN(41))}
		r.peers = append(r.peers, p)
		r.net.Attach(p.member, p)
		for to := range r.links[i] {
			r.links[i][to] = netsim.Conditions{Loss: r.random.IntN(20), Repeat: r.random.IntN(20), Delay: r.upTo(120 * ms), Jitter: r.upTo(120 * ms)}
		}
	}
	r.note("%d peers and %d computers play %d ticks", len(r.peers), len(setup.Seats)-len(r.peers), setup.MaxTicks)
	r.connect(func(_, _ wire.Member) bool { return true })
	return nil
}

// connect restores the links that up accepts, and cuts the others.
func (r *run) connect(up func(from, to wire.Member) bool) {
	for _, from := range r.peers {
		for _, to := range r.peers {
			c := r.links[from.member][to.member]
			if !up(from.member, to.member) {
				c.Loss = 100
			}
			r.net.Set(from.member, to.member, c)
		}
	}
}

// trouble makes one thing happen, and undoes it after a while.
func (r *run) trouble() {
	p, lasts := r.anyPeer(), r.upTo(5*time.Second)
	var err error
	switch r.random.IntN(5) {
	case 0:
		deaf := r.anyPeer().member
		r.note("peer %d cannot reach peer %d for %v", p.member, deaf, lasts)
		r.connect(func(from, to wire.Member) bool { return from != p.member || to != deaf })
		r.net.Run(lasts)
	case 1:
		side := wire.Set(r.random.Uint32())
		r.note("the network splits into %08b and the rest for %v", side, lasts)
		r.connect(func(from, to wire.Member) bool { return side.Has(from) == side.Has(to) })
		r.net.Run(lasts)
	case 2:
		r.note("peer %d sleeps for %v", p.member, lasts)
		r.net.Attach(p.member, nil)
		r.net.Run(lasts)
		r.net.Attach(p.member, p)
	case 3:
		r.note("peer %d pauses for %v", p.member, lasts)
		err = p.core.Pause(p.clock(r.net.Now()), true)
		r.net.Run(lasts)
		err = errors.Join(err, p.core.Pause(p.clock(r.net.Now()), false))
	case 4:
		speed := match.Speed(50 + r.random.IntN(750))
		r.note("peer %d sets the speed to %d%%", p.member, speed)
		err = p.core.SetSpeed(p.clock(r.net.Now()), speed)
	}
	if err != nil {
		r.note("which failed: %v", err)
	}
	r.connect(func(_, _ wire.Member) bool { return true })
}

// judge plays on until all have stopped, and requires that they stopped alike.
func (r *run) judge() error {
	stayers := slices.DeleteFunc(slices.Clone(r.peers), func(p *peer) bool { return p.left })
	playing := func(p *peer) bool { return p.phase <= match.Playing }
	if !r.net.RunUntil(patience, func() bool { return !slices.ContainsFunc(stayers, playing) }) {
		p := stayers[slices.IndexFunc(stayers, playing)]
		return fmt.Errorf("peer %d is stuck: %+v", p.member, p.status(r.net.Now()))
	}

	want := stayers[0].core.Result()
	for _, p := range stayers {
		status, got := p.status(r.net.Now()), p.core.Result()
		switch {
		case status.Err != nil || status.Notice != "":
			return fmt.Errorf("peer %d took an honest peer for a faulty one: %+v", p.member, status)
		case got.Ticks != want.Ticks:
			return fmt.Errorf("peer %d stopped at tick %d, and peer %d at %d", p.member, got.Ticks, stayers[0].member, want.Ticks)
		case !reflect.DeepEqual(status.Desync, r.expectedDesync()):
			return fmt.Errorf("peer %d found the desync %+v, not %+v", p.member, status.Desync, r.expectedDesync())
		case status.Desync == nil && got.Checksum != want.Checksum:
			return fmt.Errorf("peers %d and %d ended in different worlds, and did not notice", p.member, stayers[0].member)
		}
	}
	return nil
}

func (r *run) expectedDesync() *match.Desync {
	if r.corruptAt == 0 {
		return nil
	}
	var sound []order.Seat
	for _, p := range r.peers {
		if seat := order.Seat(p.member); seat != r.corrupted {
			sound = append(sound, seat)
		}
	}
	if len(sound) == 1 {
		return &match.Desync{Tick: r.corruptAt, Groups: [][]order.Seat{{0}, {1}}}
	}
	return &match.Desync{Tick: r.corruptAt, Groups: [][]order.Seat{sound, {r.corrupted}}}
}

func (r *run) anyPeer() *peer { return r.peers[r.random.IntN(len(r.peers))] }

func (r *run) upTo(limit time.Duration) time.Duration {
	return time.Duration(r.random.Int64N(limit.Milliseconds())) * ms
}

func (r *run) note(format string, args ...any) {
	r.trace = append(r.trace, fmt.Sprintf("%8v  ", r.net.Now())+fmt.Sprintf(format, args...))
}
