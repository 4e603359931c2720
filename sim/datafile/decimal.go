package datafile

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/ackack-rts/ackack/sim/fixed"
)

// Decimal is a number of a file, in millionths. Floats would make what
// is made of it depend on the machine that read it.
type Decimal int64

// One is the number 1.
const One Decimal = 1_000_000

const (
	decimalPlaces = 6

	// huge stands for any number that is beyond every field's range.
	huge = 1_000_000_000 * One
)

// ParseDecimal reads a TOML integer or float. It fails on inf and nan.
func ParseDecimal(text string) (Decimal, bool) {
	text = strings.ToLower(strings.ReplaceAll(text, "_", ""))
	if len(text) > 2 && text[0] == '0' && strings.ContainsRune("xob", rune(text[1])) {
		n, _ := strconv.ParseInt(text, 0, 64) // saturates
		return Decimal(min(n, int64(huge/One))) * One, true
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
	var d Decimal
	places := len(digits) - len(fraction) + int(exponent) + decimalPlaces
	for i := 0; i < places && d < huge; i++ {
		d *= 10
		if i < len(digits) {
			d += Decimal(digits[i] - '0')
		}
	}
	d = fixed.Clamp(d, 1, huge) // what is not zero stays so
	if text[0] == '-' {
		d = -d
	}
	return d, true
}

// String gives the number as a person would write it.
func (d Decimal) String() string {
	if d < 0 {
		return "-" + (-d).String()
	}
	fraction := strconv.FormatInt(int64(d%One+One), 10)[1:]
	return strings.TrimSuffix(strconv.FormatInt(int64(d/One), 10)+"."+strings.TrimRight(fraction, "0"), ".")
}

// Scale returns the whole number nearest to d×num/den.
func (d Decimal) Scale(num, den int64) int64 {
	den *= int64(One)
	return (int64(d)*num + int64(cmp.Compare(d, 0))*den/2) / den
}
