//go:build e2e && linux

package e2e

import (
	"slices"
	"testing"

	"github.com/ackack-rts/ackack/assets/web"
)

// Firefox's own menu would take the keys and the next click, so all that follows a right click shows that it stayed
// shut.
func TestInFirefoxOrdersAreQueuedAsTheHintSays(t *testing.T) {
	onlyIfLong(t)
	t.Setenv("GOFLAGS", "-tags=e2e")
	game := must(web.Build(t.Context(), web.FindSource()))
	p := openFramedPage(t, game, "?skirmish&map=cinder-pit&ai=easy&seed=1&speed=0.25", windowedBrowsers(t)["Firefox"])
	p.hear("Hold Space to queue")
	home := p.have(1, "commander")[0].At
	away := func(at pixel) int { return (at[0]-home[0])*(at[0]-home[0]) + (at[1]-home[1])*(at[1]-home[1]) }
	spots := slices.SortedFunc(slices.Values(p.seen.Spots), func(a, b pixel) int { return away(a) - away(b) })
	p.do("keydown space")
	for _, spot := range spots[:3] {
		p.move(spot)
		p.do("click", right)
	}
	p.do("keyup space")
	p.until("three orders", func() bool { return p.have(1, "commander")[0].Orders == 3 })
	p.do("key F1")
	p.read("Hold Space")
	p.do("key Escape")

	p.move(spots[3])
	p.do("keydown shift")
	p.do("click", right)
	p.hear("Hold Space instead")
}
