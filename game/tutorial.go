package game

import (
	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/game/internal/hud"
	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/maps"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/ai"
)

const tutorialMap = "twin-fords"

// offerTutorial is the title's way into the tutorial: a card for a newcomer, and a button for anyone else.
func offerTutorial(a *app) {
	const width, height = 400, 150
	u := a.ui
	r := widget.Rect{X: u.Window().W - width - 24, Y: 24, W: width, H: height}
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
	if u.Button(footer.Cell(0, 2, 1, widget.Gap), "Tutorial", widget.Primary) {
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
	f, setup := b.control.Frame(), &b.config.Setup
	if f.Outcome.Over || !b.playing() {
		if f.Players[1].Defeated {
			a.graduate()
		}
		return hud.Hint{}
	}
	if b.tutors.tutorial == nil {
		b.tutors.tutorial = hud.NewTutorial(setup.Rules, setup.Map)
	}
	v := b.view.camera.View()
	return b.tutors.tutorial.Next(f, hud.Gaze{Centre: v.Centre().Vec(), Zoom: v.Zoom(), Selected: b.control.Selection()})
}
