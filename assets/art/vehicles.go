package art

func engineer(b *blueprint) {
	s := b.hull()
	s.sides(func() { s.track(0, .27, .7, .19) })
	s.plate(roundBox(0, 0, .86, .5, .16), livery, .3, .07)
	s.hazard(roundBox(0, 0, .86, .5, .16).within(box(.39, 0, .16, .6)), .13)
	s.sides(func() { s.tube(-.5, -.2, .115, .095, .42, caution) })
	s.paint(box(-.35, 0, .05, .42), iron)

	s = b.turret(.03, .2)
	s.plate(disc(0, 0, .17), alloy, .44, .05)
	s.plate(body(.42, .045, -.08, .075), caution, .52, .03)
	s.paint(box(.16, 0, .26, .026), iron)
	s.claw(.42, .13, .54)
}

// claw is the emitter at the end of a builder's arm.
func (s *sketch) claw(x, size, top float32) {
	s.plate(ring(x+size*.7, 0, size*.8, size*.5).minus(box(x+size*1.6, 0, size*1.4, size*.95)), alloy, top, size*.2)
	s.lamp(disc(x+size*.6, 0, size*.36), massLight, size*.4)
}

func heavyEngineer(b *blueprint) {
	s := b.hull()
	s.sides(func() { s.ends(func() { s.track(.3, .36, .42, .22) }) })
	deck := cutBox(0, 0, 1.04, .62, .16)
	s.plate(deck, livery, .32, .07)
	s.hazard(deck.within(box(.47, 0, .16, .7)), .13)
	s.sides(func() { s.plate(cutBox(0, .36, .2, .2, .04), alloy, .3, .04) })
	for _, y := range [...]float32{-.18, 0, .18} {
		s.tube(-.6, -.3, y, .08, .44, caution)
	}
	s.paint(box(-.45, 0, .05, .54), iron)

	s = b.turret(.03, .22)
	s.sides(func() {
		s.at(0, .13, 9, func() {
			s.plate(body(.46, .04, 0, .07), caution, .52, .03)
			s.claw(.46, .12, .54)
		})
	})
	s.plate(regular(0, 0, .22, 6), alloy, .6, .06)
	s.core(0, 0, .075, .63, massLight)
}

func raider(b *blueprint) {
	s := b.hull()
	s.sides(func() {
		s.pipe(.24, 0, .24, .2, .03, .12, gunmetal)
		s.pipe(-.2, 0, -.24, .26, .035, .12, gunmetal)
		s.wheel(.24, .22, .2, .11)
		s.wheel(-.24, .29, .28, .15)
	})
	s.plate(body(.5, .025, .14, .13, -.12, .23, -.42, .17, -.33, .05), livery, .28, .07)
	s.paint(body(.47, .012, .16, .045), alloy)
	s.sides(func() { s.lamp(box(-.37, .11, .035, .08), hotLight, .025) })

	s = b.turret(-.08, .12)
	s.sides(func() { s.tube(0, .38, .04, .022, .36, steel) })
	s.plate(body(.14, .06, .02, .11, -.11, .08), alloy, .42, .04)
}

func tank(b *blueprint) {
	s := b.hull()
	s.sides(func() { s.track(0, .3, .94, .19) })
	s.plate(body(.47, .15, .34, .26, -.36, .28, -.45, .2), livery.scaled(.88), .28, .06)
	s.sides(func() { s.lamp(box(.385, .12, .03, .055), whiteLight, .015) })
	s.vent(-.33, 0, .11, .28, .28)

	b.barrel(0, .16, .14, 0).gun(.1, .72, 0, .042, .42)
	s = b.turret(0, .2)
	s.plate(body(.23, .08, .1, .19, -.13, .19, -.23, .11), liveryPale, .48, .065)
	s.dome(disc(-.05, 0, .07), alloy, .52, .04)
}

func riotTank(b *blueprint) {
	s := b.hull()
	s.sides(func() { s.track(-.06, .37, .82, .25) })
	s.plate(cutBox(-.04, 0, .9, .66, .14), gunmetal, .28, .05)
	plough := body(.6, .12, .52, .4, .36, .55, .28, .5, .35, .3, .38, .1)
	s.plate(plough, livery, .32, .055)
	s.sides(func() {
		s.paint(plough.within(box(.45, .46, .5, .2)), alloy)
		s.tube(-.55, -.36, .16, .06, .34, iron.scaled(1.4))
	})

	s = b.barrel(-.04, .16, .09, 0)
	for _, angle := range [...]float32{-17, 17, 0} {
		s.at(0, 0, angle, func() {
			s.tube(.2, .58, 0, .055, .46, steel)
			s.paint(box(.49, 0, .035, .1), warhead)
		})
	}
	s = b.turret(-.04, .2)
	s.dome(disc(0, 0, .33), livery, .58, .2)
	s.plate(ring(0, 0, .3, .09).within(box(.3, 0, .3, .46)), steel, .56, .03)
	s.hatch(-.04, 0, .11, .62, alloy)
}

