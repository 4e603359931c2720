package game

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/render/widget"
)

const maxAddress = 300 // characters; a host name has at most 253

// addressForm asks for the player's name and an address, and reports whether the player goes on.
func addressForm(a *app, heading, help, label string, address *string, example, action string, look widget.Look) bool {
	const width = 560
	u := a.ui
	height := u.Height(help, width-2*widget.Pad, widget.Body()) + 3*(widget.RowHeight+2*widget.Gap)
	form := u.Sheet(heading, width, widget.SheetChrome+height)
	u.Paragraph(&form, help, widget.Body(), 2*widget.Gap)
	entered := nameField(a, &form)
	entered = u.Field(labelled(u, &form, label), label, address, example, maxAddress) || entered
	footer := form.CutBottom(widget.RowHeight, 0)
	if u.Button(footer.CutLeft(buttonWidth, 0), "Back", widget.Plain) || u.Key(ebiten.KeyEscape) {
		a.save()
		a.show(&title{})
	}
	pressed := u.Button(footer.CutRight(buttonWidth, 0), action, widget.Primary|look)
	u.Focus(label)
	return pressed || entered && look != widget.Disabled
}

// hostForm opens a lobby.
type hostForm struct {
	menu
	listen string
}

func (f *hostForm) update(a *app) {
	f.behind(a, sheetDim)
	const help = "Friends on your network can join with the game, or with nothing but a browser. The lobby shows the address to give them."
	if addressForm(a, "Host a game", help, "Port", &f.listen, fmt.Sprint(online.DefaultPort), "Open lobby", widget.Plain) {
		a.save()
		setup := a.setup()
		setup.Seats = nil
		f.open(a, setup)
	}
}

func (f *hostForm) open(a *app, setup match.Setup) {
	session, err := online.Host(online.HostConfig{Player: a.player(), Listen: f.listen, Setup: setup})
	if !a.report("Cannot host", err) {
		a.show(&lobbyScene{session: session, back: f})
	}
}

// joinForm asks where a friend's game is.
type joinForm struct {
	menu
	address string
}

func newJoinForm(a *app) *joinForm {
	return &joinForm{address: cmp.Or(a.launch.PageHost, a.settings.Address)}
}

func (f *joinForm) update(a *app) {
	f.behind(a, sheetDim)
	help := "Type the address that the host's lobby shows."
	if a.launch.PageHost != "" {
		help = "The address below is the host that gave you this page."
	}
	empty := widget.Disabled.If(strings.TrimSpace(f.address) == "")
	if addressForm(a, "Join a game", help, "Address", &f.address, fmt.Sprint("192.168.1.20:", online.DefaultPort), "Join", empty) {
		a.settings.Address = f.address
		a.save()
		f.join(a)
	}
}

func (f *joinForm) join(a *app) {
	a.show(&lobbyScene{session: online.Join(f.address, a.player()), back: f, address: f.address})
}
