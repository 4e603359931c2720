// Unitsheet draws every unit and building with the game's renderer, and saves the sheets that the manual shows.
//
//	go run ./tools/unitsheet -out docs/images
//
// It opens a window for a moment, so it needs a display.
package main

import (
	"context"
	"flag"
	"fmt"
	"image"
	"image/draw"
	"image/jpeg"
	"os"
	"path/filepath"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/assets/art"
	"github.com/ackack-rts/ackack/render"
	"github.com/ackack-rts/ackack/render/camera"
)

func main() {
	out := flag.String("out", "docs/images", "the folder for units.jpg and units-grey.jpg")
	zoom := flag.Float64("zoom", 48, "pixels per cell on the colour sheet")
	state := flag.String("state", "new", "new, rising, damaged or wrecked")
	flag.Parse()
	if err := ebiten.RunGame(once(func() error { return saveSheets(*out, *zoom, *state) })); err != nil {
		fmt.Fprintln(os.Stderr, "unitsheet:", err)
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
	atlas, err := art.Bake(context.Background(), r, func(float64) {})
	if err != nil {
		return err
	}
	sprites, err := render.NewSprites(r, atlas)
	if err != nil {
		return err
	}
	colour, err := drawSheet(r, sprites, zoom, state)
	if err != nil {
		return err
	}
	if err := save(filepath.Join(folder, "units.jpg"), colour); err != nil {
		return err
	}
	small, err := drawSheet(r, sprites, camera.DefaultZoom, state)
	if err != nil {
		return err
	}
	grey := image.NewGray(small.Bounds())
	draw.Draw(grey, grey.Rect, small, image.Point{}, draw.Src)
	return save(filepath.Join(folder, "units-grey.jpg"), grey)
}

func save(path string, img image.Image) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	if err := jpeg.Encode(file, img, &jpeg.Options{Quality: 93}); err != nil {
		_ = file.Close()
		return err
	}
	return file.Close()
}
