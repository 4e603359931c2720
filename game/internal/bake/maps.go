// Package bake is the slow work behind what is seen and heard: making maps, pictures and sounds.
// Each is a job without a window, which a page gives to a worker so that it never freezes.
package bake

import (
	"context"
	"image"

	"github.com/ackack-rts/ackack/assets/terrain"
	"github.com/ackack-rts/ackack/game/internal/platform/worker"
	"github.com/ackack-rts/ackack/maps"
	"github.com/ackack-rts/ackack/sim/grid"
)

// Map opens a built-in map, or generates one, by its name.
var Map = worker.Func("map", func(_ context.Context, name string) (*grid.Map, error) { return maps.Open(name) })

// Thumbnail asks for a map's picture, whose longer side has so many pixels.
type Thumbnail struct {
	Map  *grid.Map
	Side int
}

// Picture draws a map as seen from far above.
var Picture = worker.Func("picture", func(_ context.Context, t Thumbnail) (*image.RGBA, error) {
	return terrain.Picture(t.Map, t.Side), nil
})

// Serve is a worker's side of all these jobs.
func Serve(name string, port worker.Port) {
	Map.Serve(name, port)
	Picture.Serve(name, port)
}
