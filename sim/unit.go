package sim

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// unit is a unit or a building. All of them lie side by side in one slice, and
// every system runs through it in order. A vacant slot keeps only its last id.
type unit struct {
	id       order.UnitID
	typ      rules.TypeID
	owner    order.Seat
	switches order.Switches
	beat     uint8 // when its periodic work is due; counted by its seat, since slots depend on what enemies make
	heading  fixed.Angle
	pos      fixed.Vec
	z        fixed.Dist // of its underside
	velocity fixed.Vec  // how it moved in the last tick
	speed    fixed.Dist // along its heading
	health   int32
	unbuilt  rules.Work // what is left to do; 0 once finished
	fuse     fixed.Tick // until it self-destructs

	unitCache `walk:"derived"`

	quarry   order.UnitID          // whom its task is after, in range or not
	guns     [rules.MaxWeapons]gun // by weapon; the first is also an unarmed builder's arm
	targets  []task                // that were set, the first first
	doctrine view.Doctrine
	conduct  view.Conduct // as its last tick found
	retreat  retreatPhase
	sortie   sortie
	task     task // of kind None while idle
	course   course
	labour   labour
	shield   shield
	queue    []task // what follows task
	batches  []view.Batch
	quotas   []view.Quota
}

// unitCache follows from the state, or is written in a tick before it is read.
type unitCache struct {
	def        *rules.Unit
	team       teams
	seenBy     teams
	onRadarOf  teams
	remembered teams     // that have a ghost of it
	chartedBy  teams     // that see it block the ground, and have that on their charts
	steered    bool      // its task has moved it in this tick
	cancelled  bool      // it leaves at the end of this tick, without a wreck
	step       fixed.Vec // that it means to take in this tick
	facing     fixed.Vec // its heading, a cell long
	watchful   bool      // it is free to answer fire in this tick
}

func (u *unit) exists() bool { return u.typ != rules.NoType }

// finished reports whether the slot holds a unit that is fully built.
func (u *unit) finished() bool { return u.exists() && u.unbuilt == 0 }

func (u *unit) idle() bool { return u.task.kind == order.None }

// blocksGround reports whether routes go round the unit's site: a building, or a unit that is still built in the field.
func (u *unit) blocksGround() bool { return u.def.IsBuilding() || u.unbuilt > 0 }

func (u *unit) site() grid.Rect { return grid.Footprint(u.pos, u.def.Size) }

// middle is where shots are aimed.
func (u *unit) middle() fixed.Vec3 { return u.pos.At(u.z + u.def.Height/2) }

// unit returns the unit with an id, or nil if it is gone or never was.
func (w *World) unit(id order.UnitID) *unit {
	if slot := id.Slot(); id != 0 && int(slot) < len(w.units) && w.units[slot].id == id && w.units[slot].exists() {
		return &w.units[slot]
	}
	return nil
}

// active reports whether a unit can act: it is finished, and its owner is still in the match.
func (w *World) active(u *unit) bool {
	return u.finished() && !u.cancelled && !w.seats[u.owner].defeated
}

// reserveSlots keeps pointers to units valid through a tick, in which each unit makes at most one other.
func (w *World) reserveSlots() {
	if cap(w.units) < 2*len(w.units) {
		w.units = slices.Grow(w.units, 2*len(w.units))
	}
}

// spawn adds a finished unit.
func (w *World) spawn(owner order.Seat, t rules.TypeID, pos fixed.Vec, heading fixed.Angle) *unit {
	slot := int32(len(w.units))
	if last := len(w.vacant) - 1; last >= 0 {
		slot = w.vacant[last]
		w.vacant = w.vacant[:last]
	} else {
		w.units = append(w.units, unit{id: order.UnitID(slot)})
	}
	u := &w.units[slot]
	u.id += 1 << order.SlotBits
	if u.id>>order.SlotBits == 0 { // generation 0 is skipped, so that no id is 0
		u.id += 1 << order.SlotBits
	}
	u.typ, u.owner = t, owner
	u.beat = w.seats[owner].spawns
	w.seats[owner].spawns = (u.beat + 1) % beats
	u.pos, u.z = pos, w.terrain.HeightAt(pos)
	w.register(u)
	if !u.def.IsBuilding() {
		u.heading = heading
	}
	if u.def.Flies() {
		u.course.goal = pos
	}
	u.health = u.def.Health
	u.fillShield()
	w.note(Flow{kind: flowMade, by: u.actor()})
	return u
}

// register fills in what follows from a unit's type and owner.
func (w *World) register(u *unit) {
	owner := &w.seats[u.owner]
	u.def = w.rules.Type(u.typ)
	u.team = only(owner.team)
	owner.units++
}

// remove takes a unit out of the world.
func (w *World) remove(u *unit) {
	if u.blocksGround() {
		w.vacate(u)
	}
	w.note(Flow{kind: flowDied, by: u.actor()})
	w.seats[u.owner].units--
	w.vacant = append(w.vacant, u.id.Slot())
	*u = unit{id: u.id, queue: u.queue[:0]}
}

// report adds an event about a unit.
func (w *World) report(kind view.EventKind, u *unit) {
	w.events = append(w.events, view.Event{
		Kind: kind, Type: u.typ, Owner: u.owner, Unit: u.id, Pos: u.pos.At(u.z), Heading: u.heading,
	})
}
