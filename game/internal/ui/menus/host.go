package menus

import (
	"fmt"
	"strings"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/dialogs"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/msg"
)

const maxAddress = 300 // characters; a host name has at most 253

// addressForm is what the forms for hosting and for joining share.
type addressForm struct {
	*Menus
	app.SmallWindow
	address string
	fault   error // of the last attempt
}

func errorStyle() widget.Style { return widget.Body().In(widget.Bad.Mix(widget.White, 0.25)) }

func (f *addressForm) faultHeight(u *widget.UI, width float64) float64 {
	if f.fault == nil {
		return 0
	}
	return u.Height(kit.Explain(f.fault), width-32, widget.Body()) + widget.Gap
}

func (f *addressForm) showFault(u *widget.UI, r widget.Rect) {
	if f.fault != nil {
		r.CutTop(0, 4)
		sign := r.CutLeft(20, 12)
		u.Icon(sign.CutTop(20, 0), widget.IconWarning, widget.Bad)
		u.Paragraph(&r, kit.Explain(f.fault), errorStyle(), 0)
	}
}

// serverField reports whether Enter was pressed in it.
func serverField(a *app.App, form *widget.Rect) bool {
	entered := kit.Field(a.UI, form, "host_form.server", &a.Settings.Server, "play.example.org", maxAddress)
	a.Settings.Server, _ = online.SplitLink(a.Settings.Server) // a room's link will do, but its password is not kept
	return entered
}

// hostForm opens a lobby: on the local network, or as a room on a server.
type hostForm struct {
	addressForm                // its address is where to listen
	saved       *client.Config // to go on with, if any
	password    string
}

// serverHelp depends on where a page came from, since a server refuses those of other sites.
func serverHelp(a *app.App) string {
	switch {
	case a.Launch.PageServer != "":
		return lang.Text("host_form.page_help")
	case !online.CanListen:
		return lang.Text("host_form.browser_help")
	}
	return lang.Text("host_form.server_help")
}

func (f *hostForm) Update(a *app.App) {
	const width, inner, tiles = 560, 560 - 2*widget.Pad, 56
	u, through := a.UI, a.Settings.HostThrough || !online.CanListen
	f.behind(a, sheetDim)
	lanHelp := lang.Text("host_form.lan_help")
	help := max(u.Height(lanHelp, inner, widget.Body()), u.Height(serverHelp(a), inner, widget.Body()))
	if u.SmallWindow() && online.CanListen {
		help = 0
	}
	height := help + 4*(widget.RowHeight+widget.Gap) + 3*widget.Gap + f.faultHeight(u, inner)
	if online.CanListen {
		height += tiles + 2*widget.Gap
	}
	form := u.Sheet(widget.Say("host_form.title"), width, widget.SheetChrome+height)
	footer := form.CutBottom(widget.RowHeight, 0)
	if online.CanListen {
		row := form.CutTop(tiles, 2*widget.Gap)
		f.offerWay(a, row.Cell(0, 2, 1, widget.Gap), false, "host_form.lan", "host_form.lan_remark")
		f.offerWay(a, row.Cell(1, 2, 1, widget.Gap), true, "host_form.through", "host_form.through_remark")
	}
	u.Paragraph(new(form.CutTop(help, 2*widget.Gap)), kit.If(through, serverHelp(a), lanHelp), widget.Body(), 0)
	entered := f.fields(a, &form, through)
	f.showFault(u, form)

	if kit.Cancel(u, &footer, "menus.back") {
		a.Save()
		f.Title()
	}
	ready := !through || strings.TrimSpace(a.Settings.Server) != ""
	if kit.Action(u, &footer, "host_form.open", widget.Primary|widget.Disabled.If(!ready)) || entered && ready {
		f.open(a, through)
	}
}

// offerWay is the tile of one of the two ways to host.
func (f *hostForm) offerWay(a *app.App, r widget.Rect, through bool, name, remark msg.Code) {
	state, ink := a.UI.FocusableTile(widget.Say(name), r, widget.Lit.If(a.Settings.HostThrough == through))
	r = r.Inset(14, 8)
	a.UI.Text(r.CutTop(22, 0), lang.Text(name), widget.Strong(16).In(ink))
	a.UI.Text(r, lang.Text(remark), widget.Small())
	if state.Clicked {
		a.Settings.HostThrough = through
		f.fault = nil
	}
}

// fields reports whether Enter was pressed in one.
func (f *hostForm) fields(a *app.App, form *widget.Rect, through bool) bool {
	u := a.UI
	entered := dialogs.NameField(a, form)
	if through {
		entered = serverField(a, form) || entered
	} else {
		entered = kit.Field(u, form, "host_form.port", &f.address, fmt.Sprint(online.DefaultPort), maxAddress) || entered
	}
	example := lang.Text("menus.no_password")
	entered = kit.Field(u, form, "menus.password", &f.password, example, lobby.MaxPassword) || entered
	u.Focus(kit.If(through && a.Launch.PageServer == "", "host_form.server", "kit.name"))
	return entered
}

func (f *hostForm) open(a *app.App, through bool) {
	a.Save()
	c := online.HostConfig{Player: a.Player(), Setup: f.freshSetup(), Saved: f.saved, Through: through}
	c.Listen, c.Password = f.address, f.password
	session, err := online.Host(c)
	f.fault = err
	if err == nil {
		a.Show(&lobbyScene{Menus: f.Menus, session: session, back: f, form: &f.addressForm})
	}
}
