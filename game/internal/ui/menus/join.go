package menus

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/game/internal/platform/store"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/dialogs"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
)

const maxAddress = 300 // characters; a host name has at most 253

// addressForm is what the forms for hosting and for joining share.
type addressForm struct {
	*Menus
	address string
	fault   error // of the last attempt
}

func (f *addressForm) faultHeight(u *widget.UI, width float64) float64 {
	if f.fault == nil {
		return 0
	}
	return u.Height(kit.Sentence(f.fault.Error()), width-32, widget.Body()) + widget.Gap
}

func (f *addressForm) showFault(u *widget.UI, r widget.Rect) {
	if f.fault != nil {
		r.CutTop(0, 4)
		sign := r.CutLeft(20, 12)
		u.Icon(sign.CutTop(20, 0), widget.IconWarning, widget.Bad)
		u.Paragraph(&r, kit.Sentence(f.fault.Error()), widget.Body().In(widget.Bad.Mix(widget.White, 0.25)), 0)
	}
}

// joinForm asks where a friend's game is, beside the list of those that can be found.
type joinForm struct {
	addressForm
	app.SmallWindow
	list gameList
	// seat is a ticket to a match at the address that the page invites to, if there is one.
	seat *store.Ticket
}

func (m *Menus) newJoinForm() *joinForm {
	page := m.app.Launch.PageHost
	f := &joinForm{addressForm: addressForm{Menus: m, address: cmp.Or(page, m.app.Settings.Address)}}
	tickets := freshTickets(m.app)
	if i := slices.IndexFunc(tickets, func(t store.Ticket) bool { return t.LeadsTo(page) }); i >= 0 {
		f.seat = &tickets[i]
	}
	return f
}

// forgetPasswords clears the settings of what an earlier version kept from a pasted link.
func forgetPasswords(a *app.App) {
	a.Settings.Address, _ = online.SplitLink(a.Settings.Address)
	a.Settings.Server, _ = online.SplitLink(a.Settings.Server)
	a.Save()
}

func (f *joinForm) Leave(*app.App) { f.list.close() }

func (f *joinForm) Update(a *app.App) {
	const formWidth, listWidth = 440, 480
	u := a.UI
	f.behind(a, sheetDim)
	code := online.IsCode(f.address)
	width, height := formWidth+100.0, 52+kit.If(code, 4.0, 3)*(widget.RowHeight+widget.Gap)+f.faultHeight(u, formWidth)
	seated := f.seat != nil && f.fault == nil && f.seat.LeadsTo(f.address)
	if seated {
		height += widget.RowHeight
	}
	if a.Launch.Find != nil {
		width, height = formWidth+listWidth+widget.Pad, max(height, min(360, u.Window().H-2*widget.Gap-widget.SheetChrome))
	}
	form := u.Sheet(widget.Named("Join a game"), min(width+2*widget.Pad, u.Window().W-2*widget.Gap), widget.SheetChrome+height)
	footer, help := form.CutBottom(widget.RowHeight, widget.Gap), "The game's address, link or room code"
	if a.Launch.Find != nil {
		help = "Or by address, link or room code"
		if g := f.list.update(a, form.CutLeft(form.W-min(formWidth, form.W/2)-widget.Pad, widget.Pad)); g != nil {
			f.address = g.Address
			defer f.join(a, g.Watch())
		}
	}
	u.Text(form.CutTop(20, 4), "You", widget.Caption())
	entered := dialogs.NameField(a, &form)
	u.Text(form.CutTop(20, 4), help, widget.Caption())
	entered = u.Field(kit.Labelled(u, &form, "Address"), widget.Named("Address"), &f.address, fmt.Sprint("192.168.1.20:", online.DefaultPort), maxAddress) || entered
	if code {
		entered = serverField(a, &form) || entered
	}
	switch {
	case f.fault != nil:
		f.showFault(u, form)
	case seated:
		u.Paragraph(&form, fmt.Sprintf("If your match on %s is still running there, Join takes your seat again.", f.seat.Map), widget.Small(), 0)
	case !code && a.Launch.Find != nil:
		form.CutTop(0, widget.Gap)
		u.Paragraph(&form, "Type or paste what the host's lobby shows. The name of the host's computer works too, and so does "+
			"the address of any player in a running match.", widget.Small(), 0)
	}

	if u.Button(footer.CutLeft(kit.ButtonWidth, 0), widget.Named("Back"), widget.Plain) || u.Key(ebiten.KeyEscape) {
		a.Save()
		f.Leave(a)
		f.Title()
	}
	blank := strings.TrimSpace(f.address) == ""
	if u.Button(footer.CutRight(kit.ButtonWidth, widget.Gap), widget.Named("Join"), widget.Primary|widget.Disabled.If(blank)) || entered && !blank {
		f.join(a, false)
	}
	if u.Button(footer.CutRight(kit.ButtonWidth, 0), widget.Named("Watch"), widget.Disabled.If(blank)) {
		f.join(a, true)
	}
	u.Focus("Address")
}

func (f *joinForm) join(a *app.App, spectate bool) {
	address, _ := online.SplitLink(f.address)
	a.Settings.Address, f.fault = address, nil
	a.Save()
	player := a.Player()
	player.Spectate = spectate
	f.Leave(a)
	a.Show(&lobbyScene{Menus: f.Menus, session: online.Join(f.address, player), back: f, form: &f.addressForm, address: address})
}
