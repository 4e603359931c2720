package ai

import (
	"cmp"
	"slices"

	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// strikeCommander turns all guns on an enemy commander that the squad can kill before it dies itself.
func (m *Mind) strikeCommander(t *troop) bool {
	e := m.quarry(t)
	switch {
	case e == nil:
		return false
	case t.target == e.id && !m.legDone(t) && m.now-t.orderedAt < 2*lag:
	case e.present:
		t.goal, t.leg, t.target, t.orderedAt = e.pos, e.pos, e.id, m.now
		hunters, spared := m.huntingParty(t, e)
		m.direct(view.Order{Kind: order.Attack, Target: e.id, Pos: e.pos}, hunters...)
		beyond := e.pos.Add(t.centre.Sub(e.pos).WithLen(e.kind.Blast.Radius + t.girth()))
		m.direct(view.Order{Kind: order.Move, Pos: beyond}, spared...)
	default:
		m.send(t, order.Move, e.pos)
		t.goal, t.target = e.pos, e.id
	}
	if t.mission == retreat {
		t.mission = attack
	}
	return true
}

// huntingParty splits a squad into those who go for a commander, and those who keep out of its blast
// for the next enemy. It spares none unless half of the squad, at most, wins easily and soon.
func (m *Mind) huntingParty(t *troop, e *foe) (hunters, spared []*unit) {
	const soon = 10 // seconds
	hunters = those(t.units, (*unit).armed)
	if len(m.intel.enemyStarts) < 2 {
		return hunters, nil
	}
	slices.SortStableFunc(hunters, func(a, b *unit) int { return cmp.Compare(arrival(a, e.pos), arrival(b, e.pos)) })
	var strength, fire int32
	for i, u := range hunters[:len(hunters)/2] {
		if strength, fire = strength+u.strength(), fire+u.kind.fire; strength >= 2*m.threatAt(e.pos) && fire >= e.health/soon {
			escorts := those(t.units, func(u *unit) bool { return !u.armed() })
			return hunters[:i+1], append(escorts, hunters[i+1:]...)
		}
	}
	return hunters, nil
}

// quarry returns the enemy commander that a squad should drop all else for, or nil.
// A wounded one is followed further, and into the fog.
func (m *Mind) quarry(t *troop) *foe {
	for _, e := range m.intel.commanders {
		wounded, reach := e.health <= e.kind.Health/2, cells(10)
		if wounded {
			reach = cells(30)
		}
		if (e.present || wounded) && e.pos.Within(t.centre, t.girth()+reach) && m.land.walk(e.pos) != unreachable &&
			(m.kills(t, e) || t.mission != retreat && t.strength >= percent(m.threatAt(e.pos)+e.power, 65)) {
			return e
		}
	}
	return nil
}

// kills reports whether a squad that shoots at nothing else destroys e before the guns around e destroy it.
func (m *Mind) kills(t *troop, e *foe) bool {
	var fire, health, theirFire int64
	for _, u := range t.units {
		fire, health = fire+int64(u.kind.fire), health+int64(u.Health)
	}
	needed := int64(e.health)
	for i := range m.intel.foes {
		switch o := &m.intel.foes[i]; {
		case o.power > 0 && !o.flies && (o.pos.Within(e.pos, cells(20)) || o.pos.Within(t.centre, cells(16))):
			theirFire += int64(o.kind.fire)
		case o.kind.role == shield && o.pos.Within(e.pos, o.kind.Shield.Radius):
			needed += int64(o.kind.Shield.Strength)
		}
	}
	// The squad dwindles to nothing, which halves its fire, and some of it is always out of range.
	seconds := health/max(theirFire, 1) - int64(max(apart(t.centre, e.pos)-12, 0)/4)
	return fire*seconds/3 >= needed
}
