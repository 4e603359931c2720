package match

import (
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
	// staleAfter is how long its donor may feed it nothing, while the match goes on, before another is tried.
	staleAfter = 3 * time.Second
)

// follower is a peer that has the match's world, and runs the turns that its donor feeds it.
//
// It checks each tick against the checksums in those turns. But the donor could
// have forged world and turns alike, so it also compares with what each member
// says over its own link.
type follower struct {
	queue
	due   time.Duration
	since time.Duration

	marks             []mark
	claims            [wire.MaxMembers]mark
	claiming          wire.Set // their claims are for ticks still to come
	vouching, denying wire.Set

	ticket    lockstep.JoinRequest
	ticketFor uint32 // the epoch
}

// queue is the turns that have come and have yet to run.
type queue struct {
	turns   []lockstep.Turn
	size    int  // their bytes in memory
	unacked int  // the bytes that have come since the last hail
	final   bool // see [feed]
}

func (q *queue) push(t lockstep.Turn) {
	q.turns = append(q.turns, t)
	q.size += weigh(&t) + turnOverhead
	q.unacked += weigh(&t)
}

func (q *queue) pop() lockstep.Turn {
	t := q.turns[0]
	q.turns = q.turns[1:]
	q.size -= weigh(&t) + turnOverhead
	return t
}

// passed notes this peer's checksum for a tick.
func (f *follower) passed(m mark) {
	f.marks = append(f.marks[max(0, len(f.marks)+1-keptMarks):], m)
	for from := range f.claiming.All() {
		f.compare(from)
	}
}

// claim notes a member's, unless an earlier one of its is still to be compared.
func (f *follower) claim(from wire.Member, m mark) {
	if !f.claiming.Has(from) {
		f.claims[from], f.claiming = m, f.claiming.With(from)
		f.compare(from)
	}
}

func (f *follower) compare(from wire.Member) {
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
func (f *follower) verdict(now time.Duration, answering wire.Set) (sound, known bool) {
	vouching, denying := f.vouching&answering, f.denying&answering
	known = vouching|denying != 0 && (2*vouching.Len() > answering.Len() || vouching|denying == answering || now-f.since >= vouchWithin)
	return vouching.Len() >= denying.Len(), known
}
