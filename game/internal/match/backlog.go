package match

import (
	"slices"

	"github.com/ackack-rts/ackack/net/lockstep"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/fixed"
)

const (
	// keptTurns is how many a peer keeps though nobody has asked for them.
	keptTurns = 1024
	// maxBacklog is the memory that turns may take, at a donor or at its follower.
	// It holds an hour and a half of eight players. One who needs an older turn starts over.
	maxBacklog = 32 << 20
	// turnOverhead is what a turn takes in memory, beyond its size in a feed.
	turnOverhead = 320

	// A checkpoint is made twice in each delay, but no more often than this.
	minCheckpointGap = 10 * fixed.Second
	// maxCheckpoints is reached only by desyncs, each of which makes one.
	maxCheckpoints = 8
)

// backlog is the recent past of a match, for those who follow it: its turns, and
// for spectators who are kept behind, a few older parcels to start from.
type backlog struct {
	turns []keptTurn // the oldest first
	size  int        // bytes
	// released is the newest turn that those spectators may have.
	released    keptTurn
	checkpoints []checkpoint // the oldest first
	// stale says that the world has been replaced since the newest of them.
	stale bool
}

// keptTurn is a turn, and the world that it led to.
type keptTurn struct {
	lockstep.Turn
	after mark
}

// checkpoint is an encoded parcel with a snapshot.
type checkpoint struct {
	turn   wire.Turn
	tick   fixed.Tick
	parcel []byte
}

// weigh is no less than a turn's size in a feed.
func weigh(t *lockstep.Turn) int {
	if t.Reconfig != nil {
		return 1 << 10
	}
	size := 16
	for m := range t.Members.All() {
		size += 4 + len(t.Bundles[m].Payload)
	}
	return size
}

// oldest is the turn before the first that is kept, given the last that has run.
func (b *backlog) oldest(last wire.Turn) wire.Turn { return last - wire.Turn(len(b.turns)) }

// turn returns one that is kept.
func (b *backlog) turn(number wire.Turn) *keptTurn { return &b.turns[number-b.turns[0].Number] }

// add keeps a turn, and forgets the old ones, except those after wanted.
func (b *backlog) add(t keptTurn, wanted wire.Turn) {
	b.turns = append(b.turns, t)
	b.size += weigh(&t.Turn) + turnOverhead
	if len(b.checkpoints) > 0 {
		wanted = min(wanted, b.checkpoints[0].turn)
	}
	for b.size > maxBacklog || len(b.turns) > keptTurns && b.turns[0].Number <= wanted {
		b.size -= weigh(&b.turns[0].Turn) + turnOverhead
		b.turns[0] = keptTurn{}
		b.turns = b.turns[1:]
	}
	b.checkpoints = slices.DeleteFunc(b.checkpoints, func(c checkpoint) bool { return c.turn < b.oldest(t.Number) })
}

// release lets the turns up to a tick go to spectators, and drops the checkpoints that a newer one has relieved.
func (b *backlog) release(upTo fixed.Tick) {
	if len(b.turns) == 0 {
		return
	}
	last := b.turns[len(b.turns)-1].Number
	for next := max(b.released.Number+1, b.turns[0].Number); next <= last && b.turn(next).after.tick <= upTo; next++ {
		b.released = *b.turn(next)
	}
	for len(b.checkpoints) > 1 && b.checkpoints[1].turn <= b.released.Number {
		b.checkpoints = slices.Delete(b.checkpoints, 0, 1)
	}
}

// releaseAll is for a match that is over. The checkpoints stay, so that one who has waited sees all that it waited for.
func (b *backlog) releaseAll() {
	if len(b.turns) > 0 {
		b.released = b.turns[len(b.turns)-1]
	}
}

// offer returns the checkpoint that a spectator may start from, or nil if none is old enough.
func (b *backlog) offer() *checkpoint {
	if len(b.checkpoints) == 0 || b.released.Number == 0 || b.checkpoints[0].turn > b.released.Number {
		return nil
	}
	return &b.checkpoints[0]
}

// wantsCheckpoint reports whether one is due at a tick.
func (b *backlog) wantsCheckpoint(tick, delay fixed.Tick) bool {
	n := len(b.checkpoints)
	return n == 0 || n < maxCheckpoints && (b.stale || tick-b.checkpoints[n-1].tick >= max(delay/2, minCheckpointGap))
}

func (b *backlog) addCheckpoint(c checkpoint) {
	b.checkpoints, b.stale = append(b.checkpoints, c), false
}
