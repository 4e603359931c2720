package control

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/formation"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/nav"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

// Place is where a unit would stand.
type Place struct {
	Unit order.UnitID
	Type rules.TypeID
	Pos  fixed.Vec
}

// layout asks package formation for the places of a line, on the ground as the frame knows it.
type layout struct {
	known *knowledge

	paths     *nav.Grid   // made for the first line
	buildings []grid.Rect // that are blocked in it
	members   []formation.Member
}

// placesFor appends the places of a command with a line. With a scale above 1 it is quicker,
// and gives only the shape: each place then stands for a square of so many units by so many.
func (l *layout) placesFor(places []Place, command *order.Command, scale int) []Place {
	f, roster := l.known.frame, l.known.rules
	l.survey()
	l.members = l.members[:0]
	var seen [rules.MaxTypes + 1]int
	var types [rules.MaxTypes + 1]*rules.Unit
	for u, slot := range l.known.slotsFor(command) {
		seen[u.Type]++
		if seen[u.Type] == 1 {
			types[u.Type] = enlarged(roster.Type(u.Type), scale)
		} else if (seen[u.Type]-1)%(scale*scale) != 0 {
			continue
		}
		l.members = append(l.members, formation.Member{ID: u.ID, Type: types[u.Type], From: slot.From})
	}
	fits := func(t *rules.Unit, p fixed.Vec) bool { return l.paths.Space(t.Terrain, t.Size).Fits(p) }
	formation.Along(l.members, command, formation.Ground{Map: l.known.field, Fits: fits})
	for i := range l.members {
		m := &l.members[i]
		places = append(places, Place{m.ID, f.Unit(m.ID).Type, m.Place})
	}
	return places
}

// enlarged returns a copy of a type that takes so many times its room in a rank.
func enlarged(t *rules.Unit, scale int) *rules.Unit {
	large := *t
	large.Radius += (t.Radius + formation.Gap/2) * fixed.Dist(scale-1)
	return &large
}

// survey blocks the buildings that the frame knows, and no others.
func (l *layout) survey() {
	f, roster := l.known.frame, l.known.rules
	if l.paths == nil {
		var terrains []grid.TerrainSet
		for i := range roster.Units {
			if t := &roster.Units[i]; t.Drives() {
				terrains = append(terrains, t.Terrain)
			}
		}
		l.paths = nav.New(l.known.field, terrains...)
	}
	buildings := slices.Collect(f.Footprints(roster))
	if slices.Equal(buildings, l.buildings) {
		return
	}
	for _, site := range l.buildings {
		l.paths.Unblock(site)
	}
	for _, site := range buildings {
		l.paths.Block(site)
	}
	l.buildings = buildings
}
