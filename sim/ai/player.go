package ai

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/msg"
)

// Level is how well a computer player plays. No level gets more sight or resources than a person.
type Level uint8

// The levels. Their numbers are stored in records, and zero is none of them.
const (
	Easy Level = iota + 1
	Normal
	Hard
)

// Valid reports whether l is one of the levels.
func (l Level) Valid() bool { return l >= Easy && l <= Hard }

// String returns the name that [ParseLevel] reads.
func (l Level) String() string {
	if !l.Valid() {
		return fmt.Sprintf("level %d", uint8(l))
	}
	return [...]string{Easy: "easy", Normal: "normal", Hard: "hard"}[l]
}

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

// String returns the name that [ParsePlayer] reads after the colon.
func (s Style) String() string {
	if !s.Valid() {
		return fmt.Sprintf("style %d", uint8(s))
	}
	return [...]string{"any", "balanced", "rush", "economy", "air", "turtle"}[s]
}

// Player is a level and a style.
type Player struct {
	Level Level
	Style Style
}

// String returns the name that [ParsePlayer] reads.
func (p Player) String() string {
	if p.Style == AnyStyle {
		return p.Level.String()
	}
	return fmt.Sprintf("%v:%v", p.Level, p.Style)
}

// ParsePlayer reads a level, or a level and a style as in "hard:rush".
func ParsePlayer(name string) (p Player, err error) {
	level, style, styled := strings.Cut(name, ":")
	if p.Level, err = ParseLevel(level); err == nil && styled {
		p.Style, err = parse(style, Styles(), "ai.unknown_style")
	}
	return p, err
}

// ParseLevel reads a level's name, in any case and with any space around it.
func ParseLevel(name string) (Level, error) {
	return parse(name, []Level{Easy, Normal, Hard}, "ai.unknown_level")
}

func parse[T fmt.Stringer](name string, choices []T, unknown msg.Code) (none T, err error) {
	for _, choice := range choices {
		if strings.EqualFold(strings.TrimSpace(name), choice.String()) {
			return choice, nil
		}
	}
	return none, msg.Error(unknown, msg.Text("QuotedName", fmt.Sprintf("%.40q", name)))
}

// skill is what a level can do.
type skill struct {
	period          fixed.Tick // between thoughts
	builderRest     fixed.Tick // between jobs
	firstAttack     fixed.Tick // no attack starts before this
	techDelay       fixed.Tick // added to the personality's times for upgrades and tiers
	factoryInterval fixed.Tick // if set, it may have one more factory in each such span
	builders        int32      // at most
	factories       int32      // at most
	upgrades        int32      // of extractors at once, at most
	expansion       int32      // percent of the way to the enemy in which it takes mass spots
	invest          int32      // percent of the personality's spending on upgrades
	turrets         int32      // percent of the personality's spending on turrets
	raiders         int32      // their weight in the army, where a fighter has 100
	raids           int32      // raiding parties at once
	armyCap         int32      // if set, its army's mass stays under this times the square of the minutes played
	counters        bool       // builds against what it has seen
	cautious        bool       // weighs a fight, and leaves a lost one
	tactics         bool       // besieges turrets, punishes a lack of anti-air, and bombs the commander sooner
}

func (l Level) skill() skill {
	return [...]skill{
		Easy: {period: 3 * second, builderRest: 9 * second, firstAttack: 7 * minute, techDelay: 6 * minute,
			builders: 4, factories: 3, upgrades: 1, expansion: 35, invest: 40, turrets: 100, raiders: 20, armyCap: 8},
		Normal: {period: 2 * second, builderRest: 6 * second, techDelay: minute, factoryInterval: 100 * second,
			builders: 12, factories: 8, upgrades: 1, expansion: 45, invest: 100, turrets: 100, raiders: 20, raids: 1,
			counters: true, cautious: true},
		Hard: {period: second, builders: 70, factories: 56, upgrades: 8, expansion: 70, invest: 100, turrets: 40,
			raiders: 100, raids: 5, counters: true, cautious: true, tactics: true},
	}[l]
}

// personality is a style in numbers. The seed varies them, so that no two matches go alike.
type personality struct {
	style      Style
	airAt      fixed.Tick // the first air factory
	upgradeAt  fixed.Tick // the first extractor upgrade
	tier2At    fixed.Tick // when the upgrade starts
	tier3At    fixed.Tick
	opening    int32   // extractors before the first factory
	invest     int32   // percent of mass income for all but the army
	air        int32   // percent of the army's mass that flies
	turrets    int32   // percent of all mass earned that goes into turrets
	wave       int32   // percent of the usual size of an attack
	prefersGun bool    // a strategic gun to an experimental
	bias       []int32 // by type: a factor on its share of the army, from 60 to 140 percent
}

func newPersonality(style Style, seed fixed.Rand, types int) personality {
	p := personality{opening: seed.Below(3), invest: 43, air: 15, turrets: 2, wave: 100,
		airAt: 80 * second, upgradeAt: 240 * second, tier2At: 315 * second, tier3At: 750 * second}
	p.style = cmp.Or(style, Balanced+Style(seed.Below(int32(Turtle))))
	switch p.style {
	case Rush:
		p.opening, p.wave = 0, 70
		p.turrets, p.invest = 1, 41
		p.airAt = 100 * second
		p.upgradeAt, p.tier2At = 260*second, 325*second
	case Economy:
		p.invest = 52
		p.upgradeAt, p.tier3At = 225*second, 690*second
	case Air:
		p.air, p.airAt = 35, 60*second
	case Turtle:
		p.turrets, p.invest = 5, 45
		p.prefersGun = true
	}
	p.airAt += fixed.Tick(seed.Below(int32(20 * second)))
	for _, at := range []*fixed.Tick{&p.upgradeAt, &p.tier2At, &p.tier3At} {
		*at += fixed.Tick(seed.Below(int32(minute)))
	}
	for range types {
		p.bias = append(p.bias, 60+seed.Below(81))
	}
	return p
}

func percent[T ~int32 | ~int64](n T, p int32) T { return T(int64(n) * int64(p) / 100) }
