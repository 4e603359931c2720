package match

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/play"
)

// Playback feeds a record's turns to a game, where a [Core] feeds it agreed
// ones. The computer players' commands are among them, so nobody has to think.
//
// It compares the world with every checksum that it passes. Where they differ,
// because the simulation has changed since, it goes on, and puts the world right
// at the next snapshot.
type Playback struct {
	recording *record.Match
	thinking  bool // the minds follow the match, to take it over later
	game      *game
	pending   []order.Issued // of the snapshot at this tick

	span  *record.Span // the one being run, and its turns
	turns [][]order.Issued

	// stops are worlds that were passed lately, the newest last. Going back a few ticks starts from one.
	stops     []record.State
	keepStops bool

	drift    client.Drift
	snapshot codec.Snapshot
}

// NewPlayback returns a playback at the record's first tick.
func NewPlayback(r *record.Match) (*Playback, error) {
	p := &Playback{recording: r}
	return p, p.Approach(r.First())
}

// Tick is the world's.
func (p *Playback) Tick() fixed.Tick { return p.game.World.Tick() }

// Setup is the record's. Do not change it.
func (p *Playback) Setup() *setup.Match { return &p.recording.Setup }

// Game is for reading and watching only. A seek may bring another.
func (p *Playback) Game() *play.Game { return &p.game.Game }

// KeepStops spends memory to make going back a few seconds quick.
func (p *Playback) KeepStops() { p.keepStops = true }

// Ended reports whether the record has no more.
func (p *Playback) Ended() bool { return p.Tick() >= p.recording.Last() }

// Drift covers all that was played so far.
func (p *Playback) Drift() client.Drift { return p.drift }

// Checksum is the world's.
func (p *Playback) Checksum() codec.Checksum {
	p.game.World.Capture(&p.snapshot)
	return p.snapshot.Sum()
}

// Step runs the next turn, or crosses a gap. It fails on a snapshot that does not load.
func (p *Playback) Step() error {
	tick, rec := p.Tick(), p.recording
	if p.span == nil || tick < p.span.From || tick >= p.span.To {
		if p.span = rec.SpanAfter(tick); p.span == nil {
			return p.crossGap()
		}
		p.turns = rec.Turns(p.span)
	}
	p.pending = nil
	p.game.Replay(p.turns[tick-p.span.From])

	if tick+1 == p.span.To {
		if p.span.Check != (record.Check{}) {
			p.compare(p.span.Check.Sum)
		}
		if err := p.passSnapshots(); err != nil {
			return err
		}
	}
	if p.keepStops && p.Tick()%stopEvery == 0 {
		p.keepStop()
	}
	return nil
}

const (
	stopEvery = 4 * fixed.Second
	maxStops  = 32
)

func (p *Playback) keepStop() {
	p.stops = slices.DeleteFunc(p.stops, func(s record.State) bool { return s.Tick == p.Tick() })
	if len(p.stops) == maxStops {
		p.stops = slices.Delete(p.stops, 0, 1)
	}
	p.stops = append(p.stops, p.game.save(true))
}

func (p *Playback) crossGap() error {
	rec := p.recording
	if passed := len(rec.SnapshotsUpTo(p.Tick())); passed < len(rec.Snapshots) {
		return p.Approach(rec.Snapshots[passed].Tick)
	}
	return nil
}

// passSnapshots compares the world with those of this tick, and takes them over where it must.
func (p *Playback) passSnapshots() error {
	tick := p.Tick()
	passed := p.recording.SnapshotsUpTo(tick)
	for i := len(p.recording.SnapshotsUpTo(tick - 1)); i < len(passed); i++ {
		s := &passed[i]
		// An equal world stays, for the events of its tick.
		if s.Replaces && p.Checksum() != s.Sum || !s.Replaces && !p.compare(s.Sum) {
			if err := p.load(s); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *Playback) compare(want codec.Checksum) (equal bool) {
	if p.drift.Checked++; p.Checksum() == want {
		return true
	}
	if p.drift.Differed++; p.drift.Differed == 1 {
		p.drift.First = p.Tick()
	}
	return false
}

// Approach loads the last snapshot up to a tick, unless the world is between the two already.
func (p *Playback) Approach(tick fixed.Tick) error {
	snapshots := p.recording.SnapshotsUpTo(max(tick, p.recording.First()))
	s := &snapshots[len(snapshots)-1]
	from, best := s.Tick, -1
	for i, stop := range p.stops {
		if from < stop.Tick && stop.Tick <= tick {
			from, best = stop.Tick, i
		}
	}
	if p.game != nil && from <= p.Tick() && p.Tick() <= tick {
		return nil
	}
	if best >= 0 {
		return p.adopt(p.stops[best])
	}
	return p.load(s)
}

// Short reports whether Step would come nearer to a tick. One inside a gap is never reached.
func (p *Playback) Short(tick fixed.Tick) bool {
	return p.Tick() < tick && p.recording.SpanAfter(p.Tick()) != nil
}

// Seek goes to a tick, or as near as the record has.
func (p *Playback) Seek(ctx context.Context, tick fixed.Tick) error {
	err := p.Approach(tick)
	for err == nil && p.Short(tick) {
		err = errors.Join(p.Step(), ctx.Err())
	}
	return err
}

func (p *Playback) load(s *record.Snapshot) error {
	state, err := s.Load()
	if err == nil {
		err = p.adopt(state)
	}
	switch {
	case errors.Is(err, codec.ErrVersion):
		return fmt.Errorf("the record's %w", err)
	case err != nil:
		return fmt.Errorf("the record plays up to %s (tick %d), where %w (%w)", record.Clock(s.Tick), s.Tick, record.ErrDamaged, err)
	}
	return nil
}

func (p *Playback) adopt(state record.State) error {
	setup := p.recording.Setup
	if setup.World, setup.Minds = state.World, state.Minds; setup.World == nil {
		return errors.New("a snapshot is empty")
	}
	g, err := newWorld(&setup)
	if err != nil {
		return err
	}
	if g.World.Tick() != state.Tick {
		return errors.New("a snapshot is of another tick than it says")
	}
	if p.thinking {
		err = g.seatMinds()
	}
	p.game, p.pending = g, state.Pending
	return err
}

// Resume returns a recorded match as it stood at a tick, ready to go on. The seats are
// the recorded ones; see [setup.Match.Alone]. There is no tick limit.
//
// It runs the turns since the snapshot before that tick, so it may take a second.
// The computer players think along, and end up with the minds that they had.
func Resume(ctx context.Context, rec *record.Match, tick fixed.Tick) (setup.Match, error) {
	p := &Playback{recording: rec, thinking: true}
	if err := p.Seek(ctx, tick); err != nil {
		return setup.Match{}, err
	}
	state := p.game.save(true)
	s := rec.Setup
	s.Seats = slices.Clone(s.Seats)
	s.MaxTicks = 0
	s.World, s.Minds, s.Pending = state.World, state.Minds, p.pending
	return s, nil
}
