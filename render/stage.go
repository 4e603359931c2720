package render

import (
	"github.com/ackack-rts/ackack/assets/art"
	"github.com/ackack-rts/ackack/assets/f32"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/render/internal/sheet"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

// stage turns a scene into quads, for one view at one moment. It makes no draw call itself.
type stage struct {
	scene   *scene
	terrain *grid.Map
	tints   [order.MaxSeats]sheet.Tint
	earth   sheet.Tint                 // of the ground around buildings
	light   func(camera.Place) float32 // how well a place is seen
	brush   brush
	marks   marks

	corner, size         art.Vec // of the view, in cells and in pixels
	scale, density, zoom float32
	fraction, seconds    float32

	types     []typeView                  // by type id
	cast      [rules.Locomotions][]figure // the units on the screen, by locomotion
	attention attentions
}

// typeView is how a type of unit shows at the current zoom.
type typeView struct {
	*art.Look
	kind          *rules.Unit
	scale         float32 // pixels per cell of its drawing
	radius, reach float32 // pixels: of its body, and of all that is drawn for it
	opacity       float32 // of its sprite
	shade         float32 // the opacity of its shadow, if it is on land
	iconSize      float32
	whole, icon   cutout
	parts         []art.Part // nil when it is too small for any to be seen moving
}

// figure is a unit on the screen. It repeats what most passes ask of the actor, which then need not be fetched.
type figure struct {
	*actor
	at                  art.Vec // pixels
	attention           attention
	typeID              rules.TypeID
	owner               order.Seat
	unfinished, notable bool
}

// Scales in pixels per cell, from which turrets turn, and from which all parts move and cast shadows.
const coarseScale, fineScale = 18, 26

// Zooms, in interface pixels per cell, between which icons fade in. Half-faded
// ones are hard to read, so the range is short.
const iconsFrom, iconsFull = 12.25, 12

// Widths on the screen, in interface pixels, between which a sprite fades out.
const spriteFull, spriteGone = 9, 7

// set readies the stage for a drawn frame.
func (s *stage) set(v camera.View, fraction float32, overlay *Overlay) {
	s.corner, s.size = art.Vec{X: float32(v.Corner.X), Y: float32(v.Corner.Y)}, art.Vec{X: float32(v.Width), Y: float32(v.Height)}
	s.scale, s.density, s.zoom = float32(v.Scale), float32(v.Density), float32(v.Zoom())
	s.fraction, s.seconds = fraction, (float32(s.scene.tick)+fraction)*tickSeconds
	s.sizeTypes()
	s.attention.set(overlay)

	for locomotion := range s.cast {
		s.cast[locomotion] = s.cast[locomotion][:0]
	}
	for i := range s.scene.units {
		a := &s.scene.units[i]
		if at := s.pixel(a.pos(fraction)); s.shows(at, s.types[a.typeID].reach) {
			s.cast[a.locomotion] = append(s.cast[a.locomotion], figure{a, at, s.attention.to(a.id), a.typeID, a.owner, a.unfinished, a.notable})
		}
	}
}

func (s *stage) sizeTypes() {
	r, looks := s.scene.rules, s.brush.sprites.atlas.Looks
	s.types = append(s.types[:0], typeView{})
	for i := range r.Units {
		kind, look := &r.Units[i], &looks[i+1]
		t := typeView{Look: look, kind: kind, scale: s.scale * look.Scale, radius: s.scale * cells(kind.Radius)}
		t.iconSize = s.iconSize(kind, rules.TypeID(i+1) == r.Commander)
		t.reach = max(t.scale*look.Reach*1.5+s.scale*(1+cells(kind.Altitude+kind.Height)*art.ShadowSlant), t.iconSize)
		if kind.Drives() { // they come in thousands, so a wide margin would be costly
			t.reach = max(t.scale*(look.Reach*1.2+look.Top*art.ShadowSlant)+s.scale*.25, t.iconSize)
		}
		switch {
		case s.scale < coarseScale || s.zoom < iconsFull && !kind.IsBuilding():
		case s.scale < fineScale:
			t.parts = look.Coarse
		default:
			t.parts = look.Parts
		}
		// No sprite goes before its icon has come.
		t.opacity = max(f32.Ramp(2*t.radius/s.density, spriteGone, spriteFull), f32.Ramp(s.zoom, iconsFull-2.5, iconsFull-1))
		if kind.Drives() && s.zoom <= iconsFull && 2*t.radius <= t.iconSize {
			t.opacity = 0 // its icon hides it
		}
		t.shade, t.whole, t.icon = f32.Ramp(t.radius/s.density, 8.5, 10.5), cutOut(look.Whole, t.scale), cutOut(look.Icon, t.iconSize)
		s.types = append(s.types, t)
	}
}

// pixel returns where a place, in cells, is drawn.
func (s *stage) pixel(p art.Vec) art.Vec {
	return art.Vec{X: (p.X - s.corner.X) * s.scale, Y: (p.Y - s.corner.Y) * s.scale}
}

// shows reports whether anything within reach pixels of at is on the screen.
func (s *stage) shows(at art.Vec, reach float32) bool {
	return at.X > -reach && at.Y > -reach && at.X < s.size.X+reach && at.Y < s.size.Y+reach
}

// mayCross reports whether a line may come within reach pixels of the screen.
func (s *stage) mayCross(from, to art.Vec, reach float32) bool {
	return (from.X > -reach || to.X > -reach) && (from.Y > -reach || to.Y > -reach) &&
		(from.X < s.size.X+reach || to.X < s.size.X+reach) && (from.Y < s.size.Y+reach || to.Y < s.size.Y+reach)
}
