package art

// Factories are drawn as they stand unturned: +Y is south, where the door is.

func landFactory(b *blueprint, tier int) {
	s := b.hull()
	s.foundation(cutBox(0, 0, 4.9, 4.9, [...]float32{1, .3, .2}[tier-1]))
	assemblyBay(s)
	s.ends(func() { factoryWing(s, tier) })
	factoryHall(s, tier)

	door := newSketch()
	door.plate(box(0, 0, 1.14, .2), gunmetal, .3, .04)
	door.hazard(box(0, 0, 1.04, .11), .22)
	for _, side := range [...]float32{-1, 1} {
		b.reuse(door, Part{Motion: Door, Pivot: Vec{side * .57, 1.5}, travel: Vec{X: side * 1.08}, Lift: .2})
	}
	s = b.part(Part{Overhead: true})
	s.ends(func() {
		s.plate(cutBox(1.72, 1.52, 1.18, .5, .12), [...]material{gunmetal, alloy, iron}[tier-1], 1, .08)
		s.lamp(box(1.32, 1.52, .07, .24), energyLight, .04)
		s.vent(1.82, 1.52, .6, .22, 1)
	})
	if tier > 1 {
		b.fan(.27, 1.25, 4, 5, gunmetal, Vec{-1.7, -1.78}, Vec{1.7, -1.78})
	}

	gantry := Part{Motion: Shuttle, Pivot: Vec{Y: -.3}, travel: Vec{Y: .6}, Lift: .6, Overhead: true}
	gantry.Rate, gantry.Phase = 1.7, -90*degree
	s = b.part(gantry)
	s.plate(box(0, 0, 2.5, .13), caution, 1.05, .035)
	s.ends(func() {
		s.plate(cutBox(1.24, 0, .24, .42, .05), gunmetal, 1.1, .04)
		s.plate(cutBox(.42, .02, .22, .26, .05), alloy, 1.12, .04)
		s.lamp(disc(.42, .08, .045), massLight, .04)
	})
	torch := spark()
	b.reuse(torch, gantry.welding(Vec{-.42, .16}))
	b.reuse(torch, gantry.welding(Vec{.42, .16}))
}

// welding returns a spark that moves with a shuttle, at some distance from its pivot.
func (p Part) welding(offset Vec) Part {
	p.Motion = Weld
	p.Pivot, p.Lift = p.Pivot.Add(offset), 0
	return p
}

// assemblyBay is the floor on which units are built, and the ramp by which they leave.
func assemblyBay(s *sketch) {
	s.pit(box(0, .1, 2.3, 2.8), iron.scaled(1.15), .04, .04)
	s.paint(box(0, .1, 2.2, 2.7).rows(.46), iron.scaled(1.3))
	s.plate(regular(0, 0, .9, 8), gunmetal.scaled(.8), .07, .035)
	s.paint(ring(0, 0, .7, .035), liveryPale)
	s.plate(polygon(-1.12, 1.5, 1.12, 1.5, 1.24, 2.47, -1.24, 2.47), gunmetal, .1, .04)
	for _, y := range [...]float32{1.8, 2.06} {
		s.at(0, y, 90, func() { s.paint(body(.28, 0, .06, .56, -.06, .56, .16, 0), caution.scaled(.9)) })
	}
	s.ends(func() {
		for _, y := range [...]float32{1.98, 2.28} {
			s.lamp(disc(1.02, y, .035), whiteLight, .035)
		}
	})
}

// factoryWing is the eastern one of the two that flank the bay:
// an open yard, then a white hall, then a black and gold one.
func factoryWing(s *sketch, tier int) {
	s.plate(box(1.24, -.1, .12, 2.5), steel, .6, .03)
	switch tier {
	case 1:
		s.plate(cutBox(1.82, .62, .84, 1, .08), livery, .6, .1)
		s.vent(1.82, .62, .4, .5, .6)
		for i, m := range [...]material{copper, khaki, livery} {
			crate := box(1.74+.1*float32(i%2), -.18-.42*float32(i), .76, .34)
			s.plate(crate, m, .36, .035)
			s.paint(crate.grown(-.05).slats(.12), m.scaled(.7))
		}
	case 2:
		s.plate(polygon(1.3, -1.4, 2.4, -1.4, 2.4, 2, 2.06, 2.36, 1.34, 2.36), livery, .6, .1)
		s.at(1.85, -.04, 90, func() {
			s.tube(-1.24, 1.24, 0, .46, 1.1, alloy)
			s.paint(box(0, 0, 2.2, .9).slats(.1), alloy.scaled(.82))
			s.plate(cutBox(0, 0, 1.9, .26, .06), livery, 1.16, .04)
		})
	default:
		hall := polygon(1.24, -1.4, 2.44, -1.4, 2.44, 1.9, 2.2, 2.46, 1.3, 2.46)
		s.plate(hall, gold, .7, .06)
		s.plate(hall.grown(-.1), iron, 1, .1)
		s.plate(polygon(1.44, 1.84, 2.24, 1.84, 2.08, 2.3, 1.44, 2.3), livery, 1.1, .06)
		for _, y := range [...]float32{-.84, -.04, .76} {
			s.plate(regular(1.84, y, .39, 6), livery, 1.3, .07)
			s.core(1.84, y, .17, 1.36, teamLight)
		}
	}
}

