package main

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/assets/art"
	"github.com/ackack-rts/ackack/assets/shapes"
	"github.com/ackack-rts/ackack/assets/terrain"
	"github.com/ackack-rts/ackack/assets/vision"
	"github.com/ackack-rts/ackack/render"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// zooms are in pixels to a cell. From nearer, a unit's shape and shadow set it off; from farther, icons stay the same.
var zooms = [...]float64{20, 16, 14, 12.3, 12, 8, 5}

var palettes = []struct {
	name string
	grid.Palette
}{{"temperate", grid.Temperate}, {"desert", grid.Desert}, {"ice", grid.Ice}, {"volcanic", grid.Volcanic}}

var grounds = []struct {
	name    string
	terrain grid.Terrain
	level   grid.Level
}{{"plain", grid.Ground, 18}, {"plateau", grid.Ground, 42}, {"shallows", grid.Shallows, 8}, {"deep", grid.Water, 8}}

// The units stand in a row for each seat.
const (
	mapSide = 64
	pitch   = 2.5 // cells
	border  = 4
)

// stage is what all maps share.
type stage struct {
	rules   *rules.Rules
	sprites *render.Sprites
	shapes  *image.RGBA
	kinds   []rules.TypeID // those that are small enough to be lost
}

func newStage() *stage {
	r := assets.Rules()
	atlas, _ := art.Bake(context.Background(), r, func(float64) {}) // it fails only if cancelled
	s := &stage{rules: r, sprites: render.NewSprites(r, atlas), shapes: shapes.Bake()}
	for i := range r.Units {
		if kind := &r.Units[i]; !kind.IsBuilding() && kind.Radius < fixed.Cell*3/4 {
			s.kinds = append(s.kinds, rules.TypeID(i+1))
		}
	}
	return s
}

// cast returns a frame of units, and one of their wrecks in the same places.
func (s *stage) cast() (units, wrecks *view.Frame) {
	units, wrecks = emptyFrame(), emptyFrame()
	for seat := range order.Seat(order.MaxSeats) {
		for i, id := range s.kinds {
			kind, n := s.rules.Type(id), len(units.Units)+1
			at := camera.Place{X: border + pitch*(float64(i)+.5), Y: border + pitch*(float64(seat)+.5)}.Vec()
			heading := fixed.Angle(n) * 37 * fixed.Degree
			units.Units = append(units.Units, view.Unit{
				ID: order.UnitID(n), Type: id, Owner: seat, Pos: at, Heading: heading,
				Altitude: kind.Altitude, Health: kind.Health, Built: view.Full,
			})
			wreck := view.Wreck{ID: order.WreckID(n), Type: id, Pos: at, Heading: heading, Mass: kind.Cost.Mass}
			wrecks.Wrecks = append(wrecks.Wrecks, wreck)
		}
	}
	return units, wrecks
}

func emptyFrame() *view.Frame {
	return &view.Frame{Seat: view.Everyone, Players: make([]view.Player, order.MaxSeats)}
}

func (s *survey) measure(palette, ground int) {
	m := grid.New(mapSide, mapSide)
	m.Palette = palettes[palette].Palette
	for i := range m.Terrain {
		m.Terrain[i], m.Levels[i] = grounds[ground].terrain, grounds[ground].level
	}
	land, _ := terrain.Bake(context.Background(), m, func(float64) {}) // it fails only if cancelled
	field := render.NewBattlefield(s.stage.sprites, m, land, s.stage.shapes)
	defer field.Close()
	field.SetQuality(render.Quality{Detail: render.Low}) // so that water stands still
	units, wrecks := s.stage.cast()
	for z, zoom := range zooms {
		c := newCamera(field, zoom, len(s.stage.kinds))
		backdrops := []backdrop{{"the ground", c.settled()}, {"its wreck", c.shoot(wrecks)}}
		for colours := range slices.Chunk(art.AllColours(), order.MaxSeats) {
			var bySeat art.SeatColours
			copy(bySeat[:], colours)
			field.SetColours(bySeat)
			picture := c.shoot(units)
			for _, u := range units.Units[:len(colours)*len(s.stage.kinds)] {
				if kind := s.stage.rules.Type(u.Type); kind.Flies() || kind.Terrain.Has(grounds[ground].terrain) {
					name := fmt.Sprint(kind.Key, " in ", bySeat[u.Owner], " on ", palettes[palette].name, " ", grounds[ground].name)
					s.compare(z, subject{name, bySeat[u.Owner], c.patch(u.Pos, kind), picture}, backdrops)
				}
			}
		}
		c.canvas.Deallocate()
	}
}

