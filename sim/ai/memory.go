package ai

import (
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// Limits on a mind's lists.
const (
	maxUnits   = 1 << order.SlotBits
	maxSquads  = 16
	maxShunned = 64
)

// memory is all that a mind carries from one thought to the next.
type memory struct {
	level Level
	style Style      // as it was chosen
	seed  fixed.Rand // of its habits
	rand  fixed.Rand

	notes    []note       // on its own units, by rising slot
	contacts []contact    // enemies that move, by rising slot
	seenAt   []fixed.Tick // by sector: when it was last in sight
	fielded  []int32      // by type: the most enemy mass known at once, fading
	shunned  []shunned
	squads   []squad
	pings    []ping
	call     call

	income         rules.Amount    // of mass, smoothed
	demand         rules.Resources // smoothed
	backlog        int32           // jobs afield that no builder took
	scoutedAt      fixed.Tick      // when the last scout was ordered
	searchedWallAt fixed.Tick
}

// note is what a mind remembers of one of its own units.
type note struct {
	id       order.UnitID
	squad    squadID
	told     view.Order // the last order given
	toldAt   fixed.Tick
	pending  bool         // no frame has shown that order yet
	queued   rules.TypeID // the last thing a building was told to make
	queuedAt fixed.Tick
	place    fixed.Vec  // where it was at activeAt
	activeAt fixed.Tick // when it last moved, worked or got an order
}

// contact is an enemy unit as last seen.
type contact struct {
	id     order.UnitID
	typ    rules.TypeID // NoType for a blip that was never in sight
	flies  bool
	owner  order.Seat
	pos    fixed.Vec
	health view.Share
	seenAt fixed.Tick
}

// shunned is a place where work came to nothing.
type shunned struct {
	pos   fixed.Vec
	until fixed.Tick
}

func (m *Mind) blank(level Level, seed fixed.Rand) memory {
	return memory{level: level, seed: seed, rand: ^seed,
		seenAt: make([]fixed.Tick, m.land.sectors()), fielded: make([]int32, len(m.roster))}
}

func (m *Mind) adopt(mem memory) {
	m.memory, m.skill, m.habits = mem, mem.level.skill(), newHabits(mem.style, mem.seed, len(m.roster))
}