// factoryHall closes the north side of a land factory. It grows with the tier, and wears a chevron for each.
func factoryHall(s *sketch, tier int) {
	roof, half := [...]material{livery, alloy, iron}[tier-1], [...]float32{1.3, 2.33, 2.44}[tier-1]
	if tier == 3 {
		s.plate(cutBox(0, -1.8, 2*half, 1.26, .24), gold, .8, .06)
		half -= .1
	}
	s.plate(cutBox(0, -1.8, 2*half, 1.08, .2), roof, .6+.2*float32(tier), .11)
	if tier > 1 {
		s.ends(func() {
			s.plate(disc(1.7, -1.78, .39), steel, 1.3, .05)
			s.pit(disc(1.7, -1.78, .3), rubber, 1.1, .02)
		})
		s.plate(cutBox(0, -1.76, 2.2, 1.32, .26), livery, 1.5, .13)
	}
	s.pit(cutBox(0, -1.8, 1.3, .5+.16*float32(tier), .08), iron, .6+.3*float32(tier), .03)
	for i := range tier {
		s.at(0, -1.8+.25*(float32(i)-float32(tier-1)/2), -90, func() {
			s.paint(body(.18, 0, -.04, .5, -.19, .5, .03, 0), [...]material{alloy, alloy, gold}[tier-1].scaled(1.15))
		})
	}
}

func airFactory(b *blueprint, tier int) {
	s := b.hull()
	if tier == 1 {
		s.foundation(disc(0, 0, 2.2))
	} else {
		s.foundation(regular(0, 0, 2.42, 8))
	}
	s.around(4, 45, func() {
		s.plate(body(2.86, .42, 2.6, .76, 1.7, .92), [...]material{gunmetal, alloy, gold}[tier-1], .4, .07)
		s.plate(body(2.76, .36, 2.54, .64, 1.86, .76), livery, .68, .12)
	})
	landingPad(s, tier)
	s.at(1.62, 1.62, 135, func() {
		s.pit(box(0, 0, .8, .42), iron, .64, .02)
		s.rank(.071*float32(tier-1), 0, .34, tier)
	})
	s.at(-1.62, 1.62, 135, func() {
		for _, y := range [...]float32{-.3, 0, .3} {
			s.tube(-.3, .32, y, .125, .9, alloy)
			s.paint(box(0, y, .1, .24), warhead)
		}
	})
	s.at(1.62, -1.62, -45, func() {
		s.plate(disc(0, 0, .42), steel, .8, .05)
		s.pit(disc(0, 0, .33), rubber, .7, .02)
	})
	controlTower(s)
	b.fan(.3, .78, 4, 5, gunmetal, Vec{1.62, -1.62})

	s = b.part(Part{Motion: Spin, Pivot: Vec{-1.6, -1.6}, Rate: 2.4, Lift: .14})
	s.scanner(.62, 1.55)

	arm, torch := newSketch(), spark()
	arm.plate(body(.1, .07, -.66, .1), caution, .6, .035)
	arm.paint(box(-.3, 0, .5, .035), iron)
	arm.claw(.08, .15, .62)
	for i := range 2 * min(tier, 2) {
		angle := float32([...]int{0, 180, 90, 270}[i]) * degree
		reaching := Part{
			Motion: Shuttle, Pivot: Facing(angle).Times(-1.42), Rest: angle, travel: Facing(angle).Times(.24),
			Rate: 2.6, Phase: -90 * degree, Lift: .45, Overhead: true,
		}
		b.reuse(arm, reaching)
		b.reuse(torch, reaching.welding(Facing(angle).Times(.26)))
	}
}

func landingPad(s *sketch, tier int) {
	s.around(4, 0, func() {
		s.plate(cutBox(2.08, 0, .62, .9, .12), steel, .42, .07)
		s.pit(box(2.06, 0, .56, .26), iron, .36, .02)
		if tier > 1 {
			s.sides(func() { s.lamp(box(2.16, .28, .24, .05), coldLight, .03) })
		}
	})
	s.plate(disc(0, 0, 1.8+.06*float32(tier)), [...]material{gunmetal, alloy, gold}[tier-1], .46, .07)
	s.pit(disc(0, 0, 1.7), iron.scaled(1.25), .4, .03)
	s.paint(ring(0, 0, 1.42, .16), livery)
	s.around(4, 45, func() { s.paint(box(1.42, 0, .2, .3), iron.scaled(1.25)) })
	s.paint(ring(0, 0, 1.16, .025), steel)
	s.at(0, 0, -90, func() {
		s.paint(body(.78, 0, .2, .14, -.3, .76, -.48, .76, -.3, .14, -.62, .26, -.56, 0), steel)
	})
	s.around(12, 15, func() { s.lamp(disc(1.6, 0, .032), whiteLight, .035) })
}

func controlTower(s *sketch) {
	s.at(-1.6, -1.6, 0, func() {
		s.plate(regular(0, 0, .64, 8), alloy, 1.1, .08)
		s.paint(regular(0, 0, .5, 8), glass)
		s.lamp(regular(0, 0, .47, 8).rim(.05), coldLight, .05)
		s.plate(regular(0, 0, .41, 8), livery, 1.4, .07)
	})
}
