package art

// Factories are drawn as they stand on the map: +Y is south, where land units leave.

func landFactory(b *blueprint, tier int) {
	s := b.hull()
	s.foundation(cutBox(0, 0, 4.9, 4.9, .22))
	assemblyBay(s)
	s.ends(func() { factoryWing(s, tier) })
	factoryHall(s, tier)

	door := newSketch()
	door.plate(box(0, 0, 1.14, .2), gunmetal, .3, .04)
	door.hazard(box(0, 0, 1.04, .11), .22)
	for _, side := range [...]float32{-1, 1} {
		b.reuse(door, Part{Motion: Door, Pivot: Vec{side * .57, 1.5}, Travel: Vec{X: side * 1.08}, Lift: .2})
	}
	s = b.part(Part{Overhead: true})
	s.ends(func() {
		s.plate(cutBox(1.76, 1.52, 1.26, .56, .12), alloy, 1, .08)
		s.lamp(box(1.32, 1.52, .07, .24), energyLight, .04)
		s.pit(box(1.85, 1.52, .62, .26), iron, .96, .02)
		s.rank(1.85+.046*float32(tier-1), 1.52, .22, tier)
	})
	b.fan(.27, .95, 4, 5, gunmetal, Vec{-1.7, -1.78}, Vec{1.7, -1.78})

	gantry := Part{Motion: Shuttle, Pivot: Vec{Y: -.3}, Travel: Vec{Y: .6}, Rate: 1.7, Phase: -90 * degree, Lift: .6, Overhead: true}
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
	p.Motion, p.Pivot, p.Lift = Weld, p.Pivot.Add(offset), 0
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

// factoryWing is the eastern one of the two that flank the bay.
func factoryWing(s *sketch, tier int) {
	s.plate(polygon(1.14, -1.4, 2.36, -1.4, 2.36, 2, 2.06, 2.34, 1.34, 2.34, 1.14, 1.8), gunmetal, .5, .08)
	s.plate(cutBox(1.84, -.02, .94, 2.44, .14), livery, .85, .13)
	s.plate(box(1.24, -.1, .09, 2.3), steel, .6, .03)
	s.plate(polygon(1.34, 1.8, 2.26, 1.8, 2.26, 1.96, 2.02, 2.24, 1.44, 2.24), livery, .62, .07)
	s.at(1.84, 0, 90, func() {
		switch tier {
		case 1:
			s.groove(0, -.33, 0, .33)
			s.ends(func() { s.vent(.55, 0, .6, .36, .85) })
		case 2:
			s.plate(cutBox(0, 0, 1.9, .5, .1), alloy, 1, .07)
			s.ends(func() { s.radiator(.52, 0, .5, .18, 1, coldLight) })
			s.hatch(0, 0, .13, 1.05, steel)
		default:
			s.plate(cutBox(0, 0, 2.1, .58, .14), gold, .98, .05)
			s.plate(cutBox(0, 0, 1.98, .46, .11), iron, 1.02, .04)
			for _, x := range [...]float32{-.64, 0, .64} {
				s.core(x, 0, .17, 1.14, coldLight)
			}
		}
	})
}

// factoryHall closes the north side of a land factory.
func factoryHall(s *sketch, tier int) {
	s.plate(cutBox(0, -1.78, 4.66, 1.14, .2), steel, .9, .11)
	s.ends(func() {
		s.plate(disc(1.7, -1.78, .39), alloy, 1, .05)
		s.pit(disc(1.7, -1.78, .3), rubber, .85, .02)
		s.pipe(.9, -2, 1.24, -2, .055, 1.02, copper)
		s.pipe(.9, -1.6, 1.24, -1.6, .055, 1.02, copper)
	})
	s.plate(polygon(-.8, -2.4, .8, -2.4, 1.04, -2.14, 1.04, -1.36, .76, -1.08, -.76, -1.08, -1.04, -1.36, -1.04, -2.14), livery, 1.2, .13)
	s.plate(polygon(-.82, -1.9, -.08, -1.9, -.08, -1.4, -.2, -1.28, -.7, -1.28, -.82, -1.4), alloy, 1.42, .06)
	s.pit(box(-.45, -1.52, .52, .2), glass, 1.4, .015)
	s.lamp(box(-.45, -1.52, .46, .12), coldLight.scaled(.8), .12)
	s.paint(box(-.45, -1.52, .5, .18).minus(box(-.45, -1.52, .14, .3)).within(box(-.45, -1.52, .2, .3)), iron)
	s.vent(-.42, -2.11, .62, .2, 1.2)
	s.hazard(box(.45, -1.3, .66, .1), .18)
	for i := range tier {
		y := -1.8 + (float32(i)-float32(tier-1)/2)*.27
		s.tube(.12, .8, y, .115+.03*float32(3-tier), 1.42, steel)
		s.paint(box(.46, y, .4, .36-.06*float32(tier)).slats(.23), copper)
	}
}

func airFactory(b *blueprint, tier int) {
	s := b.hull()
	s.foundation(cutBox(0, 0, 4.9, 4.9, .7))
	s.around(4, 45, func() {
		s.plate(body(2.86, .42, 2.6, .76, 1.7, .92), gunmetal, .4, .07)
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
			Motion: Shuttle, Pivot: Facing(angle).Times(-1.42), Rest: angle, Travel: Facing(angle).Times(.24),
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
	rim := alloy
	if tier > 2 {
		rim = gold
	}
	s.plate(disc(0, 0, 1.86), rim, .46, .07)
	s.pit(disc(0, 0, 1.7), iron.scaled(1.25), .4, .03)
	s.paint(ring(0, 0, 1.42, .16), livery)
	s.around(4, 45, func() { s.paint(box(1.42, 0, .2, .3), iron.scaled(1.25)) })
	s.paint(ring(0, 0, 1.16, .025), steel)
	s.at(0, 0, -90, func() {
		s.paint(body(.78, 0, .2, .14, -.3, .76, -.48, .76, -.3, .14, -.62, .26, -.56, 0), steel.scaled(.75))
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
