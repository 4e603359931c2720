// Unitsheet draws every unit and building with the game's renderer, and saves the sheets that the manual shows.
//
//	go run ./tools/unitsheet -out docs/images
//
// It opens a window for a moment, so it needs a display.
package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"image"
	"image/draw"
	"image/jpeg"
	"os"
	"path/filepath"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"golang.org/x/image/font/gofont/gomedium"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/assets/art"
	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/assets/shapes"
	"github.com/ackack-rts/ackack/assets/terrain"
	"github.com/ackack-rts/ackack/render"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

func main() {
	out := flag.String("out", "docs/images", "the folder for units.jpg and units-grey.jpg")
	zoom := flag.Float64("zoom", 48, "pixels per cell on the colour sheet")
	state := flag.String("state", "new", "new, rising, damaged or wrecked")
	flag.Parse()
	if err := ebiten.RunGame(once(func() error { return saveSheets(*out, *zoom, *state) })); err != nil {
		fmt.Fprintln(os.Stderr, "unitsheet:", lang.Error(err))
		os.Exit(1)
	}
}

// once is a game that does one thing, where the graphics card can be read.
type once func() error

func (do once) Update() error {
	if err := do(); err != nil {
		return err
	}
	return ebiten.Termination
}
func (once) Draw(*ebiten.Image)         {}
func (once) Layout(w, h int) (int, int) { return w, h }

func saveSheets(folder string, zoom float64, state string) error {
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	r := assets.Rules()
	atlas, _ := art.Bake(context.Background(), r, func(float64) {}) // it fails only if cancelled
	sprites := render.NewSprites(r, atlas)
	colour, colourErr := drawSheet(r, sprites, zoom, state)
	small, smallErr := drawSheet(r, sprites, camera.DefaultZoom, state)
	if err := cmp.Or(colourErr, smallErr); err != nil {
		return err
	}
	grey := image.NewGray(small.Bounds())
	draw.Draw(grey, grey.Rect, small, image.Point{}, draw.Src)
	return errors.Join(save(folder, "units.jpg", colour), save(folder, "units-grey.jpg", grey))
}

func save(folder, name string, img image.Image) error {
	var data bytes.Buffer
	if err := jpeg.Encode(&data, img, &jpeg.Options{Quality: 93}); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(folder, name), data.Bytes(), 0o644)
}

// Sizes in cells.
const (
	mapSide     = 96
	border      = 24 // of the map, left out so that its edge does not show
	sheetWidth  = 34
	labelWidth  = 2.75
	labelHeight = 1.15
)

// entry is a unit's place on the sheet.
type entry struct {
	id         rules.TypeID
	at, label  camera.Place
	rowOnSheet int
}

// arrange lays the units out in rows, and returns the height of them all.
func arrange(r *rules.Rules) (entries []entry, height float64) {
	side := func(id rules.TypeID) float64 {
		u := r.Type(id)
		if u.IsBuilding() {
			return 2*camera.Cells(u.Radius) + .5
		}
		return 2.7*camera.Cells(u.Radius) + .2
	}
	ids := make([]rules.TypeID, len(r.Units))
	for i := range ids {
		ids[i] = rules.TypeID(i + 1)
	}
	// The large buildings go last, to share rows.
	slices.SortStableFunc(ids, func(a, b rules.TypeID) int { return int(r.Type(a).Size/5 - r.Type(b).Size/5) })
	height = .3
	for row := 0; len(ids) > 0; row++ {
		n, width, tallest := 0, 0.0, 0.0
		for ; n < len(ids) && (n == 0 || width+max(side(ids[n]), labelWidth) <= sheetWidth); n++ {
			width, tallest = width+max(side(ids[n]), labelWidth), max(tallest, side(ids[n]))
		}
		gap, x := (sheetWidth-width)/float64(n), float64(border)
		for _, id := range ids[:n] {
			room := max(side(id), labelWidth) + gap
			middle := camera.Place{X: x + room/2, Y: border + height + tallest/2}
			entries = append(entries, entry{id, middle, camera.Place{X: middle.X, Y: middle.Y + tallest/2}, row})
			x += room
		}
		ids, height = ids[n:], height+tallest+labelHeight
	}
	return entries, height + .3
}

