package sim

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
)

const (
	// touchSlack is the overlap that is left alone, so that a crowd at rest is still.
	touchSlack = fixed.Cell / 32
	// minLookAhead is how far beyond its own edge a driver looks for others.
	minLookAhead = fixed.Cell / 2
	// After squeezeAfter in a jam, a unit squeezes past friends that are not going its way, so that no jam lasts.
	squeezeAfter = 2 * fixed.Second
	maxStall     = 20 * fixed.Second
	// After urgeAfter behind a friend that has stopped to shoot, a unit has it close in for urgeTime.
	urgeAfter = fixed.Second * 3 / 10
	urgeTime  = fixed.Second / 2
	// widestCrowd is how far from its goal a unit may stop, because the ground up to there is taken.
	widestCrowd = 16 * fixed.Cell
	// unitLen is the length of the vectors below that are only directions.
	unitLen = int64(fixed.Cell)
)

// move carries out the steps that units mean to take. First all neighbours on
// land meet, and only then do all move. As all look at the same picture, none
// gains from its place in the order.
func (w *World) move() {
	gap := minLookAhead
	for i := range w.units {
		if u := &w.units[i]; u.exists() && u.def.Drives() {
			if !u.steered {
				u.coast()
			}
			u.facing = u.heading.Vec(fixed.Cell)
			u.course.urged = max(u.course.urged-1, 0)
			gap = max(gap, u.speed)
		}
	}
	w.avoidances = slices.Grow(w.avoidances[:0], len(w.units))[:len(w.units)]
	for a, b := range w.land.pairs(gap, &w.found) {
		w.considerPair(&w.units[a], &w.units[b])
	}
	for i := range w.units {
		switch u := &w.units[i]; {
		case !u.exists() || u.def.IsBuilding():
		case u.def.Flies():
			w.fly(u)
		default:
			w.moveDriver(u, w.avoidingStep(u, &w.avoidances[i]))
		}
	}
}

// avoidance is what a unit's neighbours ask of it in this tick. It is zero between ticks.
type avoidance struct {
	separation, swerve  fixed.Vec
	atRally, crowdedOut bool
	count               uint8
	barriers            [5]barrier // the tightest, if there are more
}

// barrier is a neighbour that a driver will not run into.
type barrier struct {
	x, y   int16      // its direction
	leeway fixed.Dist // how far the driver may go that way in this tick
}

func (b barrier) towards() fixed.Vec { return fixed.Vec{X: fixed.Dist(b.x), Y: fixed.Dist(b.y)} }

// room is the leeway, to be compared with a step's product with the direction.
func (b barrier) room() int64 { return int64(b.leeway) * unitLen }

func (a *avoidance) bar(b barrier) {
	if int(a.count) < len(a.barriers) {
		a.barriers[a.count] = b
		a.count++
		return
	}
	for i := range a.barriers {
		if b.leeway < a.barriers[i].leeway {
			b, a.barriers[i] = a.barriers[i], b
		}
	}
}

// considerPair lets two neighbours take note of each other, if they have cause to.
func (w *World) considerPair(u, v *unit) {
	if !u.exists() || !v.exists() {
		return
	}
	apart := v.pos.Sub(u.pos)
	distance, touching := apart.LenSquared(), u.def.Radius+v.def.Radius
	first, second := true, true
	if distance > (touching - touchSlack).Squared() {
		// Clear of each other, a driver minds only what is ahead.
		alike := u.facing.Dot(v.facing) >= 0
		first = u.steered && distance <= (touching+u.lookAhead(alike && v.steered)).Squared() && apart.Dot(u.facing) > 0
		second = v.steered && distance <= (touching+v.lookAhead(alike && u.steered)).Squared() && apart.Dot(v.facing) < 0
		if !first && !second {
			return
		}
	}
	e := meet(u, v)
	if first {
		w.avoid(e)
	}
	if second {
		w.avoid(e.reversed())
	}
}

// lookAhead is how far beyond its edge a driver minds another. One that goes its way matters only within a step.
func (u *unit) lookAhead(sameWay bool) fixed.Dist {
	if sameWay {
		return u.def.Speed
	}
	return max(minLookAhead, u.speed)
}

