package game

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/render/widget"
)

const maxAddress = 300 // characters; a host name has at most 253

// addressForm asks for the player's name and an address, to host at or to join.
type addressForm struct {
	menu
	address string
	fault   error // of the last attempt

	// These are left for the form's owner to fill: above the fields, and beside the action.
	top, beside widget.Rect
}

// formWords are what tells the two forms apart.
type formWords struct {
	heading, help, label, example, action string
	top                                   float64 // points to leave free
}

// ask reports whether the player goes on.
func (f *addressForm) ask(a *app, words formWords, look widget.Look) bool {
	const width, inner = 560, 560 - 2*widget.Pad
	u, fault := a.ui, ""
	f.behind(a, sheetDim)
	height := words.top + u.Height(words.help, inner, widget.Body()) + 3*(widget.RowHeight+2*widget.Gap)
	if f.fault != nil {
		fault = sentence(f.fault.Error())
		height += u.Height(fault, inner-32, widget.Body()) + widget.Gap
	}
	form := u.Sheet(words.heading, width, widget.SheetChrome+height)
	footer := form.CutBottom(widget.RowHeight, 0)
	if words.top > 0 {
		f.top = form.CutTop(words.top-2*widget.Gap, 2*widget.Gap)
	}
	u.Paragraph(&form, words.help, widget.Body(), 2*widget.Gap)
	entered := nameField(a, &form)
	entered = u.Field(labelled(u, &form, words.label), words.label, &f.address, words.example, maxAddress) || entered
	if form.CutTop(0, 4); fault != "" {
		sign := form.CutLeft(20, 12)
		u.Icon(sign.CutTop(20, 0), widget.IconWarning, widget.Bad)
		u.Paragraph(&form, fault, widget.Body().In(widget.Bad.Mix(widget.White, 0.25)), 0)
	}
	if u.Button(footer.CutLeft(buttonWidth, 0), "Back", widget.Plain) || u.Key(ebiten.KeyEscape) {
		a.save()
		a.show(&title{})
	}
	pressed := u.Button(footer.CutRight(buttonWidth, widget.Gap), words.action, widget.Primary|look)
	f.beside = footer.CutRight(buttonWidth, 0)
	u.Focus(words.label)
	return pressed || entered && look != widget.Disabled
}

// joinForm asks where a friend's game is.
type joinForm struct {
	addressForm
	list gameList
}

func newJoinForm(a *app) *joinForm {
	return &joinForm{addressForm: addressForm{address: cmp.Or(a.launch.PageHost, a.settings.Address)}}
}

func (f *joinForm) update(a *app) {
	words := formWords{
		heading: "Join a game", label: "Address", example: fmt.Sprint("192.168.1.20:", online.DefaultPort), action: "Join",
		help: "Type the address that the host's lobby shows.",
	}
	if a.launch.PageHost != "" {
		words.help = "The host that gave you this page is filled in."
	}
	if a.launch.Find != nil {
		words.top, words.help = gameListHeight, "Or type the address that the host's lobby shows."
	}
	look := widget.Disabled.If(strings.TrimSpace(f.address) == "")
	if f.ask(a, words, look) {
		f.join(a, false)
	}
	if a.ui.Button(f.beside, "Watch", look) {
		f.join(a, true)
	}
	if words.top > 0 && a.scene == scene(f) {
		if g := f.list.update(a, f.top); g != nil {
			f.address = g.Address
			f.join(a, g.Running && !g.Yours)
		}
	}
}

func (f *joinForm) join(a *app, spectate bool) {
	a.settings.Address, f.fault = f.address, nil
	a.save()
	player := a.player()
	player.Spectate = spectate
	a.show(&lobbyScene{session: online.Join(f.address, player), back: f, form: &f.addressForm, address: f.address})
}
