package sim

import (
	"cmp"
	"iter"
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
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
		w.listWreck(&k)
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

// wreckSite is where a wreck lies. Each sector has a list of them, by rising id.
type wreckSite struct {
	id  order.WreckID
	pos fixed.Vec
}

func (w *World) sitesAt(p fixed.Vec) *[]wreckSite { return &w.wreckSites[w.sighted.of(tileOf(p))] }

func (w *World) listWreck(k *wreck) {
	sites := w.sitesAt(k.pos)
	*sites = append(*sites, wreckSite{k.id, k.pos})
}

func (w *World) unlistWreck(k *wreck) {
	sites := w.sitesAt(k.pos)
	*sites = slices.DeleteFunc(*sites, func(s wreckSite) bool { return s.id == k.id })
}

// wrecksNear yields the wrecks within radius of centre that a team knows of, sector by sector.
func (w *World) wrecksNear(centre fixed.Vec, radius fixed.Dist, team teams) iter.Seq[*wreck] {
	return func(yield func(*wreck) bool) {
		corner := fixed.Vec{X: radius, Y: radius}
		low, high := w.land.cellOf(centre.Sub(corner)), w.land.cellOf(centre.Add(corner))
		for y := low.Y &^ (1<<sectorBits - 1); y <= high.Y; y += 1 << sectorBits {
			west, east := w.sighted.of(grid.Cell{X: low.X, Y: y}), w.sighted.of(grid.Cell{X: high.X, Y: y})
			for _, sites := range w.wreckSites[west : east+1] {
				for _, site := range sites {
					if !site.pos.Within(centre, radius) {
						continue
					}
					if k := w.wreck(site.id, team); k != nil && !yield(k) {
						return
					}
				}
			}
		}
	}
}

// nearestWreck returns, of the wrecks known to u within radius of centre, the
// nearest that it can get at, or 0.
func (w *World) nearestWreck(u *unit, centre fixed.Vec, radius fixed.Dist) (nearest order.WreckID) {
	var best int64
	for k := range w.wrecksNear(centre, radius, u.team) {
		distance := k.pos.Sub(u.pos).LenSquared()
		if (nearest == 0 || distance < best || distance == best && k.id < nearest) && w.canGetAt(u, k.pos, 0) {
			nearest, best = k.id, distance
		}
	}
	return nearest
}

// noticeWrecks lets old wrecks rust, and teams learn of those in their sight, and of those that are gone.
func (w *World) noticeWrecks() {
	forgotten, excess := false, len(w.wrecks)-maxWrecks
	for i := range w.wrecks {
		k := &w.wrecks[i]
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
		if k.forgotten() {
			w.unlistWreck(k)
			forgotten = true
		}
	}
	if forgotten {
		w.wrecks = slices.DeleteFunc(w.wrecks, wreck.forgotten)
	}
}

func (k wreck) forgotten() bool { return k.mass == 0 && k.knownTo == 0 }