// avoid notes what an encounter asks of its first unit. A driver stops short of
// those that have the right of way, rather than pushing them, so no pressure
// builds up in a crowd. Whatever overlap is left, both ease out of.
func (w *World) avoid(e encounter) {
	u, a := e.u, &w.avoidances[e.u.id.Slot()]
	if !u.finished() || u.rollingOut() {
		return
	}
	if e.gap < -touchSlack {
		u.makeWay(e.v)
		a.separation = a.separation.Add(u.keptNearPost(e.separation(), e.v))
	}
	if !u.steered {
		return
	}
	if u.facing.Dot(e.towards) <= 0 {
		// A crowd that closes in on an enemy would otherwise press itself together, as each slides round the next.
		if u.quarry != 0 || u.fighting() {
			a.bar(barrier{x: int16(e.towards.X), y: int16(e.towards.Y)})
		}
		return
	}
	if e.oncoming() {
		a.swerve = e.keepRight()
	} else if leeway, blocks := e.rightOfWay(); blocks {
		b := barrier{int16(e.towards.X), int16(e.towards.Y), leeway}
		a.bar(b)
		if u.step.Dot(e.towards) > b.room() {
			e.urge()
		}
	}
	a.atRally = a.atRally || e.sameRally()
	a.crowdedOut = a.crowdedOut || e.crowdedOut()
	if e.postTaken() {
		u.sortie.waited = resettleTime
	}
}

// avoidingStep returns the way that a unit takes among its neighbours.
func (w *World) avoidingStep(u *unit, a *avoidance) fixed.Vec {
	if a.crowdedOut || a.atRally && w.rallyIsTaken(u) {
		u.course.park()
		u.course.phase, u.course.bumped = arrived, false
	}
	step := u.step
	if a.swerve != (fixed.Vec{}) {
		step = step.Scale(3, 4).Add(a.swerve)
	}
	way := u.slideRound(step, a.barriers[:a.count]).Add(a.separation.Limit(max(u.def.Speed, fixed.Cell/5)))
	*a = avoidance{}
	return way
}

// slideRound bends a step round the barrier that is most in its way, and then shortens it to respect them all.
func (u *unit) slideRound(step fixed.Vec, barriers []barrier) fixed.Vec {
	var worst barrier
	var excess int64
	for _, b := range barriers {
		if over := step.Dot(b.towards()) - b.room(); over > excess {
			worst, excess = b, over
		}
	}
	if excess == 0 {
		return step
	}
	round := worst.towards().Right()
	if round.Dot(step) < 0 {
		round = round.Scale(-1, 1)
	}
	// Met squarely, a barrier would leave no way at all without some steering of the unit's own.
	steering := int64(u.def.Speed/3) * excess / max(step.Dot(worst.towards()), 1)
	step = step.Sub(worst.towards().Scale(excess, unitLen*unitLen)).Add(round.Scale(steering, unitLen)).Limit(u.def.Speed)
	for _, b := range barriers {
		if into := step.Dot(b.towards()); into > b.room()+4*unitLen {
			step = step.Scale(b.room(), into)
		}
	}
	return step
}

// moveDriver moves a land unit, along any wall that it meets.
func (w *World) moveDriver(u *unit, way fixed.Vec) {
	c, to := &u.course, u.pos.Add(way)
	if way == (fixed.Vec{}) && !u.steered {
		u.velocity = fixed.Vec{}
		return
	}
	if !u.rollingOut() {
		free := to
		to = w.groundOf(u).Slide(u.pos, way)
		c.bumped = c.bumped || u.steered && to != free && (way == u.step || w.every(4, u))
	}
	u.velocity = to.Sub(u.pos)
	u.pos, u.z = to, w.terrain.HeightAt(to)
	if !u.steered {
		return
	}
	// One that is held up loses its speed, and counts for how long.
	made := fixed.Dist(u.velocity.Dot(u.facing) / unitLen)
	if u.velocity != u.step {
		u.speed = fixed.Clamp(made+u.def.Acceleration, 0, u.speed)
	}
	crawl := u.def.Speed / 4
	if pace := u.task.place.pace; pace > 0 {
		crawl = min(crawl, pace/3)
	}
	if u.velocity != u.step && made < crawl {
		c.stalled = min(c.stalled+1, maxStall)
		if c.stalled == maxStall/2 {
			c.stalled = maxStall * 3 / 4 // so that its first steps through a friend do not end its right to them
		}
	} else {
		c.stalled = max(c.stalled-2, 0)
	}
}

// rallyIsTaken reports whether the ground between a unit and its goal is taken by those who came first.
func (w *World) rallyIsTaken(u *unit) bool {
	distance := u.course.end.Sub(u.pos).Len()
	if distance > widestCrowd {
		return false
	}
	var taken int64
	w.found = w.land.gather(w.found[:0], u.course.end, distance, u.team)
	for _, b := range w.found {
		if w.units[b.slot].idle() {
			taken += fixed.Dist(b.radius).Squared()
		}
	}
	return 3*taken >= distance.Squared()
}
