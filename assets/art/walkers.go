package art

// boot is a walker's foot and shin.
func (s *sketch) boot(size float32) {
	sole := body(size*1.15, size*.25, size*.7, size*.48, -size*.7, size*.48, -size*.95, size*.3)
	s.plate(sole, gunmetal, size*.5, size*.16)
	s.plate(body(size*1.1, size*.2, size*.7, size*.36, size*.45, size*.36), steel, size*.6, size*.12)
	s.plate(cutBox(-size*.2, 0, size*1.1, size*.66, size*.15), armour, size*1.1, size*.18)
}

// limb is the leg of a crawler: a thigh, a knee and a pointed shin.
func (s *sketch) limb(length, width, top float32) {
	knee := length * .48
	s.tube(-width*.3, knee, 0, width*.3, top*.8, gunmetal)
	s.plate(body(length, width*.1, length*.85, width*.3, knee, width*.3), steel, top*.7, width*.2)
	s.plate(body(length*.84, width*.2, knee+width*.3, width*.52, knee-width*.25, width*.42), khaki, top, width*.22)
}

func commander(b *blueprint) {
	b.feet(.26, .42).boot(.38)
	b.hull().plate(cutBox(-.02, 0, .4, .66, .1), iron, .6, .05)

	s := b.barrel(0, .9, .15, 0)
	s.at(0, .56, -7, func() {
		s.gun(.3, .98, 0, .055, .95)
		s.plate(body(.58, .08, .48, .13, .05, .13), alloy, 1, .05)
		s.lamp(box(.38, 0, .2, .05), energyLight, .03)
	})
	s = b.turret(0, 1)
	s.at(0, -.56, 7, func() {
		s.plate(body(.56, .08, .46, .125, .05, .125), alloy, 1, .05)
		s.lamp(box(.38, 0, .16, .05), massLight, .03)
		s.claw(.54, .16, 1)
	})
	s.plate(cutBox(-.42, 0, .4, .62, .1), gunmetal, 1.1, .05)
	s.sides(func() {
		s.plate(polygon(-.3, .2, -.34, .36, -.84, .46, -.62, .22), gold, 1.15, .04)
		s.core(-.47, .14, .072, 1.2, coldLight)
	})
	s.plate(body(.38, .12, .24, .34, -.22, .38, -.33, .2), alloy, 1.22, .09)
	s.plate(body(.36, .06, .2, .2, -.26, .16), livery, 1.26, .04)
	s.sides(func() {
		pauldron := polygon(.22, .32, .28, .56, .1, .8, -.24, .82, -.34, .56, -.24, .3)
		s.plate(pauldron, gold, 1.26, .04)
		s.plate(pauldron.grown(-.042), livery, 1.36, .085)
		s.paint(rod(-.04, .47, -.04, .64, .025), alloy)
	})
	s.dome(body(.24, .06, .14, .145, -.08, .15, -.16, .08), alloy, 1.5, .1)
	s.lamp(body(.23, .05, .16, .12, .11, .115, .15, .03), coldLight, .035)
	s.plate(body(.08, .015, -.2, .035), gold, 1.54, .02)
}

func skirmisher(b *blueprint) {
	b.feet(.13, .28).boot(.22)
	b.hull().plate(cutBox(0, 0, .22, .4, .05), iron, .3, .03)

	for twin, y := range [...]float32{-.33, .33} {
		s := b.barrel(0, .48, .08, twin+1)
		s.dome(oval(.22, y-.055, .3, .1), warhead, .54, .05)
		s.dome(oval(.22, y+.055, .3, .1), warhead, .54, .05)
		s.plate(cutBox(-.02, y, .5, .24, .04), khaki, .62, .05)
		s.paint(box(-.14, y, .1, .23), livery)
	}
	s := b.turret(0, .48)
	s.plate(box(-.04, 0, .12, .46), gunmetal, .52, .03)
	s.plate(body(.3, .07, .12, .2, -.16, .19, -.28, .08), livery, .66, .07)
	s.paint(box(.14, 0, .06, .16), glass)
}

func assaultWalker(b *blueprint) {
	b.feet(.36, .58).boot(.54)
	b.hull().plate(cutBox(-.05, 0, .56, 1, .15), iron, .7, .06)

	for twin, y := range [...]float32{-.74, .74} {
		s := b.barrel(0, .9, .2, twin+1)
		s.gun(.3, 1.22, y-.085, .052, 1)
		s.gun(.3, 1.22, y+.085, .052, 1)
		s.plate(cutBox(.24, y, .8, .36, .09), gunmetal, 1.1, .07)
		s.radiator(.47, y, .16, .14, 1.1, energyLight)
	}
	s := b.turret(0, 1.05)
	s.sides(func() {
		s.tube(-.82, -.4, .22, .13, 1.15, gunmetal)
		s.lamp(box(-.78, .22, .04, .15), hotLight, .03)
	})
	s.plate(body(.6, .15, .36, .44, -.42, .5, -.6, .3), armour, 1.25, .1)
	s.plate(body(.5, .1, .28, .3, -.3, .33, -.48, .2), livery, 1.38, .09)
	s.sides(func() {
		s.plate(polygon(.24, .48, .28, .8, .1, 1, -.36, 1, -.5, .76, -.4, .46), livery, 1.42, .1)
		s.rank(0, .74, .22, 3)
	})
	s.plate(body(.56, .07, .42, .15, .14, .15, .06, .08), armour, 1.5, .05)
	s.lamp(body(.5, .05, .42, .1, .38, .1, .42, .02), hotLight, .03)
	s.vent(-.2, 0, .24, .3, 1.38)
}

