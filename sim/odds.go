package sim

import (
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

// supportRange is how far from an attacker its friends count for the odds.
const supportRange = 10 * fixed.Cell

// outlook is how a fight should end.
type outlook uint8

const (
	hopeless outlook = iota
	doubtful
	favourable
	winning
)

// neededOdds returns the outlook at which a unit takes on an attacker, rather than step out of its range.
func (w *World) neededOdds(u *unit, a *alarm) outlook {
	attacker, s := w.rules.Type(a.foe), &u.sortie
	followed := s.mode == evading && s.steps > 1
	switch {
	case followed && s.steps > 2 && (!s.hasSpot() || attacker.Speed >= u.def.Speed): // there is no getting away
		return hopeless
	case attacker.IsBuilding() || u.def.IsBuilder() || u.def.Flies() && !attacker.Flies():
		// A turret need not be stormed, a builder is too dear to risk, and aircraft can always leave.
		return winning
	case u.task.kind == order.Guard:
		return hopeless
	case followed || a.victim.def.IsBuilding() && !a.shielded:
		return doubtful
	case u.def.Drives() && !w.facesOpenGround(u, a.farthest, u.def.RangeAgainst(attacker.Layer)):
		return winning // it would be shot at all the way round
	default:
		return favourable
	}
}

// facesOpenGround reports whether the terrain lets a unit drive straight to within reach of a place.
func (w *World) facesOpenGround(u *unit, p fixed.Vec, reach fixed.Dist) bool {
	return w.spaceOf(u).Bare().Clear(u.pos, p.Add(u.pos.Sub(p).Limit(reach)))
}

// firepower returns the damage that a type does in a hundred ticks, to units of some layers with so much health each.
// What a shot has beyond that is wasted, unless it splashes.
func firepower(def *rules.Unit, against rules.Layers, health int64) (sum int64) {
	for i := range def.Weapons {
		if weapon := &def.Weapons[i]; weapon.Targets&against != 0 {
			struck := 1 + int64(weapon.Splash/fixed.Cell)
			sum += 100 * min(int64(weapon.Damage), struck*health) / int64(max(weapon.Reload, 1))
		}
	}
	return sum
}

// reckon compares those who hear an alarm with the attacker and its friends in sight, by
// Lanchester's square law: a side's strength is its health times its firepower.
func (w *World) reckon(a *alarm) outlook {
	def, team := w.rules.Type(a.foe), a.victim.team
	var ourHealth, ourFire, count, approach int64
	var layers rules.Layers
	for _, b := range w.listeners {
		u := &w.units[b.slot]
		if fire := firepower(u.def, def.Layer, int64(def.Health)); fire > 0 && (u.watchful || u.sortie.mode == engaging) {
			gap := min(a.farthest.Sub(u.pos).Len(), def.RangeAgainst(u.def.Layer)) - u.def.RangeAgainst(def.Layer)
			approach += int64(max(gap, 0) / max(u.def.Speed, 1))
			ourHealth, ourFire = ourHealth+int64(u.health), ourFire+fire
			layers |= u.def.Layer
			count++
		}
	}
	var theirHealth, theirFire int64
	count = max(count, 1)
	if attacker := w.unit(a.attacker); attacker == nil || attacker.seenBy&team == 0 {
		theirHealth, theirFire = int64(def.Health), firepower(def, layers, ourHealth/count)
	}
	for _, b := range w.near(a.farthest, supportRange, ^team, rules.AllLayers) {
		enemy := &w.units[b.slot]
		if fire := firepower(enemy.def, layers, ourHealth/count); fire > 0 && enemy.seenBy&team != 0 && enemy.finished() {
			theirHealth, theirFire = theirHealth+int64(enemy.health), theirFire+fire
		}
	}
	ourHealth -= theirFire * approach / count / 100
	// The roots keep the products in range, whatever the rules.
	ours, theirs := fixed.Sqrt(ourHealth)*fixed.Sqrt(ourFire), fixed.Sqrt(theirHealth)*fixed.Sqrt(theirFire)
	switch {
	case 2*ours >= 3*theirs:
		return winning
	case 8*ours >= 9*theirs:
		return favourable
	case 2*ours >= theirs:
		return doubtful
	default:
		return hopeless
	}
}
