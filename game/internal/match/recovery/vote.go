// Package recovery decides whose world goes on after a desync.
//
// Turns keep flowing while the worlds stand still, so a recovery needs no
// agreement of its own. Each member says a few [Word]s in its bundles, and every
// peer feeds them to its own [Vote] in the same turns. Time is counted in turns
// too. All therefore take each step together:
//
//	Claiming  each names its copy of the match, by checksum
//	Voting    each picks a copy; silence picks the recommended one
//	Loading   each gets the winner from those who have it, and says whether it loads
//
// When all have loaded it they resume. If it is lost with its holders, or does
// not load, a new round begins. Members may leave and enter at any point.
package recovery

import (
	"errors"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
)

// How many turns each stage waits for the silent. There are ten in a second.
const (
	claimTurns = 100
	VoteTurns  = 200 // client.VoteTime
	loadTurns  = 600
)

// Repeated is the number of desyncs that makes a member a suspect.
const Repeated = 3

// Word is what a member says in a stage. One that comes after its stage is ignored.
type Word struct {
	Round uint32
	Step  client.VoteStep
	// Claim is the member's own copy, or in the vote the one that it picks.
	Claim client.Claim
	// Without is empty, or the one suspect that it votes to go on without.
	Without wire.Set
	// Failed says that it got no copy of the winner that loads.
	Failed bool
	// Tenths, unless zero, says only how much of the winner has come. Each further tenth renews the stage's time.
	Tenths uint8
}

// Walk writes or reads the word.
func (o *Word) Walk(w *codec.Walker) {
	codec.Int(w, "round", &o.Round)
	codec.Int(w, "stage", &o.Step)
	o.Claim.Walk(w)
	codec.Int(w, "without", &o.Without)
	w.Bool("failed", &o.Failed)
	codec.Int(w, "tenths", &o.Tenths)
}

// Vote is the agreed state of a match's recoveries. The zero Vote has seen none.
type Vote struct {
	// Desyncs and Recoveries count those of the whole match.
	Desyncs, Recoveries int32
	// Round counts on through the match, so that a late word fits no later round.
	Round   uint32
	Step    client.VoteStep
	Setback client.Setback // of the round before
	// Tick is the first that differed in the latest desync.
	Tick      fixed.Tick
	MindsOnly bool
	// Reporters are the members whose checksums of it were compared.
	Reporters wire.Set
	// Master is the copy that won, from Loading on.
	Master client.Claim
	// Loaded are the members that are ready to go on with it.
	Loaded wire.Set
	// Strikes count the desyncs in which each member was not among the most.
	Strikes [wire.MaxMembers]int32

	present wire.Set
	turns   int32      // spent in this stage
	random  fixed.Rand // the world's own stream is no longer agreed
	luck    uint32     // breaks this round's ties
	blamed  wire.Set   // those who got a strike in this recovery

	claimed, voted, failed wire.Set
	claims, picks          [wire.MaxMembers]client.Claim
	without                [wire.MaxMembers]wire.Set
	tenths                 [wire.MaxMembers]uint8
	struck                 []client.Claim
	pardoned               bool // all copies were struck off once already
}

// maxStruck ends a recovery in which somebody claims ever new copies.
const maxStruck = 2 * wire.MaxMembers

// Walk writes or reads the vote, for a peer that enters the match.
func (v *Vote) Walk(w *codec.Walker) {
	codec.Int(w, "desyncs", &v.Desyncs)
	codec.Int(w, "recoveries", &v.Recoveries)
	codec.Int(w, "round", &v.Round)
	codec.Int(w, "stage", &v.Step)
	codec.Int(w, "setback", &v.Setback)
	codec.Int(w, "tick", &v.Tick)
	w.Bool("minds_only", &v.MindsOnly)
	v.Master.Walk(w)
	codec.Int(w, "turns", &v.turns)
	codec.Int(w, "random", &v.random)
	codec.Int(w, "luck", &v.luck)
	for _, set := range []*wire.Set{&v.Reporters, &v.Loaded, &v.present, &v.blamed, &v.claimed, &v.voted, &v.failed} {
		codec.Int(w, "members", set)
	}
	for m := range wire.MaxMembers {
		codec.Int(w, "strikes", &v.Strikes[m])
		v.claims[m].Walk(w)
		v.picks[m].Walk(w)
		codec.Int(w, "without", &v.without[m])
		codec.Int(w, "tenths", &v.tenths[m])
	}
	codec.Slice(w, "struck", &v.struck, maxStruck, (*client.Claim).Walk)
	w.Bool("pardoned", &v.pardoned)
	if v.Step > client.Loading || v.Setback > client.Straggled {
		w.Fail(errors.New("the vote is in no known stage"))
	}
}

