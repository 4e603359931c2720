package ai

import (
	"slices"
	"testing"

	"github.com/ackack-rts/ackack/sim/order"
)

func TestOnlyHardShellsATurretWhileItsTanksKeepOutOfRange(t *testing.T) {
	for level, besieges := range map[Level]bool{Hard: true, Normal: false} {
		s := withBase(t, level, 5*minute)
		tank := s.gathered("tank", 12)
		launcher := s.gathered("siege_launcher", 4)
		s.expect(order.AttackMove, launcher)
		for i := range int32(16) {
			s.frame.Unit(tank + order.UnitID(i)).Pos = at(90+i%4, 90+i/4)
		}
		turrets := s.add(them, "gun_turret", 3, 108, 106)

		var shelling, guarding order.Command
		for end := s.frame.Tick + minute/4; s.frame.Tick < end && shelling.Units == nil; {
			for _, c := range s.think() {
				if c.Kind == order.Attack && slices.Contains(c.Units, launcher) {
					shelling = c
				} else if slices.Contains(c.Units, tank) {
					guarding = c
				}
			}
		}
		if !besieges {
			if shelling.Units != nil {
				t.Errorf("%v besieges: %+v", level, shelling)
			}
			continue
		}
		if shelling.Target < turrets || len(shelling.Units) != 4 {
			t.Fatalf("the launchers get %+v", shelling)
		}
		turret := s.frame.Unit(shelling.Target)
		if guarding.Kind != order.AttackMove || guarding.Pos.Within(turret.Pos, s.rules.Type(turret.Type).Weapons[0].Range) {
			t.Errorf("the tanks get %+v, with the turret at %v", guarding, turret.Pos)
		}
	}
}
