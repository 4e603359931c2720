package menus

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/skip2/go-qrcode"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/msg"
)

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
	if v.Gate.Locked() {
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
