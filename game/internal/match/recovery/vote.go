// Package recovery decides whose world goes on after a desync.
//
// Turns keep flowing while the worlds stand still, so a recovery needs no
// agreement of its own. Each member makes a few [Statement]s in its bundles, and every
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
	"slices"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
)

// How many turns each step waits for the silent. There are ten in a second.
const (
	claimTurns = 100
	VoteTurns  = 200 // client.VoteTime
	loadTurns  = 600
)

// Repeated is the number of desyncs that makes a member a suspect.
const Repeated = 3

// maxStruck ends a recovery in which somebody claims ever new copies.
const maxStruck = 2 * wire.MaxMembers

// Statement is what a member says in a step. One that comes after its step is ignored.
type Statement struct {
	Round uint32
	Step  client.VoteStep
	// Claim is the member's own copy, or in the vote the one that it picks.
	Claim client.Claim
	// Without is empty, or the one suspect that it votes to go on without.
	Without wire.Set
	// Failed says that it got no copy of the winner that loads.
	Failed bool
	// Tenths, unless zero, says only how much of the winner has come. Each further tenth renews the step's time.
	Tenths uint8
}

// Ballot returns the statement that casts a player's vote.
func Ballot(vote client.Vote) Statement {
	s := Statement{Round: vote.Round, Step: client.Voting, Claim: vote.Copy}
	if vote.Expel {
		s.Without = wire.SetOf(wire.Member(vote.Suspect))
	}
	return s
}

// Walk writes or reads the statement.
func (s *Statement) Walk(w *codec.Walker) {
	codec.Int(w, "round", &s.Round)
	codec.Int(w, "step", &s.Step)
	s.Claim.Walk(w)
	codec.Int(w, "without", &s.Without)
	w.Bool("failed", &s.Failed)
	codec.Int(w, "tenths", &s.Tenths)
}

// Vote is the agreed state of a match's recoveries. The zero Vote has seen none.
type Vote struct {
	// Desyncs and Recoveries count those of the whole match.
	Desyncs, Recoveries int32
	// Round counts on through the match, so that a late statement fits no later round.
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
	// Present are the members who take part, and Voted those of them who have voted.
	Present, Voted wire.Set
	// Strikes count the desyncs in which each member was not among the most.
	Strikes [wire.MaxMembers]int32

	turns    int32      // spent in this step
	random   fixed.Rand // the world's own stream is no longer agreed
	tieBreak uint32     // breaks this round's ties
	blamed   wire.Set   // those who got a strike in this recovery

	claimed, failed wire.Set
	claims, picks   [wire.MaxMembers]client.Claim
	without         [wire.MaxMembers]wire.Set
	tenths          [wire.MaxMembers]uint8
	struck          []client.Claim
	retried         bool // all copies were struck off once already
}

