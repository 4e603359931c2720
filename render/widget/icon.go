package widget

import (
	"image"
	"sync"
)

// Icon is a small symbol in one colour.
type Icon uint8

// The icons.
const (
	NoIcon Icon = iota
	IconMove
	IconAttackMove
	IconAttack
	IconPatrol
	IconStop
	IconGuard
	IconHoldFire
	IconRepair
	IconReclaim
	IconRepeat
	IconPause
	IconPlay
	IconCross
	IconBlast
	IconUpgrade
	IconFlag
	IconMass
	IconEnergy
	IconClock
	IconArmy
	IconFactory
	IconStar
	IconMenu
	IconHelp
	IconWarning
	IconCheck
	IconPlus
	IconMinus
	IconDown
	IconMore
	IconChat
	IconPeople
	IconQueue
	IconBox
	IconStep
	IconStepBack
	IconSkip
	IconSkipBack
	logoPicture
)

// iconUnits is the side of the square in which icons are described.
const iconUnits = 24

// Icon paints an icon in the square r.
func (u *UI) Icon(r Rect, icon Icon, c Colour) {
	if icon == NoIcon {
		return
	}
	u.showBaked(r, icon, c, icon.paint)
}

func (icon Icon) paint(side int) *image.RGBA {
	shape := iconShapes()[icon]
	ink := func(x, y, pixel float64) Colour { return White.Fade(coverage(shape(x, y), pixel)) }
	return bake(side, side, iconUnits, ink)
}

