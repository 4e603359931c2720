package sim

import (
	"testing"

	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// drained returns the strength that a shield lacks.
func (s *scene) drained(id order.UnitID) int32 {
	return s.unit(id).def.Shield.Strength - s.unit(id).shield.strength
}

func TestAShieldTakesABlastFromOutsideOnceForAllInside(t *testing.T) {
	for _, owner := range []order.Seat{us, them} {
		s, generator, under := shielded(t)
		other, beside := s.target("tank", 37, 18), s.target("tank", 33, 20)
		s.unit(s.put(owner, "commander", 31.5, 16.5)).health = 0
		s.step()
		// The bubble is a quarter of the blast's radius away, where that has lost an eighth.
		want := s.kind("commander").Blast.Damage * 7 / 8
		if got := s.drained(generator); got > want || got < want*99/100 {
			t.Errorf("seat %d's blast took %d from the shield, want %d", owner, got, want)
		}
		if s.damage(under)+s.damage(other)+s.damage(generator) > 0 || s.unit(beside) != nil {
			t.Errorf("seat %d's blast did %d inside, and %d outside", owner, s.damage(under), s.damage(beside))
		}
	}
}

func TestTheBlastThatBreaksAShieldIsStoppedAndTheNextIsNot(t *testing.T) {
	for blasts := 1; blasts <= 2; blasts++ {
		s, generator, under := shielded(t)
		s.unit(generator).shield.strength = 1
		for i := range blasts {
			s.unit(s.put(us, "commander", 31.5, 15+2*float64(i))).health = 0
		}
		s.step()
		if hurt := s.damage(under) > 0; s.count(view.ShieldBroke) != 1 || hurt != (blasts == 2) {
			t.Errorf("%d blasts: %d shields broke; the tank was hurt: %v", blasts, s.count(view.ShieldBroke), hurt)
		}
	}
}

func TestABlastInsideAShieldIsNotStopped(t *testing.T) {
	s, _, under := shielded(t)
	s.unit(s.put(us, "commander", 37, 18)).health = 0
	s.step()
	if s.unit(under) != nil {
		t.Error("the tank lives")
	}
}

func TestSplashThatReachesIntoAShieldDrainsIt(t *testing.T) {
	s, generator, under := shielded(t)
	s.kind("shield").Shield.Regain = 0
	s.kind("mortar").Weapons[0].Splash = length(4)
	s.tell(order.Command{Kind: order.Attack, Pos: at(33, 16)}, s.put(us, "mortar", 22, 16))
	s.until(20*second, "a shell lands", func() bool { return s.hits(view.StruckGround) > 0 })
	if s.damage(under) > 0 || s.drained(generator) < s.kind("mortar").Weapons[0].Damage/2 {
		t.Errorf("the tank took %d, and the shield %d", s.damage(under), s.drained(generator))
	}
}

func TestAShieldStopsAircraftAlsoFromInside(t *testing.T) {
	for _, key := range []string{"bomber", "heavy_bomber", "gunship"} {
		for x := 30.0; x < 46; x += 2 {
			s, generator, under := shielded(t)
			s.kind("shield").Shield = rules.Shield{Strength: 1_000_000, Radius: s.kind("shield").Shield.Radius}
			s.unit(generator).fillShield()
			s.options.NoFog = true
			s.tell(attack(under), s.put(us, key, x, 17))
			s.run(40 * second)
			if s.damage(under)+s.damage(generator) > 0 || s.drained(generator) == 0 {
				t.Errorf("a %s from x=%v did %d to the tank, and %d to the shield", key, x, s.damage(under), s.drained(generator))
			}
		}
	}
}

func TestAnAircraftInsideAShieldHitsWhatIsOutside(t *testing.T) {
	s, generator, _ := shielded(t)
	outside := s.target("tank", 40, 25)
	s.tell(attack(outside), s.put(us, "gunship", 40, 19))
	s.until(5*second, "the tank is hit", func() bool { return s.damage(outside) > 0 })
	if s.drained(generator) > 0 {
		t.Errorf("the shield took %d", s.drained(generator))
	}
}
