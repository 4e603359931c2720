package match

import (
	"fmt"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/game/internal/hud"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/net/lockstep"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim"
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

// Record has the core keep a record, whose later entries [Core.Recorded] yields.
// Call it before the first turn. The function that it returns makes the
// record's beginning, which is slow, and may be called on any goroutine.
func (c *Core) Record(began time.Time) func() *record.Writer {
	c.journal = new(journal)
	c.journal.check(c.game)
	first := c.game.save(true)
	setup, past := c.config.Setup, c.config.Past
	header := record.Header{SimVersion: sim.Version, Began: began, Seat: c.config.Seat}
	// A peer that comes back keeps all of its old record, though it starts from an earlier snapshot.
	returns := c.config.Join != 0 && past != nil && past.SimVersion == sim.Version && past.Format == record.Format
	tick := first.Tick
	if returns {
		tick = past.Last()
	}
	c.journal.tick = tick
	if setup.people() == 0 {
		header.Seat = view.Everyone
	}
	setup.World, setup.Minds, setup.Pending = nil, nil, nil // the first state has them
	return func() *record.Writer {
		header.Setup = codec.Encode(nil, setup.Walk)
		w := record.NewWriter(header)
		if past != nil && past.SimVersion == sim.Version {
			w.Inherit(past.Record, tick)
		}
		if !returns {
			w.Add(first)
		}
		return w
	}
}

// Recording reports whether the core keeps a record that has not ended.
func (c *Core) Recording() bool { return c.journal != nil && !c.journal.ended }

// Recorded hands over the record's new entries. All have come once the core is Closed.
func (c *Core) Recorded(now time.Duration) []record.Entry {
	j := c.journal
	if j == nil {
		return nil
	}
	j.confirm(c)
	if c.Closed(now) {
		c.endRecord()
	}
	j.answerSaves(c, now)
	ready := j.ready
	j.ready = nil
	return ready
}

// Note adds a [record.Camera] or [record.Groups] to the record.
func (c *Core) Note(note record.Entry) {
	if j := c.journal; j != nil && !j.ended {
		j.ready = append(j.ready, note)
	}
}

// Save asks for a copy of the record that ends in the present state. It is an
// action like any other, so every command given before it is in that state.
func (c *Core) Save(now time.Duration, keep func([]byte, error)) {
	j := c.journal
	// Without its action, a save is made at once.
	ran := c.quit || c.act(now, action{kind: saveAction}) != nil
	j.saves = append(j.saves, wantedSave{keep: keep, by: now + savePatience, ran: ran})
}

// saveRan notes that a member's save action has come back in a turn.
func (c *Core) saveRan(m wire.Member) {
	if m != c.self {
		c.notice = fmt.Sprintf("%s saved the match at %s", c.name(m), hud.Clock(c.Tick()))
		return
	}
	j := c.journal
	if j == nil || c.session == nil {
		return // an earlier incarnation's
	}
	if i := slices.IndexFunc(j.saves, func(s wantedSave) bool { return !s.ran }); i >= 0 {
		j.saves[i].ran = true
	}
}

func (j *journal) answerSaves(c *Core, now time.Duration) {
	for i := range j.saves {
		if s := &j.saves[i]; s.keep != nil && (s.ran || now >= s.by || j.ended) {
			j.ready, s.keep = append(j.ready, record.Save{Tail: j.tail(c), Keep: s.keep}), nil
		}
	}
	j.saves = slices.DeleteFunc(j.saves, func(s wantedSave) bool { return s.ran })
}

// tail is what leads from the entries that were handed over to the present.
func (j *journal) tail(c *Core) []record.Entry {
	if j.ended || j.gap || j.newest() != c.Tick() { // the last, while catching up
		return nil
	}
	var tail []record.Entry
	for _, h := range j.held {
		tail = append(tail, h.entry)
	}
	return append(tail, c.game.save(false))
}

// endRecord closes the record before this peer's leaving takes effect, so that
// the match can be continued from it.
func (c *Core) endRecord() {
	j := c.journal
	if j == nil || j.ended {
		return
	}
	j.confirm(c)
	j.answerSaves(c, lockstep.Never)
	j.ready = append(j.ready, j.tail(c)...)
	j.held, j.ended = nil, true
}

// stepped enters the turn that g has just run.
func (j *journal) stepped(g *game, commands []order.Issued) {
	if j == nil || j.ended {
		return
	}
	tick, turn := g.world.Tick(), record.Turn{Commands: commands}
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
	if j.gap = g.world.Tick() < j.tick; !j.gap {
		j.check(g)
		j.held = append(j.held, heldEntry{g.world.Tick(), g.save(true)})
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
		if turn, ok := h.entry.(record.Turn); ok && h.tick <= g.world.Tick() {
			kept = append(kept, heldEntry{h.tick, record.Turn{Commands: turn.Commands}})
		} else if state, ok := h.entry.(record.State); ok && state.Replaces && h.tick < g.world.Tick() {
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
	g.world.Capture(&j.snapshot)
	g.world.Frame(view.Everyone, &g.frame)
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

// confirm releases the entries of the ticks on which all peers agree.
func (j *journal) confirm(c *Core) {
	for len(j.held) > 0 && (!c.shared || j.held[0].tick < c.ledger.first) {
		j.ready, j.tick, j.held = append(j.ready, j.held[0].entry), j.held[0].tick, j.held[1:]
	}
}

// save copies the whole game. A resignation that has yet to run is left out:
// it is that of a player who is leaving, and may be back when the match goes on.
func (g *game) save(replaces bool) record.State {
	var world codec.Snapshot
	g.world.Capture(&world)
	s := record.State{
		Stamp: record.Stamp{Tick: g.world.Tick(), Replaces: replaces, Sum: world.Sum(), Outcome: g.world.Outcome()},
		World: world.Bytes, Minds: make([][]byte, len(g.minds)),
		Pending: slices.DeleteFunc(slices.Clone(g.commands), func(c order.Issued) bool { return c.Command.Kind == order.Resign }),
	}
	for i, mind := range g.minds {
		if mind != nil {
			level := g.setup.Seats[i].Level
			if g.away.Has(wire.Member(i)) {
				level = standInLevel
			}
			s.Minds[i] = codec.Encode([]byte{byte(level)}, mind.Walk)
		}
	}
	return s
}
