// Package grid holds a map as the simulation sees it: terrain and height per
// cell, starts, mass spots and wrecks. A map never changes during a match.
package grid

import "github.com/ackack-rts/ackack/sim/fixed"

// Limits of a map.
const (
	MinSide      = 8    // cells
	MaxSide      = 2048 // cells, that the simulation takes
	MaxDrawnSide = 1024 // cells, of a map for players
	MaxStarts    = 8
	MaxSpots     = 4096
	MaxWrecks    = 4096
	MaxName      = 120 // bytes
)

// Terrain is what covers a cell.
type Terrain uint8

// The kinds of terrain.
const (
	Ground   Terrain = iota // driven over and built on
	Shallows                // driven through, not built on
	Water
	Cliff  // the face between two heights
	Rock   // stands RockHeight above its cell, and stops shots
	Forest // stops vehicles, but not shots
	terrainKinds
)

// TerrainNames are what maps and scenes call the kinds of terrain.
func TerrainNames() []string {
	return []string{"ground", "shallows", "water", "cliff", "rock", "forest"}
}

// RockHeight is how far a rock stands above the ground.
const RockHeight = fixed.Cell * 3 / 2

// TerrainSet has a bit for each kind of terrain.
type TerrainSet uint8

// Sets of terrain.
const (
	Land      TerrainSet = 1<<Ground | 1<<Shallows                // what units drive over by default
	Crossable            = Land | 1<<Water | 1<<Cliff | 1<<Forest // what rules may let one drive over
)

// Has reports whether t is in the set.
func (s TerrainSet) Has(t Terrain) bool { return s>>t&1 != 0 }

// Passable reports whether land units can drive there.
func (t Terrain) Passable() bool { return Land.Has(t) }

// Level is the height of a cell's centre, in steps of LevelHeight.
type Level uint8

// LevelHeight is one step of Level. A plateau stands about 24 steps above the plain.
const LevelHeight = fixed.Cell / 16

// Palette is the look of a map. It has no effect on play.
type Palette uint8

// The palettes.
const (
	Temperate Palette = iota
	Desert
	Ice
	Volcanic
	palettes
)

// SpotSize is the side of a mass spot, in cells.
const SpotSize = 2

// Wreck is a wreck that lies on the map from the start.
type Wreck struct {
	Unit    string // the key of its unit type; rules that lack it leave the wreck out
	Pos     fixed.Vec
	Heading fixed.Angle
}

// Map is a battlefield.
type Map struct {
	Name          string
	Palette       Palette
	Width, Height int32       // cells
	Terrain       []Terrain   // row by row
	Levels        []Level     // row by row
	Starts        []fixed.Vec // seat n starts at Starts[n]
	Spots         []fixed.Vec // the middles of mass spots, on cell corners
	Wrecks        []Wreck
}

// New returns a map of flat, open ground, without starts.
func New(width, height int32) *Map {
	cells := width * height
	return &Map{Width: width, Height: height, Terrain: make([]Terrain, cells), Levels: make([]Level, cells)}
}

// Bounds returns all cells of the map.
func (m *Map) Bounds() Rect { return Rect{Max: Cell{m.Width, m.Height}} }

// Size returns the south-east corner of the map.
func (m *Map) Size() fixed.Vec { return Cell{m.Width, m.Height}.Corner() }

// Contains reports whether c is on the map.
func (m *Map) Contains(c Cell) bool {
	return uint32(c.X) < uint32(m.Width) && uint32(c.Y) < uint32(m.Height)
}

// Clamp returns the place on the map that is nearest to p.
func (m *Map) Clamp(p fixed.Vec) fixed.Vec {
	size := m.Size()
	return fixed.Vec{X: fixed.Clamp(p.X, 0, size.X-1), Y: fixed.Clamp(p.Y, 0, size.Y-1)}
}

// Index returns where a cell of the map stands in Terrain and Levels.
func (m *Map) Index(c Cell) int32 { return c.Y*m.Width + c.X }

// At returns the terrain of c. Beyond the edge, all is cliff.
func (m *Map) At(c Cell) Terrain {
	if !m.Contains(c) {
		return Cliff
	}
	return m.Terrain[m.Index(c)]
}

// HeightAt returns the height of the ground at p, blended between the centres of cells.
func (m *Map) HeightAt(p fixed.Vec) fixed.Dist {
	const cell = int32(fixed.Cell)
	x := fixed.Clamp(int32(p.X)-cell/2, 0, (m.Width-1)*cell-1)
	y := fixed.Clamp(int32(p.Y)-cell/2, 0, (m.Height-1)*cell-1)
	i := y>>fixed.CellBits*m.Width + x>>fixed.CellBits
	east, south := x&(cell-1), y&(cell-1)
	upper := int32(m.Levels[i])*(cell-east) + int32(m.Levels[i+1])*east
	lower := int32(m.Levels[i+m.Width])*(cell-east) + int32(m.Levels[i+m.Width+1])*east
	return fixed.Dist((upper*(cell-south) + lower*south + cell*8) / (cell * cell / int32(LevelHeight)))
}

// Obstacle is a reason why a building cannot stand somewhere.
type Obstacle uint8

// The obstacles.
const (
	NoObstacle Obstacle = iota
	BadGround           // water, cliff, rock, forest or the edge of the map
	NeedsSpot           // an extractor, away from a mass spot
	CoversSpot          // anything else, on a mass spot
	Occupied            // another building
)

// Site tells what, of the map itself, keeps a building off the cells r.
func (m *Map) Site(r Rect, onSpot bool) Obstacle {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			if m.At(Cell{x, y}) != Ground {
				return BadGround
			}
		}
	}
	for _, spot := range m.Spots {
		switch {
		case onSpot && spot == r.Centre():
			return NoObstacle
		case !onSpot && Footprint(spot, SpotSize).Overlaps(r):
			return CoversSpot
		}
	}
	if onSpot {
		return NeedsSpot
	}
	return NoObstacle
}
