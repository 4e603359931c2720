package art

func extractor(b *blueprint, tier int) {
	s := b.hull()
	arms, first := 3, float32(-90)
	if tier == 1 {
		s.foundation(disc(0, 0, .84))
	} else {
		arms, first = 4, 45
		s.foundation(cutBox(0, 0, 1.92, 1.92, .26))
		s.around(4, 0, func() {
			s.plate(cutBox(.74, 0, .34, .62, .08), alloy, .36, .06)
			s.radiator(.78, 0, .11, .34, .36, massLight)
		})
	}
	reach := .98 + .2*float32(tier-1)
	s.around(arms, first, func() {
		s.plate(body(reach, .17, reach-.12, .27, .4, .24), livery, .42, .08)
		s.pit(box(reach-.3, 0, .36, .15), iron, .36, .02)
	})
	s.plate(regular(0, 0, .56, 12), steel, .5, .07)
	s.pit(disc(0, 0, .43), rubber, .3, .03)
	s.lamp(ring(0, 0, .33, .12), massLight, .1)

	piston := newSketch()
	piston.tube(-.16, .04, 0, .035, .5, alloy)
	piston.plate(cutBox(.06, 0, .13, .17, .03), gunmetal, .54, .03)
	for i := range arms {
		angle := (first + 360*float32(i)/float32(arms)) * degree
		b.reuse(piston, Part{
			Motion: Pump, Pivot: Facing(angle).Times(reach - .32), Rest: angle,
			Travel: Facing(angle).Times(.06), Rate: 3 * float32(tier), Phase: angle,
		})
	}

	s = b.part(Part{Motion: Spin, Rate: 1.4 * float32(tier), Lift: .16})
	s.around(3*tier, 0, func() { s.plate(polygon(.1, -.1, .44, -.08, .4, .06, .1, .1), gunmetal, .62, .035) })
	s.plate(regular(0, 0, .21, 6), livery, .74, .06)
	s.dome(disc(0, 0, .085), alloy, .8, .085)
	b.halo(.8, massLight.scaled(.5), Vec{})
}

func generator(b *blueprint) {
	s := b.hull()
	s.foundation(cutBox(0, 0, 1.88, 1.88, .16))
	s.ends(func() {
		s.sides(func() { s.pipe(.2, .56, .62, .56, .06, .3, steel) })
		s.plate(cutBox(.64, 0, .42, 1.56, .1), livery, .48, .08)
		s.at(.64, 0, 90, func() {
			s.pit(box(0, 0, .86, .24), iron, .42, .02)
			s.tube(-.4, .4, 0, .1, .56, copper)
			s.paint(box(0, 0, .76, .2).slats(.075), copper.scaled(.45))
			s.ends(func() { s.bolt(.6, 0, .52) })
		})
	})
	s.sides(func() {
		s.plate(cutBox(0, .66, .66, .34, .07), steel, .4, .05)
		s.radiator(0, .7, .4, .1, .4, energyLight)
	})
	s.plate(regular(0, 0, .5, 8), alloy, .7, .09)
	s.pit(disc(0, 0, .37), rubber, .6, .03)
	s.lamp(disc(0, 0, .31), energyLight, .3)

	s = b.part(Part{Motion: Spin, Rate: 2.2})
	s.around(3, 0, func() { s.plate(body(.37, .07, .17, .025), iron, .7, .02) })
	s.plate(ring(0, 0, .17, .045), gunmetal, .72, .02)
	b.halo(.9, energyLight, Vec{})
}

func reactor(b *blueprint) {
	s := b.hull()
	s.foundation(cutBox(0, 0, 3.88, 3.88, .4))
	s.around(4, 0, func() {
		s.sides(func() { s.pipe(1.58, .3, 1.5, 1.1, .07, .3, copper) })
		s.plate(body(1.84, .36, 1.72, .5, 1, .56), livery, .62, .11)
		s.radiator(1.52, 0, .24, .5, .62, energyLight)
	})
	s.around(4, 45, func() {
		s.tube(1, 1.6, 0, .17, .5, gunmetal)
		s.plate(disc(1.8, 0, .53), alloy, .95, .15)
		s.paint(ring(1.8, 0, .45, .07), livery)
		s.pit(disc(1.8, 0, .32), rubber, .7, .04)
	})
	s.plate(regular(0, 0, 1.26, 16), steel, .85, .12)
	s.around(8, 22.5, func() {
		s.plate(body(1.2, .33, .82, .22), livery, 1.02, .07)
		s.bolt(1.03, 0, 1.05)
	})
	s.pit(disc(0, 0, .8), rubber, .7, .06)
	s.lamp(ring(0, 0, .68, .035), energyLight, .04)
	s.lamp(disc(0, 0, .52), energyLight, .48)

	const corner = 1.273
	b.fan(.3, .9, 5, 5, gunmetal, Vec{corner, corner}, Vec{-corner, corner}, Vec{-corner, -corner}, Vec{corner, -corner})
	s = b.part(Part{Motion: Spin, Rate: .9, Lift: .2})
	s.around(3, 0, func() {
		s.plate(ring(0, 0, .6, .13).within(box(.6, 0, .6, .76)), alloy, 1.25, .04)
		s.plate(body(.8, .1, .34, .04), gunmetal, 1.32, .035)
	})
	b.halo(1.7, energyLight.scaled(1.2), Vec{})
}

func storage(b *blueprint) {
	s := b.hull()
	s.foundation(cutBox(0, 0, 2.88, 2.88, .2))
	s.pipe(-.7, -.6, -.7, .6, .09, .3, steel)
	s.sides(func() {
		s.pipe(-.6, .68, .3, .68, .07, .28, copper)
		s.at(-.66, .68, 0, func() {
			s.plate(disc(0, 0, .62), steel, .4, .05)
			s.dome(disc(0, 0, .54), livery, .85, .26)
			s.around(6, 0, func() { s.groove(.26, 0, .53, 0) })
			s.core(0, 0, .16, .9, massLight)
		})
	})
	s.plate(cutBox(.7, 0, 1.1, 2.56, .12), gunmetal, .3, .06)
	for i := range 4 {
		y := (float32(i) - 1.5) * .59
		s.plate(cutBox(.7, y, .92, .48, .07), alloy, .6, .06)
		s.plate(cutBox(1.02, y, .28, .48, .07), livery, .64, .06)
		s.radiator(.57, y, .4, .16, .6, energyLight)
	}
}
