package nav

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/ackack-rts/ackack/sim/grid"
)

// A space is cut into square sectors, so that a building changes the labels of its own sector only.
const (
	sectorBits = 5
	sectorSide = 1 << sectorBits
)

// sector is the free cells of one square, as runs, sorted into parts: those that hang together within the square.
type sector struct {
	parts   int32
	sides   [sides][]run           // the runs along its border
	runs    []run                  // row by row
	firstOf [sectorSide + 1]uint16 // for each row and one more, its first run
}

// run is the free cells from, up to but without to, of one line of a sector.
type run struct {
	from, to uint8
	part     uint16 // while labelling, an earlier run of its part
}

// side is a border of a sector.
type side uint8

const (
	north side = iota
	west
	south
	east
	sides
)

func (s side) opposite() side { return s ^ 2 }

// cell returns a cell of the side, relative to the corner of its sector.
func (s side) cell(along int32) grid.Cell {
	const last = sectorSide - 1
	return [...]grid.Cell{north: {X: along}, west: {Y: along}, south: {X: along, Y: last}, east: {X: last, Y: along}}[s]
}

func (s *sector) row(y int32) []run { return s.runs[s.firstOf[y]:s.firstOf[y+1]] }

// label reads the sector with a north-west corner from a plane.
func (s *sector) label(p *plane, corner grid.Cell) {
	s.runs = s.runs[:0]
	for y := range int32(sectorSide) {
		free := p.row(min(corner.Y+y, p.height))[corner.X>>6] >> (corner.X & 63) & (1<<sectorSide - 1)
		for free != 0 {
			from := bits.TrailingZeros64(free)
			to := from + bits.TrailingZeros64(^(free >> from))
			s.runs = append(s.runs, run{uint8(from), uint8(to), uint16(len(s.runs))})
			free &^= 1<<to - 1
		}
		s.firstOf[y+1] = uint16(len(s.runs))
		if y == 0 {
			continue
		}
		for above, below := range touchingRuns(s.row(y-1), s.row(y)) {
			a, b := s.root(above.part), s.root(below.part)
			s.runs[max(a, b)].part = min(a, b)
		}
	}
	s.parts = 0
	for i := range s.runs {
		if r := &s.runs[i]; int(r.part) == i {
			r.part = uint16(s.parts)
			s.parts++
		} else {
			r.part = s.runs[r.part].part
		}
	}
	s.traceSides()
}

func (s *sector) root(i uint16) uint16 {
	for s.runs[i].part != i {
		parent := &s.runs[i].part
		*parent = s.runs[*parent].part
		i = *parent
	}
	return i
}

func (s *sector) traceSides() {
	s.sides[north], s.sides[south] = s.row(0), s.row(sectorSide-1)
	s.sides[west], s.sides[east] = s.sides[west][:0], s.sides[east][:0]
	for y := range uint8(sectorSide) {
		row := s.row(int32(y))
		if len(row) == 0 {
			continue
		}
		if first := row[0]; first.from == 0 {
			s.extendSide(west, y, first.part)
		}
		if last := row[len(row)-1]; last.to == sectorSide {
			s.extendSide(east, y, last.part)
		}
	}
}

func (s *sector) extendSide(which side, y uint8, part uint16) {
	runs := s.sides[which]
	if last := len(runs) - 1; last >= 0 && runs[last].to == y {
		runs[last].to++
		return
	}
	s.sides[which] = append(runs, run{y, y + 1, part})
}

// linksLike reports whether two sectors look the same to their neighbours.
func (s *sector) linksLike(o *sector) bool {
	return s.parts == o.parts && slices.EqualFunc(s.sides[:], o.sides[:], slices.Equal)
}

// touchingRuns yields the pairs of runs that lie side by side, of two neighbouring lines.
func touchingRuns(a, b []run) iter.Seq2[run, run] {
	return func(yield func(run, run) bool) {
		for len(a) > 0 && len(b) > 0 {
			if a[0].from < b[0].to && b[0].from < a[0].to && !yield(a[0], b[0]) {
				return
			}
			if a[0].to < b[0].to {
				a = a[1:]
			} else {
				b = b[1:]
			}
		}
	}
}
