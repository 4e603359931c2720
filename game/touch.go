package game

import (
	"github.com/ackack-rts/ackack/assets/web/page"
	"github.com/ackack-rts/ackack/game/internal/hud"
	"github.com/ackack-rts/ackack/internal/widget"
)

// The smallest window, in points, that screens fit when they are laid out for fingers: a small phone held sideways.
const phoneWidth, phoneHeight = 660, 345

// touchScale keeps a point as large as the display's own, since a finger does not shrink with the screen.
func (a *app) touchScale(usual float64) float64 {
	wanted := a.display * float64(a.settings.Scale) / 100
	return max(usual, min(wanted, float64(a.width)/phoneWidth, float64(a.height)/phoneHeight))
}

// say picks the words for what the player has in hand.
func say(u *widget.UI, mouse, finger string) string {
	return device(u).Say(mouse, finger)
}

func device(u *widget.UI) hud.Device {
	if u.Touch() {
		return hud.Fingers
	}
	return hud.Mouse
}

// showUpright asks for a phone to be turned. The game beneath is shrunk to fit, and a player
// whose screen does not turn may have it so. Lengths here undo that shrinking.
func (a *app) showUpright() {
	u := a.ui
	grown := a.display / u.Pixels()
	if !u.Touch() || a.width >= a.height || grown < 1.15 || a.staysUpright {
		return
	}
	if b, ok := a.scene.(*battle); ok && b.solo && b.view.ready() && b.playing() && b.dialog == noDialog {
		b.open(menuDialog) // which pauses
	}
	r := u.Plate(290*grown, 330*grown).Inset(20*grown, 20*grown)
	picture := r.CutTop(96*grown, 12*grown)
	u.Outline(picture.Centred(48*grown, 88*grown), 8*grown, 2*grown, widget.Faint)
	sideways := picture.Centred(88*grown, 48*grown).Moved(20*grown, 20*grown)
	u.Fill(sideways, 8*grown, widget.Surface)
	u.Outline(sideways, 8*grown, 3*grown, widget.Accent.Mix(widget.White, 0.4*u.Pulse()))
	u.Text(r.CutTop(26*grown, 2*grown), "Turn it sideways", widget.Heading(17*grown).At(widget.Centre))
	u.Text(r.CutTop(20*grown, 0), "A battle needs the width.", widget.Style{Size: 14 * grown, Colour: widget.Muted, Align: widget.Centre})
	button := func(label string, look widget.Look) bool {
		row := r.CutBottom(widget.Finger*grown, widget.Gap*grown)
		s, ink := u.Panelled(label, row, look)
		u.Text(row, label, widget.Heading(12*grown).In(ink).At(widget.Centre))
		return s.Clicked
	}
	a.staysUpright = button("Go on upright", widget.Plain)
	if offerFullScreen(a) && button("Full screen", widget.Primary) {
		a.settings.FullScreen = true // the page then turns the screen itself
	}
}

// cramped reports whether the window is too narrow for a sheet's usual columns and rows of buttons.
func cramped(u *widget.UI) bool { return u.Window().W < 1000 }

// buttonRoom returns a button's usual width, or in a cramped window what its label needs.
func buttonRoom(u *widget.UI, label string, usual float64) float64 {
	if cramped(u) {
		return u.Width(label, widget.Heading(12)) + 2*widget.Gap + max(2, (u.Window().W-phoneWidth)/10)
	}
	return usual
}

// leftButton cuts a button off the left of a row.
func leftButton(u *widget.UI, row *widget.Rect, width float64, label string, look widget.Look) bool {
	return u.Button(row.CutLeft(buttonRoom(u, label, width), widget.Gap), label, look)
}

func rightButton(u *widget.UI, row *widget.Rect, width float64, label string, look widget.Look) bool {
	return u.Button(row.CutRight(buttonRoom(u, label, width), widget.Gap), label, look)
}

// offerFullScreen is for fingers, which have no F11, on a screen of which the browser's bars take much.
func offerFullScreen(a *app) bool {
	return a.ui.Touch() && page.CanFillScreen() && !a.settings.FullScreen
}
