package recovery

import (
	"slices"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/net/wire"
)

// Sources are the members who should have the Master.
func (v *Vote) Sources() wire.Set { return v.Holders(v.Master)&^v.failed | v.Loaded }

// Holders are the members who have claimed a copy as their own.
func (v *Vote) Holders(c client.Claim) (holders wire.Set) {
	for m := range v.claimed.All() {
		if v.claims[m] == c {
			holders = holders.With(m)
		}
	}
	return holders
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
		for voter := range v.voted.All() {
			if v.picks[voter] == c.Claim {
				c.Voters = c.Voters.With(voter)
			}
		}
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
	copies, recommended, silent := v.Copies(), v.Recommended(), v.present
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

func (v *Vote) draw(among []client.Claim) client.Claim { return among[v.luck%uint32(len(among))] }

// Suspects are the members who have fallen out of step again and again, and now once more.
func (v *Vote) Suspects() (suspects wire.Set) {
	for m := range (v.blamed & v.present).All() {
		if v.Strikes[m] >= Repeated {
			suspects = suspects.With(m)
		}
	}
	return suspects
}

// Against are those who vote to go on without a suspect. It takes more than half
// of all, so neither silence nor one member's word is enough.
func (v *Vote) Against(suspect wire.Member) (against wire.Set) {
	for m := range v.voted.All() {
		if m != suspect && v.without[m].Has(suspect) {
			against = against.With(m)
		}
	}
	return against
}

// Present are the members who take part.
func (v *Vote) Present() wire.Set { return v.present }

// Voted are those of them who have voted.
func (v *Vote) Voted() wire.Set { return v.voted }

// Left is the number of turns until silence counts as the recommendation.
func (v *Vote) Left() int { return VoteTurns - int(v.turns) }
