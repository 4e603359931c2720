package ai

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

const (
	callTime   = 2 * minute // for which a ping is followed, unless the place is found quiet
	callRadius = 24 * fixed.Cell
	giftEvery  = 5 * second
)

// call is the last ping of an ally.
type call struct {
	pos   fixed.Vec
	until fixed.Tick
}

// ping is one that has been heard since the last thought.
type ping struct {
	from order.Seat
	pos  fixed.Vec
}

// Hear tells the mind of the commands for the next tick. It
// keeps only the pings, and its next thought answers the last that came from an ally.
func (m *Mind) Hear(commands []order.Issued) {
	for i := range commands {
		if c := &commands[i]; c.Command.Kind == order.Ping && !c.Command.On && c.Seat < order.MaxSeats {
			m.pings = slices.DeleteFunc(m.pings, func(p ping) bool { return p.from == c.Seat })
			m.pings = append(m.pings, ping{c.Seat, m.land.Clamp(c.Command.Pos)})
		}
	}
}

func (m *Mind) isAlly(seat order.Seat) bool {
	return seat != m.seat && int(seat) < len(m.frame.Players) && m.frame.Friendly(seat) && !m.frame.Players[seat].Defeated
}

// allyPressed reports whether an army, and not just a raid, stands in the base of an ally.
func (m *Mind) allyPressed() bool {
	return slices.ContainsFunc(m.intel.allyStarts, func(start fixed.Vec) bool {
		var power int32
		for i := range m.intel.foes {
			if e := &m.intel.foes[i]; e.present && e.drives() && apart(e.pos, start) <= 3*baseRadius/2 {
				power += e.power
			}
		}
		return power >= m.leastWave()
	})
}

// called reports whether an ally has asked for help at p.
func (m *Mind) called(p fixed.Vec) bool {
	return m.now < m.call.until && p.Within(m.call.pos, callRadius)
}

// answerPings sends every land unit that is not raiding or defending, and says how many come.
func (m *Mind) answerPings() {
	var asked *ping
	for i := range m.pings {
		if m.isAlly(m.pings[i].from) {
			asked = &m.pings[i]
		}
	}
	if m.pings = m.pings[:0]; asked == nil {
		return
	}
	m.call = call{asked.pos, m.now + callTime}
	reply := order.Command{Kind: order.Ping, On: true, Pos: asked.pos, To: asked.from}
	if m.land.walk(asked.pos) != unreachable {
		if !m.budget.besieged {
			m.detach(slices.Clone(m.troops[0].units), answer, asked.pos)
		}
		for i := 1; i < len(m.troops); i++ {
			if t := &m.troops[i]; t.mission != raid && t.mission != defend {
				t.mission, t.orderedAt = answer, 0
				reply.Count += int32(len(t.units))
			}
		}
	}
	reply.Count += int32(len(m.own.ready[bomber]) + len(m.own.ready[gunship]))
	m.commands = append(m.commands, reply)
}

// followCall leads a squad to the ping, whatever waits there. Once it has come, it is free to pick its own fights.
func (m *Mind) followCall(t *troop) {
	arrived := t.centre.Within(m.call.pos, t.girth()) && m.legDone(t)
	if arrived || m.now >= m.call.until {
		t.mission, t.goal = attack, m.call.pos
		m.advance(t)
	} else if m.legDone(t) {
		t.goal = m.call.pos
		m.routes.search(m.land, t.centre, t.squeeze())
		m.send(t, order.AttackMove, m.routes.along(m.land, t.goal, 2*legLength))
	}
}

// shareOverflow gives what is about to spill from a store to the ally with the most room.
func (m *Mind) shareOverflow() {
	if !m.every(giftEvery) {
		return
	}
	b := &m.budget
	spill := func(stored, capacity, income, demand rules.Amount) rules.Amount {
		if stored < percent(capacity, 85) {
			return 0
		}
		return fixed.Clamp(stored+(income-demand)*rules.Amount(giftEvery)-capacity, 0, capacity/3)
	}
	mass := spill(b.Stored.Mass, b.Capacity.Mass, b.Income.Mass, b.Demand.Mass)
	energy := spill(b.Stored.Energy, b.Capacity.Energy, b.Income.Energy, b.Demand.Energy)
	var needsMass, needsEnergy best[order.Seat]
	for i, player := range m.frame.Players {
		if e := player.Economy; m.isAlly(order.Seat(i)) {
			needsMass.offer(order.Seat(i), int64(percent(e.Capacity.Mass, 75)-e.Stored.Mass))
			needsEnergy.offer(order.Seat(i), int64(percent(e.Capacity.Energy, 75)-e.Stored.Energy))
		}
	}
	if mass >= rules.Whole && needsMass.found() {
		m.commands = append(m.commands, order.Command{Kind: order.GiveResources, To: needsMass.choice, Amount: rules.Resources{Mass: mass}})
	}
	if energy >= rules.Whole && needsEnergy.found() {
		m.commands = append(m.commands, order.Command{Kind: order.GiveResources, To: needsEnergy.choice, Amount: rules.Resources{Energy: energy}})
	}
}
