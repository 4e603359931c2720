// Package render draws a match: the ground, the machines on it, their effects,
// and the marks that the interface asks for.
//
// It reads frames and nothing else, so it can neither change a match nor show
// what a player may not know. It keeps the last two, and draws any moment
// between them. All machines come from one atlas and are drawn in a few calls,
// and a frame in a steady match allocates nothing here.
package render

import (
	"errors"
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/art"
	"github.com/ackack-rts/ackack/assets/mipmap"
	"github.com/ackack-rts/ackack/assets/terrain"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/render/internal/effects"
	"github.com/ackack-rts/ackack/render/internal/ground"
	"github.com/ackack-rts/ackack/render/internal/sheet"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// Battlefield draws one match.
type Battlefield struct {
	sprites *Sprites
	ground  *ground.Ground
	effects *effects.Effects
	scene   scene
	stage   stage
	minimap minimap
	calls   int
}

// Team is one of the eight colours that a player can have, from 0.
type Team = art.Team

// NewBattlefield uploads the baked ground of a map, and the shapes of the effects. colours are by seat.
func NewBattlefield(sprites *Sprites, m *grid.Map, colours []Team, land terrain.Ground, shapes mipmap.Texture) (*Battlefield, error) {
	b := &Battlefield{sprites: sprites, scene: scene{rules: sprites.rules}}
	b.stage = stage{scene: &b.scene, terrain: m, brush: brush{sprites: sprites}, marks: marks{shader: sprites.marksShader}}
	bySeat := make([]color.RGBA, order.MaxSeats)
	for seat := range bySeat {
		bySeat[seat] = art.Team(seat).Colour()
		if seat < len(colours) {
			bySeat[seat] = colours[seat].Colour()
		}
		b.stage.tints[seat] = tintOf(bySeat[seat])
	}
	var groundErr, effectsErr error
	b.ground, groundErr = ground.New(m, land)
	b.effects, effectsErr = effects.New(sprites.rules, m, bySeat, sprites.atlas.Looks, shapes)
	if err := errors.Join(groundErr, effectsErr); err != nil {
		return nil, err
	}
	bare := terrain.ColoursOf(m.Palette).Bare
	b.stage.light, b.stage.earth = b.ground.Light, sheet.Tint{.85 * bare[0], .85 * bare[1], .85 * bare[2], .75}
	return b, nil
}

// Advance takes the next frame. Call it once for every frame, in order; the frame is not kept.
func (b *Battlefield) Advance(frame *view.Frame) {
	b.scene.advance(frame)
	b.ground.Advance(frame)
	b.effects.Advance(frame)
	b.minimap.advance()
}

// Draw covers dst with the match as it is a fraction of the way from the frame
// before the last to the last. Without an overlay, no bars show either.
func (b *Battlefield) Draw(dst *ebiten.Image, v camera.View, fraction float64, overlay *Overlay) {
	fraction = max(0, min(fraction, 1))
	shake := b.effects.Shake(v, fraction)
	v.Corner = v.Place(shake)
	b.ground.Draw(dst, v, fraction)
	bare := overlay == nil
	if bare {
		overlay = &Overlay{}
	}
	s := &b.stage
	s.set(v, float32(fraction), overlay)
	b.effects.DrawGround(dst, v, fraction)
	b.ground.DrawSpots(dst, v) // over the scorch marks: a spot that was lost is the one to notice

	falling := b.effects.Falling(fraction)
	s.brush.aim(dst)
	s.drawWrecks(falling)
	s.drawShadows()
	b.calls += s.brush.flush()
	s.marks.aim(dst)
	s.drawSelection()
	b.calls += s.marks.flush()

	s.brush.aim(dst)
	s.drawSurface()
	s.drawSky(falling)
	b.calls += s.brush.flush()
	b.effects.DrawAir(dst, v, fraction)

	s.marks.aim(dst)
	s.drawPlans(overlay)
	b.calls += s.marks.flush()
	s.brush.aim(dst)
	s.drawSites(overlay.Sites)
	s.drawIcons()
	b.calls += s.brush.flush()
	// Over the icons, or no fighting would show from afar.
	b.effects.DrawLights(dst, v, fraction)
	s.marks.aim(dst)
	if !bare {
		s.drawBars(overlay.AllBars)
	}
	s.crossOut(overlay.Sites)
	s.drawMarkers(overlay.Markers)
	b.calls += s.marks.flush()
}

// Calls returns the number of draw calls made since it was last asked.
func (b *Battlefield) Calls() int {
	calls := b.calls + b.ground.Calls() + b.effects.Calls()
	b.calls = 0
	return calls
}

// Close frees the battlefield's textures, but not its sprites.
func (b *Battlefield) Close() {
	b.ground.Close()
	b.effects.Close()
	if b.minimap.image != nil {
		b.minimap.image.Deallocate()
	}
}
