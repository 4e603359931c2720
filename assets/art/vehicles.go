package art

func engineer(b *blueprint) {
	s := b.hull()
	s.sides(func() { s.track(0, .27, .7, .19) })
	s.plate(roundBox(0, 0, .86, .5, .16), caution, .3, .07)
	s.hazard(roundBox(0, 0, .86, .5, .16).within(box(.39, 0, .16, .6)), .13)
	s.sides(func() { s.tube(-.5, -.2, .115, .095, .42, caution) })
	s.paint(box(-.35, 0, .05, .42), iron)

	s = b.turret(.03, .2)
	s.plate(disc(0, 0, .22), livery, .44, .05)
	s.plate(body(.42, .045, .04, .065), caution, .52, .03)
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
	s.plate(deck, caution, .32, .07)
	s.hazard(deck.within(box(.47, 0, .16, .7)), .13)
	s.sides(func() { s.plate(cutBox(0, .36, .2, .2, .04), livery, .3, .04) })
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
	s.plate(regular(0, 0, .27, 6), livery, .6, .06)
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
	s.sides(func() { s.lamp(box(-.37, .11, .035, .08), hotLight, .025) })

	s = b.turret(-.08, .12)
	s.sides(func() { s.tube(0, .38, .04, .022, .36, steel) })
	s.plate(body(.14, .06, .02, .11, -.11, .08), armour, .42, .04)
}

func tank(b *blueprint) {
	s := b.hull()
	s.sides(func() { s.track(0, .3, .9, .19) })
	s.plate(body(.45, .15, .34, .26, -.36, .28, -.44, .2), armour, .28, .06)
	s.paint(body(.42, .13, .33, .22, .29, .22), livery)
	s.vent(-.35, 0, .09, .28, .28)

	b.barrel(0, .16, .14, 0).gun(.1, .68, 0, .045, .42)
	s = b.turret(0, .2)
	s.plate(body(.27, .1, .12, .25, -.16, .25, -.28, .14), livery, .48, .075)
	s.plate(disc(-.06, 0, .075), liveryDark, .52, .025)
}

func riotTank(b *blueprint) {
	s := b.hull()
	s.sides(func() { s.track(-.06, .37, .82, .25) })
	s.plate(cutBox(-.04, 0, .9, .66, .14), armour, .28, .05)
	plough := body(.6, .12, .52, .4, .36, .55, .28, .5, .35, .3, .38, .1)
	s.plate(plough, steel, .32, .055)
	s.sides(func() { s.tube(-.55, -.36, .16, .06, .34, iron.scaled(1.4)) })

	s = b.barrel(-.04, .16, .09, 0)
	for _, angle := range [...]float32{-17, 17, 0} {
		s.at(0, 0, angle, func() {
			s.tube(.2, .58, 0, .055, .46, gunmetal)
			s.paint(box(.49, 0, .035, .1), iron)
		})
	}
	s = b.turret(-.04, .2)
	s.dome(disc(0, 0, .33), livery, .58, .2)
	s.hatch(-.04, 0, .1, .62, liveryDark)
}

// mortar is a half-track with a fat tube, whose mouth is seen because it points up.
func mortar(b *blueprint) {
	s := b.hull()
	s.sides(func() {
		s.track(-.16, .29, .56, .18)
		s.wheel(.3, .26, .2, .13)
		s.plate(polygon(-.3, .06, -.3, .2, -.56, .27, -.56, .1), gunmetal, .2, .03)
	})
	s.plate(body(.48, .13, .36, .24, -.4, .27), khaki, .28, .06)

	s = b.turret(-.08, .14)
	s.plate(disc(0, 0, .29), livery, .4, .06)
	s = b.barrel(-.08, .3, .1, 0)
	s.dome(rod(-.03, 0, .36, 0, .115), khaki.scaled(1.15), .6, .115)
	s.paint(box(.16, 0, .07, .23), warhead)
	s.plate(oval(.42, 0, .24, .3), steel, .68, .03)
	s.pit(oval(.43, 0, .16, .21), ink, .5, .02)
}

