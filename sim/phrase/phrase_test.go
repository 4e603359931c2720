package phrase

import (
	"strings"
	"testing"
)

func TestOnlyOneIsSingular(t *testing.T) {
	for n, want := range []string{"0 players", "1 player", "2 players"} {
		if got := Count(n, "player"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestTheNearestNameIsSuggested(t *testing.T) {
	long := strings.Repeat("x", maxName)
	for typed, want := range map[string]string{
		"Tnak": `; did you mean "tank"?`, "flank": `; did you mean "flak"?`, "zeppelin": "", "": "",
		long[1:]: `; did you mean "` + long + `"?`, long + "x": "",
	} {
		if got := Suggestion(typed, []string{"tank", "flak", long}); got != want {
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
