package sim

import (
	"cmp"
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

// maxWrecks limits the wrecks in a world. Beyond it, the oldest go before their time.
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
	goneAt  fixed.Tick // when it will have rusted away; 0 for never, as for those that the map puts there

	claimedBy teams // whose builders were after it in the last tick, or are in this
	renewedBy teams `walk:"derived"` // those of this tick
}

func (w *World) scatterWrecks() {
	for _, k := range w.terrain.Wrecks {
		if t := w.rules.Find(k.Unit); t != rules.NoType {
			mass := w.salvage(w.rules.Type(t).Cost.Mass)
			w.addWreck(wreck{typ: t, knownTo: w.teamsInMatch(), heading: k.Heading, pos: k.Pos, mass: mass})
		}
	}
}

// salvage returns how much of the mass in a unit is left in its wreck.
func (w *World) salvage(mass rules.Amount) rules.Amount {
	return mass * rules.Amount(w.rules.WreckPercent) / 100
}

// leaveWreck adds the wreck of a unit. Unless the rules say otherwise it does not last,
// or a long match would grow ever dearer to checksum, save and draw.
func (w *World) leaveWreck(u *unit, pos fixed.Vec) {
	k := wreck{typ: u.typ, knownTo: u.seenBy, heading: u.heading, pos: pos, mass: w.salvage(u.massInside())}
	if w.rules.WreckLife > 0 {
		k.goneAt = w.tick + w.rules.WreckLife
	}
	w.addWreck(k)
}

// mostIn returns the mass that a wreck can hold at its age. That dwindles over the last fifth of its life.
func (w *World) mostIn(k *wreck) rules.Amount {
	whole := w.salvage(w.rules.Type(k.typ).Cost.Mass)
	if !w.rusts(k) {
		return whole
	}
	return whole * rules.Amount(max(k.goneAt-w.tick, 0)) / rules.Amount(w.rules.WreckLife/5)
}

func (w *World) rusts(k *wreck) bool { return k.goneAt != 0 && k.goneAt-w.tick < w.rules.WreckLife/5 }

func (w *World) addWreck(k wreck) {
	if k.mass > 0 {
		w.lastWreck++
		k.id = w.lastWreck
		w.wrecks = append(w.wrecks, k)
		w.listWrecks(len(w.wrecks) - 1)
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

// wrecksAt returns the list of the wrecks in a sector, as places in w.wrecks.
func (w *World) wrecksAt(p fixed.Vec) *[]int32 { return &w.wreckLists[w.sighted.of(tileOf(p))] }

// listWrecks adds the wrecks from a place in w.wrecks on to their sectors' lists.
func (w *World) listWrecks(from int) {
	for i := from; i < len(w.wrecks); i++ {
		list := w.wrecksAt(w.wrecks[i].pos)
		*list = append(*list, int32(i))
	}
}

// claim notes that a builder of a team is after the wreck, so that others look for another.
func (k *wreck) claim(team teams) {
	k.claimedBy |= team
	k.renewedBy |= team
}

// noticeWrecks lets old wrecks rust, and teams learn of those in their sight, and of those that are gone.
func (w *World) noticeWrecks() {
	forgotten, excess := false, len(w.wrecks)-maxWrecks
	for i := range w.wrecks {
		k := &w.wrecks[i]
		k.claimedBy, k.renewedBy = k.renewedBy, 0
		switch {
		case i < excess || k.goneAt != 0 && k.goneAt <= w.tick:
			k.mass, k.knownTo = 0, 0
		case w.rusts(k):
			k.mass = min(k.mass, w.mostIn(k))
		}
		mistaken := ^k.knownTo
		if k.mass == 0 {
			mistaken = k.knownTo
		}
		for mistaken &= w.sighted.teams[w.sighted.of(tileOf(k.pos))]; mistaken != 0; mistaken = mistaken.rest() {
			if team := mistaken.first(); w.knowledge[team].sight.Covers(k.pos) {
				k.knownTo ^= only(team)
			}
		}
		forgotten = forgotten || k.forgotten()
	}
	if forgotten {
		w.wrecks = slices.DeleteFunc(w.wrecks, wreck.forgotten)
		for i, list := range w.wreckLists {
			w.wreckLists[i] = list[:0]
		}
		w.listWrecks(0)
	}
}

func (k wreck) forgotten() bool { return k.mass == 0 && k.knownTo == 0 }
