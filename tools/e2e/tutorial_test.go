//go:build e2e && linux

package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestTheTutorialIsFinishedWithARealMouseAndKeys(t *testing.T) {
	const batch = 5 // the units that a click with Shift queues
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
	var have, want int
	must(fmt.Sscanf(s.read("Army: "), "Army: %d of %d", &have, &want))
	marked(left)
	s.do("keydown shift")
	for queued := 0; queued < want; queued += batch {
		s.click("build tank")
	}
	s.do("keyup shift")
	for built := batch; built < want; built += batch {
		s.have(built, "tank") // each wait has its own limit, which a whole army could exceed
	}
	s.read("Win")
	s.click("Army", "Attack-move")
	s.clickAt(left, s.seen.Starts[1])
	s.read("Victory")
}

// says reports whether the screen has a text, which may run over several lines.
func (s *screen) says(text string) bool {
	return strings.Contains(strings.Join(s.seen.Texts, " "), text)
}

func (s *screen) hear(text string) {
	s.t.Helper()
	s.until(text, func() bool { return s.says(text) })
}

func TestTheTutorialLeadsAClumsyNewcomerToAFactory(t *testing.T) {
	onlyIfLong(t)
	s := openScreenOf(t, "800x480", "")
	rightClickMark := func() {
		s.click("Show me")
		s.clickAt(right, s.seen.Mark)
	}
	// placeAndLeave begins a building, and then sends the commander away from it.
	placeAndLeave := func(key string, east, south int) {
		s.click("Commander", "build "+key)
		at := s.have(1, "commander")[0].At
		s.clickAt(left, pixel{at[0] + east, at[1] + south})
		s.until("a site", func() bool {
			return slices.ContainsFunc(s.seen.Units, func(u unit) bool { return u.Key == key && !u.Built })
		})
		s.do("key s")
		s.hear("was left unfinished")
		rightClickMark()
	}
	s.click("Tutorial")
	s.read("Look around")
	s.point(pixel{400, 200})
	s.do("click --repeat 15 --delay 150 5")
	s.hear("to zoom in")
	s.do("click --repeat 3 4")
	s.do("keydown Down")
	s.read("Zoom")
	s.do("keyup Down")
	s.hear("Stuck? Point at the ground")
	s.do("click --repeat 4 5")
	s.read("Come back")
	s.click("Commander")

	s.read("Claim mass")
	rightClickMark()
	s.until("a site", func() bool { return len(s.seen.Units) > 1 })
	rightClickMark()
	s.hear("was left unfinished")
	s.do("key equal equal equal")
	for s.nextFrame(); s.says("Claim mass"); s.nextFrame() {
		if s.offers("Show me") && s.have(1, "commander")[0].Orders == 0 {
			rightClickMark()
		}
	}
	s.do("key minus minus minus")
	placeAndLeave("generator", 50, 0)
	s.have(1, "generator")
	placeAndLeave("generator", -50, 0)
	s.read("Build a factory")
	placeAndLeave("land_factory", 0, -70)
	s.do("key equal equal equal equal")
	s.read("Train an engineer")
}
