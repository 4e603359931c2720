//go:build e2e && linux

package e2e

import (
	"slices"
	"testing"
)

func TestTheTutorialIsFinishedWithARealMouseAndKeys(t *testing.T) {
	s := openScreen(t, "")
	marked := func(button int) {
		s.click("Show me")
		s.clickAt(button, s.seen.Mark)
	}
	parked := func(key string) pixel {
		for s.have(1, key)[0].Orders > 0 {
			s.nextFrame()
		}
		return s.have(1, key)[0].At
	}
	s.click("Tutorial")
	s.read("Look around")
	s.point(pixel{512, 260})
	s.do("keydown Down")
	s.read("Zoom")
	s.do("keyup Down")
	s.do("click --repeat 4 5")
	s.read("Come back")
	s.do("click --repeat 4 4")
	s.click("Commander")

	s.read("Claim mass")
	for range 5 {
		s.do("key equal")
	}
	s.do("keydown shift")
	for range 3 {
		marked(right)
	}
	s.do("keyup shift")
	s.read("Make energy")
	s.click("Commander")
	home := parked("commander")
	s.click("build generator")
	s.drag(left, pixel{home[0] - 20, home[1] - 70}, pixel{home[0] + 30, home[1] - 70})
	s.read("Build a factory")
	s.click("build land_factory")
	s.clickAt(left, pixel{home[0] + 110, home[1] - 110})

	s.read("Train an engineer")
	marked(left)
	s.click("build engineer")
	s.read("Expand")
	parked("engineer")
	marked(left)
	marked(right)
	s.read("Train a scout")
	marked(left)
	s.click("build raider")
	s.read("Find the enemy")
	s.clickAt(left, parked("raider"))
	s.clickAt(right, s.seen.Starts[1])

	s.read("Raise an army")
	marked(left)
	s.do("keydown shift")
	s.click(slices.Repeat([]string{"build tank"}, 6)...)
	s.do("keyup shift")
	s.have(10, "tank")
	s.have(20, "tank")
	s.read("Win")
	s.click("Army", "Attack-move")
	s.clickAt(left, s.seen.Starts[1])
	s.read("Victory")
}
