// Screenshots makes the documentation's pictures, by playing real matches in the game's window.
//
//	go run ./tools/screenshots [-out docs/images] [NAME...]
//
// It needs a display of at least 1920×1080; Xvfb will do.
package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"image"
	"image/jpeg"
	"os"
	"path/filepath"
	"slices"

	"github.com/ackack-rts/ackack/game"
)

const maxBytes = 600_000

func photos() ([]game.Photo, error) {
	base := game.Photo{Name: "base", Width: 1920, Height: 1080, Map: "twin-fords", Seed: 1, Second: 25, Zoom: 34}
	err := stageBase(&base)
	return []game.Photo{
		base,
		{Name: "battle", Width: 1920, Height: 1080, Map: "red-mesa", Seed: 1, Second: 9, Zoom: 26, Siege: 3},
		{Name: "map", Width: 1440, Height: 1080, Map: "caldera", Seed: 1, Second: 510},
	}, err
}

func main() {
	out := flag.String("out", "docs/images", "write the pictures into `DIR`")
	flag.Parse()
	if err := shoot(*out, flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "screenshots:", err)
		os.Exit(1)
	}
}

func shoot(out string, names []string) error {
	chosen, err := photos()
	if err != nil {
		return err
	}
	if len(names) > 0 {
		chosen = slices.DeleteFunc(chosen, func(p game.Photo) bool { return !slices.Contains(names, p.Name) })
	}
	if len(chosen) < len(names) {
		return errors.New("the pictures are called base, battle and map")
	}
	if err := os.MkdirAll(out, 0o750); err != nil {
		return err
	}
	settings, err := os.MkdirTemp("", "ackack-screenshots-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(settings)
	return game.Photograph(chosen, settings, func(p game.Photo, picture image.Image) error {
		if size := picture.Bounds().Size(); size != image.Pt(p.Width, p.Height) {
			return fmt.Errorf("the window has %d×%d pixels, not %d×%d: use a large enough display of scale 1", size.X, size.Y, p.Width, p.Height)
		}
		return save(filepath.Join(out, p.Name+".jpg"), picture)
	})
}

// save writes the best JPEG that is small enough.
func save(path string, picture image.Image) error {
	for quality := 94; quality > 0; quality -= 2 {
		var data bytes.Buffer
		if err := jpeg.Encode(&data, picture, &jpeg.Options{Quality: quality}); err != nil {
			return err
		}
		if data.Len() < maxBytes {
			fmt.Printf("%s: %d kB at quality %d\n", path, data.Len()/1000, quality)
			return os.WriteFile(path, data.Bytes(), 0o600)
		}
	}
	return fmt.Errorf("%s does not fit %d bytes", path, maxBytes)
}
