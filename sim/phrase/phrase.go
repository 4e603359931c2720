// Package phrase makes the parts that messages to players share. It is pure, so
// the simulation's packages may use it.
package phrase

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/ackack-rts/ackack/sim/msg"
)

// maxName limits the names that are compared, in bytes, since the work grows with its square.
const maxName = 40

// Printable keeps a stranger's text from steering a terminal.
func Printable(text string) string {
	quoted := fmt.Sprintf("%q", text)
	return quoted[1 : len(quoted)-1]
}

// Quoted is an argument for text that may be long or hold anything: so many letters of it, printable and in quotes.
func Quoted(name, text string, letters int) msg.Arg {
	return msg.Text(name, fmt.Sprintf("%.*q", letters, text))
}

// Suggest adds to an error the name nearest to a mistyped one, if any is near.
func Suggest(err error, typed string, names []string) error {
	if best := nearest(typed, names); best != "" {
		return msg.Wrap(err, "common.did_you_mean", msg.Text("Name", best))
	}
	return err
}

// nearest returns the name nearest to a mistyped one, or "" if none is near.
func nearest(typed string, names []string) string {
	best, bestEdits := "", len(typed)/3+2
	for _, name := range names {
		if n, ok := edits(typed, name); ok && n < bestEdits {
			best, bestEdits = name, n
		}
	}
	return best
}

// Misspells reports whether typed is a slip for name, rather than another word.
// It is stricter than [Suggest], for places where other words are allowed.
func Misspells(typed, name string) bool {
	n, ok := edits(typed, name)
	return ok && n > 0 && 2*n < len(name)
}

// edits counts the letters to add, drop, change or swap with the next, to make b
// of a. It ignores their case, and fails if either is too long for a name.
func edits(a, b string) (int, bool) {
	a, b = strings.ToLower(a), strings.ToLower(b)
	if max(len(a), len(b)) > maxName {
		return 0, false
	}
	var older, last, row [maxName + 1]int
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		older, last = last, row
		row[0]++
		for j := range len(b) {
			change := last[j]
			if a[i] != b[j] {
				change++
			}
			row[j+1] = min(change, row[j]+1, last[j+1]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)], true
}

// Decode turns a map or a rules file into UTF-8. A byte order mark decides the encoding.
// Unmarked UTF-16 and Windows-1252 are part of both formats, and what an XML file declares is often stale.
func Decode(data []byte) []byte {
	data = bytes.TrimLeft(data, "\ufeff")
	unmarked := encoding.Nop
	switch zero := bytes.IndexByte(data, 0); {
	case zero == 0:
		unmarked = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	case zero == 1:
		unmarked = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case !utf8.Valid(data):
		unmarked = charmap.Windows1252
	}
	text, _, _ := transform.Bytes(unicode.BOMOverride(unmarked.NewDecoder()), data) // it replaces what it cannot decode
	return bytes.TrimLeft(text, "\ufeff")
}
