package match

import (
	"slices"
	"time"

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
	// saveTimeout is how long a save waits for its turn. If the turns have
	// stopped, the world is saved as it stands.
	saveTimeout = 2 * time.Second
)

// journal turns what a core runs into entries for its record. It holds each
// back until all peers have confirmed its tick, so the record of a peer that
// went out of step still verifies. It does nothing unless it is recording.
type journal struct {
	*peer
	recording bool
	held      []heldEntry
	ready     []record.Entry
	saves     []pendingSave // in the order of their actions
	// tick is the newest that has been released. If gap is set, the world has
	// been replaced, and the next entry must be a state.
	tick fixed.Tick
	gap  bool

	origin    time.Time // see [record.Record.Origin]
	fog       fogNotes
	destroyed rules.Amount // up to the last check
}

type heldEntry struct {
	tick  fixed.Tick
	entry record.Entry
}

// pendingSave is a save of this peer's that has not been answered. Its keep is nil once it has.
type pendingSave struct {
	keep func([]byte, error)
	by   time.Duration
	ran  bool // its action has come back in a turn
}

// start begins the record. The function that it returns writes the header and the first entries.
func (j *journal) start(began time.Time) func() *record.Writer {
	fog := record.Fog{Stake: j.firstStake(), At: began}
	j.recording = true
	j.fog = fogNotes{began: began, last: fog}
	j.origin = began.Truncate(time.Second)
	j.check(j.game)
	first := j.game.save(true)
	s := j.Setup().WithoutWorld() // the first state has that
	past := j.config.Past
	if past != nil {
		j.origin = past.Origin()
	}
	inherits := past != nil && past.SimVersion == sim.Version
	// A peer that comes back keeps all of its old record, though it starts from an earlier snapshot.
	returns := inherits && j.config.Join != 0 && past.Format == record.Format
	tick, seat := first.Tick, j.config.Played()
	if returns {
		tick = past.Last()
	}
	j.tick = tick
	return func() *record.Writer {
		header := record.Header{SimVersion: sim.Version, Began: began, Seat: seat, Setup: codec.Encode(nil, s.Walk)}
		w := record.NewWriter(header)
		if inherits {
			w.Inherit(past.Record, tick)
		}
		if !returns {
			w.Add(first)
		}
		if fog.Stake != record.Settled || past != nil { // it overrules any note of the past
			w.Add(fog)
		}
		if past != nil {
			w.Add(record.Origin{Began: past.Origin()})
		}
		return w
	}
}

func (j *journal) note(e record.Entry) {
	if j.recording {
		j.ready = append(j.ready, e)
	}
}

// take hands over the entries that are ready, and the saves that are due.
func (j *journal) take(now time.Duration) []record.Entry {
	j.answerSaves(now)
	ready := j.ready
	j.ready = nil
	return ready
}

// saveRan notes that this peer's oldest save action has come back in a turn.
func (j *journal) saveRan() {
	if i := slices.IndexFunc(j.saves, func(s pendingSave) bool { return !s.ran }); i >= 0 {
		j.saves[i].ran = true
	}
}

// abandonSaves has the saves made at once whose actions will never run.
func (j *journal) abandonSaves() {
	for i := range j.saves {
		j.saves[i].ran = true
	}
}

func (j *journal) answerSaves(now time.Duration) {
	for i := range j.saves {
		if s := &j.saves[i]; s.keep != nil && (s.ran || now >= s.by || !j.recording) {
			j.ready = append(j.ready, record.Save{Tail: j.tail(), Keep: s.keep})
			s.keep = nil
		}
	}
	j.saves = slices.DeleteFunc(j.saves, func(s pendingSave) bool { return s.ran })
}

// tail is what leads from the entries that were handed over to the present.
func (j *journal) tail() []record.Entry {
	if !j.recording || j.gap || j.newest() != j.Tick() { // the last, while catching up
		return nil
	}
	var tail []record.Entry
	for _, h := range j.held {
		tail = append(tail, h.entry)
	}
	return append(tail, j.game.save(false))
}

