package match

import (
	"context"
	"errors"
	"slices"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/msg"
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

	// keyframes are recent worlds, the newest last. Going back a few ticks starts from one.
	keyframes      []record.State
	keepsKeyframes bool

	drift client.Drift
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

// KeepKeyframes spends memory to make going back a few seconds quick.
func (p *Playback) KeepKeyframes() { p.keepsKeyframes = true }

// Ended reports whether the record has no more.
func (p *Playback) Ended() bool { return p.Tick() >= p.recording.Last() }

// Drift covers all that was played so far.
func (p *Playback) Drift() client.Drift { return p.drift }

// Checksum is the world's.
func (p *Playback) Checksum() codec.Checksum { return p.game.checksum() }

// Step runs the next turn, or crosses a gap. It fails on a snapshot that does not load.
func (p *Playback) Step() error {
	tick, rec := p.Tick(), p.recording
	if p.span == nil || tick < p.span.From || tick >= p.span.To {
		p.span = rec.SpanAfter(tick)
		if p.span == nil {
			if passed := len(rec.SnapshotsUpTo(tick)); passed < len(rec.Snapshots) {
				return p.Approach(rec.Snapshots[passed].Tick)
			}
			return nil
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
	if p.keepsKeyframes && p.Tick()%keyframeEvery == 0 {
		p.addKeyframe()
	}
	return nil
}

const (
	keyframeEvery = 4 * fixed.Second
	maxKeyframes  = 32
)

func (p *Playback) addKeyframe() {
	p.keyframes = slices.DeleteFunc(p.keyframes, func(s record.State) bool { return s.Tick == p.Tick() })
	if len(p.keyframes) == maxKeyframes {
		p.keyframes = slices.Delete(p.keyframes, 0, 1)
	}
	p.keyframes = append(p.keyframes, p.game.save(true))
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
	p.drift.Checked++
	if p.Checksum() == want {
		return true
	}
	p.drift.Differed++
	if p.drift.Differed == 1 {
		p.drift.First = p.Tick()
	}
	return false
}

// Approach loads the last snapshot up to a tick, unless the world is between the two already.
func (p *Playback) Approach(tick fixed.Tick) error {
	snapshots := p.recording.SnapshotsUpTo(max(tick, p.recording.First()))
	s := &snapshots[len(snapshots)-1]
	from, best := s.Tick, -1
	for i, keyframe := range p.keyframes {
		if from < keyframe.Tick && keyframe.Tick <= tick {
			from, best = keyframe.Tick, i
		}
	}
	if p.game != nil && from <= p.Tick() && p.Tick() <= tick {
		return nil
	}
	if best >= 0 {
		return p.adopt(p.keyframes[best])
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
	saved, err := s.Load()
	if err == nil {
		err = p.adopt(saved)
	}
	if err == nil || errors.Is(err, codec.ErrVersion) {
		return msg.Wrap(err, "match.playback.newer")
	}
	at := record.Clock(s.Tick)
	return msg.Wrap(record.Damaged(err), "match.playback.damaged", msg.Text("Time", at), msg.Int("Tick", s.Tick))
}

func (p *Playback) adopt(saved record.State) error {
	if saved.World == nil {
		return errors.New("a snapshot is empty")
	}
	s := p.recording.Setup
	s.World, s.Minds = saved.World, saved.Minds
	g, err := newGame(&s, nil)
	if err != nil {
		return err
	}
	if g.World.Tick() != saved.Tick {
		return errors.New("a snapshot is of another tick than it says")
	}
	if p.thinking {
		err = g.seatMinds()
	}
	p.game, p.pending = g, saved.Pending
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
	saved := p.game.save(true)
	s := rec.Setup
	s.Seats = slices.Clone(s.Seats)
	s.MaxTicks = 0
	s.World, s.Minds = saved.World, saved.Minds
	s.Pending = p.pending
	return s, nil
}
