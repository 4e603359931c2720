//go:build unix

package widget

import (
	"os"
	"path/filepath"
	"testing"
)

// standInPasteboard behaves as the manual of pbcopy and pbpaste says: the text passes in the encoding
// that the locale names, and else in the system's old one, in which no byte above 127 keeps its meaning.
const standInPasteboard = `#!/bin/sh
recode() {
	case ${LC_ALL:-${LC_CTYPE:-$LANG}} in
	*UTF-8) cat ;;
	*) LC_ALL=C tr '\200-\377' '?' ;;
	esac
}
case $0 in
*pbcopy) recode >"$PASTEBOARD" ;;
*) recode <"$PASTEBOARD" ;;
esac
`

func TestAMacsClipboardKeepsAccentsWhateverTheLocale(t *testing.T) {
	const text = "Zoë 王"
	dir := t.TempDir()
	for _, name := range []string{"pbcopy", "pbpaste"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(standInPasteboard), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("PATH", dir+":"+os.Getenv("PATH"))
	t.Setenv("PASTEBOARD", filepath.Join(dir, "pasteboard"))
	for _, locale := range []string{"", "C", "de_DE.ISO8859-1"} { // Finder gives none
		for _, name := range []string{"LANG", "LC_CTYPE", "LC_ALL"} {
			t.Setenv(name, locale)
		}
		if _, err := (clipping{copied: text}).grant("darwin"); err != nil {
			t.Fatal(err)
		}
		if got, err := (clipping{paste: true}).grant("darwin"); got != text || err != nil {
			t.Errorf("in the locale %q, %q came back as %q, %v", locale, text, got, err)
		}
	}
}