// Walk writes or reads the vote, for a peer that enters the match.
func (v *Vote) Walk(w *codec.Walker) {
	codec.Int(w, "desyncs", &v.Desyncs)
	codec.Int(w, "recoveries", &v.Recoveries)
	codec.Int(w, "round", &v.Round)
	codec.Int(w, "step", &v.Step)
	codec.Int(w, "setback", &v.Setback)
	codec.Int(w, "tick", &v.Tick)
	w.Bool("minds_only", &v.MindsOnly)
	v.Master.Walk(w)
	codec.Int(w, "turns", &v.turns)
	codec.Int(w, "random", &v.random)
	codec.Int(w, "tieBreak", &v.tieBreak)
	for _, set := range []*wire.Set{&v.Reporters, &v.Loaded, &v.Present, &v.blamed, &v.claimed, &v.Voted, &v.failed} {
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
	w.Bool("retried", &v.retried)
	if v.Step > client.Loading || v.Setback > client.Straggled {
		w.Fail(errors.New("the vote is in no known step"))
	}
}

// Begin opens a recovery. The groups are the members whose checksums of that
// tick agree, the largest first, and seed is the match's.
func (v *Vote) Begin(seed uint64, tick fixed.Tick, groups []wire.Set, mindsOnly bool) {
	v.Desyncs++
	v.Tick, v.MindsOnly = tick, mindsOnly
	v.random = fixed.Rand(seed + uint64(tick)<<32 + uint64(v.Round))
	v.Present, v.blamed = 0, 0
	v.struck, v.retried = nil, false
	for _, group := range groups {
		v.Present |= group
	}
	v.Reporters = v.Present
	if groups[0].Len() > groups[1].Len() {
		v.blame(v.Present &^ groups[0])
	} else {
		v.blame(v.Present)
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
	v.Setback = why
	v.tieBreak = uint32(v.random.Next() >> 32)
	v.keepStatements(0)
	clear(v.tenths[:])
	v.enter(client.Claiming)
}

func (v *Vote) enter(step client.VoteStep) { v.Step, v.turns = step, 0 }

// Receive takes in a member's statement. It may change its vote until all have voted.
func (v *Vote) Receive(m wire.Member, s Statement) {
	if s.Round != v.Round || s.Step != v.Step {
		return
	}
	switch {
	case s.Step == client.Claiming && !v.claimed.Has(m):
		v.claimed, v.claims[m] = v.claimed.With(m), s.Claim
	case s.Step == client.Voting && s.Without.Len() <= 1:
		v.Voted = v.Voted.With(m)
		v.picks[m], v.without[m] = s.Claim, s.Without
	case s.Step != client.Loading || (v.Loaded | v.failed).Has(m):
	case s.Tenths != 0:
		if s.Tenths > v.tenths[m] && s.Tenths < 10 {
			v.tenths[m], v.turns = s.Tenths, 0
		}
	case s.Failed:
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

// Turn follows the statements of a turn. Present are the members who play after it.
func (v *Vote) Turn(present wire.Set) (verdict Verdict) {
	v.turns++
	v.setPresent(present)
	if v.Step == client.Claiming && (v.claimed == present || v.turns >= claimTurns) {
		verdict.GiveUp = !v.openVote()
	}
	if v.Step == client.Voting {
		verdict.Expel = v.closeVote()
	}
	if v.Step == client.Loading {
		verdict.Resume = v.closeLoading()
	}
	verdict.GiveUp = verdict.GiveUp || len(v.struck) == maxStruck
	if verdict.GiveUp || verdict.Resume {
		v.enter(client.Idle)
	}
	return verdict
}

// Leave forgets what a member has said: if it comes back, it has started over.
func (v *Vote) Leave(m wire.Member) { v.setPresent(v.Present.Without(m)) }

func (v *Vote) setPresent(present wire.Set) {
	v.Present = present
	v.keepStatements(present)
}

// keepStatements forgets what all but those members have said in this round.
func (v *Vote) keepStatements(members wire.Set) {
	for _, set := range []*wire.Set{&v.claimed, &v.Voted, &v.Loaded, &v.failed} {
		*set &= members
	}
}

// openVote gives the copies that were struck off a second chance, if there are
// no others: a transfer may have been slow, and no more.
func (v *Vote) openVote() bool {
	if len(v.Copies()) == 0 && !v.retried {
		v.struck, v.retried = nil, true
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
	case v.Voted != v.Present && v.turns < VoteTurns:
		return 0
	}
	for suspect := range v.Suspects().All() {
		if 2*v.Against(suspect).Len() > v.Present.Len() {
			expel, v.Strikes[suspect] = wire.SetOf(suspect), 0
		}
	}
	v.setPresent(v.Present &^ expel)
	if len(v.Copies()) == 0 {
		v.newRound(client.Lost)
		return expel
	}
	v.Master = v.winner()
	v.enter(client.Loading)
	return expel
}

func (v *Vote) closeLoading() (resume bool) {
	short := v.Present &^ v.Loaded
	switch {
	case short == 0:
		v.Recoveries++
		return true
	case v.Sources() == 0 && v.failed == 0:
		v.newRound(client.Lost)
	case short != v.failed && v.turns < loadTurns:
	case 2*short.Len() >= v.Present.Len():
		v.struck = append(v.struck, v.Master)
		v.newRound(client.Unusable)
	default:
		// Were a few enough to strike a copy off, one liar could leave only its own.
		v.blame(short)
		v.newRound(client.Straggled)
	}
	return false
}

// Sources are the members who should have the Master.
func (v *Vote) Sources() wire.Set { return v.Holders(v.Master)&^v.failed | v.Loaded }

// Holders are the members who have claimed a copy as their own.
func (v *Vote) Holders(c client.Claim) wire.Set {
	return v.claimed.Where(func(m wire.Member) bool { return v.claims[m] == c })
}

// Copy is one side of the vote.
type Copy struct {
	Claim           client.Claim
	Holders, Voters wire.Set
}

// Copies are what can be voted for, the largest group's first.
func (v *Vote) Copies() (copies []Copy) {
	var listed wire.Set
	for m := range v.claimed.All() {
		if listed.Has(m) || slices.Contains(v.struck, v.claims[m]) {
			continue
		}
		c := Copy{Claim: v.claims[m], Holders: v.Holders(v.claims[m])}
		c.Voters = v.Voted.Where(func(voter wire.Member) bool { return v.picks[voter] == c.Claim })
		copies, listed = append(copies, c), listed|c.Holders
	}
	slices.SortStableFunc(copies, func(a, b Copy) int { return b.Holders.Len() - a.Holders.Len() })
	return copies
}

// Recommended is the largest group's copy. There must be one.
func (v *Vote) Recommended() client.Claim {
	return v.draw(most(v.Copies(), func(c Copy) int { return c.Holders.Len() }))
}

// winner counts the silent, and those whose pick is gone, for the recommended copy. That also wins a tie.
func (v *Vote) winner() client.Claim {
	copies, recommended := v.Copies(), v.Recommended()
	silent := v.Present
	for _, c := range copies {
		silent &^= c.Voters
	}
	leaders := most(copies, func(c Copy) int {
		if c.Claim == recommended {
			return (c.Voters | silent).Len()
		}
		return c.Voters.Len()
	})
	if slices.Contains(leaders, recommended) {
		return recommended
	}
	return v.draw(leaders)
}

func most(copies []Copy, count func(Copy) int) (leaders []client.Claim) {
	best := 0
	for _, c := range copies {
		if n := count(c); n > best {
			best, leaders = n, []client.Claim{c.Claim}
		} else if n == best {
			leaders = append(leaders, c.Claim)
		}
	}
	return leaders
}

func (v *Vote) draw(among []client.Claim) client.Claim { return among[v.tieBreak%uint32(len(among))] }

// Suspects are the members who have fallen out of step again and again, and now once more.
func (v *Vote) Suspects() wire.Set {
	return (v.blamed & v.Present).Where(func(m wire.Member) bool { return v.Strikes[m] >= Repeated })
}

// Against are those who vote to go on without a suspect. It takes more than half
// of all, so neither silence nor one member's word is enough.
func (v *Vote) Against(suspect wire.Member) wire.Set {
	return v.Voted.Without(suspect).Where(func(m wire.Member) bool { return v.without[m].Has(suspect) })
}

// Left is the number of turns until silence counts as the recommendation.
func (v *Vote) Left() int { return VoteTurns - int(v.turns) }
