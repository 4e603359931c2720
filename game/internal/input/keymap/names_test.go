package keymap

import (
	"os"
	"regexp"
	"testing"
)

// A sentence must get a key's name from [Keyboard.Name], or it is wrong for a player who has changed that key.
func TestNoSentenceNamesAKeyThatCanBeChanged(t *testing.T) {
	named := regexp.MustCompile(`(?m)^[^#\n]*\b(F[2-9]|Backspace|Space|[Pp]ress (Home|Delete|[A-Z]))\b.*`)
	label := regexp.MustCompile(`^\w+ = "\w+"$`) // such as the key's own name
	source, err := os.ReadFile("../../../../assets/lang/en.toml")
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range named.FindAll(source, -1) {
		if !label.Match(line) {
			t.Errorf("%s", line)
		}
	}
}
