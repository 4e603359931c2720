package menus

import (
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/launch"
	"github.com/ackack-rts/ackack/game/internal/ui/apptest"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/sim/rules"
)

func TestTheGuideTellsOfEveryUnitInTheRules(t *testing.T) {
	u := newUser(t, launch.Options{Map: apptest.Meadow()})
	u.Click("Start", "Menu", "Units")
	r, tabs := u.Launch.Rules, []string{rules.Driving: "Land", rules.Flying: "Air", rules.Static: "Buildings"}
	for i, unit := range r.Units {
		u.Click(tabs[unit.Locomotion], unit.Key)
		u.CheckLayout("the guide to " + unit.Name)
		card := hud.Describe(r, rules.TypeID(i+1), 0)
		for _, text := range []string{unit.Role, card.Beats, card.Fears, hud.Count(unit.Health)} {
			if !u.Shows(text) {
				t.Errorf("%s lacks %q", unit.Name, text)
			}
		}
	}
	u.Press(ebiten.KeyEscape)
	u.Control("Resume")
}

func TestTheGuideOpensFromTheTitle(t *testing.T) {
	u := newUser(t, launch.Options{})
	u.Click("Units", "tank")
	u.Read("Made by Land factory")
	u.Click("Close")
	u.Control("Skirmish")
}
