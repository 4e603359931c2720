package game

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/maps"
	"github.com/ackack-rts/ackack/render"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
)

// mapShelf holds the maps to choose from, and their pictures. The zero value is ready.
type mapShelf struct {
	fields   []*grid.Map
	pictures map[*grid.Map]*ebiten.Image
	asked    *grid.Map // last, and its place in fields
	place    int
}

// first returns the first built-in map, reading them all if that is still to do.
func (s *mapShelf) first() *grid.Map {
	if s.fields == nil {
		s.fields, s.pictures = maps.Builtin(), map[*grid.Map]*ebiten.Image{}
	}
	return s.fields[0]
}

// with returns the built-in maps, and any other that the player has met, m included.
func (s *mapShelf) with(m *grid.Map) []*grid.Map {
	s.index(m)
	return s.fields
}

// index returns where a map stands on the shelf. One that a host has sent is a copy, and is known by its content.
func (s *mapShelf) index(m *grid.Map) int {
	const mostMaps = 12
	s.first()
	if m != s.asked {
		s.asked, s.place = m, slices.IndexFunc(s.fields, func(f *grid.Map) bool { return sameMap(f, m) })
	}
	if s.place < 0 {
		if len(s.fields) == mostMaps {
			delete(s.pictures, s.fields[mostMaps-1])
			s.fields = s.fields[:mostMaps-1]
		}
		s.fields, s.place = append(s.fields, m), len(s.fields)
	}
	return s.place
}

func sameMap(a, b *grid.Map) bool {
	if len(a.Wrecks)+len(b.Wrecks) == 0 { // decoding may make an empty list of a nil one
		bare := *a
		bare.Wrecks = b.Wrecks
		a = &bare
	}
	return reflect.DeepEqual(a, b)
}

// show paints a map's picture in a frame, and returns where the picture lies.
func (s *mapShelf) show(a *app, m *grid.Map, frame widget.Rect) widget.Rect {
	m = s.with(m)[s.index(m)]
	area := frame.Inset(1, 1).Fitted(float64(m.Width), float64(m.Height))
	side, picture := a.pixels(max(area.W, area.H)), s.pictures[m]
	// While the window is dragged larger, a picture that is nearly large enough will do.
	if picture == nil || max(picture.Bounds().Dx(), picture.Bounds().Dy()) < side*9/10 {
		picture = render.Preview(m, side)
		s.pictures[m] = picture
	}
	a.ui.Fill(frame, 0, widget.Well)
	a.ui.Picture(area, picture, widget.White)
	a.ui.Outline(frame, 0, 1, widget.Edge)
	return area
}

func mapName(m *grid.Map) string { return cmp.Or(m.Name, "Unnamed map") }

// onPicture returns where a place lies on a picture of the whole map.
func onPicture(picture widget.Rect, m *grid.Map, p fixed.Vec) widget.Point {
	size := m.Size()
	return widget.Point{X: picture.X + picture.W*float64(p.X)/float64(size.X), Y: picture.Y + picture.H*float64(p.Y)/float64(size.Y)}
}
