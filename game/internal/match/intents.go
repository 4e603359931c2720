package match

import (
	"time"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/match/recovery"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
)

// Submit gives a command for this peer's seat. It runs on every peer in a turn
// shortly after, or if the match is paused, when that ends.
func (c *Core) Submit(now time.Duration, command order.Command) error {
	err := c.member.act(action{kind: commandAction, command: command})
	if err == nil {
		c.meter.pending = append(c.meter.pending, now)
	}
	return err
}

// Do carries out an intent that is about the match, and ignores the others. Any member may
// pause, set the speed or admit a spectator. A speed out of range becomes the nearest.
func (c *Core) Do(now time.Duration, intent client.Intent) error {
	m := c.member
	switch intent := intent.(type) {
	case client.Pause:
		return m.act(action{kind: pauseAction, on: bool(intent)})
	case client.SetSpeed:
		return m.act(action{kind: speedAction, speed: fixed.Clamp(setup.Speed(intent), setup.MinSpeed, setup.MaxSpeed)})
	case client.Admit:
		return m.act(action{kind: admitAction, spectators: []client.Spectator{intent.Spectator}, on: intent.Welcome})
	case client.Vote:
		return m.act(action{kind: recoveryAction, statement: recovery.Ballot(intent)})
	case client.Speech:
		return c.chat.say(now, m, intent)
	case client.WaitLonger:
		if m != nil {
			m.session.Wait(now)
		}
	case client.Continue:
		if m != nil {
			m.session.Continue()
		} else if c.follower.stranded(now) {
			c.continueAlone(now)
		}
	case client.NoteCamera:
		c.journal.note(record.Camera(intent))
	case client.NoteGroups:
		c.journal.note(record.Groups(intent))
	case client.NoteAutoGroups:
		c.journal.note(record.AutoGroups(intent))
	case client.NoteBookmarks:
		c.journal.note(record.Bookmarks(intent))
	case client.NoteProgress:
		c.journal.note(record.Progress(intent))
	}
	return nil
}

// A peer that has quit stays to see its last turn through, but no longer than
// this: briefly if its player wants to go, and longer if the match is over,
// since others may still need it to learn that.
const (
	shortLinger = 3 * time.Second
	longLinger  = 15 * time.Second
)

// Leave quits the match, which resigns it unless it is over. Keep driving the
// core until it is Closed, or the others will wait for this peer.
func (c *Core) Leave(now time.Duration) { c.quitBy(now + shortLinger) }

// StepOut leaves without resigning: a computer plays the seat until its player rejoins.
func (c *Core) StepOut(now time.Duration) {
	if c.member.act(action{kind: stepOutAction}) == nil && len(c.member.outbox.stream) <= wire.MaxPayload/2 {
		c.Leave(now)
	} else if !c.quit {
		c.quit, c.closeBy = true, now // the action would not make the last bundle, and being dropped does as well
	}
}

func (c *Core) quitBy(deadline time.Duration) {
	if !c.quit {
		c.quit, c.closeBy = true, deadline
		if c.member != nil {
			c.member.session.Quit(c.member.outbox.payload())
		}
	}
	c.closeBy = min(c.closeBy, deadline)
}

func (c *Core) fail(now time.Duration, err error) {
	if c.phase <= client.Playing {
		c.phase, c.err = client.Failed, err
		c.Leave(now)
	}
}

// Closed reports whether the core has left and has nothing more to do.
func (c *Core) Closed(now time.Duration) bool {
	return c.quit && (c.member == nil || c.member.session.Done() && c.donor.lingerUntil == 0 || now >= c.closeBy)
}

// Record has the core keep a record, whose later entries [Core.Recorded] yields.
// Call it before the first turn. The function that it returns makes the
// record's beginning, which is slow, and may be called on any goroutine.
func (c *Core) Record(began time.Time) func() *record.Writer { return c.journal.start(began) }

// Recording reports whether the core keeps a record that has not ended.
func (c *Core) Recording() bool { return c.journal.recording }

// Recorded hands over the record's new entries. All have come once the core is Closed.
func (c *Core) Recorded(now time.Duration) []record.Entry {
	c.journal.releaseConfirmed()
	c.journal.fog.now = now
	if now >= c.journal.fog.checkAt {
		c.noteFog()
	}
	if c.Closed(now) {
		c.endRecord()
	}
	return c.journal.take(now)
}

// Save asks for a copy of the record that ends in the present state. It is an
// action like any other, so every command given before it is in that state.
func (c *Core) Save(now time.Duration, keep func([]byte, error)) {
	c.noteFog()
	// Without its action, a save is made at once.
	ran := c.quit || c.member.act(action{kind: saveAction}) != nil
	c.journal.saves = append(c.journal.saves, pendingSave{keep: keep, by: now + saveTimeout, ran: ran})
}

// endRecord closes the record before this peer's leaving takes effect, so that the match can be continued from it.
func (c *Core) endRecord() {
	c.noteFog()
	c.journal.end()
}

func (c *Core) noteFog() {
	if c.Recording() {
		c.journal.noteFog(c.Seated(), c.noQuorum(c.journal.fog.now))
	}
}
