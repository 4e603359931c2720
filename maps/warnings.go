package maps

import (
	"fmt"
	"slices"

	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/phrase"
)

// stray is the tiles of one kind of marker on one tile layer, where they count for nothing.
type stray struct {
	layer *tmxLayer
	kind  markerKind
	first grid.Cell
	count int
}

func (s stray) String() string {
	return fmt.Sprintf("layer %.40q has %s painted on it, from cell %s; these count only as objects, so place them on an object layer with Insert Tile (T)",
		s.layer.Name, phrase.Count(s.count, markerNames()[s.kind]+" tile"), cellName(s.first))
}

// noteStray counts a marker's tile. Layers must come one after another.
func (r *reader) noteStray(l *tmxLayer, kind markerKind, c grid.Cell) {
	for i := len(r.strays) - 1; i >= 0 && r.strays[i].layer == l; i-- {
		if r.strays[i].kind == kind {
			r.strays[i].count++
			return
		}
	}
	r.strays = append(r.strays, stray{l, kind, c, 1})
}

// blameStray adds to an error the first stray that would explain it, if there is one.
func (r *reader) blameStray(err error, explains func(stray) bool) error {
	if i := slices.IndexFunc(r.strays, explains); i >= 0 {
		return fmt.Errorf("%w (%s)", err, r.strays[i])
	}
	return err
}

// warnings lists what the file has in vain: one at most for each known property, and for each stray.
func (r *reader) warnings() (all []string) {
	for _, known := range []string{"format", "name", "palette"} {
		for _, p := range r.file.Properties {
			if phrase.Misspells(fold(p.Name), known) {
				all = append(all, fmt.Sprintf("the map's property %.40q is ignored; did you mean %q?", p.Name, known))
				break
			}
		}
	}
	for _, s := range r.strays {
		all = append(all, s.String())
	}
	return all
}
