package game

import (
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/cli"
	"github.com/ackack-rts/ackack/game/internal/hud"
	"github.com/ackack-rts/ackack/sim/rules"
)

func TestTheGuideTellsOfEveryUnitInTheRules(t *testing.T) {
	u := newUser(t, cli.Launch{Map: meadow()})
	u.click("Start", "Menu", "Units")
	r, tabs := u.launch.Rules, []string{rules.Land: "Land", rules.Air: "Air", rules.Building: "Buildings"}
	for i, unit := range r.Units {
		u.click(tabs[unit.Class], unit.Key)
		u.checkLayout("the guide to " + unit.Name)
		card := hud.Describe(r, rules.TypeID(i+1), 0)
		for _, text := range []string{unit.Role, card.Beats, card.Fears, hud.Count(unit.Health)} {
			if !u.shows(text) {
				t.Errorf("%s lacks %q", unit.Name, text)
			}
		}
	}
	u.press(ebiten.KeyEscape)
	u.control("Resume")
}

func TestTheGuideOpensFromTheTitle(t *testing.T) {
	u := newUser(t, cli.Launch{})
	u.click("Units", "tank")
	u.read("Made by Land factory")
	u.click("Close")
	u.control("Skirmish")
}
