// Package ai is the computer player: a fogged frame goes in, and the commands
// that a person could give come out.
//
// A mind is as pure as the simulation. The same rules, map, seed and frames give
// the same commands on every machine, so each peer thinks for itself and no host
// is needed. All that a mind carries from one thought to the next is its memory,
// which [Mind.Walk] stores; the rest is worked out afresh from each frame.
//
// It knows units by their properties, never by name, and so plays changed rules too.
// It knows no compass either: all places inside it are in its own [orientation].
package ai

import (
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// Version changes whenever a mind would think or be stored differently.
const Version = 12

const (
	second = fixed.Second
	minute = 60 * second
)

// Mind is one computer player. The parts of its blackboard analyse a frame, and its managers then give the commands.
type Mind struct {
	memory
	blackboard
	turned turnedFrame // kept for its memory

	commander  commanderManager
	builders   builderManager
	production productionManager
	army       armyManager
	scouts     scoutManager
	air        airManager
	guns       gunManager
}

// New returns a mind for a seat that has a start on the map. It can take over at any
// point of a match. Seats may share a seed: each still plays in its own way.
// A level that is not valid plays as [Normal].
func New(r *rules.Rules, ground *grid.Map, seat order.Seat, level Level, seed uint64) *Mind {
	if !level.Valid() {
		level = Normal
	}
	m := &Mind{}
	m.orientation, ground = orient(ground, seat)
	m.turned.orientation = m.orientation
	m.seat, m.home = seat, ground.Starts[seat]
	m.rules, m.roster = r, newRoster(r)
	m.terrain = newTerrain(ground, m.home)
	m.level = level
	stream := fixed.Rand(seed)
	m.phase = fixed.Tick(seat) ^ fixed.Tick(stream.Below(order.MaxSeats))
	for range seat + 1 {
		m.seed = fixed.Rand(stream.Next())
	}
	m.rand = ^m.seed
	m.seenAt = make([]fixed.Tick, m.terrain.sectors())
	m.peakMass = make([]int32, len(m.roster))
	m.restore(m.memory)
	m.connect()
	return m
}

// blackboard is what all parts of a mind share: the analysis of the frame, and the outbox.
// Each part of the analysis reads only those before it.
type blackboard struct {
	situation
	own    census
	intel  intel
	squads squadList
	front  front
	eco    economy
	team   teamManager
	goals  goalFinder
	out    outbox
	random *fixed.Rand
}

// connect gives each part the blackboard, and its share of the memory.
func (m *Mind) connect() {
	s, b := &m.situation, &m.blackboard
	m.random = &m.rand
	m.out = outbox{situation: s}
	m.own = census{situation: s, records: &m.records}
	m.intel = intel{blackboard: b, intelMemory: &m.intelMemory, contacts: &m.contacts}
	m.squads = squadList{own: &m.own, saved: &m.savedSquads}
	m.front = front{blackboard: b}
	m.eco = economy{blackboard: b, economyMemory: &m.economyMemory}

	jobs := jobPlanner{blackboard: b, blacklist: &m.blacklist}
	sites := siteFinder{blackboard: b, blacklist: &m.blacklist, grid: newBaseGrid(s)}
	m.goals = goalFinder{blackboard: b}
	m.team = teamManager{b, &m.teamMemory}
	m.commander = commanderManager{b}
	m.builders = builderManager{b, &m.builderMemory, &m.commander, jobs, sites}
	m.production = productionManager{b, &m.backlog, &m.scoutedAt}
	m.army = armyManager{b, squadControl{b, m.army.attackStrength, &m.searchedWallAt}}
	m.scouts = scoutManager{b}
	m.air = airManager{b}
	m.guns = gunManager{b}
}

func (m *Mind) restore(mem memory) {
	m.memory = mem
	m.skill = mem.level.skill()
	m.personality = newPersonality(mem.style, mem.seed, len(m.roster))
}

// SetStyle has the mind play in a style from now on. One that is not valid counts as [AnyStyle].
func (m *Mind) SetStyle(s Style) {
	if !s.Valid() {
		s = AnyStyle
	}
	m.style = s
	m.restore(m.memory)
}

// Style returns the style that the mind plays in, which is never [AnyStyle].
func (m *Mind) Style() Style { return m.personality.style }

// Hear tells the mind of the commands for the next tick. It keeps the pings, and its next thought
// answers the last that came from an ally. It also notes which of its units a helper commands.
func (m *Mind) Hear(commands []order.Issued) {
	m.team.hear(commands)
	m.noteLoans(commands)
}

// Due reports whether the mind wants to think about the frame of this tick.
// No two seats of one level and seed think in the same tick, and the seed decides which is first.
func (m *Mind) Due(tick fixed.Tick) bool { return tick%m.nextPeriod() == m.phase }

// nextPeriod returns the time between thoughts. Many units make a thought costly, and large armies change slowly.
func (m *Mind) nextPeriod() fixed.Tick {
	const manyUnits = 150
	if len(m.records)+len(m.contacts) > manyUnits {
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
	m.see(f)
	m.period = m.nextPeriod()
	m.out.commands = nil

	m.reviewLoans(&m.situation)
	m.own.update()
	m.intel.update()
	m.squads.update()
	m.front.update(m.squads.firstAttack())
	m.eco.update()

	m.commander.update()
	m.builders.update()
	m.eco.pauseWork()
	m.eco.makeRoom()
	m.undoSettings()
	m.team.shareOverflow()
	m.team.answerDraw()
	m.production.upgrade()
	m.production.produce()
	m.army.update()
	m.scouts.update()
	m.air.update()
	m.guns.update()

	m.turned.release()
	return m.withoutLoans(m.out.commands)
}

func (m *Mind) see(f *view.Frame) {
	m.turned.fill(f)
	m.frame, m.now = &m.turned, f.Tick
}

// undoSettings puts back what a person had set in the units that the mind has taken over.
func (b *blackboard) undoSettings() {
	if !b.every(lag) {
		return
	}
	b.tell(order.Command{Kind: order.HoldFire}, func(u *unit) bool { return u.Switches.Has(order.HoldingFire) })
	b.tell(order.Command{Kind: order.Repeat}, func(u *unit) bool { return u.Switches.Has(order.Repeating) })
	b.tell(order.Command{Kind: order.SetQuota}, func(u *unit) bool { return u.Quotas.From != u.Quotas.To })
	b.tell(order.Command{Kind: order.SetPriority}, func(u *unit) bool {
		return u.Switches.Priority() != order.NormalPriority
	})
	b.tell(order.Command{Kind: order.SetStance}, func(u *unit) bool { return u.Doctrine.Stance != order.Manoeuvre })
	b.tell(order.Command{Kind: order.Retreat}, func(u *unit) bool { return u.Doctrine.RetreatAt != 0 })
	b.tell(order.Command{Kind: order.Prefer}, func(u *unit) bool { return u.Doctrine.Prefers != order.AnyClass })
	b.tell(order.Command{Kind: order.SetTarget}, func(u *unit) bool { return u.Targets.From != u.Targets.To })
}

// tell gives a command to those of the mind's units that pass a test, if any do.
func (b *blackboard) tell(c order.Command, test func(*unit) bool) {
	for u := range each(b.own.units) {
		if test(u) {
			c.Units = append(c.Units, u.ID)
		}
	}
	if len(c.Units) > 0 {
		b.out.issue(c)
	}
}

// situation is the input that all parts of a mind read and none changes.
type situation struct {
	seat        order.Seat
	orientation orientation
	home        fixed.Vec
	rules       *rules.Rules
	roster      roster
	terrain     *terrain
	skill       skill
	personality personality

	frame  *turnedFrame // only during a thought
	now    fixed.Tick
	period fixed.Tick // since the last thought
}

// every reports true in one thought of each such span of time.
func (s *situation) every(span fixed.Tick) bool { return s.now%span < s.period }

// reached reports whether the match has come to one of the personality's times, plus the level's delay.
func (s *situation) reached(at fixed.Tick) bool { return s.now >= at+s.skill.techDelay }

// deadlocked reports whether the match has gone on for so long that numbers will not decide it.
// It then takes top-tier units, and aircraft, to get through or over a front at a choke point.
func (s *situation) deadlocked() bool { return s.now >= 38*minute }

// impatience grows from 0 to 80 between the 15th and the 35th minute.
func (s *situation) impatience() int32 {
	return int32(fixed.Clamp(s.now-15*minute, 0, 20*minute) / (15 * second))
}

func (s *situation) isAlly(seat order.Seat) bool {
	players := s.frame.Players
	return seat != s.seat && int(seat) < len(players) && s.frame.Friendly(seat) && !players[seat].Defeated
}

// structure is anyone's building or experimental, in sight or remembered.
type structure struct {
	id    order.UnitID
	owner order.Seat
	kind  *kind
	pos   fixed.Vec
}

func (s *situation) eachStructure(visit func(structure)) {
	for u := range each(s.frame.Units) {
		if k := &s.roster[u.Type]; k.IsBuilding() || k.role == experimental {
			visit(structure{u.ID, u.Owner, k, u.Pos})
		}
	}
	for _, g := range s.frame.Ghosts {
		visit(structure{g.ID, g.Owner, &s.roster[g.Type], g.Pos})
	}
}
