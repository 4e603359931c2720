//go:build e2e && linux

package e2e

import (
	"slices"
	"syscall"
	"testing"
)

// pausing gives orders while the match stands still, so that a slow machine is no worse a player.
func (s *screen) pausing(give func()) {
	s.t.Helper()
	s.do("key F9")
	s.read("Paused")
	give()
	s.click("Resume")
}

func TestAPlayerBuildsABaseAndAnArmyFightsAndSeesTheResult(t *testing.T) {
	s := openScreen(t, "")
	s.click("Skirmish", "seat 2/Player", "option/Computer: easy", "Start")
	home := s.have(1, "commander")[0].At
	near := func(x, y int) pixel { return pixel{home[0] + x, home[1] + y} }
	s.point(home)

	s.pausing(func() {
		away := func(p pixel) int { return (p[0]-home[0])*(p[0]-home[0]) + (p[1]-home[1]-40)*(p[1]-home[1]-40) }
		spots := slices.SortedFunc(slices.Values(s.seen.Spots), func(a, b pixel) int { return away(a) - away(b) })
		s.do("keydown shift")
		s.clickAt(right, spots[0])
		s.clickAt(right, spots[1])
		s.do("key w")
		s.drag(left, near(-20, -70), near(30, -70))
		s.click("build land_factory")
		s.clickAt(left, near(-110, 10))
		s.do("keyup shift")
		for range 4 {
			s.do("key equal")
		}
	})
	s.have(2, "extractor")
	s.have(2, "generator")
	factory := s.have(1, "land_factory")[0]

	s.pausing(func() {
		s.clickAt(left, factory.At)
		s.do("keydown shift")
		s.click("build tank")
		s.do("keyup shift")
		s.clickAt(right, near(100, 20))
	})
	s.have(5, "tank")

	s.pausing(func() {
		s.drag(left, near(-230, -100), near(300, 170))
		s.read("5 selected")
		s.do("key a")
		s.clickAt(left, s.seen.Starts[1])
	})
	s.until("a fight", func() bool {
		return slices.Contains(s.seen.Texts, "Units under attack") || s.offers("Main menu")
	})

	// The commander's end is the quick way to a result.
	s.do("key Home")
	s.do("key Delete")
	s.do("key Delete")
	s.read("Defeat")
	s.read("Computer 2 (easy) won")
	s.click("Main menu")
	s.until("the title", func() bool { return s.offers("Skirmish") })
}

func TestASilentPeerIsNamedInTheWindowAndCanBeLeft(t *testing.T) {
	h, address := host(t, "--bot easy --name Ann")
	s := openScreen(t, "join "+address)
	s.click("Ready")
	s.until("the match", func() bool { return s.seen.Tick > 0 })
	h.signal(syscall.SIGSTOP)
	defer h.signal(syscall.SIGCONT)
	s.read("Waiting for Ann")
	s.click("Leave", "Leave")
	s.until("the title", func() bool { return s.offers("Skirmish") })
}
