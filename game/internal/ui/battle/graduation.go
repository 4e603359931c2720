package battle

import (
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
)

// showGraduation takes the place of the scores, which say little about a target that stood still.
func showGraduation(a *app.App, r widget.Rect) {
	u := a.UI
	if u.SmallWindow() {
		u.Scroll("graduation", r, r.W, 66+6*48, func(r widget.Rect) { showTips(u, r, 44) })
	} else {
		showTips(u, r.Inset(60, 0), 36)
	}
}

func showTips(u *widget.UI, r widget.Rect, height float64) {
	u.Paragraph(&r, "Well done: that is the whole game. A commander's blast takes all that stands near, so your losses were no mistake. "+
		"A real enemy fights back, and there is more to fight it with.", widget.Body(), 16)
	for _, tip := range []struct {
		icon       widget.Icon
		name, text string
	}{
		{widget.IconEnergy, "Keep both flowing", "Build generators before energy runs out, and another factory while mass is wasted."},
		{widget.IconRepeat, "Repeat", "A factory on Repeat builds its queue over and over. A " + kit.Say(u, "right click", "tap") + " on the map sets its rally point."},
		{widget.IconReclaim, "Reclaim", "Wrecks are mass. " + kit.Say(u, "Right-click", "Tap") + " one with an engineer."},
		{widget.IconUpgrade, "Upgrade", "The Upgrade tile makes an extractor richer, and gives a factory better units."},
		{widget.IconGuard, "Look up", "Tanks cannot hit aircraft. Keep some anti-air with the army and at home."},
		{widget.IconHelp, "Ask", kit.Say(u, "Point at any tile to learn what it beats and fears. F1 lists all controls.", "Hold any tile to learn what it beats and fears. The menu lists all gestures.")},
	} {
		row := r.CutTop(height, 4)
		u.Recess(row)
		row = row.Inset(12, 0)
		u.Icon(row.CutLeft(20, 12).Centred(20, 20), tip.icon, widget.Accent)
		u.Text(row.CutLeft(140, 0), tip.name, widget.Strong(14))
		row = row.Centred(row.W, u.Height(tip.text, row.W, widget.Body()))
		u.Paragraph(&row, tip.text, widget.Body().In(widget.Muted), 0)
	}
}