// stepped enters the turn that g has just run.
func (j *journal) stepped(g *game, commands []order.Issued) {
	if !j.recording {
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
func (j *journal) retract() { j.held = nil }

// replaced notes that g has not come from the turns so far. A record cannot go
// back, so one that is further than g waits for it.
func (j *journal) replaced(g *game) {
	if !j.recording {
		return
	}
	j.retract()
	j.gap = g.World.Tick() < j.tick
	if !j.gap {
		j.check(g)
		j.held = append(j.held, heldEntry{g.World.Tick(), g.save(true)})
	}
}

// doubt notes that the ticks which are not confirmed may not lead to g, as in a
// desync. Their commands stay, but not their checksums, and g replaces the outcome.
func (j *journal) doubt(g *game) {
	if !j.recording {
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

func (j *journal) check(g *game) *record.Check {
	g.World.Frame(view.Everyone, &g.frame)
	before := j.destroyed
	j.destroyed = 0
	for _, p := range g.frame.Players {
		j.destroyed += p.Score.MassKilled
	}
	check := &record.Check{Sum: g.checksum(), Destroyed: int32((j.destroyed - before) / rules.Whole)}
	// The newest wreck is where something has just died.
	if wrecks := g.frame.Wrecks; len(wrecks) > 0 && check.Destroyed != 0 {
		check.Place = wrecks[len(wrecks)-1].Pos
	}
	return check
}

// releaseConfirmed makes the entries ready whose checksums no member can contradict any more.
func (j *journal) releaseConfirmed() {
	for len(j.held) > 0 && (!j.shared || j.held[0].tick < j.checksums.first) {
		j.ready = append(j.ready, j.held[0].entry)
		j.tick, j.held = j.held[0].tick, j.held[1:]
	}
}

// end answers the last saves, and makes all that is held ready, and the present state.
func (j *journal) end() {
	if j.recording {
		j.releaseConfirmed()
		j.answerSaves(lockstep.Never)
		j.ready = append(j.ready, j.tail()...)
		j.held = nil
		j.recording = false
	}
}

// A record holds the whole world, so that of a running match would let its player see through the fog. It therefore
// notes what is at stake, and when. The notes are in every copy, and nothing outside the file is asked.

// stakeEvery is how often the stake is worked out.
const stakeEvery = 2 * time.Second

// fogNotes is what a journal has noted of the stake.
type fogNotes struct {
	began   time.Time     // the core's time zero
	now     time.Duration // as of the last [Core.Recorded]
	last    record.Fog
	checkAt time.Duration
}

// noteFog brings the record's note up to date.
func (j *journal) noteFog(seated, noQuorum bool) {
	n := &j.fog
	n.checkAt = n.now + stakeEvery
	fog := record.Fog{Stake: j.stake(seated, noQuorum), At: n.began.Add(n.now)}
	if fog.Stake != n.last.Stake || fog.Stake != record.Settled && fog.At.Sub(n.last.At) >= record.FogRenewal {
		n.last = fog
		j.note(fog)
	}
}

// firstStake is the one that a record begins with, before anything is known of the match.
func (j *journal) firstStake() record.Stake {
	if j.spectator() || j.Setup().People().Len() < 2 {
		return record.Settled
	}
	return record.Contested
}

func (j *journal) stake(seated, noQuorum bool) record.Stake {
	g, people := j.game, j.Setup().People()
	if j.firstStake() == record.Settled || g.ended() {
		return record.Settled
	}
	// A record ends before its maker's resignation runs, so those who have left count as defeated.
	out := g.defeated() | g.left
	mayWin := people.Where(func(m wire.Member) bool { return g.setup.Team(order.Seat(m))&^out != 0 })
	others := mayWin.Without(j.self) &^ g.left
	// Only without a fork is this the one copy of the match, which ends when its last person goes.
	lastOut := g.away.Has(j.self) && seated && !j.forked() && people&^(g.away|g.left) == 0
	switch {
	case !mayWin.Has(j.self) || others == 0 || lastOut:
		return record.Settled
	case others&^g.away == 0 || noQuorum:
		return record.Deserted
	}
	return record.Contested
}
