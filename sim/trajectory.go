package sim

import (
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/rules"
)

// This file is how shots fly over terrain: those that are fired, and those that a gunner only thinks of.

// peakBits shifts cells to the blocks of a peaks.
const peakBits = 3

// peaks has the highest point of each block of 8×8 cells. Most shots fly above them, and need no closer look.
type peaks struct {
	width, height int32
	highest       []fixed.Dist
}

func newPeaks(m *grid.Map) peaks {
	p := peaks{width: (m.Width-1)>>peakBits + 1, height: (m.Height-1)>>peakBits + 1}
	p.highest = make([]fixed.Dist, p.width*p.height)
	for i := range p.highest {
		corner := grid.Cell{X: int32(i) % p.width << peakBits, Y: int32(i) / p.width << peakBits}
		block := grid.Rect{Min: corner, Max: grid.Cell{X: corner.X + 1<<peakBits, Y: corner.Y + 1<<peakBits}}
		p.highest[i] = highestIn(m, block.Grow(1).Intersect(m.Bounds())) // heights are blended with the neighbours'
	}
	return p
}

func highestIn(m *grid.Map, r grid.Rect) fixed.Dist {
	var ground, rock fixed.Dist
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for i := y*m.Width + r.Min.X; i < y*m.Width+r.Max.X; i++ {
			ground = max(ground, fixed.Dist(m.Levels[i])*grid.LevelHeight)
			if m.Terrain[i] == grid.Rock {
				rock = grid.RockHeight
			}
		}
	}
	return ground + rock
}

// below reports whether all terrain between two points is lower than both.
func (p *peaks) below(a, b fixed.Vec3) bool {
	block := func(d fixed.Dist, blocks int32) int32 {
		return fixed.Clamp(int32(d>>(fixed.CellBits+peakBits)), 0, blocks-1)
	}
	west, east, lowest := block(min(a.X, b.X), p.width), block(max(a.X, b.X), p.width), min(a.Z, b.Z)
	for y, south := block(min(a.Y, b.Y), p.height), block(max(a.Y, b.Y), p.height); y <= south; y++ {
		for _, peak := range p.highest[y*p.width+west : y*p.width+east+1] {
			if peak >= lowest {
				return false
			}
		}
	}
	return true
}

// solution is how a weapon is laid to hit a target.
type solution struct {
	from     fixed.Vec3 // the end of the barrel
	aim      fixed.Vec3
	bearing  fixed.Angle
	distance fixed.Dist // from the turret
	ticks    fixed.Tick // of flight
}

func (w *World) solve(weapon *rules.Weapon, turret fixed.Vec3, t target) solution {
	aim, ticks := w.lead(weapon, turret, t)
	way := aim.Sub(turret).Flat()
	bearing, distance := way.Angle(), way.Len()
	// At point-blank range the barrel would reach past the target.
	return solution{turret.Add(bearing.Vec(min(weapon.Muzzle, distance/2)).At(0)), aim, bearing, distance, ticks}
}

// launch returns a shot at a layer, as it leaves the barrel.
func (w *World) launch(weapon *rules.Weapon, sol solution, layer rules.Layers) shot {
	s := shot{pos: sol.from, from: sol.from}
	way, ticks := sol.aim.Sub(sol.from), sol.ticks
	switch weapon.Kind {
	case rules.Beam:
		s.velocity, s.life = way.Add(way.WithLen(fixed.Cell)), 1
	case rules.Shell, rules.Artillery, rules.Bomb:
		// Gravity pulls after each tick's flight, so over n ticks it takes n(n-1)/2 times its strength.
		s.velocity, s.life = way.Scale(1, int64(ticks)), 2*maxFlight
		s.velocity.Z += w.rules.Gravity * fixed.Dist(ticks-1) / 2
	case rules.Missile:
		if layer == rules.Surface {
			distance := way.Flat().Len()
			way.Z += distance.Scale(3*int64(distance), 2*int64(weapon.Range)+int64(distance))
		}
		s.velocity, s.life = way.WithLen(weapon.Speed), 2*ticks+fixed.Second
		s.aim = sol.aim
	case rules.Flak:
		s.velocity, s.life = way.Scale(1, int64(ticks)), ticks
	default:
		s.velocity = way.WithLen(weapon.Speed)
		s.life = min(fixed.Tick(max(way.Len(), weapon.Range)/weapon.Speed)+2, maxFlight)
	}
	return s
}

// steer bends a missile's way towards its aim, as far as it can turn.
func (s *shot) steer(weapon *rules.Weapon) {
	change := s.aim.Sub(s.pos).WithLen(weapon.Speed).Sub(s.velocity)
	if most := weapon.Speed.Scale(int64(weapon.Homing), radian); change.LenSquared() > most.Squared() {
		change = change.WithLen(most)
	}
	s.velocity = s.velocity.Add(change).WithLen(weapon.Speed)
}

