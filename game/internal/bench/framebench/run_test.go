package framebench

import (
	"testing"
	"time"

	"github.com/ackack-rts/ackack/game/internal/launch"
	"github.com/ackack-rts/ackack/game/internal/ui/apptest"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/sim/order"
)

func TestASteadyFrameOfTheInterfaceAllocatesNothing(t *testing.T) {
	u := apptest.New(t, launch.Options{})
	d, err := newSession(u.App, 600)
	if err != nil {
		t.Fatal(err)
	}
	defer u.End()
	for end := time.Now().Add(2 * time.Minute); !d.prepare(); time.Sleep(time.Millisecond) {
		if time.Now().After(end) {
			t.Fatalf("the battle does not start; the screen says %q", u.UI.Texts())
		}
	}
	b := d.battle
	steady := func(what string) {
		t.Helper()
		b.Alerts.Add(hud.Alert{Text: "Units under attack", At: d.now, Placed: true})
		if got := testing.AllocsPerRun(500, func() { d.update(time.Millisecond) }); got != 0 {
			t.Errorf("%s: %v allocations in a frame", what, got)
		}
	}
	middle := b.Setup.Map.Starts[0]
	for _, zoom := range benchZooms() {
		d.look(zoom, middle)
		steady("an army")
	}
	selected := len(b.Control.Selection())
	lines := len(b.View.Overlay.Lines)
	if selected < 200 || lines < 200 || !u.Shows("Extractor") {
		t.Errorf("%d are selected, with %d lines, and the screen says %q", selected, lines, u.UI.Texts())
	}

	b.Control.Choose(u.Launch.Rules.Find("generator"), true)
	steady("placing a building")
	d.battle.Control.RestoreGroups([][]order.UnitID{2: b.Control.Selection()[:1]})
	u.Frame(u.In) // lets Shift go
	b.Control.RecallGroup(2)
	steady("one unit")
}
