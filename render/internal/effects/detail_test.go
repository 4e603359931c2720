package effects

import (
	"testing"

	"github.com/ackack-rts/ackack/render/camera"
)

func TestEachLowerDetailDrawsLessOfAWarAndStillShowsADeath(t *testing.T) {
	before := 0
	for d := High; d <= Low; d++ {
		b := newBench(t, 24)
		b.Detail = d
		b.step(b.death("tank"))
		if len(b.drawn(1)) == 0 {
			t.Errorf("at detail %d a death does not show", d)
		}
		for range 50 {
			b.war(2000)
			b.Advance(&b.frame)
			b.drawn(1)
		}
		quads := len(b.drawn(1)) / 4
		t.Logf("detail %d: %d quads", d, quads)
		if d > High && quads >= before {
			t.Errorf("detail %d draws %d quads, and the one above it %d", d, quads, before)
		}
		before = quads
	}
}

func TestACalmScreenStandsStillInABlast(t *testing.T) {
	for _, calm := range []bool{false, true} {
		b := newBench(t, 24)
		b.Calm = calm
		b.step(b.death("commander"))
		b.step()
		if still := b.Shake(b.view, 0.5) == (camera.Pixel{}); still != calm {
			t.Errorf("calm: %v, still: %v", calm, still)
		}
	}
}
