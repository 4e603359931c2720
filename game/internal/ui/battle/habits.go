package battle

import (
	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/habits"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/order"
)

// habit returns the hint about a habit that the player needs for the first time, if there is one.
// It is brief and comes only once, so it goes before advice, which may last for minutes.
func (h *hints) habit(a *app.App) hud.Hint {
	t := &h.teacher
	t.Known = a.Settings.Habits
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

// notice spares the player the hints about what they have just done.
func (h *hints) notice(a *app.App, given []order.Command) {
	h.teacher.Known = a.Settings.Habits
	for _, action := range a.Keys.Struck() {
		h.teacher.Notice(action)
	}
	for i := range given {
		h.teacher.NoticeCommand(&given[i])
	}
	h.storeHabits(a)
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
