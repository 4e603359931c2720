package widget

import (
	"image"
	"math"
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
	IconSelect
	IconHalf
	IconOtherHalf
	IconTracks
	IconMissile
	IconBomb
	IconEye
	IconCamera
	IconBookmark
	IconStep
	IconStepBack
	IconSkip
	IconSkipBack
	IconPriority
	IconHigh
	IconLow
	IconQuota
	IconCopy
	IconInTurn
	IconManoeuvre
	IconHoldPosition
	IconRoam
	IconRetreat
	IconPrefer
	IconSetTarget
	IconDoor
	IconArtillery
	IconAntiAir
	IconBlueprint
	IconSaveBlueprint
	IconRow
	IconGrid
	IconOutline
	IconPencil
	IconBin
	IconTurret
	IconGraph
	IconColours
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
	half := union(disc(12, 12, 9.3).outlined(pen), disc(12, 12, 9.3).without(block(12, 0, 12, 24)))
	diamond := polygon(12, 1.5, 22.5, 12, 12, 22.5, 1.5, 12)
	plan := union(block(2.5, 2.5, 19, 19).outlined(1.8), block(6, 6, 6.5, 6.5), block(14.5, 6, 3.5, 3.5),
		block(6, 14.5, 3.5, 3.5), block(11, 14.5, 7, 3.5))
	lanes := union(block(7.2, 0, 1.6, 24), block(15.2, 0, 1.6, 24), block(0, 7.2, 24, 1.6), block(0, 15.2, 24, 1.6))
	plots := block(0.8, 0.8, 22.4, 22.4).without(lanes)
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
		IconPeople:  union(person, person.moved(7.5, -1).without(person.grown(1.5))),
		IconQueue:   union(stroke(2, 4, 19, 10, 6, 20, 15), disc(4, 19, 3.2), disc(10, 6, 3.2), disc(20, 15, 3.2)),
		IconGraph:   union(stroke(2, 2.5, 2.5, 2.5, 21.5, 22, 21.5), stroke(2.4, 6.5, 16.5, 11, 9.5, 15, 13.5, 21, 4.5)),
		IconColours: union(disc(12, 6.3, 4.8), disc(5.8, 17, 4.8), disc(18.2, 17, 3.9).outlined(1.8)),
		IconBox: union(block(3, 3, 18, 18).outlined(2).without(block(8.5, 0, 7, 24), block(0, 8.5, 24, 7)),
			stroke(pen, 12, 8, 12, 16), stroke(pen, 8, 12, 16, 12)),
		IconSelect: union(block(2.5, 2.5, 18, 18).outlined(2).
			without(block(7.5, 0, 8, 24), block(0, 7.5, 24, 8), block(12, 12, 12, 12)),
			polygon(9, 9, 23.5, 14.5, 17, 17, 14.5, 23.5)),
		IconHalf:      half,
		IconOtherHalf: mirrored(half),
		IconTracks:    stroke(11, 6, 12, 18, 12).without(disc(6, 12, 2.3), disc(12, 12, 2.3), disc(18, 12, 2.3)),
		IconMissile: union(stroke(5, 12, 7.5, 12, 16), polygon(9.5, 7.5, 12, 0.5, 14.5, 7.5),
			polygon(12, 11, 18.5, 19, 5.5, 19), stroke(2, 12, 21.5, 12, 22.5)),
		IconBomb: union(stroke(9, 12, 13.5, 12, 18), polygon(6.5, 1.5, 12, 4.5, 17.5, 1.5, 17.5, 6, 12, 11, 6.5, 6)),
		IconEye: union(polygon(0.5, 12, 6, 6.5, 12, 4.5, 18, 6.5, 23.5, 12, 18, 17.5, 12, 19.5, 6, 17.5).
			without(disc(12, 12, 5.2)), disc(12, 12, 2.8)),
		IconCamera:    union(block(1.5, 6, 14.5, 12), polygon(15, 12, 23, 6, 23, 18)),
		IconBookmark:  polygon(5, 2, 19, 2, 19, 22.5, 12, 16.5, 5, 22.5),
		IconStep:      step,
		IconStepBack:  mirrored(step),
		IconSkip:      skip,
		IconSkipBack:  mirrored(skip),
		IconManoeuvre: union(disc(12, 12, 3.8), polygon(0, 12, 6.8, 4.5, 6.8, 19.5), polygon(24, 12, 17.2, 4.5, 17.2, 19.5)),
		IconPriority:  union(polygon(12, 1, 20, 10, 4, 10), polygon(12, 23, 20, 14, 4, 14)),
		IconHigh:      union(polygon(12, 1, 22.5, 13, 1.5, 13), block(8, 12, 8, 10.5)),
		IconLow:       union(polygon(12, 23, 22.5, 11, 1.5, 11), block(8, 1.5, 8, 10.5)),
		IconQuota:     union(block(1, 2, 22, 3), block(2, 16, 5, 6), block(9.5, 12, 5, 10), block(17, 8, 5, 14)),
		IconCopy:      union(block(3, 3, 12, 12).outlined(2).without(block(7, 7, 17, 17)), block(9, 9, 13.5, 13.5)),
		IconInTurn:    union(stroke(3.2, 5, 9.5, 12, 3, 19, 9.5), disc(12, 13, 2.3), disc(12, 20.5, 2.3)),
		IconHoldPosition: union(disc(12, 4.3, 2.5).outlined(1.8), stroke(2.4, 12, 7.5, 12, 21), stroke(2, 8, 10.3, 16, 10.3),
			disc(12, 12.5, 8.8).outlined(2.4).without(block(0, 0, 24, 15.5)),
			polygon(2, 11.5, 7.8, 16, 1.5, 18), polygon(22, 11.5, 16.2, 16, 22.5, 18)),
		IconRoam: union(stroke(pen, 12, 5, 12, 19), stroke(pen, 5, 12, 19, 12),
			polygon(12, 0, 16.5, 6, 7.5, 6), polygon(12, 24, 16.5, 18, 7.5, 18),
			polygon(0, 12, 6, 7.5, 6, 16.5), polygon(24, 12, 18, 7.5, 18, 16.5)),
		IconRetreat: union(disc(14.5, 13.5, 7).outlined(3).without(block(0, 0, 14.5, 24)),
			stroke(3, 14.5, 6.5, 8, 6.5), stroke(3, 14.5, 20.5, 6, 20.5), polygon(1, 6.5, 9, 0.5, 9, 12.5)),
		IconPrefer:    polygon(1.5, 3, 22.5, 3, 14.5, 12.5, 14.5, 19, 9.5, 22.5, 9.5, 12.5),
		IconSetTarget: union(diamond.outlined(2.4), disc(12, 12, 3.4)),
		IconDoor: union(stroke(2.4, 14, 7, 14, 3.5, 2.5, 3.5, 2.5, 20.5, 14, 20.5, 14, 17),
			stroke(2.6, 8, 12, 18, 12), polygon(24, 12, 17, 7, 17, 17)),
		IconBlueprint: plan,
		IconSaveBlueprint: union(plan.without(disc(18, 18, 8)),
			stroke(2.6, 18, 13.5, 18, 22.5), stroke(2.6, 13.5, 18, 22.5, 18)),
		IconRow:     block(0.8, 8.8, 22.4, 6.4).without(lanes),
		IconGrid:    plots,
		IconOutline: plots.without(block(8, 8, 8, 8)),
		IconPencil:  polygon(2, 22, 3.5, 15.5, 17, 2, 22, 7, 8.5, 20.5).without(stroke(1.4, 13, 4, 20, 11)),
		IconBin: union(stroke(2.2, 3.5, 5.5, 20.5, 5.5), block(9, 2, 6, 3),
			polygon(5, 8.5, 19, 8.5, 17.5, 22.5, 6.5, 22.5).without(block(9, 11, 1.6, 9), block(13.4, 11, 1.6, 9))),
		IconArtillery: union(disc(9, 16.5, 4.8).outlined(2.6), stroke(4.2, 10, 13, 20.5, 4.5),
			stroke(2.2, 6, 18.5, 1.5, 21.5)),
		IconAntiAir: union(stroke(3.4, 12, 2.7, 12, 19), polygon(12, 6, 23, 14, 23, 16.5, 12, 13.5, 1, 16.5, 1, 14),
			polygon(12, 17.5, 17, 21.5, 17, 23, 12, 22, 7, 23, 7, 21.5)),
		IconTurret: union(polygon(2, 22, 5, 15.5, 17, 15.5, 20, 22), disc(11, 12.5, 6).without(block(0, 14, 24, 10)),
			stroke(2.6, 13, 10, 22, 6)),
	}
})

