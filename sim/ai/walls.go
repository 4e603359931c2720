package ai

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// The coarse graph knows only the terrain. So a wall of buildings shows as
// units that have stopped short, and only then are the cells around them searched.
const (
	wallPause  = 8 * second     // between searches
	wallWindow = 48             // cells to each side of the unit
	nearEnough = 5 * fixed.Cell // for a goal in the middle of a full lot
	shortOf    = 10 * fixed.Cell
)

// brick is a building in a wall.
type brick struct {
	id    order.UnitID
	owner order.Seat
	pos   fixed.Vec
}

// breakWalls opens the way for a troop that has been stopped: it shoots
// through an enemy's wall, and blows up a building of its own.
func (m *Mind) breakWalls() {
	for i := range m.troops {
		t := &m.troops[i]
		reach := t.girth() + shortOf
		stopped := func(u *unit) bool {
			return u.idle() && u.note.told.Kind == order.AttackMove && !u.Pos.Within(u.note.told.Pos, reach)
		}
		first := slices.IndexFunc(t.units, stopped)
		if first < 0 || m.now-m.searchedWallAt < wallPause || len(those(t.units, stopped))*2 < len(t.units) {
			continue
		}
		m.searchedWallAt = m.now
		from := t.units[first].Pos
		m.routes.search(m.land, from, 0)
		to := t.units[first].note.told.Pos
		switch b, found := m.firstBrick(from, m.routes.along(m.land, to, wallWindow-sectorSide)); {
		case !found && i > 0:
			// The wall has not been seen yet. A short leg along the way leads to it.
			m.send(t, order.AttackMove, m.routes.along(m.land, to, 2*sectorSide))
		case !found:
		case b.owner == m.seat:
			m.commands = append(m.commands, order.Command{Kind: order.SelfDestruct, Units: []order.UnitID{b.id}, On: true})
		case !m.frame.Friendly(b.owner):
			t.target, t.orderedAt = b.id, m.now
			m.direct(view.Order{Kind: order.Attack, Target: b.id, Pos: b.pos}, those(t.units, (*unit).armed)...)
		}
	}
}

// firstBrick returns the first building on the way that crosses the fewest cells of buildings, unless a way is open.
func (m *Mind) firstBrick(from, to fixed.Vec) (brick, bool) {
	const side = 2 * wallWindow
	window := grid.Footprint(from, side)
	index := func(c grid.Cell) int32 { return (c.Y-window.Min.Y)*side + c.X - window.Min.X }
	bricks, builtOn := []brick{{}}, make([]int32, side*side)
	lay := func(b brick, t rules.TypeID) {
		r := grid.Footprint(b.pos, m.roster[t].Size).Intersect(window)
		if !m.roster[t].IsBuilding() || r.Min.X >= r.Max.X {
			return
		}
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				builtOn[index(grid.Cell{X: x, Y: y})] = int32(len(bricks))
			}
		}
		bricks = append(bricks, b)
	}
	for i := range m.frame.Units {
		u := &m.frame.Units[i]
		lay(brick{u.ID, u.Owner, u.Pos}, u.Type)
	}
	for _, g := range m.frame.Ghosts {
		lay(brick{g.ID, g.Owner, g.Pos}, g.Type)
	}

	// Each round floods all open ground, and leaves the next to start one cell deeper into the buildings.
	type step struct {
		cell  grid.Cell
		first int32 // of the bricks crossed
	}
	seen, round := make([]bool, side*side), []step{{cell: grid.CellAt(from)}}
	for len(round) > 0 {
		var deeper []step
		for i := 0; i < len(round); i++ {
			at := round[i]
			if at.cell.Centre().Within(to, nearEnough) {
				return bricks[at.first], at.first != 0
			}
			for _, c := range neighbours(at.cell) {
				if !window.Overlaps(square(c.X, c.Y, 1)) || seen[index(c)] || !m.land.At(c).Passable() {
					continue
				}
				switch seen[index(c)] = true; {
				case builtOn[index(c)] == 0:
					round = append(round, step{c, at.first})
				case at.first == 0:
					deeper = append(deeper, step{c, builtOn[index(c)]})
				default:
					deeper = append(deeper, step{c, at.first})
				}
			}
		}
		round = deeper
	}
	return brick{}, false
}
