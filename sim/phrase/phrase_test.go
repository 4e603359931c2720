package phrase

import (
	"strings"
	"testing"
)

func TestTheNearestNameIsSuggested(t *testing.T) {
	long := strings.Repeat("x", maxName)
	for typed, want := range map[string]string{
		"Tnak": "tank", "flank": "flak", "zeppelin": "", "": "",
		long[1:]: long, long + "x": "",
	} {
		if got := nearest(typed, []string{"tank", "flak", long}); got != want {
			t.Errorf("%q: got %q, want %q", typed, got, want)
		}
	}
}

func TestASlipIsToldFromAnotherWord(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"pallete", "palette"}: true, {"pallet", "palette"}: true, {"nmae", "name"}: true,
		{"Name", "name"}: false, {"date", "name"}: false, {"players", "palette"}: false,
	} {
		if got := Misspells(pair[0], pair[1]); got != want {
			t.Errorf("%q: got %v", pair, got)
		}
	}
}
