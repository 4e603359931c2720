package ai

import "github.com/ackack-rts/ackack/sim/fixed"

// style is a personality, drawn from the seed, so that no two matches go alike.
type style struct {
	airAt    fixed.Tick // the first air factory
	growAt   fixed.Tick // the first extractor upgrade
	tier2At  fixed.Tick // when the upgrade starts
	tier3At  fixed.Tick
	opening  int32 // extractors before the first factory
	invest   int32 // percent of mass income for all but the army
	air      int32 // percent of the army's mass that flies
	forts    int32 // percent of all mass earned that goes into turrets
	wave     int32 // percent of the usual size of an attack
	likesGun bool  // prefers a strategic gun to a titan
	taste    []int32
}

// newStyle draws a style, with a liking from 60 to 140 percent for each of so many types.
func newStyle(seed fixed.Rand, types int) style {
	s := style{airAt: 2*minute + 30*second, growAt: 4 * minute, tier2At: 4*minute + 15*second, tier3At: 11 * minute,
		invest: 45, air: 15, forts: 3, wave: 100}
	s.opening = seed.Below(3)
	switch seed.Below(5) {
	case 0: // rush
		s.wave, s.forts, s.invest = 70, 1, 38
		s.opening = 0
		s.airAt, s.growAt, s.tier2At = 3*minute+30*second, 5*minute, 5*minute
	case 1: // economy
		s.wave, s.invest = 120, 55
		s.growAt, s.tier3At = 3*minute+30*second, 10*minute
	case 2: // air
		s.air, s.airAt = 35, 90*second
	case 3: // turtle
		s.wave, s.forts, s.invest, s.likesGun = 130, 7, 48, true
	}
	for _, at := range []*fixed.Tick{&s.airAt, &s.growAt, &s.tier2At, &s.tier3At} {
		*at += fixed.Tick(seed.Below(int32(minute)))
	}
	s.taste = make([]int32, types)
	for i := range s.taste {
		s.taste[i] = 60 + seed.Below(81)
	}
	return s
}
