package bench

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/game/internal/platform/cputime"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/nav"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/play"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

const minute = 60 * fixed.Second

// LateGame is a match of hard computer players, each for itself, to be measured once it is under way.
type LateGame struct {
	Map     *grid.Map
	Seed    uint64
	Minutes int // played before the measurement
	Army    int // tanks that are staged for the worst moments
	// Progress is told of each minute on the way there.
	Progress func(minute, units int)
}

// LateResult is what a minute of a late game cost, and its worst moments after that.
type LateResult struct {
	Units        int           // at the start of that minute
	CPUPerSecond time.Duration // the players' thinking included
	Thinking     time.Duration // the part of that
	ThoughtMax   time.Duration // all thinking in one tick
	Moments      []Moment
}

// Moment is a stretch of a late game, and its slowest tick.
type Moment struct {
	Name    string
	TickMax time.Duration
}

// lateRun is a late game under measurement.
type lateRun struct {
	*Peer
	since                time.Duration // the present thought began, or 0
	thinking, thoughtMax time.Duration // in all ticks, and in the worst
}

// Measure plays the match.
func (g LateGame) Measure(ctx context.Context) (result LateResult, err error) {
	field := setup.Match{Rules: assets.Rules(), Map: g.Map, Seed: g.Seed, UnitLimit: sim.MaxUnitLimit}
	field.Seats = Seats(len(g.Map.Starts))
	p, err := start(field, nil)
	if err != nil {
		return result, err
	}
	defer p.Close()
	r := &lateRun{Peer: p}
	if err := g.playUp(ctx, r); err != nil {
		return result, err
	}
	result.Units = r.count()
	r.Game().Watch(r.timeThoughts)
	began := cputime.Used()
	slowest, err := r.play(ctx, minute)
	if err != nil {
		return result, err
	}
	seconds := time.Duration(minute / fixed.Second)
	result.CPUPerSecond = (cputime.Used() - began) / seconds
	result.Thinking = r.thinking / seconds
	result.ThoughtMax = r.thoughtMax
	moments, err := r.worstMoments(ctx, g.Army)
	result.Moments = append([]Moment{{"an ordinary minute", slowest}}, moments...)
	return result, err
}

func (g LateGame) playUp(ctx context.Context, r *lateRun) error {
	for seat := range order.Seat(len(g.Map.Starts)) {
		r.Game().Minds[seat] = ai.New(r.Setup().Rules, g.Map, seat, ai.Hard, g.Seed)
	}
	for played := 1; played <= g.Minutes; played++ {
		if _, err := r.play(ctx, minute); err != nil {
			return err
		}
		if r.Stopped() {
			return errors.New("the match was decided before it was measured: give it fewer minutes")
		}
		g.Progress(played, r.count())
	}
	// The measured seat is the one with the most to draw.
	r.Frame(view.Everyone, &r.Seen)
	players := r.Seen.Players
	most := slices.MaxFunc(players, func(a, b view.Player) int { return cmp.Compare(a.Units, b.Units) })
	r.Frame(order.Seat(slices.Index(players, most)), &r.Seen)
	return nil
}

// timeThoughts adds up the time from the first thought of a tick to its commands.
func (r *lateRun) timeThoughts(stage sim.Stage) {
	switch {
	case stage == play.Thinking && r.since == 0:
		r.since = cputime.Used()
	case stage == sim.Commands && r.since != 0:
		thought := cputime.Used() - r.since
		r.thinking += thought
		r.thoughtMax = max(r.thoughtMax, thought)
		r.since = 0
	}
}

// play runs so many ticks, and returns the processor time of the slowest.
func (r *lateRun) play(ctx context.Context, ticks fixed.Tick) (slowest time.Duration, err error) {
	for ; ticks > 0 && ctx.Err() == nil; ticks-- {
		slowest = max(slowest, r.Step())
	}
	return slowest, ctx.Err()
}

// momentLength is how long each of the worst moments is followed.
const momentLength = 20 * fixed.Second

// march is an army that is staged for the worst moments, and its way across the map.
type march struct {
	*lateRun
	army  []order.UnitID
	from  fixed.Vec
	to    fixed.Vec
	layer *nav.Space // of the bare terrain
}

