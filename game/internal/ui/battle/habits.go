package battle

import (
	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/habits"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
)

// habit returns the hint about a habit that the player needs for the first time, if there is one.
// It is brief and comes only once, so it goes before advice, which may last for minutes.
func (h *hints) habit(a *app.App) hud.Hint {
	t := &h.teacher
	t.Known = a.Settings.Habits
	for _, action := range a.Keys.Struck() {
		t.Notice(action)
	}
	if _, inDanger := h.Alerts.Peril(); !inDanger && !a.UI.Modal() {
		t.Advance(a.Elapsed, habits.Situation{
			Rules: h.Setup.Rules, Control: h.Control, Raided: h.coach.Raided(),
			Stalled: h.Economy.Mass.Supply == hud.Short || h.Economy.Energy.Supply == hud.Short,
			Teams:   h.hasAlly(false), Friend: h.hasAlly(true), HasBlueprints: a.Settings.Blueprint != "",
		})
	}
	h.storeHabits(a)
	return t.Hint(kit.Device(a.UI), a.Keys.Name)
}

func (h *hints) storeHabits(a *app.App) {
	if len(h.teacher.Known) != len(a.Settings.Habits) {
		a.Settings.Habits = h.teacher.Known
		a.Save()
	}
}

// showGotIt is the tile that ends a hint about a habit.
func (h *hints) showGotIt(a *app.App, r widget.Rect) {
	if kit.IconTile(a.UI, r, widget.Say("habit.got_it"), widget.IconCheck, lang.Text("habit.got_it_tip")) {
		h.teacher.Dismiss()
		h.storeHabits(a)
	}
}
