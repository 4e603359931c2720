package art

import "github.com/ackack-rts/ackack/sim/rules"

// iconDensity is in texels for an icon's width.
const iconDensity = 80

// glyph is the sign for a role.
type glyph uint8

const (
	unknownGlyph glyph = iota
	starGlyph
	spannerGlyph
	chevronsGlyph
	gunGlyph
	burstGlyph
	rocketsGlyph
	arcGlyph
	skywardGlyph
	missileGlyph
	sightsGlyph
	spiderGlyph
	eyeGlyph
	bombGlyph
	massGlyph
	boltGlyph
	stackGlyph
	landGlyph
	planeGlyph
	wavesGlyph
	bubbleGlyph
)

// iconSpec is a strategic icon: the frame tells the class, the glyph the role, and pips the higher tiers.
type iconSpec struct {
	locomotion rules.Locomotion
	glyph      glyph
	tier       uint8
}

// On an icon, glow marks the glyph, which the renderer makes dark or light to stand out of the team's colour.
var (
	iconField = material{team: 1}
	iconGlyph = material{glow: 1}
	iconPip   = material{r: 1, g: 1, b: 1}
)

func (spec iconSpec) sketch() *sketch {
	s := newSketch()
	frame, middle := disc(0, 0, .42), float32(0)
	switch spec.locomotion {
	case rules.Flying:
		frame, middle = polygon(0, -.52, .52, .32, -.52, .32).grown(.05), .05
	case rules.Static:
		frame = roundBox(0, 0, .8, .8, .05)
	}
	s.fill(frame.grown(.08), ink)
	s.fill(frame, iconField)
	s.at(0, middle, 0, func() {
		for _, sh := range spec.glyph.shapes() {
			s.paint(sh, iconGlyph)
		}
	})
	if spec.tier > 1 {
		n := float32(spec.tier)
		s.fill(roundBox(0, .52, n*.25+.07, .28, .05), ink)
		for i := range spec.tier {
			s.fill(box((float32(i)-(n-1)/2)*.25, .52, .16, .15), iconPip)
		}
	}
	return s
}

// shapes returns the glyph within 0.3 of the origin, in strokes that still show at 14 pixels.
func (g glyph) shapes() []shape {
	const pen = .06
	wave := func(r float32) shape { return ring(-.2, .2, r, .09).within(box(.1, -.1, .7, .7)) }
	return [][]shape{
		starGlyph: {polygon(0, -.36, .09, -.12, .34, -.11, .14, .05, .21, .29, 0, .15,
			-.21, .29, -.14, .05, -.34, -.11, -.09, -.12)},
		spannerGlyph: {disc(.09, -.09, .19).minus(rod(.1, -.1, .3, -.3, .07)), rod(0, 0, -.19, .19, .07)},
		chevronsGlyph: {
			polygon(-.26, -.22, -.12, -.22, .04, 0, -.12, .22, -.26, .22, -.1, 0),
			polygon(0, -.22, .14, -.22, .3, 0, .14, .22, 0, .22, .16, 0),
		},
		gunGlyph:     {roundBox(0, .1, .34, .28, .08), box(0, -.11, .12, .36)},
		burstGlyph:   {rod(0, .2, 0, -.24, pen), rod(0, .2, -.23, -.12, pen), rod(0, .2, .23, -.12, pen)},
		rocketsGlyph: {polygon(.25, -.25, .18, .04, .04, .14, 0, .3, -.3, 0, -.14, -.04, -.04, -.18)},
		arcGlyph:     {disc(0, 0, .17)},
		skywardGlyph: {polygon(0, -.26, .26, .14, .13, .21, 0, -.01, -.13, .21, -.26, .14)},
		missileGlyph: {polygon(0, -.34, .1, -.16, .1, .06, .22, .25, -.22, .25, -.1, .06, -.1, -.16)},
		sightsGlyph:  {box(0, 0, .68, .11), box(0, 0, .11, .68)},
		spiderGlyph: {disc(0, 0, .17), rod(-.3, 0, .3, 0, .04),
			rod(-.18, -.26, .18, .26, .04), rod(.18, -.26, -.18, .26, .04)},
		eyeGlyph:   {ring(0, .02, .14, .09)},
		bombGlyph:  {disc(0, .06, .16), box(0, -.15, .1, .2)},
		massGlyph:  {polygon(0, -.3, .3, 0, 0, .3, -.3, 0)},
		boltGlyph:  {polygon(.14, -.34, .06, -.07, .24, -.07, -.14, .34, -.06, .07, -.24, .07)},
		stackGlyph: {box(0, -.19, .52, .11), box(0, 0, .52, .11), box(0, .19, .52, .11)},
		landGlyph:  {roundBox(0, .12, .62, .22, .11), roundBox(-.04, -.09, .28, .17, .04), box(.16, -.11, .32, .08)},
		planeGlyph: {polygon(0, -.33, .07, -.1, .32, .08, .32, .17, .06, .1, .14, .3,
			-.14, .3, -.06, .1, -.32, .17, -.32, .08, -.07, -.1)},
		wavesGlyph:  {disc(-.18, .18, .09), wave(.25), wave(.45)},
		bubbleGlyph: {ring(0, 0, .23, .1)},
	}[g]
}
