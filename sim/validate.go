package sim

import (
	"errors"
	"fmt"
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// Bounds that no honest world comes near, and within which the arithmetic cannot overflow.
const (
	farthest   = 4 * grid.MaxSide * fixed.Cell
	fastestWay = 8 * fixed.Cell // of a unit, in a tick
	mostAmount = 1 << 47
)

// validate checks a decoded state for all that the systems take for granted.
func (w *World) validate() error {
	if err := w.validateSeats(); err != nil {
		return err
	}
	return errors.Join(
		each("route", w.routes, w.validateRoute),
		each("unit", w.units, w.validateUnit),
		each("shot", w.shots, w.validateShot),
		each("wreck", w.wrecks, w.validateWreck),
		each("ghost", w.ghosts, w.validateGhost),
		w.validateSlots(),
	)
}

// each names the first item that has a fault.
func each[T any](name string, items []T, faultOf func(*T) string) error {
	for i := range items {
		if fault := faultOf(&items[i]); fault != "" {
			return fmt.Errorf("%s %d has an impossible %s", name, i, fault)
		}
	}
	return nil
}

func within[T ~int32 | ~int64](v, low, high T) bool { return v >= low && v <= high }

func bounded(limit fixed.Dist, vectors ...fixed.Vec) bool {
	beyond := func(v fixed.Vec) bool { return !within(v.X, -limit, limit) || !within(v.Y, -limit, limit) }
	return !slices.ContainsFunc(vectors, beyond)
}

func (w *World) validateSeats() error {
	switch {
	case len(w.seats) == 0 || len(w.seats) > order.MaxSeats:
		return msg.Error("world.players", msg.Int("Limit", order.MaxSeats), msg.Int("Value", len(w.seats)))
	case !within(w.unitLimit, 1, MaxUnitLimit):
		return msg.Error("world.unit_limit", msg.Int("Limit", MaxUnitLimit), msg.Int("Value", w.unitLimit))
	case w.tick < 0 || w.outcome.Winner >= order.MaxSeats || w.interval < firstInterval:
		return errors.New("the time or the winner is impossible")
	case !w.helpedByAlliesOnly():
		return errors.New("a seat shares control with one that is no ally")
	}
	if err := w.options.validate(); err != nil {
		return err
	}
	return each("seat", w.seats, func(s *seat) string {
		switch {
		case s.team >= order.MaxSeats:
			return "team"
		case !within(s.bonus, 0, MaxBonus):
			return "bonus"
		case len(s.history) != len(w.seats[0].history):
			return "history"
		case !possibleAmount(s.economy.Stored) || !possibleAmount(s.economy.Capacity):
			return "store"
		}
		return ""
	})
}

func possibleAmount(r rules.Resources) bool {
	return within(r.Mass, 0, mostAmount) && within(r.Energy, 0, mostAmount)
}

func (w *World) validateSlots() error {
	listed := make([]bool, len(w.units))
	for _, slot := range w.vacant {
		if !within(slot, 0, int32(len(w.units)-1)) || listed[slot] {
			return fmt.Errorf("slot %d cannot be vacant", slot)
		}
		listed[slot] = true
	}
	for i := range w.units {
		if u := &w.units[i]; int(u.id.Slot()) != i || u.id == 0 || u.exists() == listed[i] {
			return fmt.Errorf("unit %d is not in its slot", i)
		}
	}
	return nil
}

func (w *World) validateUnit(u *unit) string {
	if !u.exists() {
		return ""
	}
	if !w.rules.Has(u.typ) || int(u.owner) >= len(w.seats) {
		return "type or owner"
	}
	def := w.rules.Type(u.typ)
	switch {
	case !w.validPlace(u, def):
		return "place"
	case !bounded(fastestWay, u.velocity) || !within(u.speed, 0, fastestWay):
		return "speed"
	case !within(u.health, 1, def.Health) || !within(u.shield.strength, 0, def.Shield.Strength):
		return "health"
	case !within(u.unbuilt, 0, def.Work) || !within(u.labour.repaired, 0, def.Work) || !w.validPlan(u):
		return "amount of work"
	case !within(u.labour.shutIn, 0, shutInReminder) || len(u.queue) > maxTasks && !u.task.aside:
		return "wait"
	case !w.validCourse(&u.course) || u.rollingOut() && !def.Drives():
		return "course"
	case !w.validTask(u.task, def) || slices.ContainsFunc(u.queue, func(t task) bool { return !w.validTask(t, def) }):
		return "order"
	case !w.validDoctrine(u) || !w.validSortie(&u.sortie, def):
		return "conduct"
	case slices.ContainsFunc(u.targets, func(t task) bool { return !w.validTarget(t) }):
		return "target"
	}
	return ""
}

func (w *World) validDoctrine(u *unit) bool {
	d := &u.doctrine
	return d.Stance < order.Stances && d.Prefers < order.Classes && d.RetreatAt <= maxRetreatAt &&
		d.Refuge == w.terrain.Clamp(d.Refuge) && u.conduct < view.Conducts && u.retreat < retreatPhases
}

func (w *World) validSortie(s *sortie, def *rules.Unit) bool {
	return s.mode < sortieModes && (s.mode == atEase || !def.IsBuilding()) &&
		(s.foe == rules.NoType || w.rules.Has(s.foe)) && bounded(farthest, s.post, s.mark, s.spot, s.aid)
}

func (w *World) validTarget(t task) bool {
	return t.kind == order.SetTarget && (t.typ == rules.NoType || w.rules.Has(t.typ)) && bounded(farthest, t.pos)
}

func (w *World) validPlace(u *unit, def *rules.Unit) bool {
	if !bounded(farthest, u.pos) || !within(u.z, 0, 64*fixed.Cell) {
		return false
	}
	switch {
	case def.Flies():
		return u.unbuilt == 0 && u.pos.Within(w.terrain.Clamp(u.pos), airMargin+fixed.Cell)
	case def.IsBuilding() || u.unbuilt > 0:
		site := grid.Footprint(u.pos, def.Size)
		return site.Centre() == u.pos && site.Intersect(w.terrain.Bounds()) == site
	default:
		return u.pos == w.terrain.Clamp(u.pos)
	}
}

func (w *World) validPlan(u *unit) bool {
	p := w.planOf(u)
	return p.Valid()
}

func (w *World) validTask(t task, def *rules.Unit) bool {
	spec := t.kind.Spec()
	// A building keeps its orders through an upgrade, which may take away what they needed.
	heeded := def.IsBuilding() || spec.Heeds.Includes(order.Subject{Type: def})
	switch {
	case t.kind != order.None && (!spec.Queues || !heeded):
		return false
	case t.typ != rules.NoType && !w.rules.Has(t.typ) || !bounded(farthest, t.pos):
		return false
	case t.kind == order.Build && !w.validSite(t.typ, t.pos) || !t.door.Valid():
		return false
	default:
		return within(t.radius, 0, maxRadius) && t.place.valid()
	}
}

func (w *World) validSite(t rules.TypeID, pos fixed.Vec) bool {
	return t != rules.NoType && !w.rules.Type(t).Flies() && grid.Footprint(pos, w.rules.Type(t).Size).Centre() == pos
}

func (w *World) validateShot(s *shot) string {
	if !w.rules.Has(s.typ) || int(s.owner) >= len(w.seats) || int(s.weapon) >= len(w.rules.Type(s.typ).Weapons) {
		return "shooter"
	}
	const reach = 64 * farthest // gravity has long to work on a high shell
	for _, v := range [...]fixed.Vec3{s.from, s.pos, s.aim} {
		if !bounded(reach, v.Flat(), fixed.Vec{X: v.Z}) {
			return "place"
		}
	}
	switch {
	case !bounded(farthest/4, s.velocity.Flat(), fixed.Vec{X: s.velocity.Z}) || !within(s.life, 1, 3*maxFlight):
		return "flight"
	case !within(s.promise, 0, w.weaponOf(s).Damage):
		return "damage"
	}
	return ""
}

func (w *World) validateWreck(k *wreck) string {
	switch {
	case !w.rules.Has(k.typ) || !within(k.mass, 0, w.rules.Type(k.typ).Cost.Mass):
		return "type or mass"
	case k.pos != w.terrain.Clamp(k.pos) || k.knownTo&^w.teamsInMatch() != 0:
		return "place or witness"
	case k.goneAt != 0 && (w.rules.WreckLife == 0 || k.goneAt < 0):
		return "age"
	}
	return ""
}
