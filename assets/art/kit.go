package art

import "github.com/ackack-rts/ackack/assets/f32"

// This file holds the fittings that many machines share.

// track is a caterpillar track.
func (s *sketch) track(x, y, length, width float32) {
	band := roundBox(x, y, length, width, width*.28)
	s.dome(band, rubber, .16, width*.25)
	s.paint(band.grown(-.012).links(.105), gunmetal.scaled(.55))
}

func (s *sketch) wheel(x, y, length, width float32) {
	tyre := roundBox(x, y, length, width, width*.35)
	s.dome(tyre, rubber, .16, width*.4)
	s.paint(tyre.grown(-.015).links(.085), iron.scaled(1.3))
}

// tube is a cylinder that lies along X.
func (s *sketch) tube(from, to, y, r, top float32, m material) {
	s.dome(roundBox((from+to)/2, y, to-from, 2*r, r*.35), m, top, r)
}

// pipe is a cylinder between any two places.
func (s *sketch) pipe(x0, y0, x1, y1, r, top float32, m material) {
	s.dome(rod(x0, y0, x1, y1, r), m, top, r)
}

// gun is a barrel with a sleeve and a muzzle brake.
func (s *sketch) gun(from, to, y, r, top float32) {
	s.tube(from, to, y, r, top, steel.scaled(.92))
	s.tube(from, f32.Mix(from, to, .42), y, r*1.4, top+.01, gunmetal.scaled(1.25))
	s.plate(cutBox(to-r*1.3, y, r*2.8, r*3, r*.5), gunmetal, top+.02, r*.6)
}

// smallTurret is a gun that fits on top of any machine of a radius.
func (s *sketch) smallTurret(radius, top float32) {
	s.gun(0, radius*.95, 0, radius*.07, top)
	s.plate(disc(0, 0, radius*.36), gunmetal, top, radius*.1)
	s.dome(disc(0, 0, radius*.24), livery, top, radius*.2)
}

// missile lies along X, with fins at its tail.
func (s *sketch) missile(from, to, y, r, top float32) {
	s.at(0, y, 0, func() {
		s.plate(body(from+r*3, r, from+r*.6, r*1.75, from, r*1.75), gunmetal, top-r, r*.3)
		casing := body(to, 0, to-r*1.2, r*.7, to-r*3, r, from, r)
		s.dome(casing, khaki.scaled(1.3), top, r)
		s.paint(casing.within(box(to, 0, r*5.4, r*3)), warhead)
	})
}

// vent is a grille whose slats follow each other along X.
func (s *sketch) vent(x, y, w, h, top float32) {
	s.pit(box(x, y, w, h), rubber, top-.03, .012)
	s.paint(box(x, y, w-.02, h-.03).slats(max(.052, min(w, h)/5)), gunmetal)
}

// radiator is a grille with a glow behind it.
func (s *sketch) radiator(x, y, w, h, top float32, light material) {
	s.pit(box(x, y, w+.05, h+.05), rubber, top-.03, .015)
	s.lamp(box(x, y, w, h).slats(max(.07, min(w, h)/3.5)), light, .03)
}

func (s *sketch) hatch(x, y, r, top float32, m material) {
	s.plate(disc(x, y, r), m, top, r*.3)
	s.paint(box(x, y, r*.22, r), iron)
}

func (s *sketch) bolt(x, y, top float32) { s.dome(disc(x, y, .028), steel, top, .028) }

// groove is the line between two panels.
func (s *sketch) groove(x0, y0, x1, y1 float32) {
	s.paint(rod(x0, y0, x1, y1, .007), material{r: .05, g: .05, b: .06, team: .1})
}

// hazard marks an area with warning stripes.
func (s *sketch) hazard(area shape, pitch float32) {
	s.paint(area, rubber)
	s.paint(area.diagonals(pitch), caution)
}

// rank paints a stripe for each tier, from x backwards.
func (s *sketch) rank(x, y, width float32, tier int) {
	for i := range tier {
		s.paint(box(x-float32(i)*width*.42, y, width*.22, width), alloy.scaled(1.15))
	}
}