// newFrame returns a frame in which the entries stand in plain sight.
func newFrame(r *rules.Rules, entries []entry, state string) (*view.Frame, error) {
	f := &view.Frame{Seat: view.Everyone, Players: make([]view.Player, 2)}
	for i, e := range entries {
		kind := r.Type(e.id)
		u := view.Unit{
			ID: order.UnitID(1<<order.SlotBits | i), Type: e.id, Owner: order.Seat(e.rowOnSheet % 2), Pos: e.at.Vec(),
			Health: kind.Health, Built: view.Full, Turrets: [rules.MaxWeapons]fixed.Angle{325 * fixed.Degree},
			Altitude: kind.Altitude / 6,
		}
		if !kind.IsBuilding() {
			u.Heading = 310 * fixed.Degree
		}
		if kind.Flies() {
			u.Speed = kind.Speed
		}
		switch state {
		case "new":
		case "rising":
			u.Built = view.Share(250 + i%3*220)
		case "damaged":
			u.Health = kind.Health / int32(2+i%3*3)
		case "wrecked":
			wreck := view.Wreck{ID: order.WreckID(i + 1), Type: e.id, Pos: u.Pos, Heading: u.Heading, Mass: kind.Cost.Mass}
			f.Wrecks = append(f.Wrecks, wreck)
			continue
		default:
			return nil, fmt.Errorf("no state is called %q", state)
		}
		f.Units = append(f.Units, u)
	}
	return f, nil
}

func drawSheet(r *rules.Rules, sprites *render.Sprites, zoom float64, state string) (*image.RGBA, error) {
	entries, height := arrange(r)
	frame, err := newFrame(r, entries, state)
	if err != nil {
		return nil, err
	}
	m := grid.New(mapSide, mapSide)
	land, _ := terrain.Bake(context.Background(), m, func(float64) {}) // it fails only if cancelled
	field := render.NewBattlefield(sprites, m, land, shapes.Bake())
	defer field.Close()
	corner := camera.Place{X: border, Y: border}
	v := camera.View{Corner: corner, Scale: zoom, Width: sheetWidth * zoom, Height: height * zoom, Density: 1}
	canvas := ebiten.NewImage(int(v.Width), int(v.Height))
	// The ground takes some frames to reach its full detail.
	for frame.Tick = 1; frame.Tick < 16; frame.Tick++ {
		field.Advance(frame)
		field.Draw(canvas, v, 1, nil)
	}
	if err := label(canvas, v, r, sprites, entries); err != nil {
		return nil, err
	}
	pixels := image.NewRGBA(canvas.Bounds())
	canvas.ReadPixels(pixels.Pix)
	return pixels, nil
}

// label writes each unit's name under its icon, which has the size it has in play.
func label(canvas *ebiten.Image, v camera.View, r *rules.Rules, sprites *render.Sprites, entries []entry) error {
	font, err := text.NewGoTextFaceSource(bytes.NewReader(gomedium.TTF))
	if err != nil {
		return err
	}
	const iconSide = 21
	face := &text.GoTextFace{Source: font, Size: min(v.Scale*.33, 14)}
	for _, e := range entries {
		at := v.Pixel(e.label)
		var icon ebiten.DrawImageOptions
		icon.GeoM.Translate(float64(int(at.X)-iconSide/2), float64(int(at.Y)))
		canvas.DrawImage(sprites.Icon(e.id, art.Team(e.rowOnSheet%2).Colour(), iconSide), &icon)
		for _, pass := range [...]struct{ offset, light float32 }{{1, 0}, {0, 1}} {
			var name text.DrawOptions
			name.PrimaryAlign = text.AlignCenter
			name.GeoM.Translate(at.X+float64(pass.offset), at.Y+iconSide+float64(pass.offset))
			name.ColorScale.Scale(pass.light, pass.light, pass.light, 1)
			text.Draw(canvas, r.Type(e.id).Name, face, &name)
		}
	}
	return nil
}
