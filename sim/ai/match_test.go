package ai_test

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"testing"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/maps"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

const minute = 60 * fixed.Second

// match is minds playing each other in the real simulation, each on a team of its own.
type match struct {
	rules    *rules.Rules
	ground   *grid.Map
	world    *sim.World
	minds    []*ai.Mind // nil for a seat that does nothing
	frame    view.Frame
	inFlight [][]order.Issued // by tick, round and round: its length is the delay
	issued   []byte           // all commands so far
	thought  func(*view.Frame, []order.Command)
}

func openMap(t testing.TB, name string) *grid.Map {
	t.Helper()
	m, err := maps.Open(name)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func newMatch(t testing.TB, r *rules.Rules, ground *grid.Map, seed uint64, levels ...ai.Level) *match {
	t.Helper()
	m := &match{rules: r, ground: ground, inFlight: make([][]order.Issued, 3)}
	start := sim.Setup{Seed: seed}
	for seat, level := range levels {
		start.Teams = append(start.Teams, order.Team(seat))
		m.minds = append(m.minds, ai.New(r, ground, order.Seat(seat), level, seed))
	}
	var err error
	if m.world, err = sim.New(r, ground, start); err != nil {
		t.Fatal(err)
	}
	return m
}

func duel(t testing.TB, seed uint64, levels ...ai.Level) *match {
	t.Helper()
	return newMatch(t, assets.Rules(), openMap(t, "twin-fords"), seed, levels...)
}

func (m *match) playUntil(tick fixed.Tick) {
	for m.world.Tick() < tick && !m.world.Outcome().Over {
		turn := &m.inFlight[int(m.world.Tick())%len(m.inFlight)]
		m.world.Step(*turn)
		*turn = nil
		for seat, mind := range m.minds {
			if mind == nil || !mind.Due(m.world.Tick()) {
				continue
			}
			m.world.Frame(order.Seat(seat), &m.frame)
			commands := mind.Think(&m.frame)
			for _, c := range commands {
				*turn = append(*turn, order.Issued{Seat: order.Seat(seat), Command: c})
				m.issued = codec.Encode(m.issued, c.Walk)
			}
			if m.thought != nil {
				m.thought(&m.frame, commands)
			}
		}
	}
}

func (m *match) wantWinner(t *testing.T, seat order.Team, within fixed.Tick) {
	t.Helper()
	m.playUntil(within)
	if got := m.world.Outcome(); got != (view.Outcome{Over: true, Winner: seat}) {
		t.Fatalf("at tick %d the outcome is %+v", m.world.Tick(), got)
	}
}

func TestTheSeedDecidesTheCommands(t *testing.T) {
	issued := func(seed uint64) []byte {
		m := duel(t, seed, ai.Normal, ai.Normal)
		m.playUntil(3 * minute)
		return m.issued
	}
	first := issued(1)
	if !bytes.Equal(first, issued(1)) {
		t.Error("one seed gave different commands")
	}
	if bytes.Equal(first, issued(2)) {
		t.Error("two seeds gave the same commands")
	}
}

// The twin is made anew from the stored bytes every few thoughts, so that anything
// a mind carries outside its stored memory shows as a difference.
func TestARestoredMindGoesOnAsTheOriginal(t *testing.T) {
	t.Parallel()
	m := duel(t, 3, ai.Hard, ai.Normal)
	var twin *ai.Mind
	var thoughts int
	m.thought = func(f *view.Frame, want []order.Command) {
		if f.Seat != 0 {
			return
		}
		if twin != nil {
			if got := twin.Think(f); !reflect.DeepEqual(got, want) {
				t.Fatalf("at tick %d the twin says %+v, and the original %+v", f.Tick, got, want)
			}
			if !bytes.Equal(codec.Encode(nil, twin.Walk), codec.Encode(nil, m.minds[0].Walk)) {
				t.Fatalf("at tick %d the memories differ", f.Tick)
			}
		}
		thoughts++
		if thoughts%3 == 0 {
			twin = ai.New(m.rules, m.ground, 0, ai.Easy, 99)
			if err := codec.Decode(codec.Encode(nil, m.minds[0].Walk), twin.Walk); err != nil {
				t.Fatalf("at tick %d: %v", f.Tick, err)
			}
		}
	}
	m.playUntil(11 * minute)
}

func TestADamagedMemoryIsRefusedOrHarmless(t *testing.T) {
	t.Parallel()
	m := duel(t, 4, ai.Hard, ai.Hard)
	m.playUntil(7 * minute)
	m.world.Frame(0, &m.frame)
	stored := codec.Encode(nil, m.minds[0].Walk)
	mind, random := ai.New(m.rules, m.ground, 0, ai.Hard, 4), fixed.Rand(1)
	var accepted int
	for i := range stored {
		if codec.Decode(stored[:i], mind.Walk) == nil {
			t.Fatalf("a memory cut to %d bytes was accepted", i)
		}
		mind.Think(&m.frame)
		damaged := bytes.Clone(stored)
		damaged[i] ^= byte(1 + random.Below(255))
		if codec.Decode(damaged, mind.Walk) == nil {
			accepted++
		}
		mind.Think(&m.frame)
	}
	if accepted == 0 || accepted == len(stored) {
		t.Errorf("%d of %d damaged memories were accepted", accepted, len(stored))
	}
}

func TestAMemoryFitsOnlyItsOwnSeatAndMap(t *testing.T) {
	m := duel(t, 1, ai.Normal, ai.Normal)
	stored := codec.Encode(nil, m.minds[0].Walk)
	for name, other := range map[string]*ai.Mind{
		"seat": m.minds[1], "map": ai.New(m.rules, openMap(t, "frostmere"), 0, ai.Normal, 1),
	} {
		if codec.Decode(stored, other.Walk) == nil {
			t.Errorf("it was read into another %s", name)
		}
	}
}

func TestWhatTheFogHidesChangesNothing(t *testing.T) {
	issued := func(enemyPlays bool) (commands []byte) {
		m := duel(t, 5, ai.Hard, ai.Easy)
		if !enemyPlays {
			m.minds[1] = nil
		}
		m.thought = func(f *view.Frame, given []order.Command) {
			for _, c := range given {
				if f.Seat == 0 {
					commands = fmt.Appendln(commands, f.Tick, c.Kind, len(c.Units), c.Type, c.Pos)
				}
			}
		}
		m.playUntil(minute)
		return commands
	}
	if busy := issued(true); len(busy) == 0 || !bytes.Equal(busy, issued(false)) {
		t.Errorf("it played differently against an enemy that it had not seen:\n%s", busy)
	}
}

func TestAnArmyInTheFogChangesNoThought(t *testing.T) {
	t.Parallel()
	m := duel(t, 5, ai.Hard, ai.Hard)
	// thought is the commands and the memory of a twin mind, in a twin world with more enemy gunships.
	thought := func(where func(*view.Frame, fixed.Vec) bool) (result []byte, gunships int) {
		var snapshot codec.Snapshot
		m.world.Capture(&snapshot)
		world, err := sim.Restore(m.rules, m.ground, snapshot.Bytes)
		twin := ai.New(m.rules, m.ground, 0, ai.Hard, 5)
		if err := errors.Join(err, codec.Decode(codec.Encode(nil, m.minds[0].Walk), twin.Walk)); err != nil {
			t.Fatal(err)
		}
		world.Frame(0, &m.frame)
		for i := range int32(15 * 15) {
			if p := (grid.Cell{X: 4 + i%15*9, Y: 4 + i/15*9}).Centre(); where(&m.frame, p) {
				if _, err := world.Place(1, m.rules.Find("gunship"), p, 0); err == nil {
					gunships++
				}
			}
		}
		world.Frame(0, &m.frame)
		for _, c := range twin.Think(&m.frame) {
			result = codec.Encode(result, c.Walk)
		}
		return codec.Encode(result, twin.Walk), gunships
	}
	known := func(f *view.Frame, p fixed.Vec) bool { return f.Sight.Covers(p) || f.Radar.Covers(p) }
	for tick := minute; tick <= 7*minute; tick += minute {
		m.playUntil(tick)
		plain, _ := thought(func(*view.Frame, fixed.Vec) bool { return false })
		hidden, gunships := thought(func(f *view.Frame, p fixed.Vec) bool { return !known(f, p) })
		if gunships < 10 || !bytes.Equal(hidden, plain) {
			t.Errorf("at tick %d, %d hidden gunships changed the thought, or are too few to tell", tick, gunships)
		}
		if seen, _ := thought(known); bytes.Equal(seen, plain) {
			t.Errorf("at tick %d, gunships in sight changed nothing", tick)
		}
	}
}

func TestHardBeatsEasyOverASlowNetwork(t *testing.T) {
	t.Parallel()
	m := duel(t, 6, ai.Easy, ai.Hard)
	m.inFlight = make([][]order.Issued, 15)
	m.wantWinner(t, 1, 20*minute)
}

func TestEasyBeatsOneWhoDoesNothingButNotSoon(t *testing.T) {
	t.Parallel()
	m := duel(t, 7, ai.Easy, ai.Easy)
	m.minds[1] = nil
	m.wantWinner(t, 0, 20*minute)
	if m.world.Tick() < 7*minute {
		t.Errorf("it was over at tick %d", m.world.Tick())
	}
}

// BenchmarkThink is one thought of a hard player, fifteen minutes into a match of eight.
func BenchmarkThink(b *testing.B) {
	m := newMatch(b, assets.Rules(), openMap(b, "caldera"), 1, slices.Repeat([]ai.Level{ai.Hard}, 8)...)
	m.playUntil(15 * minute)
	type moment struct {
		mind   *ai.Mind
		memory []byte
		frame  view.Frame
	}
	var moments []moment
	for len(moments) < 200 && !m.world.Outcome().Over {
		var before [order.MaxSeats][]byte
		for seat, mind := range m.minds {
			before[seat] = codec.Encode(nil, mind.Walk)
		}
		m.thought = func(f *view.Frame, _ []order.Command) {
			if !f.Players[f.Seat].Defeated {
				moments = append(moments, moment{mind: m.minds[f.Seat], memory: before[f.Seat]})
				m.world.Frame(f.Seat, &moments[len(moments)-1].frame)
			}
		}
		m.playUntil(m.world.Tick() + 1)
	}
	for i := 0; b.Loop(); i++ {
		at := &moments[i%len(moments)]
		b.StopTimer()
		if err := codec.Decode(at.memory, at.mind.Walk); err != nil {
			b.Fatal(err)
		}
		b.StartTimer()
		at.mind.Think(&at.frame)
	}
}
