// Package hud works out what the head-up display says: the economy, the
// selection, tooltips, alerts, hints, advice and the tutorial.
//
// It yields words and numbers from the rules and the player's own frames. It
// draws nothing and needs no window.
package hud

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/rules"
)

// maxInterned is far more than a screen says at once.
const maxInterned = 4096

// interned has the strings that were made lately. The HUD formats its numbers in every frame, and few of them change.
var interned = struct {
	sync.Mutex
	texts map[string]string
}{texts: map[string]string{}}

// intern returns a string of the bytes, which is new only if they have not been seen lately.
func intern(text []byte) string {
	interned.Lock()
	defer interned.Unlock()
	s, known := interned.texts[string(text)]
	if !known {
		if len(interned.texts) == maxInterned {
			clear(interned.texts)
		}
		s = string(text)
		interned.texts[s] = s
	}
	return s
}

// Join puts numbers and symbols together, or the parts of an ID. It allocates nothing for a recent result.
func Join(parts ...string) string {
	text := make([]byte, 0, 256)
	for _, part := range parts {
		text = append(text, part...)
	}
	return intern(text)
}

// Digits formats a whole number plainly: "12000".
func Digits[N codec.Integer | ~int](n N) string {
	return intern(strconv.AppendInt(make([]byte, 0, 32), int64(n), 10))
}

// Percent formats a share from 0 to 1: "40%".
func Percent(share float64) string {
	return lang.Text("hud.percent", msg.Int("Number", int(math.RoundToEven(100*share))))
}

// Clock formats game time: "4:05", or "1:04:05".
func Clock(t fixed.Tick) string {
	s := int(t / fixed.Second)
	padded := func(n int) string { return Digits(100 + n%60)[1:] }
	if s >= 3600 {
		return Join(Digits(s/3600), ":", padded(s/60), ":", padded(s))
	}
	return Join(Digits(s/60), ":", padded(s))
}

// Count formats a whole number with its thousands set apart: "12,000".
func Count[T ~int | ~int32 | ~int64](n T) string {
	text := strconv.AppendInt(make([]byte, 0, 32), int64(n), 10)
	for i := len(text) - 3; i > 0 && text[i-1] != '-'; i -= 3 {
		text = slices.Insert(text, i, ',')
	}
	return intern(text)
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
	return strings.TrimSuffix(intern(strconv.AppendFloat(make([]byte, 0, 32), v, 'f', 1, 64)), ".0")
}

// Signed is [Figure] with a sign: "+2.5", "−40".
func Signed(v float64) string {
	if v <= -0.05 {
		return Join("−", Figure(-v))
	}
	return Join("+", Figure(v))
}

// perSecond converts from thousandths per tick.
func perSecond[T rules.Amount | rules.Work](perTick T) float64 {
	return float64(perTick) * float64(fixed.Second) / float64(rules.Whole)
}

func cells(d fixed.Dist) float64 { return float64(d) / float64(fixed.Cell) }

// Sentences puts whole sentences one after another. It skips those that are "".
func Sentences(all ...string) (text string) {
	for _, next := range all {
		if text != "" && next != "" {
			next = lang.Text("hud.sentences", msg.Text("First", text), msg.Text("Next", next))
		}
		text = cmp.Or(next, text)
	}
	return text
}
