package main

import (
	"bytes"
	"fmt"
	"image"
	"io"
	"os"
	"os/exec"

	"github.com/ackack-rts/ackack/sim/fixed"
)

const (
	picturesPerTick = 2
	filmWidth       = 640 // pixels; with the quality below, this keeps the file under 1.5 MB
)

// saveFilm has ffmpeg make a looping WebP, which is a fraction of the size of a GIF.
func saveFilm(path string, pictures []*image.RGBA) error {
	var pixels []io.Reader
	for _, picture := range pictures {
		pixels = append(pixels, bytes.NewReader(picture.Pix))
	}
	ffmpeg := exec.Command("ffmpeg", "-loglevel", "error", "-y",
		"-f", "rawvideo", "-pixel_format", "rgba", "-video_size", fmt.Sprint(width, "x", height),
		"-framerate", fmt.Sprint(picturesPerTick*int(fixed.Second)), "-i", "-",
		"-vf", fmt.Sprintf("scale=%d:-1:flags=lanczos", filmWidth), "-c:v", "libwebp_anim", "-quality", "40", "-loop", "0", path)
	ffmpeg.Stdin, ffmpeg.Stderr = io.MultiReader(pixels...), os.Stderr
	if err := ffmpeg.Run(); err != nil {
		return fmt.Errorf("cannot make %s with ffmpeg: %w", path, err)
	}
	fmt.Printf("%s: %d pictures\n", path, len(pictures))
	return nil
}
