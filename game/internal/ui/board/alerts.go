package board

import (
	"time"

	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/render/widget"
)

// ShowAlerts stacks them from the top of an area. A click on one goes to its place.
func (b *Board) ShowAlerts(a *app.App, area widget.Rect) {
	const fadeIn = 200 * time.Millisecond
	u := a.UI
	shown, least := b.Alerts.Shown(a.Now), 0.0
	if u.Touch() { // the newest that fit
		least = widget.Finger - 4
		shown = shown[max(0, len(shown)-max(0, int(area.H/widget.Finger))):]
	}
	for _, alert := range shown {
		age, style := a.Now-alert.At, widget.Style{Size: 13}
		opacity := min(1, float64(age)/float64(fadeIn), (hud.AlertLife - age).Seconds())
		height := u.Height(alert.Text, area.W-44, style)
		r := area.CutTop(max(height+12, least), 4)
		if u.Touch() && area.H < -4 {
			break
		}
		s := u.Sense(hud.Words("alert ", alert.Text), r)
		if s.Clicked && alert.Placed {
			b.Visit(alert.Pos)
		}
		icon, colour := alertLook(alert.Urgency)
		u.Fill(r, 3, widget.Well.Mix(colour, 0.1+0.1*s.Glow).Fade(0.9*opacity))
		u.Fill(r.CutLeft(3, 9), 0, colour.Fade(opacity))
		u.Icon(r.CutLeft(16, 8).Centred(16, 16), icon, colour.Fade(opacity))
		r = widget.Rect{X: r.X, Y: r.Middle().Y - height/2, W: area.W - 44, H: height}
		u.Paragraph(&r, alert.Text, style.In(widget.Ink.Fade(opacity)), 0)
	}
}

func alertLook(urgency hud.Urgency) (widget.Icon, widget.Colour) {
	switch urgency {
	case hud.Danger, hud.Peril:
		return widget.IconWarning, widget.Bad
	case hud.Done:
		return widget.IconCheck, widget.Good
	default:
		return widget.IconFlag, widget.Accent
	}
}
