// Package mipmap lays out a picture and its smaller copies side by side in one texture.
package mipmap

import "image"

// Levels is the number of sizes in a texture, each half of the one before.
const Levels = 6

// Origin returns where a copy lies: the smaller ones are stacked to the right of the largest.
func Origin(size image.Point, level int) image.Point {
	if level == 0 {
		return image.Point{}
	}
	return image.Pt(size.X, size.Y-size.Y>>(level-1))
}

// Build adds the copies to a sheet, which makes it half as wide again.
// The places and sides of its pictures must be multiples of 32 pixels.
func Build(pictures *image.RGBA) *image.RGBA {
	size := pictures.Rect.Size()
	all := image.NewRGBA(image.Rect(0, 0, size.X*3/2, size.Y))
	for y := range size.Y {
		copy(all.Pix[y*all.Stride:], pictures.Pix[y*pictures.Stride:][:4*size.X])
	}
	for level := 1; level < Levels; level++ {
		from, to := Origin(size, level-1), Origin(size, level)
		for y := range size.Y >> level {
			upper := all.Pix[all.PixOffset(from.X, from.Y+2*y):]
			lower := upper[all.Stride:]
			row := all.Pix[all.PixOffset(to.X, to.Y+y):][:4*(size.X>>level)]
			for i := range row {
				j := i/4*8 + i%4
				row[i] = uint8((int(upper[j]) + int(upper[j+4]) + int(lower[j]) + int(lower[j+4]) + 2) / 4)
			}
		}
	}
	return all
}
