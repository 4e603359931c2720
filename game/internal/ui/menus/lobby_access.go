package menus

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"math"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/skip2/go-qrcode"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/game/internal/ui/roster"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/msg"
)

// accessDialog is where a host decides who may come in.
type accessDialog struct {
	session  *online.Session
	password string
}

func (*accessDialog) Dismiss(*app.App) {}

func (d *accessDialog) Update(a *app.App) bool {
	const columns, spectatorHeight = 3, 30
	u, v := a.UI, d.session.View()
	rows := (len(v.Spectators) + columns - 1) / columns
	height := float64(rows) * (spectatorHeight + 4)
	r := u.Dialog(widget.Say("access.title"), 720, widget.SheetChrome+3*(widget.RowHeight+widget.Gap)+widget.Gap+height)
	footer := r.CutBottom(widget.RowHeight, 0)
	d.showPassword(u, kit.Labelled(u, &r, lang.Text("menus.password")), v.Access.Locked())
	d.chooseWatching(u, kit.Labelled(u, &r, lang.Text("access.spectators")), v.Access.Watching)
	list := r.CutTop(height-4, 0)
	for i, s := range v.Spectators {
		u.Scope(fmt.Sprint("spectator ", i+1))
		cell := list.Cell(i, columns, rows, 4)
		if u.IconButton(cell.CutRight(spectatorHeight, 2), widget.Say("roster.kick"), widget.IconCross, widget.Danger) {
			d.session.Kick(s.Peer)
		}
		u.Recess(cell)
		cell = cell.Inset(widget.Gap, 0)
		roster.RoundTrip(u, cell.CutRight(46, 4), s.RoundTrip)
		u.Text(cell, s.Name, widget.Strong(13))
	}
	u.Scope("")

	if len(v.Access.Banned) > 0 && u.Button(footer.CutLeft(250, 0), widget.Say("access.forgive"), widget.Plain) {
		d.session.Forgive()
	}
	done := kit.Action(u, &footer, "menus.done", widget.Primary)
	if done {
		d.setPassword() // one that was typed was meant
	}
	u.Focus("menus.password")
	return !done && !u.Key(ebiten.KeyEscape)
}

func (d *accessDialog) showPassword(u *widget.UI, row widget.Rect, locked bool) {
	remove, set := row.CutRight(100, 6), row.CutRight(72, 6)
	example := lang.Text(kit.If[msg.Code](locked, "access.password_set", "menus.no_password"))
	entered := u.Field(row, widget.Say("menus.password"), &d.password, example, lobby.MaxPassword)
	if u.Button(set, widget.Say("access.set"), widget.Disabled.If(strings.TrimSpace(d.password) == "")) || entered {
		d.setPassword()
	}
	if u.Button(remove, widget.Say("access.remove"), widget.Disabled.If(!locked)) {
		d.password = ""
		d.session.SetPassword("")
	}
}

func (d *accessDialog) setPassword() {
	if strings.TrimSpace(d.password) != "" {
		d.session.SetPassword(d.password)
	}
	d.password = ""
}

func (d *accessDialog) chooseWatching(u *widget.UI, row widget.Rect, terms lobby.Watching) {
	delays := []time.Duration{0, time.Minute / 2, time.Minute, 2 * time.Minute, 5 * time.Minute, 10 * time.Minute}
	admissions := widget.Options(lang.Text("access.ask"), lang.Text("access.none"), lang.Text("access.anyone"))
	label := func(d time.Duration) string {
		return lang.Message(kit.If(d == 0, msg.New("access.live"), lobby.DelayMessage(d)))
	}
	delay, look := terms.Delay(), widget.Disabled.If(terms.Admission == lobby.AdmitNone)
	left := row.CutLeft(row.W*0.55, 6)
	who, _ := u.Choice(left, widget.Say("access.spectators"), admissions, int(terms.Admission), widget.Plain)
	kit.ChooseAmong(u, row, widget.Say("access.delay"), look, &delay, label, delays...)
	if chosen := (lobby.Watching{Admission: lobby.Admission(who)}).WithDelay(delay); chosen != terms {
		d.session.SetWatching(chosen)
	}
}

// showWatching tells everyone in a lobby the terms. They stand out where latecomers would see more than by default.
func showWatching(u *widget.UI, area *widget.Rect, terms lobby.Watching) {
	style, sooner := widget.Small(), terms.Delay() < lobby.DefaultSpectatorDelay
	if terms.Admission == lobby.AdmitAnyone || terms.Admission == lobby.AdmitAsked && sooner {
		style = style.In(widget.Energy)
	}
	u.Paragraph(area, kit.Sentence(lang.Message(terms.Message())), style, 2)
}

// invitation is how friends get in: the link to the host's page, as text and as a QR code for a tablet's camera.
type invitation struct {
	link     string
	modules  [][]bool
	pictures map[int]*ebiten.Image // by pixels to a module
	address  int                   // among the addresses of a host on several networks
}

