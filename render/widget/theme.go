package widget

import "image/color"

// Colour is a colour as 0xRRGGBBAA, not premultiplied. Being a number lets the theme be constant.
type Colour uint32

// The theme. Accent is the only colour that asks for attention in menus; the
// others after it each mean one thing, wherever they appear.
const (
	Night   Colour = 0x070a0fff // behind everything, and ink on the accent
	Surface Colour = 0x131a24ff // panels
	Well    Colour = 0x0a0e15ff // what is sunk into a panel
	Raised  Colour = 0x242f3fff // what can be pressed
	Edge    Colour = 0x3a495eff
	Ink     Colour = 0xeaf0f7ff
	Muted   Colour = 0x9aa9bdff
	Faint   Colour = 0x5c6b80ff
	Accent  Colour = 0xffb238ff

	Good   Colour = 0x6fdc8cff
	Bad    Colour = 0xff6b5eff
	Mass   Colour = 0x7fe3a6ff
	Energy Colour = 0x6cc8ffff
	White  Colour = 0xffffffff
)

// Spacing, in points.
const (
	Gap       = 8  // between neighbours
	Pad       = 24 // inside a menu's panel
	RowHeight = 36 // of buttons, fields and choices
)

// From converts any colour.
func From(c color.RGBA) Colour {
	plain := func(channel uint8) Colour { return Colour(channel) * 255 / Colour(max(c.A, 1)) }
	return plain(c.R)<<24 | plain(c.G)<<16 | plain(c.B)<<8 | Colour(c.A)
}

// Fade returns c with its opacity multiplied by share.
func (c Colour) Fade(share float64) Colour {
	return c&^0xff | Colour(float64(c&0xff)*clamp(share, 0, 1)+0.5)
}

// Mix returns the colour that lies share of the way from c to o.
func (c Colour) Mix(o Colour, share float64) Colour {
	share = clamp(share, 0, 1)
	var mixed Colour
	for shift := 0; shift < 32; shift += 8 {
		from, to := float64(c>>shift&0xff), float64(o>>shift&0xff)
		mixed |= Colour(from+(to-from)*share+0.5) << shift
	}
	return mixed
}

// RGBA makes a Colour a [color.Color].
func (c Colour) RGBA() (r, g, b, a uint32) {
	return color.NRGBA{R: uint8(c >> 24), G: uint8(c >> 16), B: uint8(c >> 8), A: uint8(c)}.RGBA()
}

func (c Colour) premultiplied() (r, g, b, a float32) {
	a = float32(c&0xff) / 255
	return float32(c>>24) / 255 * a, float32(c>>16&0xff) / 255 * a, float32(c>>8&0xff) / 255 * a, a
}

func clamp(v, low, high float64) float64 { return max(low, min(v, high)) }
