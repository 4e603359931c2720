package match

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/view"
)

// Record has the core keep a record, whose later entries [Core.Recorded] yields.
// Call it before the first turn. The function that it returns makes the
// record's beginning, which is slow, and may be called on any goroutine.
func (c *Core) Record(began time.Time) func() *record.Writer {
	fog := record.Fog{Stake: c.firstStake(), At: began}
	c.journal = &journal{origin: began.Truncate(time.Second), fog: fogNotes{began: began, last: fog}}
	c.journal.check(c.game)
	first := c.game.save(true)
	setup, past := c.config.Setup, c.config.Past
	if past != nil {
		c.journal.origin = past.Origin()
	}
	header := record.Header{SimVersion: sim.Version, Began: began, Seat: c.config.Seat}
	// A peer that comes back keeps all of its old record, though it starts from an earlier snapshot.
	returns := c.config.Join != 0 && past != nil && past.SimVersion == sim.Version && past.Format == record.Format
	tick := first.Tick
	if returns {
		tick = past.Last()
	}
	c.journal.tick = tick
	if setup.People() == 0 {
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
		if fog.Stake != record.Settled || past != nil { // it overrules any note of the past
			w.Add(fog)
		}
		if past != nil {
			w.Add(record.Origin{Began: past.Origin()})
		}
		return w
	}
}

// Origin is [record.Record.Origin] for the record that the core keeps. Any goroutine may ask.
func (c *Core) Origin() time.Time {
	if c.journal == nil {
		return time.Time{}
	}
	return c.journal.origin
}

// Recording reports whether the core keeps a record that has not ended.
func (c *Core) Recording() bool { return c.journal != nil && !c.journal.ended }

// Recorded hands over the record's new entries. All have come once the core is Closed.
func (c *Core) Recorded(now time.Duration) []record.Entry {
	j := c.journal
	if j == nil {
		return nil
	}
	j.release(c.unconfirmed())
	j.fog.now = now
	if now >= j.fog.weighAt {
		c.noteFog()
	}
	if c.Closed(now) {
		c.endRecord()
	}
	j.answerSaves(c.game, now)
	ready := j.ready
	j.ready = nil
	return ready
}

// Note adds a [record.Camera] or [record.Groups] to the record.
func (c *Core) Note(note record.Entry) {
	if c.Recording() {
		c.journal.ready = append(c.journal.ready, note)
	}
}

// Save asks for a copy of the record that ends in the present state. It is an
// action like any other, so every command given before it is in that state.
func (c *Core) Save(now time.Duration, keep func([]byte, error)) {
	j := c.journal
	c.noteFog()
	// Without its action, a save is made at once.
	ran := c.quit || c.act(now, action{kind: saveAction}) != nil
	j.saves = append(j.saves, wantedSave{keep: keep, by: now + savePatience, ran: ran})
}

// saveRan notes that a member's save action has come back in a turn.
func (c *Core) saveRan(m wire.Member) {
	if m != c.self {
		c.notice = fmt.Sprintf("%s saved the match at %s", c.name(m), record.Clock(c.Tick()))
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

// endRecord closes the record before this peer's leaving takes effect, so that
// the match can be continued from it.
func (c *Core) endRecord() {
	if c.Recording() {
		c.noteFog()
		c.journal.release(c.unconfirmed())
		c.journal.end(c.game)
	}
}

// unconfirmed is the first tick whose checksum some member may yet contradict.
func (c *Core) unconfirmed() fixed.Tick {
	if !c.shared {
		return math.MaxInt32
	}
	return c.ledger.first
}
