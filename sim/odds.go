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
	winning
)

// neededOdds returns the outlook at which a unit takes on an attacker. What can follow it is
// better fought than fled, but a turret need not be stormed, and a builder is too dear to risk.
func (u *unit) neededOdds(attacker *rules.Unit) outlook {
	switch {
	case attacker.IsBuilding() || u.def.IsBuilder():
		return winning
	case u.task.kind == order.Guard:
		return hopeless
	default:
		return doubtful
	}
}

func firepower(def *rules.Unit, against rules.Layers) (sum int64) {
	for i := range def.Weapons {
		if weapon := &def.Weapons[i]; weapon.Targets&against != 0 {
			sum += 100 * int64(weapon.Damage) / int64(max(weapon.Reload, 1))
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
		if fire := firepower(u.def, def.Layer); fire > 0 && (u.watchful || u.sortie.mode == engaging) {
			gap := min(a.farthest.Sub(u.pos).Len(), def.RangeAgainst(u.def.Layer)) - u.def.RangeAgainst(def.Layer)
			approach += int64(max(gap, 0) / max(u.def.Speed, 1))
			ourHealth, ourFire = ourHealth+int64(u.health), ourFire+fire
			layers |= u.def.Layer
			count++
		}
	}
	var theirHealth, theirFire int64
	if attacker := w.unit(a.attacker); attacker == nil || attacker.seenBy&team == 0 {
		theirHealth, theirFire = int64(def.Health), firepower(def, layers)
	}
	for _, b := range w.near(a.farthest, supportRange, ^team, rules.AllLayers) {
		enemy := &w.units[b.slot]
		if fire := firepower(enemy.def, layers); fire > 0 && enemy.seenBy&team != 0 && enemy.finished() {
			theirHealth, theirFire = theirHealth+int64(enemy.health), theirFire+fire
		}
	}
	ourHealth -= theirFire * approach / max(count, 1) / 100
	// The roots keep the products in range, whatever the rules.
	ours, theirs := fixed.Sqrt(ourHealth)*fixed.Sqrt(ourFire), fixed.Sqrt(theirHealth)*fixed.Sqrt(theirFire)
	switch {
	case 2*ours >= 3*theirs:
		return winning
	case 2*ours >= theirs:
		return doubtful
	default:
		return hopeless
	}
}
