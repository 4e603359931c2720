package menus

import (
	"fmt"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/dialogs"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
)

// hostForm opens a lobby: on the local network, or as a room on a server.
type hostForm struct {
	addressForm                // its address is where to listen
	saved       *client.Config // to go on with, if any
	app.SmallWindow
	password string
}

// hostWay is one of the two ways to host.
type hostWay struct{ name, remark, help string }

var (
	onLAN = hostWay{
		"On this network", "At home, at a LAN party, on a VPN",
		"Friends on your network can join with the game, or with nothing but a browser. The lobby shows the address to give them.",
	}
	onServer = hostWay{
		"Through a server", "Over the internet",
		`Name a server that you or a friend run with "ackack serve". It gives your lobby a link and a code, which work from anywhere.`,
	}
)

// serverHelp depends on where a page came from, since a server refuses those of other sites.
func serverHelp(a *app.App) string {
	switch {
	case a.Launch.PageServer != "":
		return "This page's server gives your lobby a link and a code. Friends can join with them from anywhere."
	case !online.CanListen:
		return `A browser hosts through a server that you or a friend run with "ackack serve". Open that server's own page, or name one that lets this site in.`
	}
	return onServer.help
}

func (f *hostForm) Update(a *app.App) {
	const width, inner, tiles = 560, 560 - 2*widget.Pad, 56
	u, through := a.UI, a.Settings.HostThrough || !online.CanListen
	f.behind(a, sheetDim)
	help := max(u.Height(onLAN.help, inner, widget.Body()), u.Height(serverHelp(a), inner, widget.Body()))
	if u.SmallWindow() && online.CanListen {
		help = 0
	}
	height := help + 4*(widget.RowHeight+widget.Gap) + 3*widget.Gap + f.faultHeight(u, inner)
	if online.CanListen {
		height += tiles + 2*widget.Gap
	}
	form := u.Sheet(widget.Named("Host a game"), width, widget.SheetChrome+height)
	footer := form.CutBottom(widget.RowHeight, 0)

	if online.CanListen {
		row := form.CutTop(tiles, 2*widget.Gap)
		if onLAN.tile(u, row.CutLeft((row.W-widget.Gap)/2, widget.Gap), !through) {
			a.Settings.HostThrough, f.fault = false, nil
		}
		if onServer.tile(u, row, through) {
			a.Settings.HostThrough, f.fault = true, nil
		}
	}
	entered := f.fields(a, &form, form.CutTop(help, 2*widget.Gap), through)
	f.showFault(u, form)

	if u.Button(footer.CutLeft(kit.ButtonWidth, 0), widget.Named("Back"), widget.Plain) || u.Key(ebiten.KeyEscape) {
		a.Save()
		f.Title()
	}
	ready := !through || strings.TrimSpace(a.Settings.Server) != ""
	if u.Button(footer.CutRight(kit.ButtonWidth, 0), widget.Named("Open lobby"), widget.Primary|widget.Disabled.If(!ready)) || entered && ready {
		f.open(a, through)
	}
}

// tile reports whether the way was picked.
func (w hostWay) tile(u *widget.UI, r widget.Rect, chosen bool) bool {
	state, ink := u.FocusableTile(widget.Named(w.name), r, widget.Lit.If(chosen))
	r = r.Inset(14, 8)
	u.Text(r.CutTop(22, 0), w.name, widget.Strong(16).In(ink))
	u.Text(r, w.remark, widget.Small())
	return state.Clicked
}

// fields reports whether Enter was pressed in one.
func (f *hostForm) fields(a *app.App, form *widget.Rect, help widget.Rect, through bool) bool {
	u := a.UI
	entered := dialogs.NameField(a, form)
	if through {
		u.Paragraph(&help, serverHelp(a), widget.Body(), 0)
		entered = serverField(a, form) || entered
	} else {
		u.Paragraph(&help, onLAN.help, widget.Body(), 0)
		entered = u.Field(kit.Labelled(u, form, "Port"), widget.Named("Port"), &f.address, fmt.Sprint(online.DefaultPort), maxAddress) || entered
	}
	entered = u.Field(kit.Labelled(u, form, "Password"), widget.Named("Password"), &f.password, "None: anyone can join", lobby.MaxPassword) || entered
	u.Focus(kit.If(through && a.Launch.PageServer == "", "Server", "Name"))
	return entered
}

func (f *hostForm) open(a *app.App, through bool) {
	a.Save()
	var session *online.Session
	c := online.HostConfig{Player: a.Player(), Setup: f.freshSetup(), Saved: f.saved, Through: through}
	c.Listen, c.Password = f.address, f.password
	if session, f.fault = online.Host(c); f.fault == nil {
		a.Show(&lobbyScene{Menus: f.Menus, session: session, back: f, form: &f.addressForm})
	}
}

// serverField reports whether Enter was pressed in it.
func serverField(a *app.App, form *widget.Rect) bool {
	entered := a.UI.Field(kit.Labelled(a.UI, form, "Server"), widget.Named("Server"), &a.Settings.Server, "play.example.org", maxAddress)
	a.Settings.Server, _ = online.SplitLink(a.Settings.Server) // a room's link will do, but its password is not kept
	return entered
}
