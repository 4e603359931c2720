package ai

import (
	"fmt"
	"strings"

	"github.com/ackack-rts/ackack/sim/fixed"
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
	switch l {
	case Easy:
		return "easy"
	case Normal:
		return "normal"
	case Hard:
		return "hard"
	}
	return fmt.Sprintf("level %d", uint8(l))
}

// ParseLevel reads a level's name, in any case and with any space around it.
func ParseLevel(name string) (Level, error) {
	for l := Easy; l <= Hard; l++ {
		if strings.EqualFold(strings.TrimSpace(name), l.String()) {
			return l, nil
		}
	}
	return 0, fmt.Errorf("there is no computer level %.40q: choose easy, normal or hard", name)
}

const (
	second = fixed.Second
	minute = 60 * second
)

// skill is what a level can do.
type skill struct {
	period    fixed.Tick // between thoughts
	dawdle    fixed.Tick // a builder's rest between jobs
	truce     fixed.Tick // no attack starts before this
	techDelay fixed.Tick // added to the style's times for upgrades and tiers
	sprawl    fixed.Tick // if set, it has one more factory in each such span
	builders  int32      // at most
	factories int32      // at most
	reach     int32      // percent of the way to the enemy in which it takes mass spots
	upgrades  int32      // of extractors at once, at most
	invest    int32      // percent of the style's spending on upgrades
	forts     int32      // percent of the style's spending on turrets
	raiders   int32      // their weight in the army, where a fighter has 100
	raids     int32      // raiding parties at once
	restraint int32      // if set, its army's mass stays under this times the square of the minutes played
	counters  bool       // builds against what it has seen
	cautious  bool       // weighs a fight, and leaves a lost one
	tactics   bool       // besieges turrets, punishes a want of anti-air, and bombs the commander sooner
}

func (l Level) skill() skill {
	switch l {
	case Easy:
		return skill{period: 3 * second, dawdle: 9 * second, truce: 7 * minute, techDelay: 6 * minute,
			builders: 4, factories: 3, upgrades: 1, reach: 35, invest: 40, forts: 100, raiders: 20, restraint: 8}
	case Hard:
		return skill{period: second, builders: 70, factories: 56, upgrades: 8, reach: 70, invest: 100, forts: 40,
			raiders: 100, raids: 5, counters: true, cautious: true, tactics: true}
	}
	return skill{period: 2 * second, dawdle: 6 * second, techDelay: minute, sprawl: 100 * second, builders: 12, factories: 8, upgrades: 1, reach: 45, invest: 100, forts: 100,
		raiders: 20, raids: 1, counters: true, cautious: true}
}