// core is a lamp set in a round housing.
func (s *sketch) core(x, y, r, top float32, light material) {
	s.plate(disc(x, y, r*1.45), gunmetal, top, r*.22)
	s.pit(disc(x, y, r*1.12), rubber, top-.04, r*.1)
	s.lamp(disc(x, y, r*.9), light, r*.9)
}

// scanner is a small radar aerial.
func (s *sketch) scanner(width, top float32) {
	s.plate(box(width*.1, 0, width*.5, width*.12), gunmetal, top-.03, .01)
	s.plate(cutBox(-width*.08, 0, width*.26, width, width*.08), alloy, top, width*.05)
	s.paint(box(-width*.05, 0, width*.09, width*.8).rows(width*.17), iron)
}

// foundation is the slab that a building stands on.
func (s *sketch) foundation(slab shape) {
	s.plate(slab, concrete, .08, .06)
	s.paint(slab.grown(-.13).rim(.014), concrete.scaled(.62))
}

// fan adds a rotor, above a recess that the caller draws.
func (b *blueprint) fan(r, top, rate float32, blades int, m material, at ...Vec) {
	s := newSketch()
	s.around(blades, 0, func() {
		s.plate(polygon(0, -r*.1, r*.95, -r*.26, r*.97, r*.14, 0, r*.1), m, top, r*.12)
	})
	s.dome(disc(0, 0, r*.26), steel, top+.03, r*.26)
	for i, pivot := range at {
		b.reuse(s, Part{Motion: Spin, Pivot: pivot, Rate: rate, Rest: float32(i)})
		rate = -rate
	}
}

// jets adds exhaust flames, which start at the given places.
func (b *blueprint) jets(length, r float32, light material, at ...Vec) {
	s := newSketch()
	s.burn(oval(-length*.42, 0, length*1.16, r*3.6), light.scaled(.75), r*2.2)
	s.burn(oval(-length*.2, 0, length*.6, r*1.7), whiteLight.scaled(.8), r*.8)
	for _, pivot := range at {
		b.reuse(s, Part{Motion: Flame, Pivot: pivot})
	}
}

// halo adds the glare of a bright lamp.
func (b *blueprint) halo(r float32, light material, at Vec) {
	s := b.part(Part{Motion: Halo, Pivot: at})
	s.burn(disc(0, 0, r), light.scaled(.14), r)
	s.burn(disc(0, 0, r*.55), light.scaled(.2), r*.55)
}

// spark is the light of a welding torch.
func spark() *sketch {
	s := newSketch()
	s.burn(disc(0, 0, .42), massLight.scaled(.45), .42)
	s.around(3, 0, func() { s.burn(oval(.06, 0, .6, .09), whiteLight.scaled(.6), .06) })
	return s
}

// feet adds the two feet of a walker, which takes a full cycle of steps in about four strides' length.
func (b *blueprint) feet(apart, stride float32) *sketch {
	foot := newSketch()
	for _, side := range [...]float32{-1, 1} {
		pivot, travel := Vec{Y: side * apart}, Vec{X: side * stride}
		b.reuse(foot, Part{Motion: Stride, Pivot: pivot, travel: travel, Rate: 1.1 / stride, Lift: .16})
	}
	return foot
}

// legs adds a pair of legs for each angle, which are drawn along +X from the hip.
func (b *blueprint) legs(hip, swing, rate, lift float32, angles ...float32) *sketch {
	leg := newSketch()
	for i, angle := range angles {
		for _, side := range [...]float32{-1, 1} {
			rest := side * angle * degree
			// Mirrored legs that turn the same way step in turn, and so do neighbours.
			b.reuse(leg, Part{
				Motion: Swing, Pivot: Facing(rest).Times(hip), Rest: rest, travel: Vec{X: swing},
				Rate: rate, Phase: float32(i) * 180 * degree, Lift: lift,
			})
		}
	}
	return leg
}
