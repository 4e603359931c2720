package ai

import (
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
)

// plots is a set of the three by three plots of a lot.
type plots uint16

// lots is the town plan: square lots between streets as wide as the widest unit.
// Buildings stand only on lots, so none can wall a unit in. The plan depends
// on the map and the rules alone, so allies keep each other's streets clear.
type lots struct {
	land          *land
	plot          int32 // cells; a lot is three plots wide
	street        int32 // cells
	columns, rows int32
	margin        []int32 // by lot: cells of open ground all round it, up to the street's width
	unfit         []plots // by lot: bad ground and mass spots
	taken         []plots // by lot: unfit, built on or planned; good for one thought
}

func newLots(l *land, kinds roster) *lots {
	p := &lots{land: l, plot: 2, street: 2}
	for i := range kinds {
		if k := &kinds[i]; k.IsBuilding() {
			p.plot = max(p.plot, (k.Size+2)/3)
		} else {
			p.street = max(p.street, k.Size)
		}
	}
	p.columns, p.rows = l.Width/p.pitch()+1, l.Height/p.pitch()+1
	p.margin, p.unfit = make([]int32, p.columns*p.rows), make([]plots, p.columns*p.rows)
	for lot := range p.columns * p.rows {
		for area := p.area(lot); p.margin[lot] < p.street && l.open(area.Grow(p.margin[lot]+1)); {
			p.margin[lot]++
		}
	}
	for y := range l.Height {
		for x := range l.Width {
			if c := (grid.Cell{X: x, Y: y}); l.At(c) != grid.Ground {
				p.markCell(p.unfit, c)
			}
		}
	}
	for _, spot := range l.Spots {
		p.mark(p.unfit, grid.Footprint(spot, grid.SpotSize).Grow(1))
	}
	return p
}

func (p *lots) pitch() int32 { return 3*p.plot + p.street }

func (p *lots) area(lot int32) grid.Rect {
	return square(lot%p.columns*p.pitch()+p.street/2, lot/p.columns*p.pitch()+p.street/2, 3*p.plot)
}

func square(x, y, side int32) grid.Rect {
	return grid.Rect{Min: grid.Cell{X: x, Y: y}, Max: grid.Cell{X: x + side, Y: y + side}}
}

func (p *lots) markCell(set []plots, c grid.Cell) {
	x, y := c.X-p.street/2, c.Y-p.street/2
	column, row := x%p.pitch()/p.plot, y%p.pitch()/p.plot
	if x >= 0 && y >= 0 && column < 3 && row < 3 {
		set[y/p.pitch()*p.columns+x/p.pitch()] |= 1 << (row*3 + column)
	}
}

func (p *lots) mark(set []plots, r grid.Rect) {
	r = r.Intersect(p.land.Bounds())
	// No plot is missed by steps of a plot's width, if the last cell is visited too.
	for y := r.Min.Y; y < r.Max.Y+p.plot-1; y += p.plot {
		for x := r.Min.X; x < r.Max.X+p.plot-1; x += p.plot {
			p.markCell(set, grid.Cell{X: min(x, r.Max.X-1), Y: min(y, r.Max.Y-1)})
		}
	}
}

func (p *lots) clear() { p.taken = append(p.taken[:0], p.unfit...) }

// occupy marks the ground of a building. A person's factory may stand anywhere, so its exit is marked too.
func (p *lots) occupy(k *kind, pos fixed.Vec) {
	r := grid.Footprint(pos, k.Size)
	if k.role == landFactory {
		r.Max.Y += p.street
	}
	p.mark(p.taken, r)
}

// place returns where on a lot a building can stand.
func (p *lots) place(lot int32, k *kind) (fixed.Vec, bool) {
	span, area := (k.Size+p.plot-1)/p.plot, p.area(lot)
	rows := 3 - span
	if span == 1 {
		rows = 1 // two rows only: a ring of small buildings would shut in whatever stood in its middle
	}
	line := plots(1)<<span - 1
	shape := (line | line<<3 | line<<6) & (1<<(3*span) - 1)
	for row := int32(0); row <= rows; row++ {
		for column := int32(0); column <= 3-span; column++ {
			if p.taken[lot]&(shape<<(row*3+column)) == 0 {
				return square(area.Min.X+column*p.plot, area.Min.Y+row*p.plot, k.Size).Centre(), true
			}
		}
	}
	return fixed.Vec{}, false
}

// handicap returns the cells of detour that are worth it to avoid a lot, or unreachable.
func (p *lots) handicap(lot int32, k *kind) int32 {
	margin, need := p.margin[lot], int32(1)
	if k.role == landFactory || k.role == titan {
		need = 2
	}
	if margin < need {
		return unreachable
	}
	handicap := (p.street - margin) * 5
	if k.Size <= p.plot && p.taken[lot] == 0 {
		handicap += 6 // keep whole lots for what needs them
	}
	return handicap
}
