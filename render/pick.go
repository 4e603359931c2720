package render

import (
	"cmp"
	"math"

	"github.com/ackack-rts/ackack/assets/art"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// Where returns the place at which a unit or blip was last drawn, and whether there is one.
func (b *Battlefield) Where(id order.UnitID) (camera.Place, bool) {
	blips := cursor(b.scene.blips)
	if a := cmp.Or(b.scene.unit(id), blips.seek(id)); a != nil {
		return placeOf(a.pos(b.stage.fraction)), true
	}
	return camera.Place{}, false
}

// Pick returns the unit, blip or remembered building that was last drawn at a pixel, or 0.
// A unit that is still leaving its factory does not count: the click is meant for that.
func (b *Battlefield) Pick(v camera.View, at camera.Pixel) order.UnitID {
	p, r := newPicker(v, at), b.scene.rules
	var found order.UnitID
	for i := range b.scene.units {
		if a := &b.scene.units[i]; a.flags&view.RollingOut == 0 && p.better(a.pos(b.stage.fraction), r.Type(a.typeID)) {
			found = a.id
		}
	}
	for i := range b.scene.blips {
		if a := &b.scene.blips[i]; p.better(a.pos(b.stage.fraction), &rules.Unit{}) {
			found = a.id
		}
	}
	for _, g := range b.scene.ghosts {
		if p.better(vecOf(g.Pos), r.Type(g.Type)) {
			found = g.ID
		}
	}
	return found
}

// PickWreck returns the wreck at a pixel, or 0.
func (b *Battlefield) PickWreck(v camera.View, at camera.Pixel) order.WreckID {
	p := newPicker(v, at)
	var found order.WreckID
	for _, w := range b.scene.wrecks {
		if p.better(vecOf(w.Pos), b.scene.rules.Type(w.Type)) {
			found = w.ID
		}
	}
	return found
}

// picker keeps the best hit so far.
type picker struct {
	view  camera.View
	at    camera.Place
	best  float64
	least float64 // the radius within which even a speck is hit
}

func newPicker(v camera.View, at camera.Pixel) picker {
	return picker{v, v.Place(at), math.Inf(1), v.PickRadius(0)}
}

// better reports whether a thing is hit, and more squarely than any before. Units go before the building they are on.
func (p *picker) better(pos art.Vec, kind *rules.Unit) bool {
	dx, dy := math.Abs(float64(pos.X)-p.at.X), math.Abs(float64(pos.Y)-p.at.Y)
	const generous = 1.25 // barrels and wings stick out of a body
	if far := p.least + camera.Cells(kind.Radius)*generous; dx > far || dy > far {
		return false
	}
	miss, behind := math.Sqrt(dx*dx+dy*dy)/p.view.PickRadius(camera.Cells(kind.Radius)*generous), 0.0
	if kind.IsBuilding() {
		miss, behind = max(dx, dy)/p.view.PickRadius(camera.Cells(kind.Radius)), 1
	}
	if miss > 1 || miss+behind >= p.best {
		return false
	}
	p.best = miss + behind
	return true
}
