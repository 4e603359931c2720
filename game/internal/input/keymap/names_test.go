package keymap

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"
)

// A sentence must get a key's name from [Keyboard.Name], or it is wrong for a player who has changed that key.
func TestNoSentenceNamesAKeyThatCanBeChanged(t *testing.T) {
	named := regexp.MustCompile(`(?m)^[^#\n]*\b(F[2-9]|Backspace|Space|[Pp]ress (Home|Delete|[A-Z]))\b.*`)
	label := regexp.MustCompile(`^\w+ = "\w+"$`) // such as the key's own name
	paths, err := filepath.Glob("../../../../assets/lang/en/*.toml")
	if err != nil || len(paths) == 0 {
		t.Fatal("no catalogue: ", err)
	}
	for _, path := range paths {
		source, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, line := range named.FindAll(source, -1) {
			if !label.Match(line) {
				t.Errorf("%s: %s", path, line)
			}
		}
	}
}
