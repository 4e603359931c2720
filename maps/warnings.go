package maps

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/phrase"
)

// stray is the tiles of one kind of marker on one tile layer, where they count for nothing.
type stray struct {
	layer *tmxLayer
	kind  markerKind
	first grid.Cell
	count int
}

func (s stray) message() msg.Message {
	codes := [markerKinds]msg.Code{"maps.stray.start", "maps.stray.mass", "maps.stray.wreck"}
	return msg.New(codes[s.kind], quoted("Layer", s.layer.Name), msg.Count(s.count), cellArg("Cell", s.first))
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

// explainByStray adds to an error the first stray that would explain it, if there is one.
func (r *reader) explainByStray(err error, explains func(stray) bool) error {
	if i := slices.IndexFunc(r.strays, explains); i >= 0 {
		return msg.Wrap(err, "maps.explained", msg.Part("Hint", r.strays[i].message()))
	}
	return err
}

// warnings lists what is ignored in the file: one at most for each known property, and for each stray.
func (r *reader) warnings() (all []msg.Message) {
	for _, known := range []string{"format", "name", "palette"} {
		for _, p := range r.file.Properties {
			if phrase.Misspells(fold(p.Name), known) {
				all = append(all, msg.New("maps.header.misspelt", quoted("Name", p.Name), msg.Text("Known", known)))
				break
			}
		}
	}
	for _, s := range r.strays {
		all = append(all, s.message())
	}
	return all
}
