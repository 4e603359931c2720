package sim

import (
	"cmp"
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

// maxWrecks limits the wrecks in a world. Beyond it, the oldest rust away.
const maxWrecks = 20_000

// wreck is mass lying about. One that is used up stays, with no mass, until
// every team that knew of it has seen that it is gone.
type wreck struct {
	id      order.WreckID
	typ     rules.TypeID
	knownTo teams
	heading fixed.Angle
	pos     fixed.Vec
	mass    rules.Amount
}

func (w *World) scatterWrecks() {
	for _, k := range w.terrain.Wrecks {
		if t := w.rules.Find(k.Unit); t != rules.NoType {
			w.addWreck(wreck{typ: t, knownTo: w.teamsInMatch(), heading: k.Heading, pos: k.Pos, mass: w.salvage(w.rules.Type(t).Cost.Mass)})
		}
	}
}

// salvage returns how much of the mass in a unit is left in its wreck.
func (w *World) salvage(mass rules.Amount) rules.Amount {
	return mass * rules.Amount(w.rules.WreckPercent) / 100
}

func (w *World) addWreck(k wreck) {
	if k.mass > 0 {
		w.lastWreck++
		k.id = w.lastWreck
		w.wrecks = append(w.wrecks, k)
	}
}

// wreck returns a wreck that a team knows of, or nil.
func (w *World) wreck(id order.WreckID, team teams) *wreck {
	i, found := slices.BinarySearchFunc(w.wrecks, id, func(k wreck, id order.WreckID) int { return cmp.Compare(k.id, id) })
	if !found || w.wrecks[i].knownTo&team == 0 {
		return nil
	}
	return &w.wrecks[i]
}

// nearestWreck returns, of the wrecks known to u within radius of centre, the
// nearest that it can get at, or 0.
func (w *World) nearestWreck(u *unit, centre fixed.Vec, radius fixed.Dist) (nearest order.WreckID) {
	var best int64
	for i := range w.wrecks {
		k := &w.wrecks[i]
		if k.knownTo&u.team == 0 || !k.pos.Within(centre, radius) {
			continue
		}
		if distance := k.pos.Sub(u.pos).LenSquared(); (nearest == 0 || distance < best) && w.canGetAt(u, k.pos, 0) {
			nearest, best = k.id, distance
		}
	}
	return nearest
}

// noticeWrecks lets teams learn of the wrecks in their sight, and of those that are gone.
func (w *World) noticeWrecks() {
	w.wrecks = slices.Delete(w.wrecks, 0, max(len(w.wrecks)-maxWrecks, 0))
	forgotten := false
	for i := range w.wrecks {
		k := &w.wrecks[i]
		mistaken := ^k.knownTo
		if k.mass == 0 {
			mistaken = k.knownTo
		}
		for mistaken &= w.seers.teams[w.seers.of(tileOf(k.pos))]; mistaken != 0; mistaken = mistaken.rest() {
			if team := mistaken.first(); w.knowledge[team].sight.Covers(k.pos) {
				k.knownTo ^= only(team)
			}
		}
		forgotten = forgotten || k.forgotten()
	}
	if forgotten {
		w.wrecks = slices.DeleteFunc(w.wrecks, wreck.forgotten)
	}
}

func (k wreck) forgotten() bool { return k.mass == 0 && k.knownTo == 0 }