// Begin opens a recovery. The groups are the members whose checksums of that
// tick agree, the largest first, and seed is the match's.
func (v *Vote) Begin(seed uint64, tick fixed.Tick, groups []wire.Set, mindsOnly bool) {
	v.Desyncs++
	v.Tick, v.MindsOnly, v.random = tick, mindsOnly, fixed.Rand(seed+uint64(tick)<<32+uint64(v.Round))
	v.present, v.blamed, v.struck, v.pardoned = 0, 0, nil, false
	for _, group := range groups {
		v.present |= group
	}
	if v.Reporters = v.present; groups[0].Len() > groups[1].Len() {
		v.blame(v.present &^ groups[0])
	} else {
		v.blame(v.present)
	}
	v.newRound(client.NoSetback)
}

func (v *Vote) blame(members wire.Set) {
	v.blamed |= members
	for m := range members.All() {
		v.Strikes[m]++
	}
}

func (v *Vote) newRound(why client.Setback) {
	v.Round++
	v.Setback, v.luck = why, uint32(v.random.Next()>>32)
	v.claimed, v.voted, v.Loaded, v.failed = 0, 0, 0, 0
	clear(v.tenths[:])
	v.enter(client.Claiming)
}

func (v *Vote) enter(stage client.VoteStep) { v.Step, v.turns = stage, 0 }

// Hear takes in a member's word. It may change its vote until all have voted.
func (v *Vote) Hear(m wire.Member, o Word) {
	if o.Round != v.Round || o.Step != v.Step {
		return
	}
	switch {
	case o.Step == client.Claiming && !v.claimed.Has(m):
		v.claimed, v.claims[m] = v.claimed.With(m), o.Claim
	case o.Step == client.Voting && o.Without.Len() <= 1:
		v.voted, v.picks[m], v.without[m] = v.voted.With(m), o.Claim, o.Without
	case o.Step != client.Loading || (v.Loaded | v.failed).Has(m):
	case o.Tenths != 0:
		if o.Tenths > v.tenths[m] && o.Tenths < 10 {
			v.tenths[m], v.turns = o.Tenths, 0
		}
	case o.Failed:
		v.failed = v.failed.With(m)
	default:
		v.Loaded = v.Loaded.With(m)
	}
}

// Verdict is what a turn has decided.
type Verdict struct {
	// Resume says that all go on from the Master now.
	Resume bool
	// GiveUp says that no copy can be had.
	GiveUp bool
	// Expel is empty, or the member that the others go on without.
	Expel wire.Set
}

// Turn follows the words of a turn. Present are the members who play after it.
func (v *Vote) Turn(present wire.Set) (verdict Verdict) {
	v.turns++
	v.attend(present)
	if v.Step == client.Claiming && (v.claimed == present || v.turns >= claimTurns) {
		verdict.GiveUp = !v.openVote()
	}
	if v.Step == client.Voting {
		verdict.Expel = v.closeVote()
	}
	if v.Step == client.Loading {
		verdict.Resume = v.closeLoading()
	}
	if verdict.GiveUp = verdict.GiveUp || len(v.struck) == maxStruck; verdict.GiveUp || verdict.Resume {
		v.enter(client.Idle)
	}
	return verdict
}

// Leave forgets what a member has said: if it comes back, it has started over.
func (v *Vote) Leave(m wire.Member) { v.attend(v.present.Without(m)) }

func (v *Vote) attend(present wire.Set) {
	v.present = present
	for _, set := range []*wire.Set{&v.claimed, &v.voted, &v.Loaded, &v.failed} {
		*set &= present
	}
}

// openVote gives the copies that were struck off a second chance, if there are
// no others: a transfer may have been slow, and no more.
func (v *Vote) openVote() bool {
	if len(v.Copies()) == 0 && !v.pardoned {
		v.struck, v.pardoned = nil, true
	}
	v.enter(client.Voting)
	return len(v.Copies()) > 0
}

func (v *Vote) closeVote() (expel wire.Set) {
	copies := v.Copies()
	switch {
	case len(copies) == 0:
		v.newRound(client.Lost)
		return 0
	case len(copies) == 1 && v.Suspects() == 0: // there is nothing to choose
	case v.voted != v.present && v.turns < VoteTurns:
		return 0
	}
	for suspect := range v.Suspects().All() {
		if 2*v.Against(suspect).Len() > v.present.Len() {
			expel, v.Strikes[suspect] = wire.SetOf(suspect), 0
		}
	}
	if v.attend(v.present &^ expel); len(v.Copies()) == 0 {
		v.newRound(client.Lost)
		return expel
	}
	v.Master = v.winner()
	v.enter(client.Loading)
	return expel
}

func (v *Vote) closeLoading() (resume bool) {
	short := v.present &^ v.Loaded
	switch {
	case short == 0:
		v.Recoveries++
		return true
	case v.Sources() == 0 && v.failed == 0:
		v.newRound(client.Lost)
	case short != v.failed && v.turns < loadTurns:
	case 2*short.Len() >= v.present.Len():
		v.struck = append(v.struck, v.Master)
		v.newRound(client.Unusable)
	default:
		// Were a few enough to strike a copy off, one liar could leave only its own.
		v.blame(short)
		v.newRound(client.Straggled)
	}
	return false
}
