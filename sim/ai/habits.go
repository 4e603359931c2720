package ai

import "github.com/ackack-rts/ackack/sim/fixed"

// habits are what a style comes to. The seed varies them, so that no two matches go alike.
type habits struct {
	style    Style
	airAt    fixed.Tick // the first air factory
	growAt   fixed.Tick // the first extractor upgrade
	tier2At  fixed.Tick // when the upgrade starts
	tier3At  fixed.Tick
	opening  int32   // extractors before the first factory
	invest   int32   // percent of mass income for all but the army
	air      int32   // percent of the army's mass that flies
	forts    int32   // percent of all mass earned that goes into turrets
	wave     int32   // percent of the usual size of an attack
	likesGun bool    // prefers a strategic gun to a titan
	taste    []int32 // by type: a liking from 60 to 140 percent
}

func newHabits(style Style, seed fixed.Rand, types int) habits {
	h := habits{style: style, airAt: 80 * second, growAt: 4 * minute, tier2At: 5*minute + 15*second, tier3At: 12*minute + 30*second,
		invest: 43, air: 15, forts: 2, wave: 100}
	h.opening = seed.Below(3)
	if drawn := Balanced + Style(seed.Below(int32(Turtle))); style == AnyStyle {
		h.style = drawn
	}
	switch h.style {
	case Rush:
		h.wave, h.forts, h.invest = 70, 1, 41
		h.opening = 0
		h.airAt, h.growAt, h.tier2At = 100*second, 4*minute+20*second, 5*minute+25*second
	case Economy:
		h.invest = 52
		h.growAt, h.tier3At = 3*minute+45*second, 11*minute+30*second
	case Air:
		h.air, h.airAt = 35, 60*second
	case Turtle:
		h.forts, h.invest, h.likesGun = 5, 45, true
	}
	h.airAt += fixed.Tick(seed.Below(int32(20 * second)))
	for _, at := range []*fixed.Tick{&h.growAt, &h.tier2At, &h.tier3At} {
		*at += fixed.Tick(seed.Below(int32(minute)))
	}
	h.taste = make([]int32, types)
	for i := range h.taste {
		h.taste[i] = 60 + seed.Below(81)
	}
	return h
}