// skyMissile has the wings and the pale blue tip that mark what is shot at aircraft.
func (s *sketch) skyMissile(from, to, y, r, top float32) {
	s.at(0, y, 0, func() {
		s.plate(body(from+r*4.5, r, from+r, r*2.3, from, r*2.3), livery, top-r, r*.4)
		casing := body(to, 0, to-r*1.6, r*.7, to-r*3.4, r, from, r)
		s.dome(casing, alloy.scaled(1.12), top, r)
		s.paint(casing.within(box(to, 0, r*6, r*3)), coldLight.matt())
	})
}

func mobileAA(b *blueprint) {
	s := b.hull()
	s.sides(func() {
		for _, x := range [...]float32{.3, -.06, -.32} {
			s.wheel(x, .27, .22, .14)
		}
	})
	s.plate(body(.48, .12, .38, .23, -.46, .23), alloy, .28, .06)
	s.paint(body(.41, .11, .31, .17), glass)

	s = b.turret(-.08, .2)
	s.plate(cutBox(0, 0, .16, .56, .03), iron, .4, .03)
	s.plate(disc(0, 0, .2), livery, .46, .05)
	s.sides(func() { s.skyMissile(-.34, .54, .24, .072, .56) })
}

func heavyTank(b *blueprint) {
	s := b.hull()
	s.sides(func() { s.ends(func() { s.track(.36, .42, .58, .27) }) })
	s.plate(body(.62, .18, .5, .32, -.5, .32, -.6, .24), armour, .3, .06)
	s.sides(func() {
		s.ends(func() { s.plate(polygon(.1, .28, .52, .28, .46, .5, .14, .5), armour.scaled(1.3), .33, .045) })
		s.rank(-.26, .39, .14, 2)
		s.radiator(-.5, .13, .09, .14, .3, hotLight)
	})

	b.barrel(0, .18, .17, 1).gun(.15, .9, -.1, .045, .5)
	b.barrel(0, .18, .17, 2).gun(.15, .9, .1, .045, .5)
	s = b.turret(0, .22)
	s.plate(cutBox(-.33, 0, .2, .4, .05), gunmetal, .5, .04)
	s.plate(body(.38, .2, .18, .36, -.2, .36, -.36, .2), livery, .58, .09)
	s.plate(body(.3, .06, .12, .1, -.2, .1), liveryDark, .63, .035)
}

func siegeLauncher(b *blueprint) {
	s := b.hull()
	s.sides(func() { s.track(-.02, .31, 1.24, .2) })
	s.plate(cutBox(0, 0, 1.3, .56, .08), khaki, .26, .04)
	s.plate(body(.7, .17, .6, .33, .32, .33), khaki, .38, .07)
	s.paint(body(.61, .15, .53, .21), glass)
	s.rank(.45, 0, .17, 2)
	s.hazard(box(-.6, 0, .09, .42), .12)

	s = b.turret(-.14, .24)
	s.plate(cutBox(-.04, 0, .66, .72, .1), livery, .46, .06)
	s.sides(func() { s.missile(-.46, .62, .125, .092, .62) })
	s.plate(box(-.06, 0, .11, .56), livery, .66, .03)
}

func flak(b *blueprint) {
	s := b.hull()
	s.sides(func() { s.track(0, .36, 1.04, .22) })
	s.plate(body(.58, .16, .3, .38, -.3, .38, -.56, .22), alloy, .3, .08)
	s.vent(-.41, 0, .11, .26, .3)

	for twin, y := range [...]float32{-.36, .36} {
		s = b.barrel(0, .2, .1, twin+1)
		s.gun(.1, .74, y-.055, .026, .5)
		s.gun(.1, .74, y+.055, .026, .5)
		s.plate(cutBox(0, y, .46, .22, .05), alloy, .56, .045)
		s.paint(box(.15, y, .12, .2), coldLight.matt())
		s.paint(box(-.11, y, .16, .22), livery)
	}
	s = b.turret(0, .24)
	s.plate(regular(0, 0, .3, 8), livery, .6, .06)
	s = b.part(Part{Motion: Spin, Rate: 4, Lift: .1})
	s.scanner(.32, .72)
}
