package sim

import (
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/view"
)

// hasRadar reports whether a unit's radar is working.
func (w *World) hasRadar(u *unit) bool { return u.def.Radar > 0 && u.finished() && !w.unpowered(u) }

// detect works out which teams have a unit on radar, of those that do not see it.
func (w *World) detect(u *unit, pos fixed.Vec, sector int32) {
	for t := w.scanned.teams[sector] &^ u.seenBy; t != 0; t = t.rest() {
		if w.knowledge[t.first()].radar.Covers(pos) {
			u.onRadarOf |= only(t.first())
		}
	}
}

// blip returns what radar tells of a unit.
func (u *unit) blip() view.Blip {
	return view.Blip{ID: u.id, Owner: u.owner, Locomotion: u.def.Locomotion, Layer: u.def.Layer, Pos: u.pos}
}