// fall lets gravity pull at a shot after a tick's flight.
func (w *World) fall(s *shot, weapon *rules.Weapon) {
	if weapon.Kind == rules.Shell || weapon.Kind == rules.Artillery || weapon.Kind == rules.Bomb {
		s.velocity.Z -= w.rules.Gravity
	}
}

// lineOfFire reports whether the ground lets a weapon's shots through to a target.
func (w *World) lineOfFire(m mount, t target) bool { return w.clearShot(m.weapon, m.muzzle(), t) }

// clearShot flies a shot in thought, just as a real one would fly, and reports whether it gets past the terrain.
func (w *World) clearShot(weapon *rules.Weapon, turret fixed.Vec3, t target) bool {
	if weapon.Kind == rules.Bomb || w.peaks.below(turret, t.pos) {
		return true
	}
	sol := w.solve(weapon, turret, t)
	radius, depth := t.radius, t.pos.Z-t.base
	if radius == 0 { // a place on the ground is hit by whatever lands about there, on a rock too
		radius, depth = fixed.Cell, grid.RockHeight
	}
	for s := w.launch(weapon, sol, t.layer); s.life > 0; s.life-- {
		if weapon.Kind == rules.Missile {
			s.steer(weapon)
		}
		point := sol.aim.Sub(s.pos)
		level := between(point.Z-depth, point.Z+depth, s.velocity.Z)
		hit := level.and(withinBall(point.Flat().At(0), s.velocity.Flat().At(0), radius)).start()
		if ground := w.groundContact(s.pos, s.pos.Add(s.velocity)); min(hit, ground) != noContact {
			return hit < ground
		}
		s.pos = s.pos.Add(s.velocity)
		w.fall(&s, weapon)
	}
	return true
}

// lead returns where a target will be when a shot gets there, if it keeps its course, and after how many ticks.
func (w *World) lead(weapon *rules.Weapon, from fixed.Vec3, t target) (aim fixed.Vec3, ticks fixed.Tick) {
	ticks = w.flightTime(weapon, from, t.pos)
	if t.velocity == (fixed.Vec{}) || weapon.Kind == rules.Beam || weapon.Kind == rules.Missile {
		return t.pos, ticks
	}
	farthest := weapon.Range/2 + 4*fixed.Cell
	if weapon.Kind == rules.Artillery {
		farthest = weapon.Range / 4 // it is laid for slow things, and fast ones run in under it
	}
	aim = t.pos.Add(t.velocity.Scale(int64(ticks), 1).Limit(farthest).At(0))
	ticks = w.flightTime(weapon, from, aim)
	return t.pos.Add(t.velocity.Scale(int64(ticks), 1).Limit(farthest).At(0)), ticks
}

func (w *World) flightTime(weapon *rules.Weapon, from, to fixed.Vec3) fixed.Tick {
	switch weapon.Kind {
	case rules.Beam:
		return 0
	case rules.Bomb:
		return 1 + fixed.Tick(fixed.Sqrt(2*int64(from.Z-to.Z)/int64(w.rules.Gravity)))
	}
	distance := to.Sub(from).Flat().Len() - weapon.Muzzle
	if weapon.Kind == rules.Artillery {
		// A near target is lobbed at all the more steeply, so that the arc stays high.
		distance = (distance + weapon.Range) / 2
	}
	return fixed.Clamp(fixed.Tick((distance+weapon.Speed/2)/weapon.Speed), 1, maxFlight)
}

// groundContact returns when the way from a to b first meets the terrain, or noContact.
func (w *World) groundContact(a, b fixed.Vec3) moment {
	if w.peaks.below(a, b) {
		return noContact
	}
	way := b.Sub(a)
	samples := moment(max(fixed.Abs(way.X), fixed.Abs(way.Y))/(fixed.Cell/3)) + 1
	for i := moment(1); i <= samples; i++ {
		p := a.Add(way.Scale(int64(i), int64(samples)))
		depth := w.obstacleHeight(p.Flat()) - p.Z
		if depth < 0 {
			continue
		}
		// A falling shot is taken back to where it came down to that height.
		when := i * wholeTick / samples
		if way.Z < 0 {
			when = max(when-moment(depth)*wholeTick/moment(-way.Z), (i-1)*wholeTick/samples)
		}
		return when
	}
	return noContact
}

func (w *World) obstacleHeight(p fixed.Vec) fixed.Dist {
	if w.terrain.At(grid.CellAt(p)) == grid.Rock {
		return w.terrain.HeightAt(p) + grid.RockHeight
	}
	return w.terrain.HeightAt(p)
}
