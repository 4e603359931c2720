package battle

import (
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/input/keymap"
)

func TestTheTimingsShowEachStageOnTheirKey(t *testing.T) {
	u, b := inTeams(t)
	for i := range u.Keys.Bindings {
		if u.Keys.Bindings[i].Usual == keymap.Timings {
			u.Keys.Bindings[i].Key = ebiten.KeyF6
		}
	}
	u.Press(keymap.Timings)
	if u.Shows("movement") || !u.Timings.Start().IsZero() {
		t.Fatal("they are on before their key was pressed")
	}
	u.Press(ebiten.KeyF6)
	u.Read("– – in all")
	u.Await("a tick's time", func() bool { return !u.Shows("– – in all") })
	for _, row := range []string{"update", "draw", "computers", "movement", "the rest", "in all"} {
		u.Read(row)
	}
	u.CheckLayout("the timings")

	u.Press(ebiten.KeyF6)
	ticks := func() {
		from := b.Frame().Tick
		u.Await("two ticks", func() bool { return b.Frame().Tick >= from+2 })
	}
	ticks()
	if u.Shows("movement") || b.View.Match.Status().Times.Stages != nil {
		t.Error("they are still on")
	}
}
