package control

import (
	"slices"
	"time"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/formation"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/nav"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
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

// placesFor appends the places of a command with a line.
func (l *layout) placesFor(places []Place, command *order.Command) []Place {
	f, roster := l.known.frame, l.known.rules
	l.survey()
	l.members = l.members[:0]
	for u := range f.UnitsOf(command.Units) {
		member := formation.Member{ID: u.ID, Type: roster.Type(u.Type), From: u.Pos}
		if orders := f.OrdersOf(u); command.Queue && len(orders) > 0 {
			member.From = orders[len(orders)-1].Pos
		}
		l.members = append(l.members, member)
	}
	fits := func(t *rules.Unit, p fixed.Vec) bool { return l.paths.Space(t.Terrain, t.Size).Fits(p) }
	formation.Along(l.members, command, formation.Ground{Map: l.known.field, Fits: fits})
	for i := range l.members {
		m := &l.members[i]
		places = append(places, Place{m.ID, f.Unit(m.ID).Type, m.Place})
	}
	return places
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
	buildings := make([]grid.Rect, 0, len(l.buildings))
	note := func(kind rules.TypeID, pos fixed.Vec, built view.Share) {
		if t := roster.Type(kind); t.IsBuilding() || built < view.Full {
			buildings = append(buildings, grid.Footprint(pos, t.Size))
		}
	}
	for i := range f.Units {
		note(f.Units[i].Type, f.Units[i].Pos, f.Units[i].Built)
	}
	for _, ghost := range f.Ghosts {
		note(ghost.Type, ghost.Pos, ghost.Built)
	}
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

// A preview rests for so long for each of its units before it is laid out anew, which keeps that to a small share of
// the time: after the line has changed, and after only the frame has. The line itself follows in every drawn frame.
const restAfterDrag, restAfterTick = 10 * time.Microsecond, 100 * time.Microsecond

// preview is the places of the line that is being drawn.
type preview struct {
	places   []Place
	curve    []fixed.Vec // that they are for
	queued   bool
	revision int
	at       time.Duration
}

func (p *preview) stale(curve []fixed.Vec, in *inputState, revision int) bool {
	units, rested := time.Duration(len(p.places)), in.Now-p.at
	if !slices.Equal(curve, p.curve) || in.queues() != p.queued {
		return rested >= units*restAfterDrag
	}
	return revision != p.revision && rested >= units*restAfterTick
}

// markCurve shows the line that is being drawn, and where each unit would stand.
func (ov *overlay) markCurve(m *Marks, kind order.Kind) {
	p, curve := &ov.preview, ov.gesture.curve()
	if p.stale(curve, ov.input, ov.known.revision) {
		*p = preview{p.places[:0], curve, ov.input.queues(), ov.known.revision, ov.input.Now}
		if command := ov.orders.marchCommand(kind); command.Line {
			p.places = ov.layout.placesFor(p.places, &command)
		} else if len(command.Units) > 0 {
			p.places = append(p.places, Place{command.Units[0], ov.known.frame.Unit(command.Units[0]).Type, command.Pos})
		}
	}
	m.Curve = Curve{kind, curve, p.places}
}
