package art

// canopy is a cockpit's glass.
func (s *sketch) canopy(x, length, width, top float32) {
	s.dome(oval(x, 0, length, width), glass, top, width/2)
	s.paint(oval(x+length*.12, 0, length*.4, width*.36), coldLight.scaled(.8))
}

// nacelle is a jet engine.
func (s *sketch) nacelle(from, to, y, r, top float32) {
	s.tube(from, from+r*2, y, r*.8, top-.02, iron)
	s.tube(from+r, to, y, r, top, steel)
	s.paint(box(to-r*.35, y, r*.6, r*1.6), iron)
}

func scoutPlane(b *blueprint) {
	b.jets(.4, .035, coldLight, Vec{X: -.42})
	s := b.hull()
	wing := body(.14, .05, .08, .66, -.04, .66, -.1, .05)
	s.plate(wing, livery, .2, .04)
	s.sides(func() {
		s.paint(wing.within(box(0, .52, .4, .06)), alloy)
		s.plate(polygon(-.26, 0, -.42, .22, -.5, .22, -.42, 0), livery, .2, .025)
	})
	s.dome(body(.46, .02, .32, .08, .05, .075, -.44, .035), alloy, .3, .075)
	s.lamp(disc(.3, 0, .042), coldLight, .04)
}

func interceptor(b *blueprint) {
	b.jets(.55, .045, coldLight, Vec{-.48, -.07}, Vec{-.48, .07})
	s := b.hull()
	s.sides(func() { s.tube(-.42, 0, .44, .022, .16, alloy) })
	wing := body(.3, .07, .06, .16, -.24, .46, -.38, .46, -.32, .14)
	s.plate(wing, livery, .2, .05)
	s.sides(func() {
		s.plate(polygon(.38, .04, .22, .21, .17, .2, .2, .04), liveryDark, .2, .02)
		s.paint(rod(-.03, .18, -.25, .39, .014), alloy)
		s.nacelle(-.5, -.02, .07, .06, .28)
	})
	s.dome(body(.68, 0, .42, .065, .1, .085, -.3, .03), alloy, .34, .08)
	s.canopy(.3, .24, .09, .38)
}

func bomber(b *blueprint) {
	b.jets(.5, .055, energyLight, Vec{-.26, -.36}, Vec{-.26, .36})
	s := b.hull()
	s.plate(body(-.42, .05, -.54, .34, -.66, .34, -.63, .05), livery, .2, .035)
	wing := body(.3, .1, .16, .5, .02, .86, -.14, .86, -.17, .1)
	s.plate(wing, livery, .22, .06)
	s.sides(func() {
		s.paint(wing.within(box(0, .68, .6, .08)), alloy)
		s.groove(-.08, .46, -.07, .8)
		s.nacelle(-.28, .36, .36, .088, .32)
	})
	s.dome(body(.64, .04, .5, .125, .2, .15, -.2, .13, -.66, .04), alloy, .38, .14)
	s.canopy(.44, .22, .15, .42)
	s.plate(cutBox(0, 0, .36, .13, .04), liveryDark, .42, .03)
	s.paint(box(-.36, 0, .06, .2), warhead)
}

func gunship(b *blueprint) {
	b.barrel(.15, 0, .06, 0).gun(.1, .62, 0, .035, .1)
	s := b.hull()
	s.plate(body(-.56, .04, -.66, .25, -.78, .25, -.76, .04), livery, .24, .03)
	s.tube(-.8, -.1, 0, .055, .3, steel)
	s.sides(func() {
		s.tube(.08, .44, .22, .055, .24, gunmetal)
		s.paint(box(.4, .22, .04, .1), warhead)
		s.plate(polygon(.2, .1, .12, .5, -.2, .5, -.22, .1), livery, .28, .04)
		s.plate(regular(-.04, .5, .27, 8), livery, .32, .04)
		s.pit(disc(-.04, .5, .205), iron, .26, .015)
	})
	s.plate(body(.54, .06, .36, .17, -.2, .2, -.38, .08), alloy, .4, .08)
	s.plate(body(.12, .11, -.18, .13, -.32, .05), livery, .45, .04)
	s.rank(-.02, 0, .14, 2)
	s.canopy(.31, .27, .16, .46)

	// The blades are painted as the eye sees them: a blur.
	rotor := newSketch()
	rotor.fill(disc(0, 0, .19), gunmetal.scaled(.7))
	rotor.around(2, 0, func() {
		rotor.paint(polygon(0, 0, .2, -.2, .26, .05), gunmetal)
		rotor.paint(polygon(0, 0, .24, -.07, .26, .05), steel)
	})
	rotor.paint(ring(0, 0, .16, .014), steel)
	rotor.dome(disc(0, 0, .045), iron, .33, .045)
	b.reuse(rotor, Part{Motion: Spin, Pivot: Vec{-.04, -.5}, Rate: 23})
	b.reuse(rotor, Part{Motion: Spin, Pivot: Vec{-.04, .5}, Rate: -23})
}

func heavyBomber(b *blueprint) {
	b.jets(.85, .07, energyLight, Vec{-.5, -.56}, Vec{-.6, -.33}, Vec{-.6, .33}, Vec{-.5, .56})
	s := b.hull()
	wing := body(1.05, 0, -.38, 1.62, -.66, 1.46, -.3, .92, -.62, .5, -.5, .26, -.88, 0)
	s.plate(wing, gunmetal, .22, .06)
	s.sides(func() {
		panel := polygon(.74, .24, -.38, 1.5, -.53, 1.42, -.17, .92, -.3, .7, -.1, .24)
		s.plate(panel, livery, .28, .05)
		s.groove(.24, .76, -.14, .76)
		s.at(-.12, 1.08, -40, func() { s.rank(0, 0, .17, 3) })
		s.nacelle(-.52, .12, .56, .095, .36)
		s.nacelle(-.62, .3, .33, .105, .38)
		s.lamp(disc(-.48, 1.5, .025), hotLight, .03)
	})
	s.dome(body(1.08, 0, .74, .19, .1, .23, -.5, .15, -.86, 0), alloy, .48, .2)
	s.canopy(.66, .3, .18, .52)
	s.plate(body(.36, .06, .26, .11, -.36, .08, -.52, .02), livery, .54, .04)
	s.radiator(0, 0, .3, .06, .54, energyLight)
}
