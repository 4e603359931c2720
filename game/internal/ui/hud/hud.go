// Package hud works out what the head-up display says: the economy, the
// selection, tooltips, alerts, hints, advice and the tutorial.
//
// It yields words and numbers from the rules and the player's own frames. It
// draws nothing and needs no window.
package hud

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/rules"
)

// Clock formats game time: "4:05", or "1:04:05".
func Clock(t fixed.Tick) string {
	s := int(t / fixed.Second)
	if s >= 3600 {
		return Words(s/3600, ":", s/600%6, s/60%10, ":", s/10%6, s%10)
	}
	return Words(s/60, ":", s/10%6, s%10)
}

// Count formats a whole number with its thousands set apart: "12,000".
func Count[T ~int | ~int32 | ~int64](n T) string {
	text := strconv.AppendInt(make([]byte, 0, 32), int64(n), 10)
	for i := len(text) - 3; i > 0 && text[i-1] != '-'; i -= 3 {
		text = slices.Insert(text, i, ',')
	}
	return keep(text)
}

// Amount formats mass or energy in whole units.
func Amount(a rules.Amount) string { return Count(a / rules.Whole) }

// Figure formats a rate or a distance, with a decimal only where it matters: "2.5", "40", "1,200".
func Figure(v float64) string {
	if math.Abs(v) >= 19.95 {
		return Count(int64(math.Round(v)))
	}
	if math.Abs(v) < 0.05 {
		return "0"
	}
	return strings.TrimSuffix(keep(strconv.AppendFloat(make([]byte, 0, 32), v, 'f', 1, 64)), ".0")
}

// Signed is [Figure] with a sign: "+2.5", "−40".
func Signed(v float64) string {
	if v <= -0.05 {
		return Words("−", Figure(-v))
	}
	return Words("+", Figure(v))
}

// perSecond converts from thousandths per tick.
func perSecond[T rules.Amount | rules.Work](perTick T) float64 {
	return float64(perTick) * float64(fixed.Second) / float64(rules.Whole)
}

func cells(d fixed.Dist) float64 { return float64(d) / float64(fixed.Cell) }
