package game

import (
	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/game/internal/hud"
	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/internal/widget"
	"github.com/ackack-rts/ackack/maps"
	"github.com/ackack-rts/ackack/net/lobby"
	"github.com/ackack-rts/ackack/sim/ai"
)

const tutorialMap = "twin-fords"

// offerTutorial is the title's way into the tutorial: a card for a newcomer, and a button for anyone else.
func offerTutorial(a *app, taken bool) {
	const width, height = 400, 150
	u := a.ui
	r := widget.Rect{X: u.Window().W - width - 24, Y: 24, W: width, H: height}
	if u.Pocket() { // the tutorial is in the menu, and there is room for one card
		if r = titleCard(u, height); taken || !a.settings.Newcomer {
			return
		}
	}
	if !a.settings.Newcomer {
		if row := r.CutTop(widget.RowHeight, 0); u.Button(row.CutRight(buttonWidth, 0), "Tutorial", widget.Plain) {
			a.teach()
		}
		return
	}
	u.Panel(r)
	r = r.Inset(16, 14)
	footer := r.CutBottom(widget.RowHeight, 0)
	u.Text(r.CutTop(22, 4), "New here?", widget.Heading(15).In(widget.Accent))
	u.Paragraph(&r, "Build a base and win a first battle in about ten minutes. The tutorial waits for you at every step.", widget.Body(), 0)
	if u.Button(footer.Cell(0, 2, 1, widget.Gap), []string{"Tutorial", "Start it"}[count(u.Pocket())], widget.Primary) {
		a.teach()
	}
	if u.Button(footer.Cell(1, 2, 1, widget.Gap), "No, thanks", widget.Plain) {
		a.graduate()
	}
}

// teach starts the tutorial. Its lessons name units, so it takes the built-in rules whatever else is loaded.
func (a *app) teach() {
	field, err := maps.Open(tutorialMap)
	if a.report("Cannot start the tutorial", err) {
		return
	}
	a.play(match.Config{Practice: true, Setup: match.Setup{Rules: assets.Rules(), Map: field, Seed: 1, Seats: []match.Seat{
		{Name: a.playerName()},
		{Name: "Training target", Team: 1, Colour: 1, Computer: true, Level: ai.Easy},
	}}}, nil)
}

// graduate ends the offer of the tutorial, and the hints for first steps.
func (a *app) graduate() {
	a.settings.Newcomer = false
	a.save()
}

func (b *battle) lesson(a *app) hud.Hint {
	f := b.control.Frame()
	if f.Outcome.Over || !b.playing() {
		if f.Players[1].Defeated {
			a.graduate()
		}
		return hud.Hint{}
	}
	v := b.view.camera.View()
	b.tutors.tutorial.Device = device(a.ui)
	return b.tutors.tutorial.Next(f, hud.Gaze{Centre: v.Centre().Vec(), Zoom: v.Zoom(), Selected: b.control.Selection()})
}

// showGraduation takes the place of the scores, which say little about a target that stood still.
func showGraduation(a *app, r widget.Rect) {
	u := a.ui
	if u.Pocket() {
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
		{widget.IconRepeat, "Repeat", "A factory on Repeat builds its queue over and over. A " + say(u, "right click", "tap") + " on the map sets its rally point."},
		{widget.IconReclaim, "Reclaim", "Wrecks are mass. " + say(u, "Right-click", "Tap") + " one with an engineer."},
		{widget.IconUpgrade, "Upgrade", "The Upgrade tile makes an extractor richer, and gives a factory better units."},
		{widget.IconGuard, "Look up", "Tanks cannot hit aircraft. Keep some anti-air with the army and at home."},
		{widget.IconHelp, "Ask", say(u, "Point at any tile to learn what it beats and fears. F1 lists all controls.", "Hold any tile to learn what it beats and fears. The menu lists all gestures.")},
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

// firstSkirmish opens the set-up with easy opponents.
func (a *app) firstSkirmish() {
	s := newSkirmish(a)
	for i := range s.seats {
		if s.seats[i].Kind == lobby.Computer {
			s.Change(lobby.Change{Seat: i, Aspect: lobby.Level, To: int32(ai.Easy)})
		}
	}
	a.show(s)
}
