package art

func extractor(b *blueprint, tier int) {
	s := b.hull()
	arms, first := 3, float32(-90)
	if tier == 1 {
		s.foundation(disc(0, 0, .84))
	} else {
		arms, first = 4, 45
		s.foundation(disc(0, 0, .94))
		s.around(4, 0, func() {
			s.at(.72, 0, 90, func() {
				s.tube(-.3, .3, 0, .17, .4, gunmetal)
				s.lamp(roundBox(0, 0, .4, .18, .06), massLight.scaled(.8), .25)
			})
		})
	}
	reach := .98 + .2*float32(tier-1)
	s.around(arms, first, func() {
		s.plate(body(reach, .17, reach-.12, .27, .4, .24), livery, .42, .08)
		s.pit(box(reach-.3, 0, .36, .15), iron, .36, .02)
	})
	s.plate(regular(0, 0, .56, 12), gunmetal, .5, .07)
	s.pit(disc(0, 0, .43), rubber, .3, .03)
	s.lamp(ring(0, 0, .31, .2), massLight, .22)

	piston := newSketch()
	piston.tube(-.16, .04, 0, .035, .5, alloy)
	piston.plate(cutBox(.06, 0, .13, .17, .03), gunmetal, .54, .03)
	for i := range arms {
		angle := (first + 360*float32(i)/float32(arms)) * degree
		b.reuse(piston, Part{
			Motion: Pump, Pivot: Facing(angle).Times(reach - .32), Rest: angle,
			travel: Facing(angle).Times(.06), Rate: 3 * float32(tier), Phase: angle,
		})
	}

	s = b.part(Part{Motion: Spin, Rate: 1.4 * float32(tier), Lift: .16})
	s.around(3*tier, 0, func() { s.plate(polygon(.1, -.1, .44, -.08, .4, .06, .1, .1), gunmetal, .62, .035) })
	s.plate(regular(0, 0, .21, 6), livery, .74, .06)
	s.dome(disc(0, 0, .085), alloy, .8, .085)
	b.halo(.8, massLight.scaled(.5), Vec{})
}

// generator is a hall with a bolt on its roof, between copper coils.
func generator(b *blueprint) {
	s := b.hull()
	s.foundation(cutBox(0, 0, 1.88, 1.6, .12))
	s.ends(func() {
		s.at(.7, 0, 90, func() {
			s.tube(-.6, .6, 0, .19, .56, copper)
			s.paint(box(0, 0, 1, .38).slats(.13), copper.scaled(.45))
			s.ends(func() { s.plate(cutBox(.62, 0, .26, .44, .06), livery, .62, .06) })
		})
	})
	s.plate(cutBox(0, 0, 1, 1.86, .14), livery, .7, .09)
	s.pit(cutBox(0, .14, .72, 1.22, .08), rubber, .64, .03)
	s.lamp(polygon(.17, -.4, .06, .03, .3, .03, -.17, .68, -.06, .25, -.3, .25), energyLight, .2)
	s.pit(disc(0, -.68, .17), rubber, .62, .02)
	b.fan(.16, .68, 7, 4, steel, Vec{Y: -.68})
	b.halo(.8, energyLight.scaled(.7), Vec{Y: .14})
}

// reactor is a glowing core between three cooling towers.
func reactor(b *blueprint) {
	const out = 1.24
	s := b.hull()
	s.foundation(regular(0, 0, 1.62, 6))
	s.around(3, 90, func() {
		s.sides(func() { s.pipe(.8, .34, 1.3, .7, .09, .36, copper) })
		s.plate(body(1.8, .34, 1.66, .5, .7, .44), livery, .62, .11)
		s.radiator(1.4, 0, .36, .5, .62, energyLight)
	})
	var towers []Vec
	s.around(3, -90, func() {
		s.plate(disc(out, 0, .76), alloy.scaled(.92), 1.5, .24)
		s.paint(ring(out, 0, .68, .09), livery)
		s.pit(disc(out, 0, .45), rubber, 1.1, .07)
		towers = append(towers, s.frame.apply(Vec{X: out}))
	})
	s.plate(regular(0, 0, .74, 12), gunmetal, 1.3, .08)
	s.pit(disc(0, 0, .62), rubber, 1.2, .04)
	s.lamp(disc(0, 0, .54), energyLight, .5)

	b.fan(.4, 1.3, 5, 5, gunmetal, towers...)
	s = b.part(Part{Motion: Spin, Rate: .9, Lift: .2})
	s.around(3, 0, func() { s.plate(body(.66, .3, .2, .06), iron, 1.45, .035) })
	s.plate(disc(0, 0, .11), iron, 1.45, .035)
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
