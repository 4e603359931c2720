package rules

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/ackack-rts/ackack/sim/fixed"
)

// decimal is a number of the rules file, in millionths. Floats would make the
// compiled rules depend on the machine that read them.
type decimal int64

const (
	decimalPlaces         = 6
	one           decimal = 1_000_000
	tenth                 = one / 10

	// huge stands for any number that is beyond every field's range.
	huge = 1_000_000_000 * one
)

// parseDecimal reads a TOML integer or float. It fails on inf and nan.
func parseDecimal(text string) (decimal, bool) {
	text = strings.ToLower(strings.ReplaceAll(text, "_", ""))
	if len(text) > 2 && text[0] == '0' && strings.ContainsRune("xob", rune(text[1])) {
		n, _ := strconv.ParseInt(text, 0, 64) // saturates
		return decimal(min(n, int64(huge/one))) * one, true
	}
	mantissa, power, _ := strings.Cut(strings.TrimLeft(text, "+-"), "e")
	exponent, _ := strconv.ParseInt(power, 10, 24) // saturates, and is 0 if absent
	whole, fraction, _ := strings.Cut(mantissa, ".")
	digits := strings.TrimLeft(whole+fraction, "0")
	if strings.Trim(digits, "0123456789") != "" {
		return 0, false
	}
	if digits == "" {
		return 0, true
	}
	var d decimal
	places := len(digits) - len(fraction) + int(exponent) + decimalPlaces
	for i := 0; i < places && d < huge; i++ {
		d *= 10
		if i < len(digits) {
			d += decimal(digits[i] - '0')
		}
	}
	d = fixed.Clamp(d, 1, huge) // what is not zero stays so
	if text[0] == '-' {
		d = -d
	}
	return d, true
}

// String gives the number as a person would write it.
func (d decimal) String() string {
	if d < 0 {
		return "-" + (-d).String()
	}
	fraction := strconv.FormatInt(int64(d%one+one), 10)[1:]
	return strings.TrimSuffix(strconv.FormatInt(int64(d/one), 10)+"."+strings.TrimRight(fraction, "0"), ".")
}

// measure is what a number of the file stands for, and so how it is compiled.
type measure uint8

const (
	count measure = iota
	countPerSecond
	seconds
	thousandths // mass, energy and work
	thousandthsPerSecond
	cells
	cellsPerSecond
	cellsPerSecondSquared
	degreesPerSecond
)

// ratio returns how many compiled units num/den make one unit of the file.
func (m measure) ratio() (num, den int64) {
	const second, cell = int64(fixed.Second), int64(fixed.Cell)
	switch m {
	case countPerSecond:
		return 1, second
	case seconds:
		return second, 1
	case thousandths:
		return int64(Whole), 1
	case thousandthsPerSecond:
		return int64(Whole), second
	case cells:
		return cell, 1
	case cellsPerSecond:
		return cell, second
	case cellsPerSecondSquared:
		return cell, second * second
	case degreesPerSecond:
		return 2 * int64(fixed.Half), 360 * second
	default:
		return 1, 1
	}
}

// compile returns the compiled value nearest to d, which must be within its field's range.
func (m measure) compile(d decimal) int64 {
	num, den := m.ratio()
	den *= int64(one)
	return (int64(d)*num + int64(cmp.Compare(d, 0))*den/2) / den
}

// step returns what a number must be a multiple of. Coarse measures have one,
// because rounding them would change the game more than their author expects.
func (m measure) step() decimal {
	if m > seconds {
		return 1
	}
	num, den := m.ratio()
	return one * decimal(den) / decimal(num)
}
