package main

import (
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"

	"github.com/ackack-rts/ackack/sim/fixed"
)

// The panels of a sheet.
const (
	panelsWide = 6
	panelsHigh = 4
)

// sheets tells whether and when matches are drawn.
type sheets struct {
	folder      string // none are drawn without one
	from, every fixed.Tick
}

// due reports whether a match gets a panel at this tick.
func (s sheets) due(tick fixed.Tick, over bool) bool {
	return s.folder != "" && (over || tick >= s.from && (tick-s.from)%s.every == 0)
}

// album is the contact sheets of one match, named for its seed and their number.
type album struct {
	folder string
	seed   uint64
	saved  int
	panels []*image.RGBA // of the next sheet
}

// add appends a panel, and saves the sheet if that fills it or is the last.
func (a *album) add(panel *image.RGBA, last bool) error {
	if a.panels = append(a.panels, panel); !last && len(a.panels) < panelsWide*panelsHigh {
		return nil
	}
	pitch := panel.Rect.Size().Add(image.Pt(2, 0))
	sheet := image.NewRGBA(image.Rect(0, 0, pitch.X*panelsWide, pitch.Y*((len(a.panels)-1)/panelsWide+1)))
	for i, p := range a.panels {
		draw.Draw(sheet, p.Rect.Add(image.Pt(i%panelsWide*pitch.X, i/panelsWide*pitch.Y)), p, image.Point{}, draw.Src)
	}
	a.panels, a.saved = nil, a.saved+1
	if err := os.MkdirAll(a.folder, 0o755); err != nil {
		return err
	}
	file, err := os.Create(filepath.Join(a.folder, fmt.Sprintf("%d-%d.png", a.seed, a.saved)))
	if err != nil {
		return err
	}
	return errors.Join(png.Encode(file, sheet), file.Close())
}