// The logo is described in units in which its letters are 40 high.
const (
	logoWidth, logoHeight = 330, 76
	emblemSide            = 76
)

// Logo paints the game's name and emblem as wide as r, from its top, and returns their height.
func (u *UI) Logo(r Rect) float64 {
	u.showBaked(r, logoPicture, White, paintLogo)
	return r.W * logoHeight / logoWidth
}

// emblem is a gun sight around two chevrons: the Ack and the AckAck.
func emblem() (sight, chevrons sdf) {
	const c = emblemSide / 2
	chevron := polygon(c, 16, c+16, 30, c+16, 40, c, 26.5, c-16, 40, c-16, 30)
	gaps := union(block(c-5, -2, 10, 80), block(-2, c-5, 80, 10))
	ticks := union(block(c-2, 2, 4, 10), block(c-2, 64, 4, 10), block(2, c-2, 13, 4), block(61, c-2, 13, 4))
	return union(disc(c, c, 29).outlined(5).without(gaps), ticks), union(chevron, chevron.moved(0, 15.5))
}

// syllable is ACK in slanted, bevelled capitals, 114 wide.
func syllable() sdf {
	a := polygon(0, 40, 0, 10, 10, 0, 35, 0, 35, 40, 24.5, 40, 24.5, 30, 10.5, 30, 10.5, 40).
		without(polygon(10.5, 21.5, 10.5, 13.5, 15, 9, 24.5, 9, 24.5, 21.5))
	c := polygon(8, 0, 32, 0, 32, 9.5, 13.5, 9.5, 10.5, 12.5, 10.5, 27.5, 13.5, 30.5, 32, 30.5, 32, 40, 8, 40, 0, 32, 0, 8)
	k := polygon(0, 0, 10.5, 0, 10.5, 15, 14, 15, 24, 0, 36.5, 0, 23.5, 19.5, 37, 40,
		24.5, 40, 14, 24.5, 10.5, 24.5, 10.5, 40, 0, 40)
	return func(x, y float64) float64 {
		x -= (40 - y) * 0.2
		switch { // letters do not overlap, so the nearest one is enough
		case x < 37.25:
			return a(x, y)
		case x < 73.75:
			return c(x-39.5, y)
		}
		return k(x-76, y)
	}
}

