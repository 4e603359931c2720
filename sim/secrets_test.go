package sim

import (
	"slices"
	"testing"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// This file stages the worlds of the property test of knowledge.

// The seats whose units differ between the worlds. Each is a team of its own.
const (
	hider    order.Seat = 3
	stranger order.Seat = 4
)

// secretWorld is one of two worlds that differ only in what we cannot know.
type secretWorld struct {
	*scene
	common fixed.Rand // the same stream in both
	secret fixed.Rand
	goals  []fixed.Vec // that our orders often lead to
}

func pick[T any](random *fixed.Rand, from []T) T { return from[random.Below(int32(len(from)))] }

func (s *secretWorld) somewhere(random *fixed.Rand) fixed.Vec {
	return grid.Cell{X: random.Below(s.terrain.Width), Y: random.Below(s.terrain.Height)}.Centre()
}

func (s *secretWorld) anyType(random *fixed.Rand, suits func(*rules.Unit) bool) rules.TypeID {
	for {
		t := rules.TypeID(1 + random.Below(int32(len(s.rules.Units))))
		if t != s.rules.Commander && suits(s.rules.Type(t)) {
			return t
		}
	}
}

// staysNear leaves out what would soon give the secrets away, by flying or shooting across the map.
func staysNear(def *rules.Unit) bool {
	return !def.IsPlane() && def.RangeAgainst(rules.Surface) < 30*fixed.Cell
}

func isSmallBuilding(def *rules.Unit) bool { return def.IsBuilding() && staysNear(def) }

// add places a unit if there is room, and returns 0 if not.
func (s *secretWorld) add(owner order.Seat, t rules.TypeID, pos fixed.Vec) order.UnitID {
	id, _ := s.Place(owner, t, pos, 0)
	return id
}

// hidden reports whether we see nothing near a place, and unless a blip will do have none of it on radar.
func (s *secretWorld) hidden(p fixed.Vec, asBlip bool) bool {
	s.refreshCaches()
	k, around := &s.knowledge[0], grid.Footprint(p, 9)
	return !coversAny(&k.sight, around) && (asBlip || !coversAny(&k.radar, around))
}

func stageSecretWorld(t *testing.T, m *grid.Map, seed, secret uint64) *secretWorld {
	t.Helper()
	setup := Setup{Seed: seed, Teams: []order.Team{0, 1, 0, 2, 3}, Empty: true, Options: Options{HeadStart: MaxHeadStart}}
	s := &secretWorld{scene: stageWith(t, assets.Rules(), m, setup), common: fixed.Rand(seed), secret: fixed.Rand(secret)}
	home := pick(&s.common, m.Starts)
	for range 5 {
		s.goals = append(s.goals, s.somewhere(&s.common))
	}
	s.stageOurs(home)
	s.stageKnownEnemies(home)
	s.stageBlips(home)
	s.stageSecrets(home)
	return s
}

func (s *secretWorld) stageOurs(home fixed.Vec) {
	r := &s.common
	for _, key := range []string{"reactor", "land_factory", "radar", "gun_turret"} {
		if r.Below(3) > 0 {
			s.add(us, s.typ(key), home.Add(r.Scatter(10*fixed.Cell)))
		}
	}
	suits := func(def *rules.Unit) bool { return def.Drives() || def.Flies() && r.Below(8) == 0 }
	for range 10 + r.Below(30) {
		s.add(pick(r, []order.Seat{us, us, ally}), s.anyType(r, suits), home.Add(r.Scatter(12*fixed.Cell)))
	}
}

// stageKnownEnemies adds some that begin alike in both worlds. We get a glimpse of each.
func (s *secretWorld) stageKnownEnemies(home fixed.Vec) {
	r := &s.common
	var scouts []order.UnitID
	for range 14 {
		pos := s.terrain.Clamp(home.Add(r.Angle().Vec(fixed.Dist(20+r.Below(25)) * fixed.Cell)))
		if id := s.add(them, s.anyType(r, staysNear), pos); id != 0 {
			scouts = append(scouts, s.add(ally, s.typ("scout_plane"), pos))
			s.tell(order.Command{Kind: order.Move, Pos: pos.Add(r.Scatter(12 * fixed.Cell))}, id)
			s.tell(order.Command{Kind: order.HoldFire, On: r.Below(2) == 0}, id)
		}
	}
	s.step()
	for i := range s.units {
		s.units[i].cancelled = slices.Contains(scouts, s.units[i].id)
	}
	s.step()
}

// stageBlips adds units of secret types at common places, which may be on our radar.
func (s *secretWorld) stageBlips(home fixed.Vec) {
	for range 3 {
		pos := grid.CellAt(home.Add(s.common.Angle().Vec(45 * fixed.Cell))).Centre()
		t := s.anyType(&s.secret, func(def *rules.Unit) bool { return def.Drives() && def.Size == 1 })
		if s.spaces[t].Fits(pos) && s.hidden(pos, true) {
			s.keepSlotsInOrder()
			s.unit(s.add(hider, t, pos)).switches.Set(order.HoldingFire, true)
		}
	}
}

// stageSecrets adds buildings on our goals and at the corners of the ways there, and bases and armies elsewhere.
func (s *secretWorld) stageSecrets(home fixed.Vec) {
	r, roads := &s.secret, s.spaces[s.typ("tank")].Bare()
	add := func(owner order.Seat, t rules.TypeID, pos fixed.Vec) {
		if def := s.rules.Type(t); def.Drives() {
			pos = s.spaces[t].NearestFit(pos)
		}
		pos = s.terrain.Clamp(pos)
		if s.hidden(pos, false) && !pos.Within(home, 55*fixed.Cell) && !s.knowledge[1].sight.Covers(pos) {
			s.add(owner, t, pos)
		}
	}
	for _, goal := range s.goals {
		from := roads.NearestFit(home)
		corners, _ := roads.Route(from, roads.Reachable(from, goal))
		for _, corner := range slices.Clone(corners) {
			for range r.Below(5) {
				add(hider, s.anyType(r, isSmallBuilding), corner.Add(r.Scatter(3*fixed.Cell)))
			}
		}
	}
	for range 3 {
		camp := s.somewhere(r)
		for _, key := range []string{"reactor", "shield", "land_factory", "engineer"} {
			add(hider, s.typ(key), camp.Add(r.Scatter(8*fixed.Cell)))
		}
		for range r.Below(16) {
			add(pick(r, []order.Seat{hider, stranger}), s.anyType(r, staysNear), camp.Add(r.Scatter(12*fixed.Cell)))
		}
	}
}

// keepSlotsInOrder has no slot used twice, so that the units that both worlds have take their turns in one order.
func (s *secretWorld) keepSlotsInOrder() { s.vacant = s.vacant[:0] }

// meddle does something to an enemy that we cannot see.
func (s *secretWorld) meddle() {
	r := &s.secret
	u := &s.units[r.Below(int32(len(s.units)))]
	if !u.finished() || u.seenBy&only(0) != 0 {
		return
	}
	onRadar, near := u.knownTo(only(0)), u.pos.Add(r.Scatter(20*fixed.Cell))
	switch {
	case u.owner == them && r.Below(8) > 0: // or they would soon be met in another state
	case r.Below(3) == 0:
		u.health = 1 + r.Below(u.def.Health)
	case onRadar:
	case r.Below(6) == 0 && s.hidden(u.pos, false):
		u.health = 0
	case u.owner == them:
	case u.def.IsFactory():
		s.tell(order.Command{Kind: order.Produce, Type: u.def.Builds[0], Count: 3}, u.id)
	case u.def.IsBuilder():
		s.tell(order.Command{Kind: order.Build, Type: pick(r, u.def.Builds), Pos: near}, u.id)
	case s.hidden(near, false):
		s.tell(order.Command{Kind: pick(r, []order.Kind{order.Move, order.AttackMove, order.Patrol}), Pos: near}, u.id)
	}
}

// command gives one of our seats' orders, chosen from nothing but our frame and the common stream.
func (s *secretWorld) command(f *view.Frame) {
	r := &s.common
	var ours, enemies []order.UnitID
	for _, u := range f.Units {
		if f.Friendly(u.Owner) {
			ours = append(ours, u.ID)
		} else {
			enemies = append(enemies, u.ID)
		}
	}
	for _, b := range f.Blips {
		enemies = append(enemies, b.ID)
	}
	for _, g := range f.Ghosts {
		enemies = append(enemies, g.ID)
	}
	if len(ours) == 0 {
		return
	}
	units := []order.UnitID{pick(r, ours)}
	for range r.Below(3) * r.Below(12) {
		units = append(units, pick(r, ours))
	}
	actor := f.Unit(units[0])
	c := order.Command{Pos: pick(r, s.goals), Queue: r.Below(4) == 0}
	if r.Below(3) == 0 {
		c.Pos = actor.Pos.Add(r.Scatter(30 * fixed.Cell))
	}
	c.Kind = pick(r, []order.Kind{
		order.Move, order.Move, order.AttackMove, order.AttackMove, order.Patrol, order.Attack, order.Attack, order.Attack,
		order.SetTarget, order.Guard, order.Reclaim, order.Repair, order.Build, order.SetStance, order.Retreat,
	})
	switch def := s.rules.Type(actor.Type); {
	case def.IsFactory() && r.Below(2) == 0:
		c = order.Command{Kind: order.Produce, Type: pick(r, def.Builds), Count: 3}
	case def.IsBuilder() && c.Kind != order.Reclaim:
		c.Kind, c.Type = order.Build, pick(r, def.Builds)
	case c.Kind.Spec().Targets.Has(order.Enemy) && len(enemies) > 0 && r.Below(4) > 0:
		c.Target = pick(r, enemies)
	case c.Kind == order.Guard:
		c.Target = pick(r, ours)
	default:
		c.Line, c.End = r.Below(4) == 0, c.Pos.Add(r.Scatter(16*fixed.Cell))
		c.Radius, c.Count = fixed.Dist(r.Below(20))*fixed.Cell, r.Below(100)
		c.Stance = pick(r, []order.Stance{order.Manoeuvre, order.HoldPosition, order.Roam})
	}
	s.tell(c, units...)
}