// worstMoments takes the measured seat over, while the other players go on.
func (r *lateRun) worstMoments(ctx context.Context, tanks int) (moments []Moment, err error) {
	seat, terrain := r.Seen.Seat, r.Setup().Map
	r.Game().Minds[seat] = nil
	m := march{lateRun: r, from: terrain.Starts[seat], layer: nav.New(terrain).Space(grid.Land, 1)}
	byDistance := func(a, b fixed.Vec) int { return int(a.Sub(m.from).Len() - b.Sub(m.from).Len()) }
	m.to = slices.MaxFunc(terrain.Starts, byDistance)
	if err := m.muster(ctx, tanks); err != nil {
		return nil, err
	}
	for _, moment := range []struct {
		name string
		play func(context.Context) (time.Duration, error)
	}{
		{"an army is ordered across the map", m.setOut},
		{"buildings close its pass", m.closePass},
		{"a commander blows up in its midst", m.blowUp},
		{"the minute's snapshot is taken", m.takeSnapshot},
	} {
		slowest, err := moment.play(ctx)
		if err != nil {
			return nil, err
		}
		moments = append(moments, Moment{moment.name, slowest})
	}
	return moments, nil
}

// muster stands the tanks in and around the seat's base.
func (m *march) muster(ctx context.Context, tanks int) error {
	for _, p := range m.layer.Spread(nil, m.from, fixed.Cell*5/4, tanks) {
		id, err := m.place(m.Setup().Rules.Find("tank"), p)
		if err != nil {
			return err
		}
		m.army = append(m.army, id)
	}
	_, err := m.play(ctx, 3*fixed.Second) // those on one spot part
	return err
}

func (m *march) give(c order.Command) { m.Game().Give(m.Seen.Seat, c) }

func (m *march) place(t rules.TypeID, at fixed.Vec) (order.UnitID, error) {
	return m.Game().World.Place(m.Seen.Seat, t, at, 0)
}

func (m *march) setOut(ctx context.Context) (time.Duration, error) {
	m.give(order.Command{Kind: order.AttackMove, Units: m.army, Pos: m.to})
	return m.play(ctx, momentLength)
}

// pass is a line across the army's way, from one obstacle to another.
type pass struct{ left, right fixed.Vec }

func (p pass) width() fixed.Dist { return p.right.Sub(p.left).Len() }

// passes returns those of the middle of the way, the narrowest first.
func (m *march) passes() (all []pass) {
	points, _ := m.layer.Route(m.from, m.to)
	margin := m.to.Sub(m.from).Len() / 4
	for i := 1; i < len(points); i++ {
		leg := points[i].Sub(points[i-1])
		across := leg.Right().WithLen(32 * fixed.Cell)
		for along := fixed.Dist(0); along < leg.Len(); along += fixed.Cell {
			if p := points[i-1].Add(leg.WithLen(along)); !p.Within(m.from, margin) && !p.Within(m.to, margin) {
				all = append(all, pass{m.layer.InView(p, p, p.Sub(across)), m.layer.InView(p, p, p.Add(across))})
			}
		}
	}
	slices.SortStableFunc(all, func(a, b pass) int { return cmp.Compare(a.width(), b.width()) })
	return all
}

// closePass builds a wall across the narrowest pass whose ground takes one.
func (m *march) closePass(ctx context.Context) (time.Duration, error) {
	generator := m.Setup().Rules.Find("generator")
	for _, p := range m.passes() {
		var walled fixed.Dist
		for along := fixed.Dist(0); along <= p.width(); along += fixed.Cell / 2 {
			if _, noRoom := m.place(generator, p.left.Add(p.right.Sub(p.left).WithLen(along))); noRoom == nil {
				walled += fixed.Dist(m.Setup().Rules.Type(generator).Size) * fixed.Cell
			}
		}
		if walled > p.width()*3/4 {
			return m.play(ctx, momentLength)
		}
	}
	return 0, errors.New("there is no room for a wall on the army's way")
}

// blowUp has a second commander, whose loss decides nothing, destroy itself where the army is thickest.
func (m *march) blowUp(ctx context.Context) (time.Duration, error) {
	var thickest fixed.Vec
	most, counts := 0, map[grid.Cell]int{}
	for _, id := range m.army {
		if u := m.Seen.Unit(id); u != nil {
			square := grid.CellAt(u.Pos.Scale(1, 16))
			counts[square]++
			if counts[square] > most {
				thickest, most = u.Pos, counts[square]
			}
		}
	}
	id, err := m.place(m.Setup().Rules.Commander, thickest)
	if err != nil {
		return 0, err
	}
	m.give(order.Command{Kind: order.Stop, Units: m.army}) // or it would have passed by then
	m.give(order.Command{Kind: order.SelfDestruct, Units: []order.UnitID{id}, On: true})
	return m.play(ctx, momentLength/2)
}

// takeSnapshot plays on to the tick at which the record takes its next one.
func (m *march) takeSnapshot(ctx context.Context) (time.Duration, error) {
	_, err := m.play(ctx, minute-1-m.Tick()%minute)
	return m.Step(), err
}
