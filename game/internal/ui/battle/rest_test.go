package battle

import (
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
)

func TestAMinimisedMatchGoesOnUndrawn(t *testing.T) {
	u, b := inTeams(t)
	u.Minimised = true
	from := b.Frame().Tick
	u.Await("three ticks", func() bool {
		if u.Idle(time.Second/2) > 0 || u.Nap() == 0 {
			t.Fatal("it is drawn, or does not sleep")
		}
		return b.Frame().Tick >= from+3
	})
}

func TestAPausedMatchIsDrawnAgainWhenItGoesOn(t *testing.T) {
	u, b := inTeams(t)
	u.Press(ebiten.KeyF10)
	u.Await("the pause", func() bool { return b.State.Paused })
	u.Idle(20 * time.Second)
	if got := u.Idle(5 * time.Second); got > 1 {
		t.Errorf("%d frames while nothing changed", got)
	}
	b.open(noDialog)
	from := b.Frame().Tick
	u.Await("a tick", func() bool { return b.Frame().Tick > from })
	if got := u.Idle(time.Second / 2); got != 30 {
		t.Errorf("%d frames in half a second of play", got)
	}
}
