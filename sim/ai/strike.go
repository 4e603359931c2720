package ai

import (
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
		m.direct(view.Order{Kind: order.Attack, Target: e.id, Pos: e.pos}, those(t.units, (*unit).armed)...)
	default:
		m.send(t, order.Move, e.pos)
		t.goal, t.target = e.pos, e.id
	}
	if t.mission == retreat {
		t.mission = attack
	}
	return true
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
