// Package art draws the machines: every unit and building, its wreck and its
// strategic icon, and names the team colours.
//
// A machine is a few rigid parts, each sketched as plates, domes and lamps whose
// outlines are distance fields. Baking turns the sketches into one atlas of
// unlit colour and surface normals, so that the renderer can light a part from
// the upper left however it is turned. The package needs no display, and the
// same rules always give the same atlas.
package art

import (
	"context"
	"image"
	"slices"

	"github.com/ackack-rts/ackack/assets/f32"

	"github.com/ackack-rts/ackack/sim/rules"
)

// Resolutions, in texels per cell.
const (
	unitDensity     = 96
	buildingDensity = 64
	wholeDensity    = 36
	glowDensity     = 32
)

// rollFrames is the least number of frames that shows which way a track runs.
const rollFrames = 3

// landScale shrinks land units until a hull's corners lie within its round body,
// so that ground shows between them in a crowd.
const landScale = .85

// Look is how one type of unit is drawn.
type Look struct {
	*Model
	Scale float32 // fits the model to the unit's size
	Icon  *Sprite // one cell wide
}

// Atlas holds the pictures of all units in a set of rules.
type Atlas struct {
	Sheets [sheets]*image.RGBA
	Looks  []Look                     // by type id
	Blips  [rules.Locomotions]*Sprite // by locomotion: the icon of something unknown
}

// modelKey tells models apart. A design is baked in another way for a building that can be turned.
type modelKey struct {
	design string
	turns  bool
}

// baker is an atlas in the making.
type baker struct {
	designs map[string]design
	models  map[modelKey]*Model
	icons   map[iconSpec]*Sprite
	sprites []*Sprite
	noise   *clouds
	arena   arena
}

// Bake makes the atlas of a set of rules. It reports the share that is done after each unit,
// and fails only if ctx ends.
func Bake(ctx context.Context, r *rules.Rules, progress func(float64)) (*Atlas, error) {
	b := baker{designs: designs(), models: map[modelKey]*Model{}, icons: map[iconSpec]*Sprite{}, noise: newClouds()}
	atlas := &Atlas{Looks: make([]Look, len(r.Units)+1)}
	for i := range r.Units {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		atlas.Looks[i+1] = b.look(&r.Units[i])
		progress(float64(i+1) / float64(len(r.Units)+1))
	}
	for locomotion := range atlas.Blips {
		atlas.Blips[locomotion] = b.icon(iconSpec{locomotion: rules.Locomotion(locomotion), glyph: unknownGlyph})
	}
	atlas.Sheets = pack(b.sprites)
	return atlas, nil
}

func (b *baker) look(u *rules.Unit) Look {
	key := modelKey{nameFor(u), u.IsFactory()}
	d := b.designs[key.design]
	model := b.models[key]
	if model == nil {
		plan := &blueprint{radius: d.radius, standing: u.IsBuilding(), turns: key.turns}
		d.draw(plan)
		model = b.model(plan)
		model.Coarse = model.Parts
		if u.Drives() && d.radius < 1 {
			model.Coarse = b.coarse(plan, model.Top)
		}
		b.models[key] = model
	}
	scale := Cells(u.Radius) / model.Radius
	if u.Drives() {
		scale *= landScale
	}
	if len(u.Weapons) > 1 {
		model = b.withTurrets(model, u.Weapons, scale)
	}
	return Look{Model: model, Scale: scale, Icon: b.icon(iconSpec{u.Locomotion, d.glyph, u.Tier})}
}

// withTurrets returns a model with a small turret for each weapon after the first, for which no design has a part.
func (b *baker) withTurrets(plain *Model, weapons []rules.Weapon, scale float32) *Model {
	m := *plain
	turret := Part{Motion: Turret, Lift: .1, travel: Vec{X: -.06 * m.Radius}}
	s := newSketch()
	s.smallTurret(min(m.Radius, 1.2), m.Top)
	b.part(&turret, s, &blueprint{radius: m.Radius}, m.Top)
	for turret.weapon = 1; turret.weapon < len(weapons); turret.weapon++ {
		turret.Pivot.X = Cells(weapons[turret.weapon].Offset) / scale
		m.Parts = append(slices.Clip(m.Parts), turret)
		m.Coarse = append(slices.Clip(m.Coarse), turret)
		m.Reach = max(m.Reach, f32.Abs(turret.Pivot.X)+m.Radius)
	}
	return &m
}

