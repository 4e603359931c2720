package match

import (
	"errors"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/net/lockstep"
	"github.com/ackack-rts/ackack/net/wire"
)

const (
	// cushion is how many turns a spectator lets wait, to ride out a late one.
	cushion = 3
	// keptMarks is how many of its own checksums a follower keeps, to compare with the members'.
	keptMarks = 256
	// vouchWithin is how long it waits for every member's word before it goes by those that it has.
	vouchWithin = time.Second
	// staleAfter is how long its donor may feed it nothing while another member is further.
	staleAfter = 3 * time.Second
)

// feedee is a peer that has the match's world, and runs the turns that its donor feeds it.
//
// It checks each tick against the checksums in those turns. But the donor could
// have forged world and turns alike, so it also compares with what each member
// says over its own link.
type feedee struct {
	turns []lockstep.Turn
	due   time.Duration
	since time.Duration

	marks             []mark
	claims            [wire.MaxMembers]mark
	claiming          wire.Set // their claims are for ticks still to come
	vouching, denying wire.Set

	ticket    lockstep.Ticket
	ticketFor uint32 // the epoch
}

// passed notes this peer's checksum for a tick.
func (j *joiner) passed(m mark) {
	f := &j.follower
	f.marks = append(f.marks[max(0, len(f.marks)+1-keptMarks):], m)
	for from := range f.claiming.All() {
		f.compare(from)
	}
}

// claim notes a member's, unless an earlier one of its is still to be compared.
func (f *feedee) claim(from wire.Member, m mark) {
	if !f.claiming.Has(from) {
		f.claims[from], f.claiming = m, f.claiming.With(from)
		f.compare(from)
	}
}

func (f *feedee) compare(from wire.Member) {
	claim := f.claims[from]
	back := int64(f.marks[len(f.marks)-1].tick) - int64(claim.tick)
	if back < 0 {
		return
	}
	if f.claiming = f.claiming.Without(from); back >= int64(len(f.marks)) {
		return
	}
	if f.marks[len(f.marks)-1-int(back)] == claim {
		f.vouching, f.denying = f.vouching.With(from), f.denying.Without(from)
	} else {
		f.vouching, f.denying = f.vouching.Without(from), f.denying.With(from)
	}
}

// verdict weighs the members' words, once enough have come. A tie is for the
// world: the members are then in a desync, which they settle themselves.
func (f *feedee) verdict(now time.Duration, answering wire.Set) (sound, known bool) {
	vouching, denying := f.vouching&answering, f.denying&answering
	known = vouching|denying != 0 && (2*vouching.Len() > answering.Len() || vouching|denying == answering || now-f.since >= vouchWithin)
	return vouching.Len() >= denying.Len(), known
}

func (c *Core) receiveFeed(from wire.Member, message []byte) error {
	var turns feed
	j := c.joiner
	if err := wire.Decode(message, turns.walk); err != nil || j == nil || j.stage != Entering || from != j.donor {
		return err
	}
	f := &j.follower
	for _, t := range turns {
		if t.Number == c.turn+wire.Turn(len(f.turns))+1 && len(f.turns) < feedTurns {
			f.turns = append(f.turns, t)
		}
	}
	return nil
}

// runFeed runs a turn if one is due, and otherwise sees to it that more come.
func (c *Core) runFeed(now time.Duration) {
	j := c.joiner
	f := &j.follower
	if len(f.turns) > cushion || !c.spectator() {
		f.due = min(f.due, now)
	}
	if len(f.turns) > 0 && now >= f.due {
		c.runFed(now)
		return
	}

	answering := j.answering(now)
	sound, known := f.verdict(now, answering)
	switch {
	case known && !sound && c.phase == Playing && !c.recovering():
		c.resync(now, errors.New("the other players have another world"))
	case len(f.turns) > 0:
	case !answering.Has(j.donor) || j.sources[j.donor].oldest > c.turn || c.overtaken(now):
		c.retry()
	case c.spectator() || !known:
	case c.epoch.Barred.Has(c.self):
		c.fail(now, errors.New("the others have dropped this seat for good"))
	case j.sources[j.donor].turn <= c.turn+cushion && !c.epoch.Members.Has(c.self) && !c.game.ended() && f.ticketFor != c.epoch.Tag():
		f.ticket, f.ticketFor, j.hailAt = c.epoch.Ticket(c.keys, c.self, j.incarnation), c.epoch.Tag(), now
	}
	if known && sound && len(f.marks) == keptMarks {
		j.rejects = 0
	}
}

// overtaken reports whether the donor stands still while another member plays on.
func (c *Core) overtaken(now time.Duration) bool {
	j := c.joiner
	return now-j.since >= staleAfter && slices.ContainsFunc(j.sources[:], func(s source) bool {
		return now < s.until && s.turn > c.turn+lockstep.MaxLead
	})
}

func (c *Core) runFed(now time.Duration) {
	j := c.joiner
	f := &j.follower
	turn := f.turns[0]
	f.turns = slices.Delete(f.turns, 0, 1)
	if !c.fits(&turn) {
		c.resync(now, errors.New("its turns do not follow from its world"))
		return
	}
	c.run(now, &turn)
	j.since = now
	if turn.Decree == nil {
		f.due = max(f.due+c.Period(), now+c.Period()/2)
	}
	if c.ledger.astray {
		c.resync(now, errors.New("the world here differs from the players'"))
	} else {
		c.takeSeat(now)
	}
}

// fits reports whether a turn can be the next. A member's session sees to that; a donor might not.
func (c *Core) fits(t *lockstep.Turn) bool {
	if d := t.Decree; d != nil {
		return t.Epoch == c.epoch.Tag() && d.Last == c.turn && (d.Join.Incarnation == 0 || c.config.Setup.people().Has(d.Join.Seat))
	}
	return t.Epoch == c.epoch.Tag() && t.Members == c.epoch.Members
}

// takeSeat makes this peer a member, if the turn just run has admitted it.
func (c *Core) takeSeat(now time.Duration) {
	if e := &c.epoch; !c.quit && e.Members.Has(c.self) && e.Incarnations[c.self] == c.joiner.incarnation && e.Opened == c.turn {
		c.becomeMember(now)
	}
}
