package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"

	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	fraction "golang.org/x/image/math/fixed"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

const (
	panelsWide = 6 // on a sheet
	panelsHigh = 4
	panelSide  = 320 // pixels
	lineHeight = 13
)

// sheets draws the contact sheets of a match, named for its seed and their number.
type sheets struct {
	folder      string // none are drawn without one
	from, every fixed.Tick
	saved       int
	panels      []panel // of the next sheet
}

// due reports whether a match gets a panel at this tick.
func (s *sheets) due(tick fixed.Tick, over bool) bool {
	return s.folder != "" && (over || tick >= s.from && (tick-s.from)%s.every == 0)
}

// add appends a panel, and saves the sheet if that fills it or is the last.
func (s *sheets) add(seed uint64, next panel, last bool) error {
	s.panels = append(s.panels, next)
	if !last && len(s.panels) < panelsWide*panelsHigh {
		return nil
	}
	pitch := next.Rect.Size().Add(image.Pt(2, 0))
	sheet := image.NewRGBA(image.Rect(0, 0, pitch.X*panelsWide, pitch.Y*((len(s.panels)-1)/panelsWide+1)))
	for i, p := range s.panels {
		draw.Draw(sheet, p.Rect.Add(image.Pt(i%panelsWide*pitch.X, i/panelsWide*pitch.Y)), p.RGBA, image.Point{}, draw.Src)
	}
	s.panels = nil
	s.saved++
	var file bytes.Buffer
	if err := errors.Join(png.Encode(&file, sheet), os.MkdirAll(s.folder, 0o755)); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(s.folder, fmt.Sprintf("%d-%d.png", seed, s.saved)), file.Bytes(), 0o666)
}

func seatColour(seat order.Seat) color.RGBA {
	return [order.MaxSeats]color.RGBA{
		{90, 170, 255, 255}, {255, 90, 80, 255}, {90, 230, 110, 255}, {255, 220, 70, 255},
		{220, 120, 255, 255}, {70, 235, 225, 255}, {255, 160, 60, 255}, {255, 170, 200, 255},
	}[seat]
}

// panel is a picture of the whole map at one moment, over a line of text for each seat.
type panel struct {
	*image.RGBA
	side int32 // of the map, in cells
}

// drawPanel draws a frame without fog. Buildings are dim squares, turrets bright
// ones, land units dots, aircraft crosses, shots white, and commanders framed in white.
func drawPanel(r *rules.Rules, ground *grid.Map, f *view.Frame) panel {
	height := panelSide + lineHeight*len(f.Players) + 4
	p := panel{image.NewRGBA(image.Rect(0, 0, panelSide, height)), max(ground.Width, ground.Height)}
	colours := map[grid.Terrain]color.RGBA{
		grid.Ground: {48, 48, 48, 255}, grid.Shallows: {40, 52, 70, 255}, grid.Water: {15, 25, 60, 255},
	}
	draw.Draw(p.RGBA, p.Rect, image.Black, image.Point{}, draw.Src)
	for i := range int32(panelSide * panelSide) {
		x, y := i%panelSide, i/panelSide
		terrain := ground.At(grid.Cell{X: x * p.side / panelSide, Y: y * p.side / panelSide})
		p.Set(int(x), int(y), cmp.Or(colours[terrain], color.RGBA{12, 12, 12, 255}))
	}
	for _, spot := range ground.Spots {
		p.box(spot, 3, 3, color.Gray{Y: 130})
	}
	for _, u := range f.Units {
		kind, c := r.Type(u.Type), seatColour(u.Owner)
		size := max(int(kind.Size*panelSide/p.side), 2)
		switch {
		case kind.IsBuilding() && !kind.Armed():
			p.box(u.Pos, size, size, color.RGBA{c.R / 5 * 3, c.G / 5 * 3, c.B / 5 * 3, 255})
		case kind.Flies():
			p.box(u.Pos, 5, 1, c)
			p.box(u.Pos, 1, 5, c)
		case u.Type == r.Commander:
			p.box(u.Pos, 8, 8, color.White)
			p.box(u.Pos, 4, 4, c)
		default:
			p.box(u.Pos, size, size, c)
		}
	}
	for _, shot := range f.Shots {
		p.box(shot.Pos.Flat(), 1, 1, color.White)
	}
	p.write(lineHeight, color.White, clock(f.Tick))
	for seat := range order.Seat(len(f.Players)) {
		p.write(panelSide+lineHeight*int(seat+1), seatColour(seat), caption(r, f, seat))
	}
	return p
}

func (p panel) box(at fixed.Vec, width, height int, c color.Color) {
	pixel := func(d fixed.Dist) int { return int(int64(d) * panelSide / int64(fixed.Dist(p.side)*fixed.Cell)) }
	area := image.Rect(0, 0, width, height).Add(image.Pt(pixel(at.X)-width/2, pixel(at.Y)-height/2))
	draw.Draw(p.RGBA, area.Intersect(image.Rect(0, 0, panelSide, panelSide)), image.NewUniform(c), image.Point{}, draw.Src)
}

func (p panel) write(y int, c color.Color, text string) {
	pen := font.Drawer{Dst: p.RGBA, Src: image.NewUniform(c), Face: basicfont.Face7x13, Dot: fraction.P(3, y)}
	pen.DrawString(text)
}

// caption gives a seat's income and store of Mass and of Energy, its Army's mass and its Commander's health.
func caption(r *rules.Rules, f *view.Frame, seat order.Seat) string {
	var army rules.Amount
	var health int32
	for _, u := range f.Units {
		switch kind := r.Type(u.Type); {
		case u.Owner != seat || u.Built < view.Full:
		case u.Type == r.Commander:
			health = u.Health * 100 / kind.Health
		case kind.Armed() && !kind.IsBuilding():
			army += kind.Cost.Mass
		}
	}
	const perSecond = rules.Whole / rules.Amount(fixed.Second)
	e := f.Players[seat].Economy
	return fmt.Sprintf("M+%d %d%%  E+%d %d%%  A %d  C %d%%",
		e.Income.Mass/perSecond, e.Stored.Mass*100/max(e.Capacity.Mass, 1),
		e.Income.Energy/perSecond, e.Stored.Energy*100/max(e.Capacity.Energy, 1), army/rules.Whole, health)
}