// bevelled returns a pixel of f as a bevelled plate of metal, lit from the upper left, with a dark rim.
func bevelled(f sdf, x, y, pixel float64, metal Colour) Colour {
	const bevel, rim, step = 1.3, 1.6, 0.05
	d := f(x, y)
	if d > rim+pixel {
		return 0
	}
	face := metal.Mix(White, (34-y)/50).Mix(Night, (y-36)/75)
	if slope := 1 - coverage(d+bevel, pixel); slope > 0 {
		light := (d - f(x+0.45*step, y+0.9*step)) / step
		face = face.Mix(White, 0.75*light*slope).Mix(Night, -0.5*light*slope)
	}
	return Night.Mix(face, coverage(d, pixel)).Fade(coverage(d-rim, pixel))
}

func paintLogo(width int) *image.RGBA {
	const first, second = 85, 202
	sight, chevrons := emblem()
	word := syllable()
	ack, ackAck := word.moved(first, 18), word.moved(second, 18)
	height := int(math.Ceil(float64(width) * logoHeight / logoWidth))
	return bake(width, height, logoWidth, func(x, y, pixel float64) Colour {
		switch {
		case x < emblemSide && chevrons(x, y) < sight(x, y):
			return bevelled(chevrons, x, y, pixel, Accent)
		case x < emblemSide:
			return bevelled(sight, x, y, pixel, Ink)
		case y < 14 || y > 62:
			return 0
		case x-(58-y)*0.2 < second-2:
			return bevelled(ack, x, y, pixel, Ink)
		}
		return bevelled(ackAck, x, y, pixel, Accent)
	})
}

// WindowIcon returns the emblem on a dark plate, side pixels wide.
func WindowIcon(side int) image.Image {
	const margin, round = 5, 14
	sight, chevrons := emblem()
	plate := block(round-margin, round-margin, emblemSide+2*(margin-round), emblemSide+2*(margin-round))
	return bake(side, side, emblemSide+2*margin, func(x, y, pixel float64) Colour {
		x, y = x-margin, y-margin
		c := Raised.Mix(Night, y/emblemSide)
		c = c.Mix(Ink, coverage(sight(x, y), pixel)).Mix(Accent, coverage(chevrons(x, y), pixel))
		return c.Fade(coverage(plate(x, y)-round, pixel))
	})
}
