package lobby

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func TestNamesStayText(t *testing.T) {
	for name, want := range map[string]string{
		"\tAnn\r\n Lee\u2028":             "Ann Lee",
		"\x1b[31mred\u202e\u009b":         "[31mred",
		"\ufeff\x00":                      "Player",
		"\u200b\u3164":                    "Player",
		"<b>玩家</b>":                       "<b>玩家</b>",
		"می\u200cخواهم":                   "می\u200cخواهم",
		"a\xffb":                          "a\ufffdb",
		"z" + strings.Repeat("\u0301", 9): "z" + strings.Repeat("\u0301", 4),
		strings.Repeat("é", 99):           strings.Repeat("é", MaxName),
	} {
		if got := CleanName(name); got != want {
			t.Errorf("%q became %q, want %q", name, got, want)
		}
	}
}

func TestNamesThatLookAlikeAreToldApart(t *testing.T) {
	if utf8.RuneCountInString(confusables) != len(latins) {
		t.Fatal("the letters do not pair up")
	}
	long := strings.Repeat("x", MaxName)
	for wish, want := range map[string]string{
		"Bob": "Bob", "Bill": "Bill 3", "BILL": "BILL 3", "B\u200bill": "B\u200bill 3",
		"\u0412iII": "\u0412iII 3", long: long[2:] + " 2",
	} {
		if got := Distinct(wish, []string{"Bill", "Bill 2", long}); got != want {
			t.Errorf("%q became %q, want %q", wish, got, want)
		}
	}
}
