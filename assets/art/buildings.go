package art

func radar(b *blueprint) {
	s := b.hull()
	s.foundation(regular(0, 0, .74, 6))
	s.around(3, 90, func() {
		s.plate(body(.92, .11, .8, .2, .1, .17), livery, .36, .07)
		s.lamp(disc(.74, 0, .04), coldLight, .04)
	})
	s.plate(regular(0, 0, .3, 6), gunmetal, .7, .08)

	s = b.part(Part{Motion: Spin, Rate: 1.5, Rest: -50 * degree, Lift: .7})
	s.plate(cutBox(-.26, 0, .36, .32, .06), livery, 1, .05)
	dish := oval(.06, 0, .66, 1.5)
	s.plate(dish, alloy, 1.2, .03)
	s.pit(oval(.1, 0, .52, 1.36), alloy.scaled(1.15), 1.1, .17)
	s.paint(dish.rows(.24).within(box(-.22, 0, .09, 1.5)), livery)
	s.sides(func() { s.pipe(.1, .46, .58, 0, .018, 1.3, gunmetal) })
	s.pipe(.1, 0, .58, 0, .028, 1.3, gunmetal)
	s.core(.58, 0, .055, 1.36, coldLight)
}

func gunTurret(b *blueprint) {
	s := b.hull()
	s.plate(disc(0, 0, .8), iron.scaled(1.35), .2, .1)
	s.around(10, 0, func() { s.plate(polygon(.66, -.19, .94, -.27, .94, .27, .66, .19), concrete.scaled(1.35), .42, .08) })
	s.pit(disc(0, 0, .53), iron, .3, .03)

	b.barrel(0, .35, .15, 1).gun(.2, 1.36, -.16, .075, .66)
	b.barrel(0, .35, .15, 2).gun(.2, 1.36, .16, .075, .66)
	s = b.turret(0, .32)
	s.sides(func() { s.tube(-.3, .14, .43, .11, .62, gunmetal) })
	s.plate(body(.46, .25, .2, .42, -.28, .42, -.5, .24), livery, .8, .11)
	s.plate(body(.42, .07, .2, .15, -.3, .15), armour, .87, .045)
	s.lamp(box(.2, 0, .05, .12), hotLight, .03)
	s.vent(-.12, 0, .2, .15, .87)
}

// aaTurret stands on a triangle, which is the frame of an aircraft's icon.
func aaTurret(b *blueprint) {
	s := b.hull()
	slab := polygon(0, -.84, .78, .6, -.78, .6).grown(.2)
	s.foundation(slab)
	s.paint(slab.grown(-.11).rim(.13), livery)
	s.plate(disc(0, 0, .5), iron, .4, .1)

	s = b.turret(0, .3)
	s.plate(cutBox(-.02, 0, .3, 1.36, .06), gunmetal, .6, .05)
	s.plate(cutBox(-.08, 0, .86, .62, .14), livery, .66, .08)
	for twin, side := range [...]float32{-1, 1} {
		s = b.barrel(0, .55, .07, twin+1)
		s.skyMissile(-.5, .78, side*.6, .085, .82)
		s.skyMissile(-.32, 1.04, side*.22, .085, .9)
	}
	b.part(Part{Motion: Spin, Pivot: Vec{-.62, .56}, Rate: 4, Lift: .3}).scanner(.46, .5)
}

func shield(b *blueprint) {
	s := b.hull()
	s.foundation(disc(0, 0, 1.36))
	s.dome(ring(0, 0, 1.02, .2), gunmetal, .3, .1)
	s.lamp(ring(0, 0, 1.02, .04), teamLight, .04)
	s.around(3, -90, func() {
		s.plate(body(1.47, .24, 1.26, .46, .9, .46, .4, .26), livery, .6, .12)
		s.plate(body(1.3, .1, 1.2, .17, .6, .11), alloy, .72, .05)
		s.radiator(1, 0, .3, .09, .72, teamLight)
	})
	s.plate(regular(0, 0, .66, 12), steel, .8, .1)
	s.pit(disc(0, 0, .5), rubber, .7, .04)
	s.lamp(disc(0, 0, .38), teamLight, .36)

	s = b.part(Part{Motion: Spin, Rate: -1.8, Lift: .35})
	s.around(3, 0, func() {
		s.plate(ring(0, 0, .56, .15).within(box(.6, 0, .6, .66)), alloy, 1.1, .05)
		s.plate(body(.74, .08, .5, .1, .24, .015), livery, 1.2, .04)
	})
	b.halo(1.3, teamLight, Vec{})
}

func strategicGun(b *blueprint) {
	s := b.hull()
	s.foundation(cutBox(0, 0, 4.86, 4.86, .9))
	s.hazard(ring(0, 0, 2.02, .13), .3)
	s.around(4, 45, func() {
		s.plate(body(2.74, .36, 2.5, .62, 1.4, .5), livery, .56, .14)
		s.vent(2.2, 0, .4, .5, .56)
	})
	s.plate(regular(0, 0, 1.8, 16), steel, .62, .16)
	s.around(16, 0, func() { s.bolt(1.55, 0, .65) })
	s.pit(disc(0, 0, 1.42), iron, .55, .05)
	s.lamp(ring(0, 0, 1.32, .03), energyLight, .03)

	s = b.barrel(0, 1, .6, 0)
	s.gun(.4, 3.5, 0, .18, 1.5)
	s.paint(box(2.75, 0, .16, .36), livery)
	for _, x := range [...]float32{1.75, 2.05, 2.35} {
		s.plate(cutBox(x, 0, .16, .54, .04), alloy, 1.58, .04)
		s.lamp(box(x, 0, .04, .3), energyLight, .025)
	}
	s = b.turret(0, .6)
	s.sides(func() { s.tube(.5, 1.5, .38, .085, 1.3, alloy) })
	s.plate(cutBox(-1.3, 0, .8, 1.3, .2), gunmetal, 1.2, .1)
	s.radiator(-1.45, 0, .24, .8, 1.2, energyLight)
	s.sides(func() {
		s.plate(polygon(1.05, .3, .95, .66, .4, 1.12, -.7, 1.12, -1.15, .7, -1.15, .3), livery, 1.5, .18)
		s.rank(0, .7, .36, 3)
	})
	s.plate(body(.8, .22, .6, .34, -1.05, .34), alloy, 1.7, .09)
	s.vent(-.62, 0, .5, .34, 1.7)
	s.core(.15, 0, .13, 1.75, energyLight)
}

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