func lancer(b *blueprint) {
	b.legs(.26, .3, 4.5, .3, 55, 135).limb(.8, .3, .5)
	b.hull().plate(regular(0, 0, .42, 6), khaki, .55, .06)

	s := b.barrel(0, .5, .25, 0)
	s.tube(.2, 1.36, 0, .05, .8, iron)
	s.lamp(box(.85, 0, 1, .04), coldLight, .03)
	s.sides(func() { s.plate(polygon(1.56, .045, 1.36, .125, .2, .16, .2, .045), khaki.scaled(1.2), .9, .035) })
	for _, x := range [...]float32{.62, .84, 1.06} {
		s.plate(cutBox(x, 0, .075, .34, .02), liveryDark, .95, .025)
	}
	s = b.turret(0, .5)
	s.sides(func() {
		s.tube(-.72, -.2, .2, .085, .9, gunmetal)
		s.lamp(box(-.56, .2, .2, .07).slats(.07), coldLight, .025)
	})
	s.plate(body(.46, .14, .1, .32, -.26, .29, -.62, .08), livery, 1.05, .09)
	s.core(.04, 0, .1, 1.1, coldLight)
	s.rank(-.22, 0, .16, 3)
}

func colossus(b *blueprint) {
	leg := b.legs(.85, .2, 2.4, .9, 44, 92, 140)
	leg.sides(func() { leg.plate(polygon(1.2, .1, 1.3, .4, 1.72, .36, 1.5, .12), gunmetal, .4, .06) })
	leg.plate(body(1.86, .04, 1.6, .17, 1.1, .2), steel, .6, .08)
	leg.plate(cutBox(.4, 0, 1, .56, .1), gunmetal, 1.1, .08)
	leg.sides(func() { leg.pipe(.2, .15, .8, .15, .055, 1.2, alloy) })
	leg.plate(body(1.5, .14, 1.2, .38, .76, .42, .62, .26), livery, 1.5, .12)
	leg.plate(body(1.32, .06, 1.1, .17, .8, .17), alloy, 1.58, .05)
	leg.radiator(.98, 0, .2, .1, 1.58, hotLight)

	s := b.hull()
	s.plate(body(-.6, .7, -1.5, .62, -1.95, .28), gunmetal, 1.7, .12)
	s.sides(func() {
		s.plate(polygon(-.8, .2, -.8, .62, -1.46, .56, -1.8, .26, -1.7, .2), livery, 1.85, .1)
		s.plate(polygon(.9, .25, 1, .62, 1.5, .52, 1.85, .2, 1.4, .3), alloy, 1.6, .08)
	})
	s.radiator(-1.45, 0, .62, .22, 1.75, hotLight)
	s.plate(regular(0, 0, 1.12, 12), steel, 1.9, .13)
	s.around(6, 0, func() {
		s.plate(polygon(.7, -.3, 1.12, -.36, 1.24, 0, 1.12, .36, .7, .3), livery, 2.05, .09)
		s.at(0, 0, 30, func() { s.lamp(box(.98, 0, .16, .05), hotLight, .03) })
	})
	s.pit(disc(0, 0, .84), iron, 1.85, .04)

	s = b.barrel(0, .6, .05, 0)
	s.tube(.3, 1.3, 0, .17, 2.4, iron)
	s.lamp(box(1, 0, .75, .11), hotLight, .07)
	s.sides(func() { s.plate(polygon(1.62, .12, 1.36, .32, .4, .4, .4, .13), alloy, 2.55, .07) })
	s = b.turret(0, .6)
	s.plate(body(.8, .28, .5, .68, -.36, .72, -.88, .32), gunmetal, 2.65, .1)
	s.plate(body(.66, .22, .4, .54, -.32, .56, -.76, .26), livery, 2.78, .12)
	s.sides(func() {
		s.plate(polygon(.3, .5, .1, .84, -.85, .86, -.5, .5), alloy, 2.8, .07)
		s.rank(-.08, .67, .2, 3)
	})
	s.vent(-.56, 0, .2, .36, 2.75)
	s.core(0, 0, .27, 2.9, hotLight)
	b.halo(1.1, hotLight, Vec{})
}
