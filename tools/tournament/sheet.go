package main

import (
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

// Sizes in pixels.
const (
	panelSide  = 320
	lineHeight = 13
	panelsWide = 6
)

// sheet is a contact sheet: a whole match at a glance, with a panel for each minute.
type sheet struct {
	rules  *rules.Rules
	ground *grid.Map
	names  []string // by seat
	panels []*image.RGBA
}

func seatColour(seat order.Seat) color.RGBA {
	return [order.MaxSeats]color.RGBA{
		{90, 170, 255, 255}, {255, 90, 80, 255}, {90, 230, 110, 255}, {255, 220, 70, 255},
		{220, 120, 255, 255}, {70, 235, 225, 255}, {255, 160, 60, 255}, {255, 170, 200, 255},
	}[seat]
}

func groundColour(t grid.Terrain) color.Color {
	switch t {
	case grid.Ground:
		return color.Gray{Y: 48}
	case grid.Shallows:
		return color.RGBA{40, 52, 70, 255}
	case grid.Water:
		return color.RGBA{15, 25, 60, 255}
	default:
		return color.Gray{Y: 12}
	}
}

// draw adds a panel. Buildings are dim squares, land units bright dots, aircraft crosses and shots white.
func (s *sheet) draw(f *view.Frame) {
	panel := image.NewRGBA(image.Rect(0, 0, panelSide, panelSide+lineHeight*len(s.names)+4))
	side := max(s.ground.Width, s.ground.Height)
	box := func(p fixed.Vec, width, height int, c color.Color) {
		pixel := func(d fixed.Dist) int { return int(int64(d) * panelSide / int64(fixed.Dist(side)*fixed.Cell)) }
		area := image.Rect(0, 0, width, height).Add(image.Pt(pixel(p.X)-width/2, pixel(p.Y)-height/2))
		draw.Draw(panel, area.Intersect(image.Rect(0, 0, panelSide, panelSide)), image.NewUniform(c), image.Point{}, draw.Src)
	}
	draw.Draw(panel, panel.Rect, image.Black, image.Point{}, draw.Src)
	for i := range int32(panelSide * panelSide) {
		x, y := i%panelSide, i/panelSide
		panel.Set(int(x), int(y), groundColour(s.ground.At(grid.Cell{X: x * side / panelSide, Y: y * side / panelSide})))
	}
	for _, spot := range s.ground.Spots {
		box(spot, 3, 3, color.Gray{Y: 130})
	}
	armies := make([]rules.Amount, len(s.names))
	for _, u := range f.Units {
		kind, c := s.rules.Type(u.Type), seatColour(u.Owner)
		size := max(int(kind.Size*panelSide/side), 2)
		switch {
		case kind.Class == rules.Building && !kind.Armed():
			box(u.Pos, size, size, color.RGBA{c.R / 5 * 3, c.G / 5 * 3, c.B / 5 * 3, 255})
		case kind.Class == rules.Air:
			box(u.Pos, 5, 1, c)
			box(u.Pos, 1, 5, c)
		case u.Type == s.rules.Commander:
			box(u.Pos, 8, 8, color.White)
			box(u.Pos, 4, 4, c)
		default:
			box(u.Pos, size, size, c)
		}
		if kind.Armed() && kind.Class != rules.Building && u.Type != s.rules.Commander && u.Built == view.Full {
			armies[u.Owner] += kind.Cost.Mass
		}
	}
	for _, shot := range f.Shots {
		box(shot.Pos.Flat(), 1, 1, color.White)
	}
	write := func(y int, c color.Color, text string) {
		(&font.Drawer{Dst: panel, Src: image.NewUniform(c), Face: basicfont.Face7x13, Dot: fraction.P(3, y)}).DrawString(text)
	}
	write(lineHeight, color.White, clock(f.Tick))
	for seat, name := range s.names {
		if len(s.panels) > 0 {
			name = describe(f.Players[seat].Economy, armies[seat])
		}
		write(panelSide+lineHeight*(seat+1), seatColour(order.Seat(seat)), name)
	}
	s.panels = append(s.panels, panel)
}

// describe gives the income and the fill of the store, of mass and of energy, and the army's mass.
func describe(e view.Economy, army rules.Amount) string {
	const perSecond = rules.Whole / rules.Amount(fixed.Second)
	return fmt.Sprintf("M +%d %d%%  E +%d %d%%  army %d", e.Income.Mass/perSecond, e.Stored.Mass*100/max(e.Capacity.Mass, 1),
		e.Income.Energy/perSecond, e.Stored.Energy*100/max(e.Capacity.Energy, 1), army/rules.Whole)
}

func (s *sheet) save(path string) error {
	pitch := s.panels[0].Rect.Size().Add(image.Pt(2, 0))
	whole := image.NewRGBA(image.Rect(0, 0, pitch.X*panelsWide, pitch.Y*((len(s.panels)-1)/panelsWide+1)))
	for i, panel := range s.panels {
		draw.Draw(whole, panel.Rect.Add(image.Pt(i%panelsWide*pitch.X, i/panelsWide*pitch.Y)), panel, image.Point{}, draw.Src)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	return errors.Join(png.Encode(file, whole), file.Close())
}
