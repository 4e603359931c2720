// Screenshots makes the documentation's pictures, by playing matches without
// a window, picking the best moment of each, and showing that in the game's window.
//
//	go run ./tools/screenshots [-out docs/images] [NAME...]
//
// The name "sheets" makes, in place of those, pictures to judge how well a late 4v4 can be read, and their truth.
//
// It needs a display of at least 1920×1080; Xvfb will do. The film needs ffmpeg.
package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"image"
	"image/jpeg"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/photo"
	"github.com/ackack-rts/ackack/sim/fixed"
)

const maxBytes = 600_000

func subjects() []subject {
	const second = fixed.Second
	return []subject{
		{
			name: "base", field: "twin-fords", seed: 1, idle: true, zoom: 36, judge: busyBase,
			cues: cues{13 * minute: (*director).buildBase, 13*minute + 24*second: (*director).marchOut},
			from: 13*minute + 28*second, until: 13*minute + 29*second,
		},
		{
			name: "battle", field: "red-mesa", seed: 1, zoom: 40, judge: fierceBattle,
			cues: cues{9 * minute: (*director).joinBattle},
			from: 9*minute + 5*second, until: 9*minute + 30*second,
		},
		{
			name: "fight", field: "red-mesa", seed: 1, zoom: 36, judge: fierceBattle,
			from: 9 * minute, until: 22 * minute, film: 4 * second,
		},
		{name: "map", field: "frostmere", seed: 1, bonus: 150, judge: manyFronts, from: 7 * minute, until: 13 * minute},
	}
}

func main() {
	out := flag.String("out", "docs/images", "write the pictures into `DIR`")
	flag.Parse()
	if err := shoot(*out, flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "screenshots:", lang.Error(err))
		os.Exit(1)
	}
}

func shoot(out string, names []string) error {
	chosen := subjects()
	if slices.Equal(names, []string{"sheets"}) {
		chosen = sheetSubjects()
	} else if len(names) > 0 {
		chosen = slices.DeleteFunc(chosen, func(s subject) bool { return !slices.Contains(names, s.name) })
	}
	if len(chosen) < len(names) {
		return errors.New("the pictures are called base, battle, fight and map; or ask for sheets alone")
	}
	var photos []photo.Shot
	for _, s := range chosen {
		shot, err := s.scout()
		if err != nil {
			return fmt.Errorf("%s: %w", s.name, err)
		}
		if s.sheet != nil {
			shot = asSheet(shot)
			fmt.Print(truthOf(shot))
		}
		photos = append(photos, shot)
	}
	if err := os.MkdirAll(out, 0o750); err != nil {
		return err
	}
	settings, err := os.MkdirTemp("", "ackack-screenshots-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(settings)
	return photo.Take(photos, settings, func(p photo.Shot, pictures []*image.RGBA) error {
		if size := pictures[0].Bounds().Size(); size != image.Pt(p.Width, p.Height) {
			return fmt.Errorf("the window has %v pixels: use a large enough display of scale 1", size)
		}
		if p.Viewer {
			return saveSheet(out, p, pictures)
		}
		if len(pictures) > 1 {
			return saveFilm(filepath.Join(out, p.Name+".webp"), pictures)
		}
		return save(filepath.Join(out, p.Name+".jpg"), pictures[0])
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

// filmWidth is in pixels. With the quality below, it keeps the file under 1.5 MB.
const filmWidth = 640

// saveFilm has ffmpeg make a looping WebP, which is a fraction of the size of a GIF.
func saveFilm(path string, pictures []*image.RGBA) error {
	var pixels []io.Reader
	for _, picture := range pictures {
		pixels = append(pixels, bytes.NewReader(picture.Pix))
	}
	ffmpeg := exec.Command("ffmpeg", "-loglevel", "error", "-y",
		"-f", "rawvideo", "-pixel_format", "rgba", "-video_size", fmt.Sprint(width, "x", height),
		"-framerate", fmt.Sprint(photo.PicturesPerTick*int(fixed.Second)), "-i", "-",
		"-vf", fmt.Sprintf("scale=%d:-1:flags=lanczos", filmWidth),
		"-c:v", "libwebp_anim", "-quality", "40", "-loop", "0", path)
	ffmpeg.Stdin, ffmpeg.Stderr = io.MultiReader(pixels...), os.Stderr
	if err := ffmpeg.Run(); err != nil {
		return fmt.Errorf("cannot make %s with ffmpeg: %w", path, err)
	}
	fmt.Printf("%s: %d pictures\n", path, len(pictures))
	return nil
}
