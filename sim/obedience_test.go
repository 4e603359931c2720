package sim

import (
	"fmt"
	"slices"
	"testing"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/maps"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// What the inspector bears with.
const (
	ordersUntil   = 40 * second
	inspectedTime = 420 * second
	// A unit may miss a standing target so often in a row, or for so long.
	wastedShots = 12
	wastedTime  = 20 * second
	// It may be shot at for so long without moving or aiming.
	passiveTime = 3 * second
	// It may stay within a few cells for so long, with somewhere to go.
	stuckTime = 45 * second
)

// inspector stages random armies, terrain and orders on a real map, and watches what each unit does.
type inspector struct {
	chaos
	centre  fixed.Vec
	squads  [][]order.UnitID
	records []conductRecord      // by slot
	volleys map[uint32]firedShot // by id
	seen    *inspected
}

// firedShot is a shot at a unit that stood still.
type firedShot struct {
	at   order.UnitID
	tick fixed.Tick
}

// inspected counts what the checks had to look at.
type inspected struct{ carriedOut, gaveUp, answered, evaded, hits int }

type conductRecord struct {
	task         task
	area         bool // the task was picked from a circle
	misses       int
	missingSince fixed.Tick
	passiveSince fixed.Tick // the first hit since it last moved or aimed
	lastHit      fixed.Tick
	anchor       fixed.Vec
	anchoredAt   fixed.Tick
	conduct      view.Conduct
}

func (n *inspector) around(p fixed.Vec, cells int32) fixed.Vec {
	return n.terrain.Clamp(p.Add(n.Angle().Vec(fixed.Dist(n.Below(cells << fixed.CellBits)))))
}

func (n *inspector) stage(t *testing.T) {
	names := [...]string{"twin-fords", "red-mesa", "cinder-pit", "trident-gorge", "frostmere"}
	m, err := maps.Open(names[n.Below(int32(len(names)))])
	if err != nil {
		t.Fatal(err)
	}
	n.centre = n.place(m).Add(m.Bounds().Centre()).Scale(1, 2)
	m.Spots, m.Wrecks, m.Starts = nil, nil, m.Starts[:1]
	for range n.Below(12) {
		c := grid.CellAt(m.Clamp(n.centre.Add(n.Scatter(40 * fixed.Cell))))
		r := grid.Rect{Min: c, Max: c}.Grow(1 + n.Below(3)).Intersect(m.Bounds())
		if !r.Contains(grid.CellAt(m.Starts[0])) {
			paint(m, r.Min.X, r.Min.Y, r.Max.X, r.Max.Y, grid.Water+grid.Terrain(n.Below(4)), grid.Level(n.Below(48)))
		}
	}
	setup := Setup{Seed: n.Next(), Teams: []order.Team{0, 1}, Empty: true, Options: Options{NoFog: n.oneIn(5)}}
	n.scene = stageWith(t, assets.Rules(), m, setup)
	for i := range 8 + n.Below(8) {
		n.stageSquad(order.Seat(i%2), n.around(n.centre, 40))
	}
}

// stageSquad places units of a type or two round a place. Where there is no room, there is one fewer.
func (n *inspector) stageSquad(owner order.Seat, middle fixed.Vec) {
	anyType := func() rules.TypeID { return rules.TypeID(1 + n.Below(int32(len(n.rules.Units)))) }
	types := [...]rules.TypeID{anyType(), anyType()}
	var squad []order.UnitID
	for i := range 1 + n.Below(14) {
		t := types[i%2]
		if def := n.rules.Type(t); def.Cost.Mass > 1000*rules.Whole && i > 1 {
			continue
		}
		if id, err := n.Place(owner, t, n.around(middle, 6), n.Angle()); err == nil {
			squad = append(squad, id)
		}
	}
	n.squads = append(n.squads, squad)
}

func (n *inspector) order() {
	squad := slices.DeleteFunc(slices.Clone(n.squads[n.Below(int32(len(n.squads)))]), func(id order.UnitID) bool {
		return n.unit(id) == nil
	})
	if len(squad) == 0 {
		return
	}
	kinds := [...]order.Kind{
		order.Move, order.AttackMove, order.AttackMove, order.Patrol, order.Attack, order.Attack, order.Attack,
		order.Guard, order.SetStance, order.SetTarget, order.Prefer,
	}
	c := order.Command{
		Kind: kinds[n.Below(int32(len(kinds)))], Queue: n.oneIn(3), Pos: n.around(n.centre, 45),
		Stance: order.Stance(n.Below(int32(order.Stances))), Class: order.Class(n.Below(int32(order.Classes))),
	}
	team := n.unit(squad[0]).team
	for range 30 {
		if u := n.anyUnit(); u.exists() && u.knownTo(team) && (u.team == team) == (c.Kind == order.Guard) {
			c.Target = u.id
		}
	}
	if c.Kind == order.Attack && (c.Target == 0 || n.oneIn(3)) {
		c.Target, c.Radius = 0, fixed.Dist(4+n.Below(16))*fixed.Cell
	}
	n.tell(c, squad...)
}

func (n *inspector) fail(u *unit, format string, args ...any) {
	n.t.Helper()
	n.t.Fatalf("tick %d on %s: %s %d at (%.1f, %.1f), conduct %d: %s", n.tick, n.terrain.Name, u.def.Key, u.id.Slot(),
		inCells(u.pos.X), inCells(u.pos.Y), u.conduct, fmt.Sprintf(format, args...))
}

func (n *inspector) step() {
	var ordered []order.UnitID
	for _, c := range n.commands {
		ordered = append(ordered, c.Command.Units...)
	}
	n.log = n.log[:0]
	n.scene.step()
	n.checkShots()
	for i := range n.units {
		u, r := &n.units[i], &n.records[i]
		if !u.exists() {
			continue
		}
		if was := &r.task; was.kind != order.None && !slices.Contains(ordered, u.id) && !sameOrder(was, u) {
			n.checkEnd(u, r)
			r.anchoredAt = n.tick
		}
		n.checkHeadway(u, r)
		if u.idle() && u.conduct == view.Engaging && r.conduct != view.Engaging {
			n.seen.answered++
		}
		if u.conduct == view.Evading && r.conduct != view.Evading {
			n.seen.evaded++
		}
		r.task, r.area, r.conduct = u.task, u.area() != nil, u.conduct
	}
}

// sameOrder reports whether a unit still holds a task, first or put off for something that belongs to it.
func sameOrder(t *task, u *unit) bool {
	same := func(o *task) bool {
		return o.kind == t.kind && (t.hunts() || t.kind == order.Guard) && o.target == t.target ||
			o.kind == t.kind && o.pos == t.pos
	}
	return same(&u.task) || u.area() != nil && same(u.area())
}

// checkEnd holds that an order is carried out, or ends for a reason that the player can see.
func (n *inspector) checkEnd(u *unit, r *conductRecord) {
	t := &r.task
	if slices.ContainsFunc(n.log, func(e view.Event) bool { return e.Kind == view.GaveUp && e.Unit == u.id }) {
		n.seen.gaveUp++
		return
	}
	n.seen.carriedOut++
	switch {
	case r.area: // the circle is still its order
	case t.radius > 0:
		for i := range n.units {
			enemy := &n.units[i]
			inside := enemy.exists() && enemy.team != u.team && enemy.pos.Within(t.pos, t.radius-fixed.Cell)
			if inside && enemy.speed == 0 && enemy.knownTo(u.team) && u.def.Hits(enemy.def.Layer) && u.def.Flies() {
				n.fail(u, "it left a %s in its circle", enemy.def.Key)
			}
		}
	case t.kind == order.Attack || t.kind == order.Guard:
		if target := n.unit(t.target); target != nil {
			n.fail(u, "it dropped an order of kind %d, though the %s lives", t.kind, target.def.Key)
		}
	case !u.pos.Within(t.pos, t.place.spread+farOff+4*fixed.Cell):
		n.fail(u, "it dropped an order of kind %d, %.1f cells short", t.kind, inCells(u.pos.Sub(t.pos).Len()))
	case t.kind == order.Patrol && u.task.kind != order.Patrol && len(u.queue) == 0:
		n.fail(u, "it ended its patrol")
	}
}

// checkShots holds that no unit fires for long without effect, and none that could answer or leave just takes it.
func (n *inspector) checkShots() {
	for _, f := range n.flow {
		shooter, victim := &n.records[f.by.id.Slot()], n.unit(f.to.id)
		switch f.kind {
		case flowFired:
			if victim != nil && victim.velocity == (fixed.Vec{}) {
				n.volleys[f.number] = firedShot{victim.id, n.tick}
			}
		case flowHit, flowAbsorbed:
			shooter.misses = 0
			n.seen.hits++
			if fired := n.volleys[f.number]; victim != nil && f.kind == flowHit && fired.at == victim.id {
				n.checkAnswer(victim, n.rules.Type(f.by.typ), fired.tick)
			}
		case flowMissed:
			u, aimedAt := n.unit(f.by.id), n.unit(n.volleys[f.number].at)
			if u == nil || aimedAt == nil || aimedAt.velocity != (fixed.Vec{}) {
				continue
			}
			if shooter.misses == 0 {
				shooter.missingSince = n.tick
			}
			shooter.misses++
			if shooter.misses > wastedShots && n.tick-shooter.missingSince > wastedTime {
				n.fail(u, "%d shots in a row missed a standing %s", shooter.misses, aimedAt.def.Key)
			}
		default:
		}
	}
}

func (n *inspector) checkAnswer(u *unit, attacker *rules.Unit, fired fixed.Tick) {
	r := &n.records[u.id.Slot()]
	lastHit := r.lastHit
	r.lastHit = n.tick
	free := u.idle() || u.task.kind == order.Guard && u.labour.job == 0
	switch {
	case !free || u.def.IsBuilding() || !u.takesInitiative() || attacker.IsPlane():
	case r.passiveSince == 0 || n.tick-lastHit > 2*attacker.Weapons[0].Reload+second: // a new attack
		r.passiveSince = n.tick
	case fired-r.passiveSince > passiveTime && !n.cornered(u):
		n.fail(u, "it has taken the fire of a %s for %d ticks", attacker.Key, n.tick-r.passiveSince)
	}
}

// cornered reports whether a unit has looked for a way out of range, and there is none.
func (n *inspector) cornered(u *unit) bool {
	return u.sortie.foe != rules.NoType && n.safePlace(u, n.safeDistance(u, u.sortie.threat)) == fixed.Vec{}
}

// checkHeadway holds that no unit stays stuck.
func (n *inspector) checkHeadway(u *unit, r *conductRecord) {
	aims := u.fighting() || u.guns[0].reload > 0
	if aims || u.steered && u.speed > 0 && !u.def.Hovers || u.speed > u.def.Speed/4 {
		r.passiveSince = 0
	}
	busy := !u.idle() && u.task.kind != order.Guard && u.task.kind != order.Patrol ||
		u.sortie.mode != atEase && !u.makingWay()
	waits := u.conduct == view.Blocked || u.conduct == view.Searching && u.task.waited > 0 || u.conduct == view.Evading
	hangsBack := u.conduct == view.Engaging && !u.hunts()
	_, escorts := u.station(trip{place: u.task.place}) // it is the army below that is checked
	works := u.labour.job != 0 || u.labour.wreck != 0 || u.def.IsFactory()
	if !busy || waits || aims || works || hangsBack || escorts && u.def.Flies() ||
		!u.pos.Within(r.anchor, 4*fixed.Cell+n.turningRoom(u)) {
		r.anchor, r.anchoredAt = u.pos, n.tick
	}
	limit := stuckTime
	if u.def.IsBuilding() {
		limit += searchTime // a turret waits for its target to come into range
	}
	if n.tick-r.anchoredAt > limit && !n.touchesEnemy(u) {
		n.fail(u, "it is stuck with %+v, %+v and %+v", u.task, u.sortie, u.course)
	}
}

func (n *inspector) touchesEnemy(u *unit) bool {
	return len(n.land.gather(nil, u.pos, u.def.Radius+3*fixed.Cell, ^u.team)) > 0
}

func inspect(t *testing.T, seed uint64) *inspected {
	n := &inspector{chaos: chaos{Rand: fixed.Rand(seed)}, volleys: map[uint32]firedShot{}, seen: &inspected{}}
	n.stage(t)
	n.records = make([]conductRecord, len(n.units))
	for n.tick < inspectedTime {
		if n.tick < ordersUntil && n.oneIn(12) {
			n.order()
		}
		n.step()
	}
	return n.seen
}

func TestArmiesDoWhatTheyWereTold(t *testing.T) {
	var all inspected
	for seed := range uint64(60) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			one := inspect(t, seed)
			all.carriedOut += one.carriedOut
			all.gaveUp += one.gaveUp
			all.answered += one.answered
			all.evaded += one.evaded
			all.hits += one.hits
		})
	}
	t.Logf("%+v", all)
	if min(all.carriedOut, all.gaveUp, all.answered, all.evaded, all.hits) < 100 || all.gaveUp > all.carriedOut/4 {
		t.Errorf("too little happened, or too much was given up: %+v", all)
	}
}

// FuzzObedience tries more seeds for as long as it is left to run.
func FuzzObedience(f *testing.F) {
	f.Add(uint64(1000))
	f.Fuzz(func(t *testing.T, seed uint64) { inspect(t, seed) })
}
