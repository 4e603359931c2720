package datafile

import "testing"

func TestDecimalsAreReadExactly(t *testing.T) {
	for text, want := range map[string]Decimal{
		"0": 0, "-0.0": 0, "0e99": 0, "0.1": One / 10, "+1_000.5": 1000*One + One/2, "-2": -2 * One, "1e3": 1000 * One,
		"25E-2":               One / 4,
		"0.30000000000000004": 3 * One / 10, "0x1e": 30 * One, "0b11": 3 * One, "1e-30": 1,
		"1e999999999999": huge, "18446744073709551617": huge, "0xffffffffffffffffff": huge,
	} {
		if got, ok := ParseDecimal(text); !ok || got != want {
			t.Errorf("%s is read as %d millionths, want %d", text, got, want)
		}
	}
}
