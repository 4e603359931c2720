package menus

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/skip2/go-qrcode"

	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
)

// linkCode is how friends get in: the link to the host's page, as text and as a QR code for a tablet's camera.
type linkCode struct {
	link     string
	modules  [][]bool
	pictures map[int]*ebiten.Image // by pixels to a module
	enlarged bool
	way      int // among the addresses of a host on several networks
}

// follow makes the code that of the chosen address, and returns what to read out.
func (c *linkCode) follow(v online.View) (text string) {
	link := v.Link
	if len(v.Addresses) > 0 {
		c.way %= len(v.Addresses)
		text, link = v.Addresses[c.way], strings.Replace(link, v.Addresses[0], v.Addresses[c.way], 1)
	}
	if link != c.link {
		c.link, c.modules, c.pictures = link, nil, map[int]*ebiten.Image{}
		if code, err := qrcode.New(link, qrcode.Low); err == nil {
			c.modules = code.Bitmap()
		}
	}
	return cmp.Or(strings.TrimSuffix(link, "/"), text)
}

// showBanner fills a strip from the right: the link, the room's code, and what is unusual about the game.
func (c *linkCode) showBanner(a *app.App, r widget.Rect, v online.View, ownRules bool) {
	u, text := a.UI, c.follow(v)
	if text != "" {
		style := widget.Strong(17).In(widget.Accent).At(widget.Centre)
		plate := r.CutRight(min(u.Width(text, style)+28, r.W*0.6), widget.Gap)
		state, _ := u.FocusableTile(widget.Named("Link"), plate, widget.Plain)
		u.TextTooltip(state, plate, kit.Say(u, "Click", "Tap")+" for a code that can be scanned from across the room.")
		u.Text(plate.Inset(widget.Gap, 0), text, style)
		c.enlarged = c.enlarged || state.Clicked
	}
	word := func(text string, style widget.Style) {
		if width := u.Width(text, style); width < r.W {
			u.Text(r.CutRight(width+1, 12), text, style)
		}
	}
	switch {
	case v.Code != "":
		word(v.Code, widget.Heading(17).In(widget.Accent))
		word("Room", widget.Caption())
	case text != "":
		word("Friends join at", widget.Caption())
	}
	if r.CutRight(12, 0); v.Gate.Locked() {
		word("Password", widget.Caption().In(widget.Energy))
		kit.Padlock(u, r.CutRight(6, 20).Middle(), widget.Energy)
	}
	if ownRules {
		word("Custom rules", widget.Caption().In(widget.Energy))
	}
}

// showCard has the code at its top, and words under that if there is room.
func (c *linkCode) showCard(u *widget.UI, r widget.Rect, v online.View) {
	if c.modules == nil {
		return
	}
	state, _ := u.Tile(widget.Named("QR code"), r, widget.Plain)
	c.enlarged = c.enlarged || state.Clicked
	c.paint(u, r.CutTop(r.W, 0).Inset(4, 4))
	if r = r.Inset(10, 4); r.H >= 16 {
		u.Text(r.CutTop(16, 6), "Scan to join", widget.Caption().In(widget.Ink).At(widget.Centre))
	}
	text, style := "A tablet or a phone on this network needs nothing but its browser.", widget.Small().At(widget.Centre)
	if v.Code != "" {
		text = "A tablet or a phone needs nothing but its browser."
	}
	if u.Height(text, r.W, style) <= r.H {
		u.Paragraph(&r, text, style, 0)
	}
}

// showEnlarged comes after all else, which it covers.
func (c *linkCode) showEnlarged(u *widget.UI, v online.View) {
	if !c.enlarged {
		return
	}
	text, side := c.follow(v), min(360, u.Window().H-widget.SheetChrome-2*widget.Gap)
	r := u.Dialog(widget.Named("Invite friends"), side+380+3*widget.Pad, widget.SheetChrome+side)
	if square := r.CutLeft(side, widget.Pad); c.modules != nil {
		c.paint(u, square)
	} else {
		u.Paragraph(&square, kit.Sentence(v.NoBrowser), widget.Body().In(widget.Muted), 0)
	}
	footer := r.CutBottom(widget.RowHeight, widget.Gap)
	u.Paragraph(&r, text, widget.Strong(20).In(widget.Accent), widget.Gap)
	if v.Code != "" {
		u.Paragraph(&r, "In the game's Join screen, the link works, and so does the room's code "+v.Code+".", widget.Body(), widget.Gap)
	} else {
		u.Paragraph(&r, "It opens the game in a browser on the same network, and works in the game's Join screen.", widget.Body(), widget.Gap)
	}
	if len(v.Addresses) > 1 {
		u.Text(r.CutTop(24, 0), "This computer is on several networks", widget.Caption())
		c.way, _ = u.Choice(r.CutTop(widget.RowHeight, 0), widget.Named("Network"), widget.Options(v.Addresses...), c.way, widget.Plain)
	}
	u.CopyButton(footer.CutLeft(kit.ButtonWidth, 0), widget.Named("Copy"), text)
	if u.Button(footer.CutRight(kit.ButtonWidth, 0), widget.Named("Close"), widget.Primary) || u.Key(ebiten.KeyEscape) {
		c.enlarged = false
	}
	u.Focus("Close")
}

// paint gives every module the same whole number of pixels, which keeps it sharp.
func (c *linkCode) paint(u *widget.UI, r widget.Rect) {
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