var iconShapes = sync.OnceValue(func() [logoPicture]sdf {
	const pen = 2.2
	mirrored := func(f sdf) sdf { return func(x, y float64) float64 { return f(iconUnits-x, y) } }
	step := union(polygon(4, 4, 16, 12, 4, 20), block(16.5, 4, 3.5, 16))
	skip := union(polygon(2, 5, 12.5, 12, 2, 19), polygon(12, 5, 22.5, 12, 12, 19))
	sword := union(polygon(22, 2, 21, 7, 10, 17.5, 6.5, 14, 17, 3),
		stroke(pen, 4, 12.5, 11.5, 20), stroke(2.6, 7.5, 16.5, 3.3, 20.7))
	shield := polygon(12, 2.8, 20, 5.5, 19.5, 13, 16.5, 18, 12, 21.3, 7.5, 18, 4.5, 13, 4, 5.5)
	shell := union(block(8.6, 10, 6.8, 8), polygon(8.6, 10.2, 9.6, 7.4, 12, 5, 14.4, 7.4, 15.4, 10.2))
	magnet := union(disc(12, 11, 7).outlined(5.4).without(block(0, 11, 24, 13)),
		block(2.3, 10.5, 5.4, 11.5), block(16.3, 10.5, 5.4, 11.5))
	octagon := polygon(8, 2.5, 16, 2.5, 21.5, 8, 21.5, 16, 16, 21.5, 8, 21.5, 2.5, 16, 2.5, 8)
	hull := stroke(7, 5, 16.5, 19, 16.5).without(disc(6, 16.5, 1.4), disc(12, 16.5, 1.4), disc(18, 16.5, 1.4))
	hook := disc(12, 8, 5).outlined(3).without(polygon(12, 8, 12, 16, 2, 16, 2, 8))
	person := union(disc(8.5, 7.5, 4), disc(8.5, 21, 7.8).without(block(0, 21, 24, 12)))
	return [...]sdf{
		IconMove:       union(stroke(3, 4.5, 19.5, 15, 9), polygon(21.5, 2.5, 19, 15, 9, 5)),
		IconAttackMove: union(sword, mirrored(sword).without(stroke(6.5, 8, 16, 20, 4))),
		IconAttack: union(disc(12, 12, 8).outlined(pen), disc(12, 12, 3), stroke(pen, 12, 1.2, 12, 5.5),
			stroke(pen, 12, 18.5, 12, 22.8), stroke(pen, 1.2, 12, 5.5, 12), stroke(pen, 18.5, 12, 22.8, 12)),
		IconPatrol: union(stroke(2.4, 4, 7, 16, 7), polygon(22.5, 7, 15, 12, 15, 2),
			stroke(2.4, 20, 17, 8, 17), polygon(1.5, 17, 9, 12, 9, 22)),
		IconStop:  octagon.without(block(6.5, 10.3, 11, 3.4)),
		IconGuard: union(shield.outlined(2), shield.without(block(12, 0, 12, 24))),
		IconHoldFire: union(disc(12, 12, 10.3).outlined(2),
			shell.without(stroke(4.4, 5, 19, 19, 5)), stroke(2, 5, 19, 19, 5)),
		IconRepair:  union(disc(16, 8, 6), stroke(4.4, 4.5, 19.5, 14, 10)).without(stroke(4.4, 16.5, 7.5, 23, 1)),
		IconReclaim: magnet.without(block(0, 15.6, 24, 1.8)),
		IconRepeat: union(disc(12, 12, 8).outlined(2.6).without(polygon(12, 12, 26, 4, 26, 15)),
			polygon(22, 2.5, 22, 11, 13.5, 10)),
		IconPause: union(block(5, 4, 5, 16), block(14, 4, 5, 16)),
		IconPlay:  polygon(6, 3.5, 21, 12, 6, 20.5),
		IconCross: union(stroke(3, 5, 5, 19, 19), stroke(3, 5, 19, 19, 5)),
		IconBlast: polygon(12, 1, 14.3, 7.3, 20.5, 3.5, 17.3, 10, 23.5, 12.5, 17, 14.7, 19.5, 21.5, 13.6, 17.2,
			10.5, 23, 9, 16.6, 2, 19, 6.3, 13, 0.7, 8.5, 7.7, 8.6, 6.5, 3, 10.4, 6.8).without(disc(12, 12, 2.2)),
		IconUpgrade: union(stroke(3.2, 5, 11, 12, 4, 19, 11), stroke(3.2, 5, 20, 12, 13, 19, 20)),
		IconFlag:    union(stroke(pen, 5, 3, 5, 21.5), polygon(5, 2.5, 21, 8, 5, 14)),
		IconMass: polygon(12, 1, 21.6, 6.5, 21.6, 17.5, 12, 23, 2.4, 17.5, 2.4, 6.5).
			without(stroke(1.5, 2, 6.3, 12, 12, 22, 6.3), stroke(1.5, 12, 12, 12, 23)),
		IconEnergy: polygon(15, 0.5, 13.4, 9.5, 20.5, 9.5, 9, 23.5, 10.6, 14, 3.5, 14),
		IconClock:  union(disc(12, 12, 9.3).outlined(pen), stroke(pen, 12, 7, 12, 12.5, 16, 14.5)),
		IconArmy:   union(hull, polygon(5, 11.8, 7, 5.5, 13.5, 5.5, 16, 11.8), stroke(2, 13, 8, 22.5, 7)),
		IconFactory: polygon(2, 21.5, 2, 9, 8.5, 13, 8.5, 9, 15, 13, 15.5, 2.5, 21, 2.5, 22, 21.5).
			without(block(5, 16, 3, 2.5), block(10.5, 16, 3, 2.5), block(16, 16, 3, 2.5)),
		IconStar: polygon(12, 1.5, 15, 8.9, 23, 9.4, 16.8, 14.5, 18.8, 22.3,
			12, 18, 5.2, 22.3, 7.2, 14.5, 1, 9.4, 9, 8.9),
		IconMenu:    union(block(3, 4.5, 18, 3), block(3, 10.5, 18, 3), block(3, 16.5, 18, 3)),
		IconHelp:    union(hook, stroke(3, 12, 13, 12, 15), disc(12, 20.7, 2)),
		IconWarning: polygon(12, 1.5, 23.5, 21.5, 0.5, 21.5).without(stroke(2.6, 12, 9, 12, 14), disc(12, 18, 1.5)),
		IconCheck:   stroke(3.4, 4, 13, 9.5, 18.5, 20, 6),
		IconPlus:    union(stroke(3, 12, 4, 12, 20), stroke(3, 4, 12, 20, 12)),
		IconMinus:   stroke(3, 4, 12, 20, 12),
		IconDown:    stroke(4, 4, 8, 12, 16.5, 20, 8),
		IconMore:    union(disc(4, 12, 2.6), disc(12, 12, 2.6), disc(20, 12, 2.6)),
		IconChat: union(stroke(12, 8, 9, 16, 9), stroke(12, 8, 11, 16, 11), polygon(5, 14, 13, 15, 4, 22.5)).
			without(disc(7, 10, 1.5), disc(12, 10, 1.5), disc(17, 10, 1.5)),
		IconPeople: union(person, person.moved(7.5, -1).without(person.grown(1.5))),
		IconQueue:  union(stroke(2, 4, 19, 10, 6, 20, 15), disc(4, 19, 3.2), disc(10, 6, 3.2), disc(20, 15, 3.2)),
		IconBox: union(block(3, 3, 18, 18).outlined(2).without(block(8.5, 0, 7, 24), block(0, 8.5, 24, 7)),
			stroke(pen, 12, 8, 12, 16), stroke(pen, 8, 12, 16, 12)),
		IconStep:     step,
		IconStepBack: mirrored(step),
		IconSkip:     skip,
		IconSkipBack: mirrored(skip),
	}
})
