// Package render draws a match: the ground, the machines on it, their effects,
// and the marks that the interface asks for.
//
// It reads frames and nothing else, so it can neither change a match nor show
// what a player may not know. It keeps the last two, and draws any moment
// between them. All machines come from one atlas and are drawn in a few calls,
// and a frame in a steady match allocates nothing here.
package render

import (
	"cmp"
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/art"
	"github.com/ackack-rts/ackack/assets/terrain"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/render/internal/effects"
	"github.com/ackack-rts/ackack/render/internal/ground"
	"github.com/ackack-rts/ackack/render/internal/sheet"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// Battlefield draws one match.
type Battlefield struct {
	ground    *ground.Ground
	effects   *effects.Effects
	scene     scene
	renderer  renderer
	minimap   minimap
	occupancy occupancy
}

// NewBattlefield uploads the baked ground of a map, and the shapes of the effects.
func NewBattlefield(s *Sprites, m *grid.Map, land terrain.Ground, shapes *image.RGBA) *Battlefield {
	b := &Battlefield{scene: scene{rules: s.rules}, ground: ground.New(m, land)}
	b.renderer = renderer{scene: &b.scene, terrain: m, ground: b.ground}
	b.renderer.sprites.source = s
	b.renderer.marks.shader = s.marksShader
	b.SetColours(art.OwnColours())
	b.effects = effects.New(s.rules, m, b.renderer.tints[:], s.atlas.Looks, shapes)
	bare := terrain.ColoursOf(m.Palette).Bare
	b.renderer.earth = sheet.Tint{.85 * bare[0], .85 * bare[1], .85 * bare[2], .75}
	return b
}

// SetColours may be called at any time, and shows in the next drawn frame.
func (b *Battlefield) SetColours(colours art.SeatColours) {
	for seat, colour := range colours {
		if tint := tintOf(colour); tint != b.renderer.tints[seat] {
			b.renderer.tints[seat] = tint // the effects share these
			b.minimap.stale = true
		}
	}
}

// Advance takes the next frame. Call it once for every frame, in order; the frame is not kept.
func (b *Battlefield) Advance(frame *view.Frame) {
	b.scene.advance(frame)
	b.ground.Advance(frame)
	b.effects.Advance(frame)
	b.minimap.advance()
	b.occupancy.view = camera.View{}
}

// Draw covers dst with the match as it is a fraction of the way from the frame
// before the last to the last. Without an overlay, no bars show either.
func (b *Battlefield) Draw(dst *ebiten.Image, v camera.View, fraction float64, overlay *Overlay) {
	fraction = max(0, min(fraction, 1))
	v.Corner = v.Place(b.effects.Shake(v, fraction))
	b.ground.Draw(dst, v, fraction)
	bare := overlay == nil
	if bare {
		overlay = &Overlay{}
	}
	r := &b.renderer
	b.minimap.stale = b.minimap.stale || r.danger != overlay.Danger
	r.set(v, float32(fraction), overlay)
	b.effects.DrawGround(dst, v, fraction)
	b.ground.DrawSpots(dst, v) // over the scorch marks: a spot that was lost is the one to notice

	falling := b.effects.Falling(fraction)
	r.sprites.begin(dst)
	r.marks.begin(dst)
	r.drawWrecks(falling)
	r.drawShadows()
	r.sprites.Flush()
	r.drawSelection()
	r.marks.Flush()

	r.drawSurface()
	r.drawSky(falling)
	r.sprites.Flush()
	b.effects.DrawAir(dst, v, fraction)

	r.drawRanges(overlay.Ranges)
	r.drawPlans(overlay)
	r.marks.Flush()
	r.drawSites(overlay.Sites)
	r.drawIcons(!bare)
	r.sprites.Flush()
	// Over the icons, or no fighting would show from afar.
	b.effects.DrawLights(dst, v, fraction)
	if !bare {
		r.drawBars(overlay.AllBars)
		r.markCommanders()
	}
	r.crossOut(overlay.Sites)
	r.drawCurve(&overlay.Curve)
	r.drawPins(overlay.Pins)
	r.drawHandles(overlay.Handles)
	r.drawMarkers(overlay.Markers)
	r.marks.Flush()
}

// Calls returns the number of draw calls made since it was last asked.
func (b *Battlefield) Calls() int {
	return b.renderer.sprites.TakeCalls() + b.renderer.marks.TakeCalls() + b.ground.Calls() + b.effects.Calls()
}

// Close frees the battlefield's textures, but not its sprites.
func (b *Battlefield) Close() {
	b.ground.Close()
	b.effects.Close()
	sheet.Free(b.minimap.image)
}

// Detail is how much is drawn of what only adorns a battle.
type Detail = effects.Detail

// The details. At the lowest, water stands still too.
const (
	High   = effects.High
	Medium = effects.Medium
	Low    = effects.Low
)

// Quality is what a player chooses of the picture. The zero value shows everything.
type Quality struct {
	Detail Detail
	Calm   bool // large blasts neither shake the screen nor flash it
}

// SetQuality may be called at any time.
func (b *Battlefield) SetQuality(q Quality) {
	b.effects.Detail = q.Detail
	b.effects.Calm = q.Calm
	b.ground.Still = q.Detail == Low
}

// Where returns the place at which a unit or blip was last drawn, and whether there is one.
func (b *Battlefield) Where(id order.UnitID) (camera.Place, bool) {
	blips := cursor(b.scene.blips)
	if a := cmp.Or(b.scene.unit(id), blips.seek(id)); a != nil {
		return placeOf(a.pos(b.renderer.fraction)), true
	}
	return camera.Place{}, false
}

// Pick returns the unit, blip or remembered building that was last drawn at a pixel, or 0.
// A unit that is still leaving its factory does not count: the click is meant for that.
func (b *Battlefield) Pick(v camera.View, at camera.Pixel) order.UnitID {
	p, r := newPicker(v, at), b.scene.rules
	var found order.UnitID
	for i := range b.scene.units {
		if a := &b.scene.units[i]; a.flags&view.RollingOut == 0 && p.better(a.pos(b.renderer.fraction), r.Type(a.typeID)) {
			found = a.id
		}
	}
	for i := range b.scene.blips {
		if a := &b.scene.blips[i]; p.better(a.pos(b.renderer.fraction), &rules.Unit{}) {
			found = a.id
		}
	}
	for _, g := range b.scene.ghosts {
		if p.better(art.VecOf(g.Pos), r.Type(g.Type)) {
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
		if p.better(art.VecOf(w.Pos), b.scene.rules.Type(w.Type)) {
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