func (b *baker) sprite(c *canvas, top float32) *Sprite {
	s := newSprite(c, top, b.noise)
	b.sprites = append(b.sprites, s)
	return s
}

func (b *baker) icon(spec iconSpec) *Sprite {
	if b.icons[spec] == nil {
		b.arena.reset()
		b.icons[spec] = b.sprite(b.arena.rasterise(spec.sketch(), iconDensity, 0), 0)
	}
	return b.icons[spec]
}

func (b *baker) model(plan *blueprint) *Model {
	whole := plan.assembled(func(int) bool { return true })
	m := &Model{Parts: plan.parts, Radius: plan.radius, Top: whole.top()}
	low, high := whole.bounds()
	m.Reach = max(-low.X, -low.Y, high.X, high.Y)

	first := map[*sketch]*Part{}
	for i, s := range plan.sketches {
		part := &m.Parts[i]
		if twin := first[s]; twin != nil {
			part.Frames, part.Shadow = twin.Frames, twin.Shadow
			part.Shades = twin.Shades
			continue
		}
		first[s] = part
		b.part(part, s, plan, m.Top)
	}

	b.arena.reset()
	density := float32(wholeDensity)
	if plan.radius < 1 {
		density *= 1.6 // small wrecks are cheap to bake, and the most looked at
	}
	small := b.arena.rasterise(whole, density, 0)
	facing := Facing(-45 * degree)
	if plan.standing {
		facing = Vec{1, 0}
	}
	if plan.standing && !plan.turns {
		small.bakeSelfShadow()
	}
	half := small.halved()
	m.Whole, m.Portrait = b.sprite(half, m.Top), half.framing(facing)
	m.Wreck = b.sprite(small.wrecked(plan.radius, b.noise), 0)
	hull := plan.assembled(func(i int) bool { return plan.parts[i].Motion == Fixed })
	silhouette := b.arena.rasterise(hull, shadowDensity*min(1.25, 1.4/plan.radius), 0)
	shadow := func(c *canvas) *canvas { return c.shadow(plan.standing, m.Top) }
	if plan.turns {
		m.Shades = b.quarters(half, 0, (*canvas).shade)
		m.Shadows = b.quarters(silhouette, m.Top, shadow)
		m.Shadow = m.Shadows[0]
	} else {
		m.Shadow = b.sprite(shadow(silhouette), m.Top)
	}
	return m
}

// coarse merges the parts below the first that aims, and that with those above it.
func (b *baker) coarse(plan *blueprint, top float32) []Part {
	first := slices.IndexFunc(plan.parts, func(p Part) bool { return p.Motion == Turret })
	pivot, turret := plan.parts[first].Pivot, newSketch()
	turret.include(plan.assembled(func(i int) bool { return i >= first }), placed(pivot.Times(-1), Vec{1, 0}))
	frames := func(s *sketch) []*Sprite {
		b.arena.reset()
		return []*Sprite{b.sprite(b.arena.rasterise(s, unitDensity/2, 0).halved(), top)}
	}
	return []Part{
		{Frames: frames(plan.assembled(func(i int) bool { return i < first }))},
		{Motion: Turret, Pivot: pivot, travel: Vec{X: -.06}, Frames: frames(turret)},
	}
}

func (b *baker) part(p *Part, s *sketch, plan *blueprint, top float32) {
	density, frames := float32(unitDensity), 1
	switch {
	case p.IsLight():
		density = glowDensity
	case plan.radius > 1.2:
		density = buildingDensity
	case plan.radius > .9:
		density = (unitDensity + buildingDensity) / 2
	}
	if slices.ContainsFunc(s.strokes, func(st stroke) bool { return st.shape.bars.rolls }) {
		frames = rollFrames
	}
	for frame := range frames {
		b.arena.reset()
		c := b.arena.rasterise(s, density, float32(frame)/rollFrames)
		c.weather(b.noise, plan.radius > 1.2 && (p.Motion == Fixed || p.Motion == Turret))
		switch {
		case p.Motion != Fixed:
		case plan.turns:
			p.Shades = b.quarters(c.halved().halved(), 0, (*canvas).shade)
		case plan.standing:
			c.bakeSelfShadow()
		}
		p.Frames = append(p.Frames, b.sprite(c, top))
		if p.Lift > 0 && frame == 0 {
			p.Shadow = b.sprite(c.shadow(false, 0), 0)
		}
	}
}
