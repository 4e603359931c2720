package menus

import (
	"cmp"
	"errors"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
)

// entering is the lobby's scene until the player is in.
func (l *lobbyScene) entering(a *app.App, v online.View) {
	switch {
	case v.Challenge == nil:
		l.connecting(a, v)
	case online.NoSeat(v.Challenge):
		l.offerToWatch(a, v)
	default:
		l.askPassword(a, v)
	}
}

func (l *lobbyScene) connecting(a *app.App, v online.View) {
	u := a.UI
	r := u.Sheet(widget.Named("Connecting"), 460, widget.SheetChrome+132)
	text := "Calling " + cmp.Or(l.address, "the host")
	if v.Hosting {
		text = "Opening the lobby"
	}
	u.Text(r.CutTop(20, 12), text, widget.Body())
	if bar := r.CutTop(4, widget.Gap); v.Fetching {
		u.Bar(bar, float64(v.Fetched), widget.Accent)
	} else {
		kit.BusyBar(u, bar)
	}
	footer := r.CutBottom(widget.RowHeight, 0)
	u.Paragraph(&r, kit.Sentence(v.Waiting), widget.Small(), 0)
	if u.Button(footer.CutRight(kit.ButtonWidth, 0), widget.Named("Cancel"), widget.Plain) || u.Key(ebiten.KeyEscape) {
		l.goBack(a)
	}
}

func (l *lobbyScene) offerToWatch(a *app.App, v online.View) {
	const width = 460
	u := a.UI
	title, text := "The lobby is full", "All its seats are taken. You can come in to watch, and take one if it opens."
	if errors.Is(v.Challenge, online.ErrStarted) {
		title, text = "The match has begun", "It is too late for a seat, but you can ask to watch."
	}
	r := u.Sheet(widget.Named(title), width, widget.SheetChrome+u.Height(text, width-2*widget.Pad, widget.Body())+widget.Pad+widget.RowHeight)
	footer := r.CutBottom(widget.RowHeight, 0)
	u.Paragraph(&r, text, widget.Body(), 0)
	if u.Button(footer.CutLeft(kit.ButtonWidth, 0), widget.Named("Cancel"), widget.Plain) || u.Key(ebiten.KeyEscape) {
		l.goBack(a)
	}
	if u.Button(footer.CutRight(kit.ButtonWidth, 0), widget.Named("Watch"), widget.Primary) {
		l.session.Answer("")
	}
	u.Focus("Watch")
}

func (l *lobbyScene) askPassword(a *app.App, v online.View) {
	u := a.UI
	r := u.Sheet(widget.Named("Password"), 460, widget.SheetChrome+136)
	text, style := "This game has a password. Ask its host.", widget.Body()
	if errors.Is(v.Challenge, lobby.ErrWrongPassword) {
		text, style = "That was not the password.", style.In(widget.Bad)
	}
	u.Text(r.CutTop(20, 12), text, style)
	entered := u.Field(r.CutTop(widget.RowHeight, 0), widget.Named("Password"), &l.password, "", lobby.MaxPassword)
	footer := r.CutBottom(widget.RowHeight, 0)
	if u.Button(footer.CutLeft(kit.ButtonWidth, 0), widget.Named("Cancel"), widget.Plain) || u.Key(ebiten.KeyEscape) {
		l.goBack(a)
	}
	if u.Button(footer.CutRight(kit.ButtonWidth, 0), widget.Named("Enter"), widget.Primary|widget.Disabled.If(l.password == "")) || entered && l.password != "" {
		l.session.Answer(l.password)
		u.Reset()
	}
	u.Focus("Password")
}
