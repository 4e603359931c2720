package maps

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
)

type markerKind uint8

const (
	startMarker markerKind = iota
	massMarker
	wreckMarker
	markerKinds
)

func markerNames() []string { return []string{"start", "mass", "wreck"} }

var errNoStart = errors.New(`the map has no start; add an object of class "start" for each player`)

// marker is an object of the file: a start, a mass spot or a wreck.
type marker struct {
	id      int32
	kind    markerKind
	pos     fixed.Vec
	seat    int // of a start, from 1; 0 if the file does not say
	unit    string
	heading fixed.Angle
	hidden  bool
}

// startGap is the least distance between starts: commanders must not overlap.
const startGap = 4 * fixed.Cell

// markers reads the object layers. As with tiles, hidden objects count only
// where none of their kind is visible.
func (r *reader) markers(layers []layer) ([]marker, error) {
	var markers []marker
	var visible [markerKinds]bool
	for _, l := range layers {
		for i := range l.Objects {
			k, ok, err := r.marker(&l.Objects[i], l)
			if err != nil {
				return nil, l.blame(fmt.Errorf("object %d: %w", l.Objects[i].ID, err))
			}
			if !ok {
				continue
			}
			if len(markers) == grid.MaxStarts+grid.MaxSpots+grid.MaxWrecks {
				return nil, fmt.Errorf("a map may have at most %d starts, %d mass spots and %d wrecks", grid.MaxStarts, grid.MaxSpots, grid.MaxWrecks)
			}
			markers, visible[k.kind] = append(markers, k), visible[k.kind] || !k.hidden
		}
	}
	return slices.DeleteFunc(markers, func(k marker) bool { return k.hidden && visible[k.kind] }), nil
}

// marker returns false for a note or a decoration.
func (r *reader) marker(file *tmxObject, l layer) (k marker, ok bool, err error) {
	o, err := r.complete(file)
	if err != nil || o.note {
		return k, false, err
	}
	kinds, hidden := markerNames(), l.hidden || o.hidden
	class := cmp.Or(o.class, o.name)
	if !slices.Contains(kinds, fold(class)) && (o.class == "" || hidden) {
		return k, false, nil
	}
	kind, err := choose("its class", class, kinds...)
	if err != nil {
		return k, false, err
	}
	x, y := r.inCells(pixel{o.middle.x + l.offset.x, o.middle.y + l.offset.y})
	if onMap := x >= 0 && x < float64(r.m.Width) && y >= 0 && y < float64(r.m.Height); !onMap {
		return k, false, fmt.Errorf("it is off the map, at (%.6g, %.6g); move or delete it", math.Floor(x), math.Floor(y))
	}
	k = marker{id: file.ID, kind: markerKind(kind), pos: r.m.Clamp(fixed.Vec{X: toDist(x), Y: toDist(y)}), hidden: hidden}
	return k, true, k.describe(&o)
}

// describe reads what only one kind of marker has.
func (k *marker) describe(o *object) (err error) {
	switch k.kind {
	case startMarker:
		if text := o.property("seat"); text != "" {
			if k.seat, err = strconv.Atoi(text); err != nil || k.seat < 1 || k.seat > grid.MaxStarts {
				return fmt.Errorf("its seat is %.20q, but must be 1 to %d", text, grid.MaxStarts)
			}
		}
	case massMarker:
		k.pos = grid.Footprint(k.pos, grid.SpotSize).Centre()
	case wreckMarker:
		if k.unit = o.property("unit"); k.unit == "" {
			return errors.New(`a wreck needs the property "unit", such as "tank"`)
		}
		k.unit = fold(k.unit)
		k.heading = fixed.Angle(int32(math.Round(math.Mod(o.rotation, 360) / 180 * float64(fixed.Half))))
	}
	return nil
}

func toDist(cells float64) fixed.Dist { return fixed.Dist(math.Round(cells * float64(fixed.Cell))) }

// placeMarkers puts the objects on the map. Starts go by their seats, and those
// without one follow in the order of the file.
func placeMarkers(m *grid.Map, markers []marker) error {
	var starts, spots []marker
	for _, k := range markers {
		switch k.kind {
		case startMarker:
			starts = append(starts, k)
		case massMarker:
			spots = append(spots, k)
		case wreckMarker:
			m.Wrecks = append(m.Wrecks, grid.Wreck{Unit: k.unit, Pos: k.pos, Heading: k.heading})
		}
	}
	if len(starts) == 0 {
		return errNoStart
	}
	if len(starts) > grid.MaxStarts {
		return fmt.Errorf("the map has %d starts; the limit is %d", len(starts), grid.MaxStarts)
	}
	const last = grid.MaxStarts + 1
	slices.SortStableFunc(starts, func(a, b marker) int { return cmp.Or(a.seat, last) - cmp.Or(b.seat, last) })
	for i, k := range starts {
		for _, other := range starts[:i] {
			if k.seat != 0 && k.seat == other.seat {
				return fmt.Errorf(`objects %d and %d both start seat %d; change the property "seat" of the one at cell %s`,
					other.id, k.id, k.seat, cellName(grid.CellAt(k.pos)))
			}
			if k.pos.Sub(other.pos).LenSquared() < startGap.Squared() {
				return fmt.Errorf("the starts that are objects %d and %d are less than %d cells apart", other.id, k.id, startGap/fixed.Cell)
			}
		}
		m.Starts = append(m.Starts, k.pos)
	}
	for i, k := range spots {
		for _, other := range spots[:i] {
			if grid.Footprint(k.pos, grid.SpotSize).Overlaps(grid.Footprint(other.pos, grid.SpotSize)) {
				return fmt.Errorf("the mass spots that are objects %d and %d overlap, at cell %s", other.id, k.id, cellName(grid.CellAt(k.pos)))
			}
		}
		m.Spots = append(m.Spots, k.pos)
	}
	return nil
}
