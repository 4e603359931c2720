package battle

import (
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/input/actions"
)

func TestTheTimingsShowEachStageOnTheirKey(t *testing.T) {
	u, b := inTeams(t)
	u.Keys.Bind(u.Keys.Bindings().Index(actions.Timings), actions.Chord{Key: "F20"})
	u.Press(ebiten.KeyF7)
	if u.Shows("movement") || !u.Timings.Start().IsZero() {
		t.Fatal("they are on before their key was pressed")
	}
	u.Press(ebiten.KeyF20)
	u.Read("– – in all")
	u.Await("a tick's time", func() bool { return !u.Shows("– – in all") })
	for _, row := range []string{"update", "draw", "computers", "movement", "the rest", "in all"} {
		u.Read(row)
	}
	u.CheckLayout("the timings")

	u.Press(ebiten.KeyF20)
	ticks := func() {
		from := b.Frame().Tick
		u.Await("two ticks", func() bool { return b.Frame().Tick >= from+2 })
	}
	ticks()
	if u.Shows("movement") || b.View.Match.Status().Times.Stages != nil {
		t.Error("they are still on")
	}
}
