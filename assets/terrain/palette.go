// Package terrain turns a map into what is needed to draw its ground: smooth
// fields that follow the cells, colours, pictures of trees and rocks and their
// places, and a small picture of the whole.
//
// It needs no window. The same map always gives the same result, and the middle
// of every cell shows the terrain that the cell has.
package terrain

import (
	"github.com/ackack-rts/ackack/assets/f32"
	"github.com/ackack-rts/ackack/sim/grid"
)

// Colour is red, green and blue, each from 0 to 1.
type Colour [3]float32

func hex(rgb uint32) Colour {
	return Colour{float32(rgb>>16) / 255, float32(rgb>>8&255) / 255, float32(rgb&255) / 255}
}

func (c Colour) mix(o Colour, t float32) Colour {
	return Colour{f32.Mix(c[0], o[0], t), f32.Mix(c[1], o[1], t), f32.Mix(c[2], o[2], t)}
}

func (c Colour) times(f float32) Colour { return Colour{c[0] * f, c[1] * f, c[2] * f} }

// Colours are the materials of a palette, as they look on level ground in the sun.
type Colours struct {
	Low, High     Colour // the cover of open ground: grass, sand, snow or ash
	Bare          Colour // what shows where that is worn away
	Shore         Colour
	Stone, Vein   Colour // rock, and its paler layers
	Shallow, Deep Colour
	Leaf, Sprig   Colour // trees, and their tips
	Shade         Colour // multiplies whatever the sun does not reach
	Dust          Colour // what shells and tracks throw up
}

// ColoursOf returns the materials of a palette.
func ColoursOf(p grid.Palette) Colours {
	switch p {
	case grid.Desert:
		return Colours{
			Low: hex(0x91744f), High: hex(0x9e8560), Bare: hex(0x866145), Shore: hex(0x877c58),
			Stone: hex(0x7d4f3a), Vein: hex(0xae8160), Shallow: hex(0x4f8a80), Deep: hex(0x1b4c5e),
			Leaf: hex(0x2e4626), Sprig: hex(0x73833c), Shade: hex(0x857c98), Dust: hex(0xb59c78),
		}
	case grid.Ice:
		return Colours{
			Low: hex(0x8498ae), High: hex(0x9aa7b5), Bare: hex(0x6b7382), Shore: hex(0x9aa9b6),
			Stone: hex(0x474f5c), Vein: hex(0x737d8a), Shallow: hex(0x648a9e), Deep: hex(0x122c42),
			Leaf: hex(0x24423f), Sprig: hex(0x4d7266), Shade: hex(0x8292b8), Dust: hex(0xc6d0da),
		}
	case grid.Volcanic:
		return Colours{
			Low: hex(0x46444f), High: hex(0x716d6d), Bare: hex(0x554642), Shore: hex(0x322b2c),
			Stone: hex(0x3a3234), Vein: hex(0x7a6158), Shallow: hex(0x2d2528), Deep: hex(0xd8500f),
			Leaf: hex(0x3b2220), Sprig: hex(0x8a4a30), Shade: hex(0x847c94), Dust: hex(0x7b716b),
		}
	default:
		return Colours{
			Low: hex(0x446036), High: hex(0x6e7d46), Bare: hex(0x776a51), Shore: hex(0x968a66),
			Stone: hex(0x5f5a54), Vein: hex(0x918879), Shallow: hex(0x448580), Deep: hex(0x154866),
			Leaf: hex(0x1f3d26), Sprig: hex(0x587f38), Shade: hex(0x7684a0), Dust: hex(0x8f8268),
		}
	}
}
