package phrase

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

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
