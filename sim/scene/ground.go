package scene

import (
	"math"
	"slices"

	"github.com/ackack-rts/ackack/sim/datafile"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/msg"
)

// openMap gives the scene the map that it names, or flat ground of its size.
func (t table) openMap(name string, size *datafile.Node, sources Sources) (err error) {
	switch {
	case t.has("map") && size != nil:
		t.fail("size", "scene.size_and_map")
	case t.has("map"):
		t.Map, err = sources.Map(name)
		if err != nil {
			return t.cannotOpen("map", err)
		}
	case size == nil:
		return msg.Error("scene.no_size")
	default:
		side := wholeRange(grid.MinSide, grid.MaxSide)
		width, height := t.pair("size", size, side, side)
		t.Map = grid.New(int32(width/one), int32(height/one))
		t.flat = true
	}
	if t.doc.First != nil {
		return t.doc.First.Err()
	}
	return nil
}

// paint covers the map with the rectangles of ground, which bury its mass spots, and adds the scene's own.
func (t table) paint(ground []*datafile.Node, spots *datafile.Node) {
	var painted int32
	t.each("ground", ground, func(t table) { painted += t.rectangle(MaxPainted - painted) })
	t.Map.Spots = slices.DeleteFunc(t.Map.Spots, func(spot fixed.Vec) bool {
		return t.Map.Site(grid.Footprint(spot, grid.SpotSize), false) == grid.BadGround
	})
	for _, spot := range t.points("spots", spots, 0) {
		t.addSpot("spots", spot)
	}
}

// rectangle paints one of at most so many cells, and returns their number.
func (t table) rectangle(limit int32) (area int32) {
	terrain := grid.Terrain(t.choice("terrain", grid.TerrainNames()...))
	level := grid.Level(t.whole("level", 0, math.MaxUint8, 0))
	from, to := t.corner("from"), t.corner("to")
	area = (to.X - from.X) * (to.Y - from.Y)
	switch {
	case !t.closed():
	case to.X <= from.X || to.Y <= from.Y:
		t.fail("to", "scene.no_cells")
	case area > limit:
		t.fail("to", "scene.much_ground", msg.Int("Limit", MaxPainted))
	default:
		for y := from.Y; y < to.Y; y++ {
			for i := y*t.Map.Width + from.X; i < y*t.Map.Width+to.X; i++ {
				t.Map.Terrain[i], t.Map.Levels[i] = terrain, level
			}
		}
	}
	return area
}

// addSpot makes a mass spot at a place, unless one is there.
func (t table) addSpot(key string, at fixed.Vec) {
	site := grid.Footprint(at, grid.SpotSize)
	switch {
	case t.doc.First != nil || slices.Contains(t.Map.Spots, site.Centre()):
	case len(t.Map.Spots) == grid.MaxSpots:
		t.fail(key, "scene.many_spots", msg.Int("Limit", grid.MaxSpots))
	case t.Map.Site(site, false) != grid.NoObstacle:
		t.fail(key, "scene.bad_spot", place("Place", at))
	default:
		t.Map.Spots = append(t.Map.Spots, site.Centre())
	}
}

// chooseStarts gives each seat the start that a map must have for it. Nothing lands there, so any firm ground will do.
func (t table) chooseStarts() {
	firm := int32(slices.IndexFunc(t.Map.Terrain, grid.Terrain.Passable))
	if firm < 0 {
		t.fail("ground", "scene.no_land")
		return
	}
	anywhere := grid.Cell{X: firm % t.Map.Width, Y: firm / t.Map.Width}.Centre()
	t.Map.Starts = slices.Repeat([]fixed.Vec{anywhere}, len(t.Setup.Teams))
	for _, g := range slices.Backward(t.groups) {
		if t.Map.At(grid.CellAt(g.at)).Passable() {
			t.Map.Starts[g.seat] = g.at
		}
	}
}