func mobileAA(b *blueprint) {
	s := b.hull()
	s.sides(func() {
		for _, x := range [...]float32{.3, -.06, -.32} {
			s.wheel(x, .27, .22, .14)
		}
	})
	s.plate(body(.5, .12, .4, .23, -.46, .23), livery, .28, .06)
	s.paint(body(.42, .11, .33, .16), glass)

	s = b.turret(-.08, .2)
	s.plate(cutBox(-.04, 0, .16, .72, .03), iron, .4, .03)
	s.sides(func() {
		s.missile(-.24, .3, .33, .046, .48, coldLight.matt())
		s.missile(-.2, .38, .2, .046, .5, coldLight.matt())
	})
	s.plate(disc(0, 0, .14), liveryDark, .5, .04)
	s.dome(disc(0, 0, .09), alloy, .6, .09)
}

func heavyTank(b *blueprint) {
	s := b.hull()
	s.sides(func() { s.ends(func() { s.track(.36, .42, .58, .27) }) })
	s.plate(body(.62, .18, .5, .32, -.5, .32, -.6, .24), steel, .3, .06)
	s.sides(func() {
		s.ends(func() { s.plate(polygon(.1, .28, .52, .28, .46, .5, .14, .5), livery, .33, .045) })
		s.rank(-.26, .39, .14, 2)
		s.lamp(box(.55, .15, .03, .07), whiteLight, .015)
		s.radiator(-.5, .13, .09, .14, .3, hotLight)
	})

	b.barrel(0, .18, .17, 1).gun(.15, .98, -.1, .042, .5)
	b.barrel(0, .18, .17, 2).gun(.15, .98, .1, .042, .5)
	s = b.turret(0, .22)
	s.plate(cutBox(-.33, 0, .2, .4, .05), gunmetal, .5, .04)
	s.plate(body(.33, .19, .16, .31, -.18, .31, -.32, .18), livery, .58, .08)
	s.plate(body(.3, .06, .12, .1, -.2, .1), alloy, .63, .035)
	s.lamp(box(.16, 0, .04, .08), coldLight, .02)
	s.hatch(-.09, 0, .06, .66, steel)
}

func siegeLauncher(b *blueprint) {
	s := b.hull()
	s.sides(func() { s.track(-.02, .31, 1.24, .2) })
	s.plate(cutBox(0, 0, 1.3, .52, .08), gunmetal, .26, .04)
	s.plate(body(.7, .17, .6, .33, .32, .33), livery, .38, .07)
	s.paint(body(.61, .15, .53, .21), glass)
	s.rank(.45, 0, .17, 2)
	s.hazard(box(-.6, 0, .09, .42), .12)

	s = b.turret(-.14, .24)
	s.plate(cutBox(-.04, 0, .66, .72, .1), livery, .46, .06)
	s.pit(box(-.04, 0, .6, .44), iron, .42, .02)
	s.sides(func() { s.missile(-.46, .62, .125, .092, .62, warhead) })
	s.plate(box(-.06, 0, .11, .56), livery, .66, .03)
}

func flak(b *blueprint) {
	s := b.hull()
	s.sides(func() { s.track(0, .36, 1.04, .22) })
	s.plate(body(.58, .16, .3, .38, -.3, .38, -.56, .22), livery, .3, .08)
	s.vent(-.41, 0, .11, .26, .3)
	s.rank(.45, 0, .17, 2)

	for turn, y := range [...]float32{-.36, .36} {
		s = b.barrel(0, .2, .1, float32(turn+1))
		s.gun(.1, .74, y-.055, .026, .5)
		s.gun(.1, .74, y+.055, .026, .5)
		s.plate(cutBox(0, y, .46, .22, .05), alloy, .56, .045)
		s.paint(box(.1, y, .07, .22), coldLight.matt())
	}
	s = b.turret(0, .24)
	s.plate(regular(0, 0, .25, 8), steel, .6, .06)
	s.plate(disc(0, 0, .16), livery, .63, .03)
	s = b.part(Part{Motion: Spin, Rate: 4, Lift: .1})
	s.scanner(.4, .72)
}
