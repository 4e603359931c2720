//go:build e2e && linux

package e2e

import (
	"slices"
	"testing"

	"github.com/ackack-rts/ackack/assets/web"
)

func TestAPhoneBuildsABaseAndFightsByTouchAlone(t *testing.T) {
	onlyIfLong(t)
	t.Setenv("GOFLAGS", "-tags=e2e")
	link, _ := staticHost(t, must(web.Build(t.Context(), web.FindSource())))
	s := openSlate(t, link+"?skirmish&map=cinder-pit&ai=easy&seed=1&speed=4", 844, 390, 1)
	s.tap("Pause", "Hide hints") // orders are given in pauses, so that a slow machine is no worse a player

	start := s.have(1, "commander")[0].At
	s.drag(start, s.off(start, 0, -20))
	home := s.have(1, "commander")[0].At
	if moved := start[1] - home[1]; moved < 19 || moved > 21 {
		t.Errorf("a drag of 20 pixels has moved the map by %d", moved)
	}
	away := func(p pixel) int { return (p[0]-home[0])*(p[0]-home[0]) + (p[1]-home[1])*(p[1]-home[1]) }
	s.tapAt(slices.MinFunc(s.tap("Queue").Spots, func(a, b pixel) int { return away(a) - away(b) }))
	s.tap("build generator")
	s.trace(s.off(home, -17, -40), s.off(home, 17, -40))
	s.tap("Build here", "build land_factory")
	s.tapAt(s.off(home, -70, 10))
	s.tap("Build here", "Put away", "Resume")
	s.have(1, "extractor")
	s.have(2, "generator")
	factory := s.have(1, "land_factory")[0]

	s.tap("Pause")
	s.tapAt(factory.At)
	s.tap("Five", "build tank", "Resume")
	s.have(5, "tank")

	s.tap("Pause")
	s.pinch(home, 100, 50)
	boxed := s.trace(pixel{130, 90}, pixel{700, 300})
	if !slices.ContainsFunc(boxed.Units, func(u unit) bool { return u.Selected && u.Key == "tank" }) {
		t.Fatalf("the box has no tank among %v", boxed.Units)
	}
	s.tapAt(s.tap("Attack-move").Starts[1])
	s.tap("Resume")
	s.sight("a fight", func(seen sighting) bool {
		return slices.Contains(seen.Texts, "Units under attack") || seen.Controls["Main menu"] != pixel{}
	})
}

func TestAPhoneSetsADoctrineAndTurnsAFactory(t *testing.T) {
	onlyIfLong(t)
	t.Setenv("GOFLAGS", "-tags=e2e")
	link, _ := staticHost(t, must(web.Build(t.Context(), web.FindSource())))
	s := openSlate(t, link+"?skirmish&map=cinder-pit&ai=easy&seed=1&speed=4", 667, 375, 1)
	s.tap("Pause", "Hide hints")
	home := s.have(1, "commander")[0].At
	shows := func(texts ...string) {
		t.Helper()
		for _, text := range texts {
			s.sight(text, func(seen sighting) bool { return slices.Contains(seen.Texts, text) })
		}
	}

	s.tap("More orders", "Stance", "Prefer")
	s.tap("prefer/Artillery", "Retreat", "retreat/At 50%")
	s.tapAt(s.off(home, 50, -30))
	s.tap("build land_factory")
	s.tapAt(s.off(home, -70, 10))
	s.tap("Turn the door")
	s.tap("Build here", "Resume")
	factory := s.have(1, "land_factory")[0]
	s.tap("Pause", "More orders")
	shows("Hold", "Artillery", "At 50%")

	s.tapAt(factory.At)
	s.tap("Turn door")
	shows("Manoeuvre")
}
