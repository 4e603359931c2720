//go:build linux

package widget

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// standInPasteboard is an xclip that behaves as the manual of pbcopy and pbpaste says: the text passes in the
// encoding that the locale names, and else in the system's old one, in which no byte above 127 keeps its meaning.
const standInPasteboard = `#!/bin/sh
recode() {
	case ${LC_ALL:-${LC_CTYPE:-$LANG}} in
	*UTF-8) cat ;;
	*) LC_ALL=C tr '\200-\377' '?' ;;
	esac
}
case $1 in
-in) recode >"$PASTEBOARD" ;;
*) recode <"$PASTEBOARD" ;;
esac
`

func TestAMacsClipboardKeepsAccentsWhateverTheLocale(t *testing.T) {
	const text = "Zoë 王"
	if os.Getenv("PASTEBOARD") == "" { // the library picks its tool as the program starts
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, "xclip"), []byte(standInPasteboard), 0o700); err != nil {
			t.Fatal(err)
		}
		again := exec.CommandContext(t.Context(), os.Args[0], "-test.run="+t.Name())
		again.Env = []string{"PATH=" + dir + ":" + os.Getenv("PATH"), "PASTEBOARD=" + filepath.Join(dir, "pasteboard")}
		if out, err := again.CombinedOutput(); err != nil {
			t.Errorf("%v: %s", err, out)
		}
		return
	}
	for _, locale := range []string{"", "C", "de_DE.ISO8859-1"} { // Finder gives none
		t.Setenv("LC_ALL", locale)
		copied := clipboardRequest{copied: text}.perform("darwin")
		if pasted := (clipboardRequest{paste: true}).perform("darwin"); copied.err != nil || pasted.text != text {
			t.Errorf("in the locale %q, %q came back as %q, %v", locale, text, pasted.text, copied.err)
		}
	}
}