// backdrop is a picture from which a unit must stand out.
type backdrop struct {
	name    string
	picture *image.RGBA
}

// subject is a unit in a picture.
type subject struct {
	name    string
	colour  color.RGBA
	patch   []image.Point
	picture *image.RGBA
}

func (s *survey) compare(zoom int, unit subject, backdrops []backdrop) {
	eyes := vision.Eyes()
	s.coloured[zoom].consider(unit.coloured(&eyes[0], backdrops), func() string { return unit.name })
	for _, eye := range eyes {
		least := &s.colourBlind[zoom]
		if eye.Name == vision.Normal {
			least = &s.distance[zoom]
		}
		for _, b := range backdrops {
			var squares float64
			for _, p := range unit.patch {
				distance := eye.See(unit.picture.RGBAAt(p.X, p.Y)).From(eye.See(b.picture.RGBAAt(p.X, p.Y)))
				squares += distance * distance
			}
			where := func() string { return fmt.Sprintf("%s against %s, with %s", unit.name, b.name, eye.Name) }
			least.consider(math.Sqrt(squares/float64(len(unit.patch))), where)
		}
	}
}

// coloured counts the pixels that look more like the seat's colour than like any backdrop.
func (unit subject) coloured(eye *vision.Eye, backdrops []backdrop) (count float64) {
	colour := eye.See(unit.colour)
	for _, p := range unit.patch {
		seen := eye.See(unit.picture.RGBAAt(p.X, p.Y))
		miss := seen.From(colour)
		nearer := func(b backdrop) bool { return seen.From(eye.See(b.picture.RGBAAt(p.X, p.Y))) < miss }
		if miss < farthestShade && !slices.ContainsFunc(backdrops, nearer) {
			count++
		}
	}
	return count
}

// farthestShade is the CIE76 distance up to which a pixel still passes for a colour, in light or in shade.
const farthestShade = 30

// fixedCamera photographs the cast at one zoom.
type fixedCamera struct {
	field  *render.Battlefield
	view   camera.View
	canvas *ebiten.Image
}

func newCamera(field *render.Battlefield, zoom float64, columns int) fixedCamera {
	v := camera.View{
		Corner: camera.Place{X: border, Y: border}, Scale: zoom, Density: 1,
		Width: pitch * float64(columns) * zoom, Height: pitch * order.MaxSeats * zoom,
	}
	return fixedCamera{field, v, ebiten.NewImage(int(v.Width), int(v.Height))}
}

func (c fixedCamera) shoot(f *view.Frame) *image.RGBA {
	c.field.Advance(f)
	c.field.Draw(c.canvas, c.view, 1, nil)
	picture := image.NewRGBA(c.canvas.Bounds())
	c.canvas.ReadPixels(picture.Pix)
	return picture
}

// settled returns the bare ground, which takes some frames to reach its full detail.
func (c fixedCamera) settled() *image.RGBA {
	for last := c.shoot(emptyFrame()); ; {
		picture := c.shoot(emptyFrame())
		if slices.Equal(picture.Pix, last.Pix) {
			return picture
		}
		last = picture
	}
}

// patch returns the pixels of a unit, or of its icon.
func (c fixedCamera) patch(pos fixed.Vec, kind *rules.Unit) (pixels []image.Point) {
	const leastRadius, withRim = 5.5, 1.25 // pixels; radii
	at, radius := c.view.Pixel(camera.PlaceOf(pos)), max(withRim*camera.Cells(kind.Radius)*c.view.Scale, leastRadius)
	for y := int(at.Y - radius); float64(y) < at.Y+radius; y++ {
		for x := int(at.X - radius); float64(x) < at.X+radius; x++ {
			if math.Hypot(float64(x)+.5-at.X, float64(y)+.5-at.Y) < radius {
				pixels = append(pixels, image.Pt(x, y))
			}
		}
	}
	return pixels
}
