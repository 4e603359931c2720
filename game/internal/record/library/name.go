package library

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"github.com/ackack-rts/ackack/game/internal/record"
)

// MaxName is the most characters in a name. At four bytes each, with a number
// and the extension, they fit the 255 bytes that file systems allow.
const MaxName = 56

// CleanName makes any text a name: one line, of at most MaxName characters.
func CleanName(name string) string {
	runes := []rune(oneLine(name))
	return cmp.Or(strings.TrimSpace(string(runes[:min(len(runes), MaxName)])), "Unnamed")
}

func oneLine(text string) string {
	text = strings.Map(func(r rune) rune {
		if !unicode.IsSpace(r) && unicode.In(r, unicode.Cc, unicode.Bidi_Control) {
			return -1
		}
		return r
	}, text)
	return strings.Join(strings.Fields(text), " ")
}

// fileName spells a name so that every system takes it as one plain file's.
// Letters of any script stay as they are, for the player to find in the folder.
func fileName(name string) string {
	var file strings.Builder
	for i, r := range name {
		if strings.ContainsRune(`/\:*?"<>|%`, r) || i == 0 && (r == '.' || namesDevice(name)) {
			fmt.Fprintf(&file, "%%%02X", r)
		} else {
			file.WriteRune(r)
		}
	}
	return file.String() + record.Extension
}

// namesDevice reports whether Windows would open a device for a file of that name, whatever its extension.
func namesDevice(name string) bool {
	stem, _, _ := strings.Cut(name, ".")
	stem = strings.TrimRight(stem, " 0123456789¹²³")
	return !strings.ContainsFunc(stem, func(r rune) bool { return r > unicode.MaxASCII }) &&
		slices.Contains([]string{"CON", "PRN", "AUX", "NUL", "COM", "LPT", "CONIN$", "CONOUT$"}, strings.ToUpper(stem))
}

// entryOf undoes fileName. It also takes the files that a player has put into the folder.
func entryOf(kind Kind, file string) (Entry, bool) {
	extension := record.Extension
	if kind == Reports {
		extension = reportExtension
	}
	at := len(file) - len(extension)
	if at <= 0 || !strings.EqualFold(file[at:], extension) || file[0] == '.' {
		return Entry{}, false
	}
	name, err := url.PathUnescape(file[:at])
	if err != nil {
		name = file[:at]
	}
	return Entry{Kind: kind, Name: oneLine(name), file: file}, true
}
