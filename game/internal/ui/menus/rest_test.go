package menus

import (
	"testing"
	"time"

	"github.com/ackack-rts/ackack/game/internal/launch"
)

func TestAMenuThatIsLeftAloneComesToRestAndWakesAtATouch(t *testing.T) {
	u := newUser(t, launch.Options{})
	u.Drawn = true
	u.Await("the battle behind the menu", func() bool { u.In.X++; return u.backdrop.light == 1 })
	runner := u.backdrop.view.Match
	if got := u.Idle(time.Second); got != 60 {
		t.Errorf("%d frames in the second after the pointer moved", got)
	}
	u.Idle(2 * time.Second)
	from := u.backdrop.view.Frame.Tick
	for u.backdrop.view.Frame.Tick == from { // with the window's clock stopped, or it would doze
		u.Frame(u.In)
		time.Sleep(time.Millisecond)
	}
	if got := u.Idle(time.Second / 2); got != 15 {
		t.Errorf("%d frames in half a second while the battle goes on", got)
	}
	u.Idle(20 * time.Second)
	u.Await("the pause", func() bool { return runner.Status().Paused })
	u.Idle(2 * time.Second)
	if got := u.Idle(20 * time.Second); got > 4 {
		t.Errorf("%d frames while nothing changed", got)
	}
	u.In.X++
	if u.Idle(time.Second/60) != 1 || u.Nap() != 0 {
		t.Error("the pointer does not wake it")
	}
	u.Await("the battle to go on", func() bool { u.In.X++; return !runner.Status().Paused && u.backdrop.light == 1 })
}
