package keymap

import (
	"strings"
	"unicode"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/render/widget"
)

// layout is what is known of the player's keyboard from what its keys have typed. It labels them
// where the system does not: in Firefox and Safari, and in any browser on plain HTTP.
type layout map[ebiten.Key]rune

// commonLayouts are AZERTY and QWERTZ, by the keys that give them away. One of those tells the rest.
func commonLayouts() []layout {
	return []layout{
		{
			ebiten.KeyQ: 'A', ebiten.KeyA: 'Q', ebiten.KeyW: 'Z', ebiten.KeyZ: 'W', ebiten.KeySemicolon: 'M',
			ebiten.KeyM: ',', ebiten.KeyComma: ';', ebiten.KeyPeriod: ':', ebiten.KeySlash: '!',
		},
		{ebiten.KeyY: 'Z', ebiten.KeyZ: 'Y'},
	}
}

// learn reports whether the key's letter is news.
func (l layout) learn(taught widget.KeyLetter) bool {
	letter := unicode.ToUpper(taught.Letter)
	isDigit := strings.HasPrefix(taught.Key.String(), "Digit")
	if !unicode.IsPrint(letter) || letter == ' ' || isDigit || l[taught.Key] == letter {
		return false
	}
	for _, common := range commonLayouts() {
		for key := range common {
			if _, known := l[key]; !known && common[taught.Key] == letter {
				l[key] = common[key]
			}
		}
	}
	l[taught.Key] = letter
	return true
}
