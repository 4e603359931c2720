package menus

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/game/internal/platform/store"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/dialogs"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/msg"
)

// joinForm asks where a friend's game is, beside the live list of those on the local network.
type joinForm struct {
	addressForm
	finder online.Finder // while the list shows
	page   int           // of the list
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

func (f *joinForm) Leave(*app.App) {
	if f.finder != nil {
		f.finder.Close()
		f.finder = nil
	}
}

func (f *joinForm) Update(a *app.App) {
	const formWidth, listWidth = 440, 480
	u, listed := a.UI, a.Launch.Find != nil
	f.behind(a, sheetDim)
	code := online.IsCode(f.address)
	seated := f.seat != nil && f.fault == nil && f.seat.LeadsTo(f.address)
	width := formWidth + kit.If(listed, listWidth+widget.Pad, 100.0) + 2*widget.Pad
	height := 52 + kit.If(code, 4.0, 3)*(widget.RowHeight+widget.Gap) + f.faultHeight(u, formWidth)
	if seated {
		height += widget.RowHeight
	}
	if listed {
		height = max(height, min(360, u.Window().H-2*widget.Gap-widget.SheetChrome))
	}
	form := u.Sheet(widget.Say("join_form.title"), min(width, u.Window().W-2*widget.Gap), widget.SheetChrome+height)
	footer := form.CutBottom(widget.RowHeight, widget.Gap)
	if listed {
		if g := f.showList(a, form.CutLeft(form.W-min(formWidth, form.W/2)-widget.Pad, widget.Pad)); g != nil {
			f.address = g.Address
			defer f.join(a, g.Watch())
		}
	}
	u.Text(form.CutTop(20, 4), lang.Text("roster.you"), widget.Caption())
	entered := dialogs.NameField(a, &form)
	help := kit.If[msg.Code](listed, "join_form.or_by", "join_form.by")
	u.Text(form.CutTop(20, 4), lang.Text(help), widget.Caption())
	example := fmt.Sprint("192.168.1.20:", online.DefaultPort)
	entered = kit.Field(u, &form, "join_form.address", &f.address, example, maxAddress) || entered
	if code {
		entered = serverField(a, &form) || entered
	}
	switch {
	case f.fault != nil:
		f.showFault(u, form)
	case seated:
		u.Paragraph(&form, lang.Text("join_form.seated", msg.Text("Map", f.seat.Map)), widget.Small(), 0)
	case !code && listed:
		form.CutTop(0, widget.Gap)
		u.Paragraph(&form, lang.Text("join_form.help"), widget.Small(), 0)
	}

	if kit.Cancel(u, &footer, "menus.back") {
		a.Save()
		f.Leave(a)
		f.Title()
	}
	blank := strings.TrimSpace(f.address) == ""
	if kit.Action(u, &footer, "menus.join", widget.Primary|widget.Disabled.If(blank)) || entered && !blank {
		f.join(a, false)
	}
	if kit.Action(u, &footer, "menus.watch", widget.Disabled.If(blank)) {
		f.join(a, true)
	}
	u.Focus("join_form.address")
}

func (f *joinForm) join(a *app.App, spectate bool) {
	f.fault = nil
	a.Settings.Address, _ = online.SplitLink(f.address)
	a.Save()
	player := a.Player()
	player.Spectate = spectate
	f.Leave(a)
	calling := msg.New("entry.calling", msg.Text("Address", a.Settings.Address))
	session := online.Join(f.address, player)
	a.Show(&lobbyScene{Menus: f.Menus, session: session, back: f, form: &f.addressForm, calling: calling})
}

// showList starts to look for games if need be, and returns the one that the player has picked, if any.
func (f *joinForm) showList(a *app.App, r widget.Rect) (picked *online.Listing) {
	const rowHeight = 48
	if f.finder == nil {
		f.finder = a.Launch.Find(a.Player())
	}
	u, games := a.UI, f.finder.Games()
	head := r.CutTop(20, 4)
	perPage := max(1, int(r.H-4)/(rowHeight+4))
	pages := max(1, (len(games)+perPage-1)/perPage)
	if pages > 1 {
		button := head.CutRight(110, 0)
		state, ink := u.FocusableTile(widget.Say("join_form.more"), button, widget.Plain)
		text := lang.Text("join_form.page", msg.Int("Page", f.page%pages+1), msg.Int("Pages", pages))
		u.Text(button, text, widget.Heading(11).In(ink).At(widget.Centre))
		f.page += kit.If(state.Clicked, 1, 0)
	}
	f.page %= pages
	u.Text(head, lang.Text("join_form.games"), widget.Caption())
	u.Recess(r)
	r = r.Inset(4, 4)
	if len(games) == 0 {
		r = r.Centred(r.W-48, 90)
		u.Text(r.CutTop(20, 12), lang.Text("join_form.looking"), widget.Body().At(widget.Centre))
		kit.BusyBar(u, r.CutTop(2, 16).Centred(160, 2))
		u.Paragraph(&r, lang.Text("join_form.hidden"), widget.Small().At(widget.Centre), 0)
	}
	for _, g := range games[f.page*perPage : min(len(games), (f.page+1)*perPage)] {
		if showListing(u, r.CutTop(rowHeight, 4), g) {
			picked = &g
		}
	}
	return picked
}

func showListing(u *widget.UI, r widget.Rect, g online.Listing) (clicked bool) {
	action, open := msg.Code("menus.join"), g.Playable
	switch {
	case !g.Playable:
		action = "join_form.other_version"
	case g.Yours:
		action = "menus.rejoin"
	case g.Watch() && g.NoSpectators:
		action, open = kit.If[msg.Code](g.Running, "join_form.private", "join_form.full"), false
	case g.Watch():
		action = "menus.watch"
	}
	state, ink := u.FocusableTile(widget.Label{ID: "game at " + g.Address}, r, widget.Disabled.If(!open))
	u.TextTooltip(state, r, g.Address+"\n"+g.Version)
	r = r.Inset(12, 5)
	title, style := r.CutTop(21, 0), widget.Heading(12).In(kit.If(open, widget.Accent, ink)).At(widget.Right)
	title.CutRight(u.Text(title, lang.Text(action), style), widget.Gap)
	if g.Locked {
		kit.Padlock(u, title.CutRight(16, widget.Gap).Middle(), widget.Energy)
	}
	u.Text(title, g.Name, widget.Strong(15))
	detail := g.Version
	if g.Playable {
		r.CutRight(u.Text(r, g.Address, widget.Small().In(widget.Faint).At(widget.Right)), widget.Gap)
		code := kit.If[msg.Code](g.Running, "join_form.running", "join_form.gathering")
		detail = lang.Text(code, msg.Count(g.Players), msg.Int("Seats", g.Seats), msg.Text("Map", g.Map))
	}
	u.Text(r, detail, widget.Small())
	return state.Clicked && open
}
