package game

import (
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
)

func TestTheTimingsShowEachStageOnTheirKey(t *testing.T) {
	u, b := inTeams(t)
	for i := range u.bindings {
		if u.bindings[i].usual == timingsKey {
			u.bindings[i].key = ebiten.KeyF6
		}
	}
	if u.press(timingsKey); u.shows("movement") || !u.timings.start().IsZero() {
		t.Fatal("they are on before their key was pressed")
	}
	u.press(ebiten.KeyF6)
	u.await("a tick's time", func() bool { return u.timings.tickRows[0].mean != "–" })
	for _, row := range []string{"update", "draw", "computers", "movement", "the rest", "in all"} {
		u.read(row)
	}
	u.checkLayout("the timings")

	u.press(ebiten.KeyF6)
	ticks := func() {
		from := b.frame().Tick
		u.await("two ticks", func() bool { return b.frame().Tick >= from+2 })
	}
	ticks()
	b.view.runner.Stopwatch().Take()
	if ticks(); u.shows("movement") || b.view.runner.Stopwatch().Take().Ticks > 0 {
		t.Error("they are still on")
	}
}
