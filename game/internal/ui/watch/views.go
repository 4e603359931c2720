package watch

import (
	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/input/actions"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/board"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// views chooses whose fog shows. It is the match that refuses one which would be scouting: this only says so.
type views struct{ *board.Board }

// free reports whether any view may be taken.
func (v views) free() bool {
	s := &v.State
	if s.Replay.Active {
		return !s.Replay.Fogged
	}
	return s.MaySeeAll
}

// chosen is ahead of the frames in a replay, so that two quick presses of a key add up.
func (v views) chosen() order.Seat {
	return kit.If(v.State.Replay.Active, v.State.Replay.Watched, v.Watched)
}

func (v views) take(a *app.App, seat order.Seat) {
	if !v.free() {
		v.Alerts.Add(hud.Alert{Text: lang.Text("watch.hidden"), At: a.Now})
		return
	}
	if seat != view.Everyone && seat != v.chosen() {
		v.Control.Deselect() // or the gauges would stay with its owner
	}
	v.Send(client.Watch(seat))
}

// toggleFog goes between no fog and that of the player whose gauges show.
func (v views) toggleFog(a *app.App) {
	v.take(a, kit.If(v.chosen() == view.Everyone, v.Followed, view.Everyone))
}

func (v views) pressKeys(a *app.App) {
	switch {
	case a.Keys.Hit(actions.NextView):
		next := v.chosen() + 1 // from Everyone it wraps to 0
		v.take(a, kit.If(int(next) < len(v.Setup.Seats), next, view.Everyone))
	case a.Keys.Hit(actions.ToggleFog):
		v.toggleFog(a)
	}
}

// showFog is the tile that lifts the fog, and brings it back.
func (v views) showFog(a *app.App, r widget.Rect) {
	tip := kit.If(v.free(), withKey(a, "watch.fog_tip", actions.ToggleFog), lang.Text("watch.hidden"))
	look := widget.Lit.If(v.chosen() == view.Everyone) | widget.Disabled.If(!v.free())
	if kit.WordTile(a.UI, r, widget.Say("watch.no_fog"), look, tip) {
		v.toggleFog(a)
	}
}

// showEye is the tile that takes a seat's view, and gives it up.
func (v views) showEye(a *app.App, r widget.Rect, seat order.Seat) {
	u, chosen := a.UI, v.chosen() == seat
	label := widget.Label{ID: hud.Join("Watch seat ", hud.Digits(seat+1))}
	s, ink := u.Tile(label, r, widget.Lit.If(chosen)|widget.Disabled.If(!v.free()))
	u.Icon(r.Middle().Around(13), widget.IconEye, ink.Fade(kit.If(chosen || s.Hovered, 1, 0.55)))
	u.TextTooltip(s, r, kit.If(v.free(), withKey(a, "watch.see_seat", actions.NextView), lang.Text("watch.hidden")))
	if s.Clicked {
		v.take(a, kit.If(chosen, view.Everyone, seat))
	}
}
