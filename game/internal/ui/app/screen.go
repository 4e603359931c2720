package app

import (
	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/assets/web/page"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/msg"
)

// The smallest window, in points, that a [smallScene] fits: a phone held sideways.
const smallWidth, smallHeight = 840, 380

// smallScene is one that has a second layout, which a small window gets in place of the first one shrunk.
type smallScene interface{ fitsSmallWindow() }

// SmallWindow is embedded by those scenes.
type SmallWindow struct{}

func (SmallWindow) fitsSmallWindow() {}

// scale returns the pixels in a point.
func (a *App) scale() float64 {
	const legible = 0.85 // of the display's scale
	chosen, width, height := float64(a.Settings.Scale)/100, float64(a.Width), float64(a.Height)
	scale := widget.Scale(a.Width, a.Height, a.Display, chosen)
	if a.UI.Touch() { // a point stays as large as the display's own, since a finger does not shrink with the screen
		return max(scale, min(a.Display*chosen, width/kit.PhoneWidth, height/kit.PhoneHeight))
	}
	if _, fits := a.scene.(smallScene); fits && scale < legible*a.Display*min(1, chosen) {
		return max(scale, min(a.Display, width/smallWidth, height/smallHeight))
	}
	return scale
}

// AsksToTurn reports whether the scene is covered by the request to turn the phone.
func (a *App) AsksToTurn() bool {
	return a.UI.Touch() && a.Width < a.Height && a.Display/a.UI.Pixels() >= 1.15 && !a.staysUpright
}

// showUpright asks for a phone to be turned. The game beneath is shrunk to fit, and a player
// whose screen does not turn may have it so. Lengths here undo that shrinking.
func (a *App) showUpright() {
	if !a.AsksToTurn() {
		return
	}
	u, grown := a.UI, a.Display/a.UI.Pixels()
	r := u.BareDialog(290*grown, 330*grown).Inset(20*grown, 20*grown)
	picture := r.CutTop(96*grown, 12*grown)
	u.Outline(picture.Centred(48*grown, 88*grown), 8*grown, 2*grown, widget.Faint)
	sideways := picture.Centred(88*grown, 48*grown).Moved(20*grown, 20*grown)
	u.Fill(sideways, 8*grown, widget.Surface)
	u.Outline(sideways, 8*grown, 3*grown, widget.Accent.Mix(widget.White, 0.4*u.Pulse()))
	u.Text(r.CutTop(26*grown, 2*grown), lang.Text("app.turn"), widget.Heading(17*grown).At(widget.Centre))
	remark := widget.Style{Size: 14 * grown, Colour: widget.Muted, Align: widget.Centre}
	u.Text(r.CutTop(20*grown, 0), lang.Text("app.needs_width"), remark)
	button := func(label msg.Code, look widget.Look) bool {
		row := r.CutBottom(widget.Finger*grown, widget.Gap*grown)
		s, ink := u.FocusableTile(widget.Say(label), row, look)
		u.Text(row, lang.Text(label), widget.Heading(12*grown).In(ink).At(widget.Centre))
		return s.Clicked
	}
	a.staysUpright = button("app.upright", widget.Plain)
	if a.OffersFullScreen() && button("settings.full_screen", widget.Primary) {
		a.Settings.FullScreen = true // the page then turns the screen itself
	}
}

// OffersFullScreen holds for fingers, which have no F11, on a screen of which the browser's bars take much.
func (a *App) OffersFullScreen() bool {
	return a.UI.Touch() && page.CanFillScreen() && !a.Settings.FullScreen
}
