package ai

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

const (
	callTime     = 2 * minute // for which a ping is followed, unless the place is found quiet
	callRadius   = 24 * fixed.Cell
	giftInterval = 5 * second

	// The enemy's known mass, in percent of the team's, from which a draw will do. Fog hides some, so the enemy has more.
	outmatchedShare = 125
	deadlockedShare = 50
)

type teamMemory struct {
	pings     []ping    // heard since the last thought
	callPos   fixed.Vec // the call for help: the last ping of an ally
	callUntil fixed.Tick
}

type ping struct {
	from order.Seat
	pos  fixed.Vec
}

// teamManager deals with the other players: their pings, gifts to allies, and offers of a draw.
type teamManager struct {
	*blackboard
	*teamMemory
}

func (t *teamManager) hear(commands []order.Issued) {
	for c := range each(commands) {
		if c.Command.Kind == order.Ping && !c.Command.On && c.Seat < order.MaxSeats {
			t.pings = slices.DeleteFunc(t.pings, func(p ping) bool { return p.from == c.Seat })
			t.pings = append(t.pings, ping{c.Seat, t.terrain.Clamp(t.orientation.fromWorld(c.Command.Pos))})
		}
	}
}

// takePing forgets the pings that were heard, and makes the last of an ally the call for help.
func (t *teamManager) takePing() (last ping, found bool) {
	for _, p := range t.pings {
		if t.isAlly(p.from) {
			last, found = p, true
			t.callPos, t.callUntil = p.pos, t.now+callTime
		}
	}
	t.pings = t.pings[:0]
	return last, found
}

// called reports whether an ally has asked for help at p.
func (t *teamManager) called(p fixed.Vec) bool {
	return t.now < t.callUntil && p.Within(t.callPos, callRadius)
}

// shareOverflow gives what is about to overflow a store to the ally with the most room.
func (t *teamManager) shareOverflow() {
	if t.every(giftInterval) {
		t.share(func(r rules.Resources) rules.Amount { return r.Mass }, rules.Resources{Mass: 1})
		t.share(func(r rules.Resources) rules.Amount { return r.Energy }, rules.Resources{Energy: 1})
	}
}

// share does so for one resource, of which it takes a getter and the unit vector.
func (t *teamManager) share(of func(rules.Resources) rules.Amount, one rules.Resources) {
	stored, capacity := of(t.eco.Stored), of(t.eco.Capacity)
	overflow := min(stored+(of(t.eco.Income)-of(t.eco.Demand))*rules.Amount(giftInterval)-capacity, capacity/3)
	var neediest best[order.Seat]
	for _, seat := range t.front.seats {
		if t.isAlly(seat) {
			theirs := &t.frame.Players[seat].Economy
			neediest.offer(seat, int64(percent(of(theirs.Capacity), 75)-of(theirs.Stored)))
		}
	}
	if stored >= percent(capacity, 85) && overflow >= rules.Whole && neediest.found() {
		gift := rules.Resources{Mass: one.Mass * overflow, Energy: one.Energy * overflow}
		t.out.issue(order.Command{Kind: order.GiveResources, To: neediest.choice, Amount: gift})
	}
}

// answerDraw accepts or declines the offers that stand. It takes an acceptance back if the match turns.
func (t *teamManager) answerDraw() {
	var offered, byAlly bool
	for seat := range order.Seat(len(t.frame.Players)) {
		if p := &t.frame.Players[seat]; p.OffersDraw && !p.Defeated {
			offered = true
			byAlly = byAlly || t.isAlly(seat)
		}
	}
	own := &t.frame.Players[t.seat]
	if !offered || own.OffersDraw { // the offer of a person whom it stands in for is left as it is
		return
	}
	if accept := byAlly || t.wantsDraw(); !accept || !own.AcceptsDraw {
		t.out.issue(order.Command{Kind: order.AnswerDraw, On: accept})
	}
}

// wantsDraw reports whether, by all that the mind knows, its team is not going to win.
func (t *teamManager) wantsDraw() bool {
	var ours, theirs int64
	var canFight bool
	for u := range each(t.frame.Units) {
		if t.frame.Friendly(u.Owner) && u.Built == view.Full {
			k := &t.roster[u.Type]
			canFight = canFight || len(k.Builds) > 0 || k.Armed() && k.Speed > 0 || k.role == strategicGun
			if k.role != commander {
				ours += int64(k.mass)
			}
		}
	}
	for _, mass := range t.intel.mass {
		theirs += int64(mass)
	}
	theirs -= int64(t.intel.mass[commander])
	enemyTeams := map[order.Team]bool{}
	for seat, p := range t.frame.Players {
		if !p.Defeated && !t.frame.Friendly(order.Seat(seat)) {
			enemyTeams[p.Team] = true
		}
	}
	share := int32(outmatchedShare)
	if t.deadlocked() {
		share = deadlockedShare
	}
	// Several enemy teams also fight each other, so it measures itself against their mean.
	return !canFight || theirs > percent(ours, share)*int64(len(enemyTeams))
}
