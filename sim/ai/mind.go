// Package ai is the computer player: a fogged frame goes in, and the commands
// that a person could give come out.
//
// A mind is as pure as the simulation. The same rules, map, seed and frames give
// the same commands on every machine, so each peer thinks for itself and no host
// is needed. All that a mind carries from one thought to the next is its memory,
// which [Mind.Walk] stores; the rest is worked out afresh from each frame.
//
// It knows units by their properties, never by name, and so plays changed rules too.
package ai

import (
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// Version changes whenever a mind would think or be stored differently.
const Version = 10

// oldestStored is the first version whose minds are stored as today's are.
const oldestStored = 9

// Mind is one computer player.
type Mind struct {
	// Fixed for the match.
	seat    order.Seat
	home    fixed.Vec
	skill   skill
	habits  habits
	roster  roster
	offered [roles]bool
	land    *land
	lots    *lots

	memory

	// Worked out anew in each thought.
	frame    *view.Frame
	now      fixed.Tick
	period   fixed.Tick // since the last thought
	own      census
	intel    intel
	budget   budget
	jobs     []job
	surveyed bool    // the lots know of all buildings
	scrap    []int32 // by sector: the mass of its wrecks
	troops   []troop
	routes   routes
	searches int32
	commands []order.Command
}

// New returns a mind for a seat that has a start on the map. It can take over at any
// point of a match. Seats may share a seed: each still plays in its own way.
// A level that is not valid plays as [Normal].
func New(r *rules.Rules, m *grid.Map, seat order.Seat, level Level, seed uint64) *Mind {
	if !level.Valid() {
		level = Normal
	}
	mind := &Mind{seat: seat, home: m.Starts[seat], roster: newRoster(r)}
	mind.offered = mind.roster.offers()
	mind.land = newLand(m, mind.home)
	mind.lots = newLots(mind.land, mind.roster)
	stream := fixed.Rand(seed)
	for range seat {
		stream.Next()
	}
	mind.adopt(mind.blank(level, fixed.Rand(stream.Next())))
	return mind
}

// Due reports whether the mind wants to think about the frame of this tick.
// No two seats of one level think in the same tick.
func (m *Mind) Due(tick fixed.Tick) bool { return tick%m.nextPeriod() == fixed.Tick(m.seat) }

// nextPeriod returns the time between thoughts. With much to think of they are dear, and large armies change slowly.
func (m *Mind) nextPeriod() fixed.Tick {
	const much = 150
	if len(m.notes)+len(m.contacts) > much {
		return max(m.skill.period, 2*second)
	}
	return m.skill.period
}

// Think returns what the mind does about a frame of its own seat. The commands
// belong to the caller, and may take two seconds to run without being given again.
// The frame is neither changed nor kept.
func (m *Mind) Think(f *view.Frame) []order.Command {
	if f.Seat != m.seat || f.Outcome.Over || f.Players[m.seat].Defeated {
		return nil
	}
	m.frame, m.now, m.period, m.searches, m.commands = f, f.Tick, m.nextPeriod(), 0, nil
	m.takeCensus()
	m.gatherIntel()
	m.drawBudget()
	m.muster()
	m.guardCommander()
	m.employBuilders()
	m.economise()
	m.shareOverflow()
	m.answerDraw()
	m.upgrade()
	m.produce()
	m.leadArmy()
	m.leadScouts()
	m.leadAircraft()
	m.aimBigGuns()
	m.frame = nil
	return m.commands
}

// direct gives units an order in place of their present ones, and notes that it is under way.
func (m *Mind) direct(o view.Order, units ...*unit) {
	if len(units) == 0 {
		return
	}
	o.Pos = m.land.Clamp(o.Pos)
	c := order.Command{Kind: o.Kind, Type: o.Type, Target: o.Target, Radius: o.Radius, Units: make([]order.UnitID, len(units))}
	if o.Target == 0 {
		c.Pos = o.Pos
	}
	for i, u := range units {
		c.Units[i] = u.ID
		u.order = o
		u.note.told, u.note.toldAt, u.note.pending, u.note.activeAt = o, m.now, true, m.now
	}
	m.commands = append(m.commands, c)
}

// every reports true in one thought of each such span of time.
func (m *Mind) every(span fixed.Tick) bool { return m.now%span < m.period }
