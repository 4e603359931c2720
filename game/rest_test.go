package game

import (
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/cli"
)

// idle lets time pass at sixty frames a second, and returns how many of them the window would draw.
func (u *user) idle(d time.Duration) (drawn int) {
	for range d / (time.Second / 60) {
		u.in.Now += time.Second / 60
		u.frame(u.in)
		drawn += count(u.rest.due(u.app))
	}
	return drawn
}

func TestAMenuThatIsLeftAloneComesToRestAndWakesAtATouch(t *testing.T) {
	u := newUser(t, cli.Launch{})
	u.drawn = true
	u.await("the battle behind the menu", func() bool { u.in.X++; return u.backdrop.light == 1 })
	runner := u.backdrop.stage.runner
	if got := u.idle(time.Second); got != 60 {
		t.Errorf("%d frames in the second after the pointer moved", got)
	}
	u.idle(restAfter)
	from := u.backdrop.stage.frame.Tick
	for u.backdrop.stage.frame.Tick == from { // with the window's clock stopped, or it would doze
		u.frame(u.in)
		time.Sleep(time.Millisecond)
	}
	if got := u.idle(time.Second / 2); got != 15 {
		t.Errorf("%d frames in half a second while the battle goes on", got)
	}
	u.idle(dozeAfter)
	u.await("the pause", func() bool { return runner.Status().Paused })
	u.idle(2 * settling)
	if got := u.idle(4 * mendEvery); got > 4 {
		t.Errorf("%d frames while nothing changed", got)
	}
	u.in.X++
	if u.idle(time.Second/60) != 1 || u.rest.nap(u.now) != 0 {
		t.Error("the pointer does not wake it")
	}
	u.await("the battle to go on", func() bool { u.in.X++; return !runner.Status().Paused && u.backdrop.light == 1 })
}

func TestAMinimisedMatchGoesOnUndrawn(t *testing.T) {
	u, b := inTeams(t)
	u.rest.minimised = true
	from := b.frame().Tick
	u.await("three ticks", func() bool {
		if u.idle(time.Second/2) > 0 || u.rest.nap(u.now) == 0 {
			t.Fatal("it is drawn, or does not sleep")
		}
		return b.frame().Tick >= from+3
	})
}

func TestAPausedMatchIsDrawnAgainWhenItGoesOn(t *testing.T) {
	u, b := inTeams(t)
	u.press(ebiten.KeyF10)
	u.await("the pause", func() bool { return b.status.Paused })
	u.idle(dozeAfter)
	if got := u.idle(mendEvery); got > 1 {
		t.Errorf("%d frames while nothing changed", got)
	}
	b.open(noDialog)
	from := b.frame().Tick
	u.await("a tick", func() bool { return b.frame().Tick > from })
	if got := u.idle(time.Second / 2); got != 30 {
		t.Errorf("%d frames in half a second of play", got)
	}
}
