// Contrast draws small units in every seat's colour, on every ground and at the zooms around that at which
// icons come, and measures in the pixels how far they stand out. It fails if one does so too little.
//
//	go run ./tools/contrast
//
// It needs a display; Xvfb will do.
package main

import (
	"fmt"
	"os"

	"github.com/hajimehoshi/ebiten/v2"
)

const (
	// leastColoured is how many pixels of a unit must be nearer to its seat's colour than to its wreck and the ground.
	leastColoured = 24
	// These are the CIE76 distance of a unit from its wreck and from the ground: the root
	// mean square over its pixels. Where a hue is not seen, the unit's rim must make it.
	leastDistance, leastColourBlind = 20, 12
)

func main() {
	var found survey
	if err := ebiten.RunGame(&found); err != nil {
		fmt.Fprintln(os.Stderr, "contrast:", err)
		os.Exit(1)
	}
	if !found.report() {
		os.Exit(1)
	}
}

// weakest is the least value so far, and where it was found.
type weakest struct {
	value float64
	where string
}

func (w *weakest) consider(value float64, where func() string) {
	if w.where == "" || value < w.value {
		*w = weakest{value, where()}
	}
}

// survey is a game that measures one map in each update, where the graphics card can be read.
type survey struct {
	stage                           *stage
	maps                            int
	coloured, distance, colourBlind [len(zooms)]weakest
}

func (s *survey) Update() error {
	if s.maps == len(palettes)*len(grounds) {
		return ebiten.Termination
	}
	if s.stage == nil {
		s.stage = newStage()
	}
	s.measure(s.maps/len(grounds), s.maps%len(grounds))
	s.maps++
	return nil
}

func (*survey) Draw(*ebiten.Image)         {}
func (*survey) Layout(w, h int) (int, int) { return w, h }

// report prints the weakest cases at each zoom, and returns whether all are strong enough.
func (s *survey) report() (ok bool) {
	ok = true
	line := func(zoom float64, measure string, w weakest, least float64) {
		verdict := "ok"
		if w.value < least {
			verdict, ok = "WEAK", false
		}
		fmt.Printf("%-4s zoom %4.1f %-12s %4.1f  %s\n", verdict, zoom, measure, w.value, w.where)
	}
	for i, zoom := range zooms {
		line(zoom, "coloured", s.coloured[i], leastColoured)
		line(zoom, "distance", s.distance[i], leastDistance)
		line(zoom, "colour-blind", s.colourBlind[i], leastColourBlind)
	}
	return ok
}
