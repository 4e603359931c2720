package ai

import (
	"fmt"
	"strings"

	"github.com/ackack-rts/ackack/sim/fixed"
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

// habits are what a style comes to. The seed varies them, so that no two matches go alike.
type habits struct {
	style    Style
	airAt    fixed.Tick // the first air factory
	growAt   fixed.Tick // the first extractor upgrade
	tier2At  fixed.Tick // when the upgrade starts
	tier3At  fixed.Tick
	opening  int32   // extractors before the first factory
	invest   int32   // percent of mass income for all but the army
	air      int32   // percent of the army's mass that flies
	forts    int32   // percent of all mass earned that goes into turrets
	wave     int32   // percent of the usual size of an attack
	likesGun bool    // prefers a strategic gun to a titan
	taste    []int32 // by type: a liking from 60 to 140 percent
}

func newHabits(style Style, seed fixed.Rand, types int) habits {
	h := habits{style: style, airAt: 80 * second, growAt: 4 * minute, tier2At: 5*minute + 15*second, tier3At: 12*minute + 30*second,
		invest: 43, air: 15, forts: 2, wave: 100}
	h.opening = seed.Below(3)
	if drawn := Balanced + Style(seed.Below(int32(Turtle))); style == AnyStyle {
		h.style = drawn
	}
	switch h.style {
	case Rush:
		h.wave, h.forts, h.invest = 70, 1, 41
		h.opening = 0
		h.airAt, h.growAt, h.tier2At = 100*second, 4*minute+20*second, 5*minute+25*second
	case Economy:
		h.wave, h.invest = 100, 52
		h.growAt, h.tier3At = 3*minute+45*second, 11*minute+30*second
	case Air:
		h.air, h.airAt = 35, 60*second
	case Turtle:
		h.wave, h.forts, h.invest, h.likesGun = 115, 7, 45, true
	}
	h.airAt += fixed.Tick(seed.Below(int32(20 * second)))
	for _, at := range []*fixed.Tick{&h.growAt, &h.tier2At, &h.tier3At} {
		*at += fixed.Tick(seed.Below(int32(minute)))
	}
	h.taste = make([]int32, types)
	for i := range h.taste {
		h.taste[i] = 60 + seed.Below(81)
	}
	return h
}