// follow makes the code that of the chosen address, and returns what to read out.
func (c *invitation) follow(v online.View) (text string) {
	link := v.Link
	if len(v.Addresses) > 0 {
		c.address %= len(v.Addresses)
		text, link = v.Addresses[c.address], strings.Replace(link, v.Addresses[0], v.Addresses[c.address], 1)
	}
	if link != c.link {
		*c = invitation{link: link, address: c.address, pictures: map[int]*ebiten.Image{}}
		if code, err := qrcode.New(link, qrcode.Low); err == nil {
			c.modules = code.Bitmap()
		}
	}
	return cmp.Or(strings.TrimSuffix(link, "/"), text)
}

// showBanner fills a strip from the right: the link, the room's code, and what is unusual about the game.
func (c *invitation) showBanner(u *widget.UI, r widget.Rect, v online.View, ownRules bool) (clicked bool) {
	text := c.follow(v)
	if text != "" {
		style := widget.Strong(17).In(widget.Accent).At(widget.Centre)
		plate := r.CutRight(min(u.Width(text, style)+28, r.W*0.6), widget.Gap)
		state, _ := u.FocusableTile(widget.Say("invite.link"), plate, widget.Plain)
		u.TextTooltip(state, plate, kit.ByDevice(u, "invite.click", "invite.tap"))
		u.Text(plate.Inset(widget.Gap, 0), text, style)
		clicked = state.Clicked
	}
	word := func(text string, style widget.Style) {
		if width := u.Width(text, style); width < r.W {
			u.Text(r.CutRight(width+1, 12), text, style)
		}
	}
	switch {
	case v.Code != "":
		word(v.Code, widget.Heading(17).In(widget.Accent))
		word(lang.Text("invite.room"), widget.Caption())
	case text != "":
		word(lang.Text("invite.join_at"), widget.Caption())
	}
	r.CutRight(12, 0)
	if v.Access.Locked() {
		word(lang.Text("menus.password"), widget.Caption().In(widget.Energy))
		kit.Padlock(u, r.CutRight(6, 20).Middle(), widget.Energy)
	}
	if ownRules {
		word(lang.Text("invite.custom_rules"), widget.Caption().In(widget.Energy))
	}
	return clicked
}

// showCard has the code at its top, and words under that if there is room.
func (c *invitation) showCard(u *widget.UI, r widget.Rect, v online.View) (clicked bool) {
	if c.modules == nil {
		return false
	}
	state, _ := u.Tile(widget.Say("invite.qr"), r, widget.Plain)
	c.paint(u, r.CutTop(r.W, 0).Inset(4, 4))
	r = r.Inset(10, 4)
	if r.H >= 16 {
		u.Text(r.CutTop(16, 6), lang.Text("invite.scan"), widget.Caption().In(widget.Ink).At(widget.Centre))
	}
	text := lang.Text(kit.If[msg.Code](v.Code == "", "invite.needs_lan", "invite.needs"))
	if style := widget.Small().At(widget.Centre); u.Height(text, r.W, style) <= r.H {
		u.Paragraph(&r, text, style, 0)
	}
	return state.Clicked
}

// showEnlarged is a dialog, and reports whether it stays open.
func (c *invitation) showEnlarged(u *widget.UI, v online.View) bool {
	text, side := c.follow(v), min(360, u.Window().H-widget.SheetChrome-2*widget.Gap)
	r := u.Dialog(widget.Say("invite.title"), side+380+3*widget.Pad, widget.SheetChrome+side)
	square := r.CutLeft(side, widget.Pad)
	if c.modules != nil {
		c.paint(u, square)
	} else {
		u.Paragraph(&square, kit.Explain(v.NoLink.Err()), widget.Body().In(widget.Muted), 0)
	}
	footer := r.CutBottom(widget.RowHeight, widget.Gap)
	u.Paragraph(&r, text, widget.Strong(20).In(widget.Accent), widget.Gap)
	help := kit.If[msg.Code](v.Code == "", "invite.help_lan", "invite.help_room")
	u.Paragraph(&r, lang.Text(help, msg.Text("Code", v.Code)), widget.Body(), widget.Gap)
	if len(v.Addresses) > 1 {
		u.Text(r.CutTop(24, 0), lang.Text("invite.several"), widget.Caption())
		row := r.CutTop(widget.RowHeight, 0)
		c.address, _ = u.Choice(row, widget.Say("invite.network"), widget.Options(v.Addresses...), c.address, widget.Plain)
	}
	u.CopyButton(footer.CutLeft(kit.ButtonWidth, 0), widget.Say("invite.copy"), text)
	return !kit.Done(u, &footer, "invite.close")
}

// paint gives every module the same whole number of pixels, which keeps it sharp.
func (c *invitation) paint(u *widget.UI, r widget.Rect) {
	scale := u.Pixels()
	module := max(1, int(r.W*scale)/len(c.modules))
	side := module * len(c.modules)
	if c.pictures[module] == nil {
		picture := image.NewGray(image.Rect(0, 0, side, side))
		for y := range side {
			for x := range side {
				if !c.modules[y/module][x/module] {
					picture.SetGray(x, y, color.Gray{Y: 255})
				}
			}
		}
		c.pictures[module] = ebiten.NewImageFromImage(picture)
	}
	u.Fill(r, 2, widget.White)
	r = r.Centred(float64(side)/scale, float64(side)/scale)
	r.X, r.Y = math.Round(r.X*scale)/scale, math.Round(r.Y*scale)/scale
	u.Picture(r, c.pictures[module], widget.White)
}
