package maps

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
)

// pixel is a place or a shift in Tiled's coordinates.
type pixel struct{ x, y float64 }

type markerKind uint8

const (
	startMarker markerKind = iota
	massMarker
	wreckMarker
)

// marker is an object of the file: a start, a mass spot or a wreck.
type marker struct {
	id      int32
	kind    markerKind
	pos     fixed.Vec
	seat    int // of a start, from 1; 0 if the file does not say
	unit    string
	heading fixed.Angle
}

// startGap is the least distance between starts: commanders must not overlap.
const startGap = 4 * fixed.Cell

func (r *reader) collect(objects []tmxObject, offset pixel) error {
	for i := range objects {
		o := &objects[i]
		if o.Text != nil {
			continue // the author's note
		}
		if len(r.markers) == grid.MaxStarts+grid.MaxSpots+grid.MaxWrecks {
			return fmt.Errorf("a map may have at most %d starts, %d mass spots and %d wrecks", grid.MaxStarts, grid.MaxSpots, grid.MaxWrecks)
		}
		k, err := r.marker(o, offset)
		if err != nil {
			return fmt.Errorf("object %d: %w", o.ID, err)
		}
		r.markers = append(r.markers, k)
	}
	return nil
}

func (r *reader) marker(o *tmxObject, offset pixel) (marker, error) {
	if o.Template != "" {
		return marker{}, errors.New("it uses a template; detach it in Tiled")
	}
	shown := cmp.Or(r.tiles[o.GID&^flipFlags], &tile{})
	property := func(name string) string { return cmp.Or(o.Properties.get(name), shown.Properties.get(name)) }
	kind, err := choose("its class", cmp.Or(o.Class, o.Type, shown.Class, shown.Type, o.Name), "start", "mass", "wreck")
	if err != nil {
		return marker{}, err
	}
	centre := o.centre(shown.alignment)
	x, y := (centre.x+offset.x)/float64(r.file.TileWidth), (centre.y+offset.y)/float64(r.file.TileHeight)
	if onMap := x >= 0 && x < float64(r.m.Width) && y >= 0 && y < float64(r.m.Height); !onMap {
		return marker{}, errors.New("it is off the map")
	}
	k := marker{id: o.ID, kind: markerKind(kind), pos: r.m.Clamp(fixed.Vec{X: toDist(x), Y: toDist(y)})}
	switch k.kind {
	case startMarker:
		if text := property("seat"); text != "" {
			if k.seat, err = strconv.Atoi(text); err != nil || k.seat < 1 || k.seat > grid.MaxStarts {
				return marker{}, fmt.Errorf("its seat is %.20q, but must be 1 to %d", text, grid.MaxStarts)
			}
		}
	case massMarker:
		k.pos = grid.Footprint(k.pos, grid.SpotSize).Centre()
	case wreckMarker:
		if k.unit = property("unit"); k.unit == "" {
			return marker{}, errors.New(`a wreck needs the property "unit", such as "tank"`)
		}
		k.heading = fixed.Angle(int32(math.Round(math.Mod(o.Rotation, 360) / 180 * float64(fixed.Half))))
	}
	return k, nil
}

func toDist(cells float64) fixed.Dist { return fixed.Dist(math.Round(cells * float64(fixed.Cell))) }

// centre returns an object's middle. X and Y give its anchor, around which it
// turns: the top left of a shape, and for a tile what its tileset says.
func (o *tmxObject) centre(alignment string) pixel {
	switch {
	case o.GID == 0:
		alignment = "topleft"
	case alignment == "" || alignment == "unspecified":
		alignment = "bottomleft"
	}
	var d pixel
	if strings.HasSuffix(alignment, "left") {
		d.x = o.Width / 2
	} else if strings.HasSuffix(alignment, "right") {
		d.x = -o.Width / 2
	}
	if strings.HasPrefix(alignment, "top") {
		d.y = o.Height / 2
	} else if strings.HasPrefix(alignment, "bottom") {
		d.y = -o.Height / 2
	}
	sin, cos := math.Sincos(o.Rotation * math.Pi / 180)
	return pixel{o.X + d.x*cos - d.y*sin, o.Y + d.x*sin + d.y*cos}
}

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
		return errors.New(`the map has no start; add an object of class "start" for each player`)
	}
	const last = grid.MaxStarts + 1
	slices.SortStableFunc(starts, func(a, b marker) int { return cmp.Or(a.seat, last) - cmp.Or(b.seat, last) })
	for i, k := range starts {
		for _, other := range starts[:i] {
			if k.seat != 0 && k.seat == other.seat {
				return fmt.Errorf("objects %d and %d both start seat %d", other.id, k.id, k.seat)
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
				return fmt.Errorf("the mass spots that are objects %d and %d overlap", other.id, k.id)
			}
		}
		m.Spots = append(m.Spots, k.pos)
	}
	return nil
}
