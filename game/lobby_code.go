package game

import (
	"image"
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/skip2/go-qrcode"

	"github.com/ackack-rts/ackack/render/widget"
)

// linkCode is the link to a host's page, as a QR code for a tablet's camera.
type linkCode struct {
	link     string
	modules  [][]bool
	pictures map[int]*ebiten.Image // by pixels to a module
	enlarged bool
}

// update shows the code in a square, and larger on a click.
func (c *linkCode) update(a *app, r widget.Rect, link string) {
	u := a.ui
	if link != c.link {
		*c = linkCode{link: link, pictures: map[int]*ebiten.Image{}}
		if code, err := qrcode.New(link, qrcode.Low); err == nil {
			c.modules = code.Bitmap()
		}
	}
	if c.modules == nil {
		return
	}
	state, _ := u.Tile("QR code", r, widget.Plain)
	u.Remark(state, r, "Click to show it large enough to scan from across the room.")
	c.paint(u, r.Inset(2, 2))
	c.enlarged = c.enlarged || state.Clicked
}

// showEnlarged comes after all else, which it covers.
func (c *linkCode) showEnlarged(u *widget.UI) {
	if !c.enlarged {
		return
	}
	const side = 360
	r := u.Dialog("Scan to join", side+2*widget.Pad, widget.SheetChrome+side+48+widget.RowHeight)
	c.paint(u, r.CutTop(side, widget.Gap))
	u.Text(r.CutTop(28, 0), c.link, widget.Strong(20).In(widget.Accent).At(widget.Centre))
	if u.Button(r.CutBottom(widget.RowHeight, 0), "Close", widget.Primary) || u.Key(ebiten.KeyEscape) {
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
