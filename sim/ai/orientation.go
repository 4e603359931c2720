package ai

import (
	"cmp"
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// orientation is one of the eight ways to turn and mirror a map: the change from the world's coordinates to a mind's.
//
// A mind scans rows, rounds down and takes the first of equals, all of which favour one corner. So it sees
// the map from the side that puts its own start in the north-west, and starts that are alike are played alike.
type orientation struct {
	size         fixed.Vec // of the world's map
	flipX, flipY bool
	transpose    bool // after the flips
}

// orient returns the orientation of a seat, and the map in it. Both depend only
// on what lies around the seat's start: not on the compass, or on any list's order.
func orient(world *grid.Map, seat order.Seat) (chosen orientation, ground *grid.Map) {
	size, home := world.Size(), world.Starts[seat]
	// Where the map is its own mirror image, the first that fits is a turn, so that all seats are of one hand.
	candidates := []orientation{
		{size, false, false, false}, {size, true, false, true}, {size, true, true, false}, {size, false, true, true},
		{size, false, false, true}, {size, true, false, false}, {size, true, true, true}, {size, false, true, false},
	}
	byHome := func(a, b orientation) int { return comparePlaces(a.fromWorld(home), b.fromWorld(home)) }
	nearest := slices.MinFunc(candidates, byHome)
	for _, o := range candidates {
		if byHome(o, nearest) != 0 {
			continue
		}
		if m := o.turnMap(world); ground == nil || compareMaps(m, ground) < 0 {
			chosen, ground = o, m
		}
	}
	return chosen, ground
}

func comparePlaces(a, b fixed.Vec) int { return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y)) }

// compareMaps puts maps of one area in some order. Which seat has which start does not count.
func compareMaps(a, b *grid.Map) int {
	starts := func(m *grid.Map) []fixed.Vec { return slices.SortedFunc(slices.Values(m.Starts), comparePlaces) }
	return cmp.Or(
		cmp.Compare(a.Width, b.Width),
		slices.CompareFunc(starts(a), starts(b), comparePlaces),
		slices.CompareFunc(a.Spots, b.Spots, comparePlaces),
		slices.Compare(a.Terrain, b.Terrain),
		slices.Compare(a.Levels, b.Levels),
	)
}

func (o orientation) fromWorld(p fixed.Vec) fixed.Vec { return o.transposed(o.flipped(p)) }
func (o orientation) toWorld(p fixed.Vec) fixed.Vec   { return o.flipped(o.transposed(p)) }

func (o orientation) flipped(p fixed.Vec) fixed.Vec {
	if o.flipX {
		p.X = o.size.X - p.X
	}
	if o.flipY {
		p.Y = o.size.Y - p.Y
	}
	return p
}

func (o orientation) transposed(p fixed.Vec) fixed.Vec {
	if o.transpose {
		return fixed.Vec{X: p.Y, Y: p.X}
	}
	return p
}

// turnMap returns the world's map in the mind's coordinates, without wrecks, which frames tell of.
func (o orientation) turnMap(world *grid.Map) *grid.Map {
	size := grid.CellAt(o.transposed(o.size))
	m := grid.New(size.X, size.Y)
	for c := range cellsIn(m.Bounds()) {
		to, from := m.Index(c), world.Index(grid.CellAt(o.toWorld(c.Centre())))
		m.Terrain[to], m.Levels[to] = world.Terrain[from], world.Levels[from]
	}
	for _, start := range world.Starts {
		m.Starts = append(m.Starts, o.fromWorld(start))
	}
	for _, spot := range world.Spots {
		m.Spots = append(m.Spots, o.fromWorld(spot))
	}
	slices.SortFunc(m.Spots, comparePlaces)
	return m
}

// turnedFrame is a frame in a mind's coordinates. It has no shots and no events, and its angles, doors
// and refuges are the world's: a mind reads none of them. For Sight and Radar it has methods.
type turnedFrame struct {
	view.Frame
	orientation  orientation
	sight, radar view.Coverage // the world's: to turn the few places that are asked about is cheaper
}

// fill makes t the turned f. It shares with f what has no places, until release.
func (t *turnedFrame) fill(f *view.Frame) {
	t.sight, t.radar = f.Sight, f.Radar
	t.Frame = view.Frame{
		Tick: f.Tick, Seat: f.Seat, Players: f.Players, Batches: f.Batches,
		Units:  append(t.Units[:0], f.Units...),
		Blips:  append(t.Blips[:0], f.Blips...),
		Ghosts: append(t.Ghosts[:0], f.Ghosts...),
		Wrecks: append(t.Wrecks[:0], f.Wrecks...),
		Orders: append(t.Orders[:0], f.Orders...),
	}
	o := t.orientation
	for u := range each(t.Units) {
		u.Pos, u.WorkAt = o.fromWorld(u.Pos), o.fromWorld(u.WorkAt)
	}
	for blip := range each(t.Blips) {
		blip.Pos = o.fromWorld(blip.Pos)
	}
	for ghost := range each(t.Ghosts) {
		ghost.Pos = o.fromWorld(ghost.Pos)
	}
	for wreck := range each(t.Wrecks) {
		wreck.Pos = o.fromWorld(wreck.Pos)
	}
	for task := range each(t.Orders) {
		task.Pos = o.fromWorld(task.Pos)
	}
}

func (t *turnedFrame) release() {
	t.Players, t.Batches = nil, nil
	t.sight, t.radar = view.Coverage{}, view.Coverage{}
}

func (t *turnedFrame) inSight(p fixed.Vec) bool { return t.sight.Covers(t.worldCellCentre(p)) }
func (t *turnedFrame) onRadar(p fixed.Vec) bool { return t.radar.Covers(t.worldCellCentre(p)) }

// worldCellCentre takes the cell in the mind's coordinates, so a place between two tiles is in the same for any seat.
func (t *turnedFrame) worldCellCentre(p fixed.Vec) fixed.Vec {
	return t.orientation.toWorld(grid.CellAt(p).Centre())
}

// commandToWorld returns a mind's command in the world's coordinates.
func (o orientation) commandToWorld(c order.Command) order.Command {
	if c.Kind == order.Ping || c.Kind.IsOrder() && c.Target == 0 {
		c.Pos = o.toWorld(c.Pos)
	}
	if c.Door != grid.AnySide {
		outwards := o.toWorld(c.Door.Outwards().Vec(fixed.Cell)).Sub(o.toWorld(fixed.Vec{}))
		c.Door = grid.DoorOf(outwards.Angle() - fixed.Quarter)
	}
	return c
}
