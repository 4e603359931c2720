package blueprint

import (
	"iter"
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/rules"
)

// Piece is a building of some rules, on its cells.
type Piece struct {
	Type rules.TypeID
	Site grid.Rect
	Door grid.Side // of a factory
}

// Moved returns the piece of a layout whose corner is at a cell.
func (p Piece) Moved(corner grid.Cell) Piece {
	p.Site = moved(p.Site, corner.X, corner.Y)
	return p
}

// Layout is buildings that are placed as one. Their cells count from its north-west corner.
type Layout struct {
	Pieces        []Piece
	Width, Height int32
}

// Single returns the layout of one building.
func Single(r *rules.Rules, kind rules.TypeID, door grid.Side) Layout {
	return layoutOf([]Piece{{kind, square(grid.Cell{}, r.Type(kind).Size), door}})
}

// layoutOf moves the pieces to the origin.
func layoutOf(pieces []Piece) Layout {
	if len(pieces) == 0 {
		return Layout{}
	}
	bounds := pieces[0].Site
	for _, p := range pieces {
		bounds = bounds.Union(p.Site)
	}
	for i := range pieces {
		pieces[i].Site = moved(pieces[i].Site, -bounds.Min.X, -bounds.Min.Y)
	}
	return Layout{pieces, bounds.Max.X - bounds.Min.X, bounds.Max.Y - bounds.Min.Y}
}

// Facing returns the layout turned so that its south side faces another way. Doors turn along.
func (l Layout) Facing(side grid.Side) Layout {
	for now := grid.South; now < side; now++ {
		l = Layout{slices.Clone(l.Pieces), l.Height, l.Width}
		for i := range l.Pieces {
			p := &l.Pieces[i]
			p.Site = square(grid.Cell{X: l.Width - p.Site.Max.Y, Y: p.Site.Min.X}, p.Site.Max.X-p.Site.Min.X)
			if p.Door != grid.AnySide {
				p.Door = p.Door.Next()
			}
		}
	}
	return l
}

// Cost returns that of all pieces.
func (l Layout) Cost(r *rules.Rules) (cost rules.Resources) {
	for _, p := range l.Pieces {
		cost = cost.Add(r.Type(p.Type).Cost)
	}
	return cost
}

// CornerAt returns the layout's corner when its middle is as near to a place as cells allow.
func (l Layout) CornerAt(middle fixed.Vec) grid.Cell {
	return grid.Cell{X: grid.Footprint(middle, l.Width).Min.X, Y: grid.Footprint(middle, l.Height).Min.Y}
}

// leastLane is the cells between copies that have a factory.
const leastLane = 2

// lane returns the gap between copies: room for the widest unit that a factory among them makes, at any tier.
func (l Layout) lane(r *rules.Rules) (lane int32) {
	for _, p := range l.Pieces {
		for kind, tiers := p.Type, 0; kind != rules.NoType && tiers < len(r.Units); tiers++ {
			t := r.Type(kind)
			if t.IsFactory() {
				for _, made := range t.Builds {
					lane = max(lane, leastLane, r.Type(made).Size)
				}
			}
			kind = t.Upgrade
		}
	}
	return lane
}

// Shape is how a drag repeats a layout.
type Shape uint8

// The shapes.
const (
	Row     Shape = iota // in any direction
	Grid                 // a filled rectangle
	Outline              // its edge

	Shapes // how many there are
)

// Copies yields the corners of the copies that a drag describes, each next to the one before.
// The first has its middle where the drag began. The layout must have pieces.
func (l Layout) Copies(r *rules.Rules, shape Shape, from, to fixed.Vec) iter.Seq[grid.Cell] {
	first, lane := l.CornerAt(from), l.lane(r)
	pitch := grid.Cell{X: l.Width + lane, Y: l.Height + lane}
	from = first.Corner().Add(grid.Cell{X: l.Width, Y: l.Height}.Corner().Scale(1, 2))
	way := to.Sub(from)
	if shape == Row {
		return l.row(from, way, pitch.Corner())
	}
	columns, east := stepsAlong(way.X, pitch.X)
	rows, south := stepsAlong(way.Y, pitch.Y)
	places := toAndFro(columns, rows)
	if shape == Outline && min(columns, rows) > 1 {
		places = around(columns, rows)
	}
	return func(yield func(grid.Cell) bool) {
		for x, y := range places {
			if !yield(grid.Cell{X: first.X + x*east, Y: first.Y + y*south}) {
				return
			}
		}
	}
}

// row steps by whole pitches along the axis on which more of them fit, and follows the drag on the other.
func (l Layout) row(from, way, pitch fixed.Vec) iter.Seq[grid.Cell] {
	length, step := fixed.Abs(way.X), pitch.X
	if int64(fixed.Abs(way.Y))*int64(pitch.X) > int64(length)*int64(pitch.Y) {
		length, step = fixed.Abs(way.Y), pitch.Y
	}
	return func(yield func(grid.Cell) bool) {
		for along := fixed.Dist(0); along < length+step/2; along += step {
			if !yield(l.CornerAt(from.Add(way.Scale(int64(along), int64(max(length, 1)))))) {
				return
			}
		}
	}
}

// stepsAlong returns how many copies one side of a dragged rectangle has, and the signed cells between them.
func stepsAlong(way fixed.Dist, pitch int32) (count, step int32) {
	length := fixed.Dist(pitch) * fixed.Cell
	count = 1 + int32((fixed.Abs(way)+length/2-1)/length)
	if way < 0 {
		return count, -pitch
	}
	return count, pitch
}

// toAndFro yields the column and row of each place in a rectangle, as a plough goes.
func toAndFro(columns, rows int32) iter.Seq2[int32, int32] {
	return func(yield func(x, y int32) bool) {
		for i := range columns * rows {
			x, y := i%columns, i/columns
			if y%2 == 1 {
				x = columns - 1 - x
			}
			if !yield(x, y) {
				return
			}
		}
	}
}

// around yields those of its edge, once round.
func around(columns, rows int32) iter.Seq2[int32, int32] {
	return func(yield func(x, y int32) bool) {
		var x, y int32
		for _, leg := range [...]struct{ east, south, steps int32 }{
			{1, 0, columns - 1}, {0, 1, rows - 1}, {-1, 0, columns - 1}, {0, -1, rows - 1},
		} {
			for range leg.steps {
				if !yield(x, y) {
					return
				}
				x, y = x+leg.east, y+leg.south
			}
		}
	}
}
