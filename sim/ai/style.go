package ai

import (
	"fmt"
	"strings"
)

// Style is a computer player's personality.
type Style uint8

// The styles. Their numbers are stored in records.
const (
	AnyStyle Style = iota // the seed picks one of the others
	Balanced
	Rush    // attacks early, and in small waves
	Economy // grows first, and attacks late with more
	Air     // puts a third of its army in the sky
	Turtle  // builds turrets, and likes the strategic gun
)

// Styles lists the styles, AnyStyle first.
func Styles() []Style { return []Style{AnyStyle, Balanced, Rush, Economy, Air, Turtle} }

// Valid reports whether s is one of the styles.
func (s Style) Valid() bool { return s <= Turtle }

// String returns the name that [parseStyle] reads.
func (s Style) String() string {
	if !s.Valid() {
		return fmt.Sprintf("style %d", uint8(s))
	}
	return [...]string{"any", "balanced", "rush", "economy", "air", "turtle"}[s]
}

// parseStyle reads a style's name, in any case and with any space around it.
func parseStyle(name string) (Style, error) {
	for _, s := range Styles() {
		if strings.EqualFold(strings.TrimSpace(name), s.String()) {
			return s, nil
		}
	}
	return 0, fmt.Errorf("there is no computer style %.40q: choose any, balanced, rush, economy, air or turtle", name)
}

// Player is a level and a style.
type Player struct {
	Level Level
	Style Style
}

// ParsePlayer reads a level, or a level and a style as in "hard:rush".
func ParsePlayer(name string) (p Player, err error) {
	level, style, styled := strings.Cut(name, ":")
	if p.Level, err = ParseLevel(level); err == nil && styled {
		p.Style, err = parseStyle(style)
	}
	return p, err
}

// String returns the name that [ParsePlayer] reads.
func (p Player) String() string {
	if p.Style == AnyStyle {
		return p.Level.String()
	}
	return fmt.Sprintf("%v:%v", p.Level, p.Style)
}

// SetStyle has the mind play in a style from now on. One that is not valid counts as [AnyStyle].
func (m *Mind) SetStyle(s Style) {
	if m.style = s; !s.Valid() {
		m.style = AnyStyle
	}
	m.adopt(m.memory)
}

// Style returns the style that the mind plays in, which is never [AnyStyle].
func (m *Mind) Style() Style { return m.habits.style }
