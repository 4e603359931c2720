package match

import (
	"slices"
	"time"

	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/net/lockstep"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

const (
	checkEvery    = 2 * fixed.Second
	snapshotEvery = 60 * fixed.Second
	// savePatience is how long a save waits for its turn. If the turns have
	// stopped, the world is saved as it stands.
	savePatience = 2 * time.Second
)

// journal turns what a core runs into entries for its record. It holds each
// back until all peers have confirmed its tick, so the record of a peer that
// went out of step still verifies. A nil journal does nothing.
type journal struct {
	held  []heldEntry
	ready []record.Entry
	saves []wantedSave // in the order of their actions
	ended bool
	// tick is the newest that has been released. If gap is set, the world has
	// been replaced, and the next entry must be a state.
	tick fixed.Tick
	gap  bool

	origin    time.Time // never changes
	fog       fogNotes
	destroyed rules.Amount // up to the last check
	snapshot  codec.Snapshot
}

type heldEntry struct {
	tick  fixed.Tick
	entry record.Entry
}

// wantedSave is a save of this peer's that has not been answered. Its keep is nil once it has.
type wantedSave struct {
	keep func([]byte, error)
	by   time.Duration
	ran  bool // its action has come back in a turn
}

func (j *journal) answerSaves(g *game, now time.Duration) {
	for i := range j.saves {
		if s := &j.saves[i]; s.keep != nil && (s.ran || now >= s.by || j.ended) {
			j.ready, s.keep = append(j.ready, record.Save{Tail: j.tail(g), Keep: s.keep}), nil
		}
	}
	j.saves = slices.DeleteFunc(j.saves, func(s wantedSave) bool { return s.ran })
}

// tail is what leads from the entries that were handed over to the present.
func (j *journal) tail(g *game) []record.Entry {
	if j.ended || j.gap || j.newest() != g.World.Tick() { // the last, while catching up
		return nil
	}
	var tail []record.Entry
	for _, h := range j.held {
		tail = append(tail, h.entry)
	}
	return append(tail, g.save(false))
}

// stepped enters the turn that g has just run.
func (j *journal) stepped(g *game, commands []order.Issued) {
	if j == nil || j.ended {
		return
	}
	tick, turn := g.World.Tick(), record.Turn{Commands: commands}
	if j.gap || tick > j.newest()+1 {
		j.replaced(g)
		return
	}
	if tick <= j.newest() {
		// It is simulated again, to catch up, and may be of another fork than the one recorded.
		if tick == j.newest() {
			j.held = append(j.held, heldEntry{tick, g.save(true)})
		}
		return
	}
	if tick%checkEvery == 0 {
		turn.Check = j.check(g)
	}
	j.held = append(j.held, heldEntry{tick, turn})
	if tick%snapshotEvery == 0 && !g.ended() {
		j.held = append(j.held, heldEntry{tick, g.save(false)})
	}
}

// newest is the tick of the last entry, held or not.
func (j *journal) newest() fixed.Tick {
	if len(j.held) > 0 {
		return j.held[len(j.held)-1].tick
	}
	return j.tick
}

// retract forgets what is not confirmed, for the world that it led to is in doubt.
func (j *journal) retract() {
	if j != nil {
		j.held = nil
	}
}

// replaced notes that g has not come from the turns so far. A record cannot go
// back, so one that is further than g waits for it.
func (j *journal) replaced(g *game) {
	if j == nil || j.ended {
		return
	}
	j.retract()
	if j.gap = g.World.Tick() < j.tick; !j.gap {
		j.check(g)
		j.held = append(j.held, heldEntry{g.World.Tick(), g.save(true)})
	}
}

// doubt notes that the ticks which are not confirmed may not lead to g, as in a
// desync. Their commands stay, but not their checksums, and g replaces the outcome.
func (j *journal) doubt(g *game) {
	if j == nil || j.ended {
		return
	}
	var kept []heldEntry
	for _, h := range j.held {
		if turn, ok := h.entry.(record.Turn); ok && h.tick <= g.World.Tick() {
			kept = append(kept, heldEntry{h.tick, record.Turn{Commands: turn.Commands}})
		} else if state, ok := h.entry.(record.State); ok && state.Replaces && h.tick < g.World.Tick() {
			kept = append(kept, h)
		}
	}
	j.replaced(g)
	j.held = append(kept, j.held...)
}

// abandonSaves has the saves made at once whose actions will never run.
func (j *journal) abandonSaves() {
	for i := 0; j != nil && i < len(j.saves); i++ {
		j.saves[i].ran = true
	}
}

func (j *journal) check(g *game) *record.Check {
	g.World.Capture(&j.snapshot)
	g.World.Frame(view.Everyone, &g.frame)
	before := j.destroyed
	j.destroyed = 0
	for _, p := range g.frame.Players {
		j.destroyed += p.Score.MassKilled
	}
	check := &record.Check{Sum: j.snapshot.Sum(), Destroyed: int32((j.destroyed - before) / rules.Whole)}
	// The newest wreck is where something has just died.
	if wrecks := g.frame.Wrecks; len(wrecks) > 0 && check.Destroyed != 0 {
		check.Place = wrecks[len(wrecks)-1].Pos
	}
	return check
}

// release hands over the entries before a tick.
func (j *journal) release(before fixed.Tick) {
	for len(j.held) > 0 && j.held[0].tick < before {
		j.ready, j.tick, j.held = append(j.ready, j.held[0].entry), j.held[0].tick, j.held[1:]
	}
}

// end answers the last saves, and hands over all that is held and the state of g.
func (j *journal) end(g *game) {
	j.answerSaves(g, lockstep.Never)
	j.ready = append(j.ready, j.tail(g)...)
	j.held, j.ended = nil, true
}
