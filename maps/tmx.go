package maps

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/charmap"

	"github.com/ackack-rts/ackack/sim/msg"
)

// decodeXML reads a file whose outermost element must be root.
// A byte-order mark overrides the encoding that the file declares (RFC 7303).
func decodeXML[T document](text []byte, root string, hadBOM bool) (*T, error) {
	tokens := &boundedXML{Decoder: xml.NewDecoder(bytes.NewReader(text))}
	// Only the single-byte encodings are known: the tables of the Asian ones would add 0.35 MB to the page.
	tokens.CharsetReader = func(declared string, r io.Reader) (io.Reader, error) {
		for _, encoding := range charmap.All {
			if !hadBOM && slug(fmt.Sprint(encoding)) == slug(declared) {
				return encoding.NewDecoder().Reader(r), nil
			}
		}
		return r, nil
	}
	for d := xml.NewTokenDecoder(tokens); ; {
		token, err := d.Token()
		start, isStart := token.(xml.StartElement)
		switch {
		case errors.Is(err, io.EOF), isStart && start.Name.Local != root:
			return nil, notTiled[root]
		case err != nil:
			return nil, tokens.explain(err)
		case isStart:
			v := new(T)
			return v, tokens.explain(d.DecodeElement(v, &start))
		}
	}
}

// boundedXML passes tokens on for as long as the file keeps its limits.
type boundedXML struct {
	*xml.Decoder
	open     []string // the elements around the next token
	elements int
}

// Token implements [xml.TokenReader].
func (b *boundedXML) Token() (xml.Token, error) {
	token, err := b.RawToken()
	switch t := token.(type) {
	case xml.StartElement:
		// Only a <data> or a <chunk> leads straight to a <tile> that is a mere number.
		if n := len(b.open); n == 0 || t.Name.Local != "tile" || b.open[n-1] != "data" && b.open[n-1] != "chunk" {
			b.elements++
		}
		b.open = append(b.open, t.Name.Local)
		if err := checkExtent(b.elements, len(b.open)); err != nil {
			return nil, err
		}
	case xml.EndElement:
		b.open = b.open[:max(0, len(b.open)-1)]
	}
	return token, err
}

func (b *boundedXML) explain(err error) error {
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		err = msg.Error("maps.file.broken_xml", msg.Text("Detail", fmt.Sprintf("%.100s", syntax.Msg)))
		if syntax.Msg == "invalid UTF-8" {
			err = errNotUTF8
		}
	} else if number, ok := errors.AsType[*strconv.NumError](err); ok {
		err = msg.Error("maps.file.number", quoted("Value", number.Num))
	}
	line, _ := b.InputPos()
	return atLine(line, err)
}

// UnmarshalXML reads a <data> or a <chunk>. It may hold a million elements, too many for reflection.
func (t *tmxData) UnmarshalXML(d *xml.Decoder, start xml.StartElement) error {
	t.encoding, t.compression = attribute(start, "encoding"), attribute(start, "compression")
	var text strings.Builder
	for {
		token, err := d.Token()
		switch token := token.(type) {
		case xml.CharData:
			text.Write(token)
		case xml.StartElement:
			err = t.addElement(d, token)
		case xml.EndElement:
			t.text = text.String()
			return nil
		}
		if err != nil {
			return err
		}
	}
}

func (t *tmxData) addElement(d *xml.Decoder, e xml.StartElement) (err error) {
	number := func(name string, bits int) int64 {
		text := attribute(e, name)
		if text == "" || err != nil {
			return 0
		}
		var n int64
		n, err = strconv.ParseInt(text, 10, bits)
		return n
	}
	switch e.Name.Local {
	case "tile":
		t.listed = append(t.listed, uint32(number("gid", 33)))
	case "chunk":
		c := tmxChunk{X: int32(number("x", 32)), Y: int32(number("y", 32))}
		c.Width, c.Height = int32(number("width", 32)), int32(number("height", 32))
		if err == nil {
			err = c.Data.UnmarshalXML(d, e)
		}
		t.chunks = append(t.chunks, c)
		return err
	}
	if err != nil {
		return err
	}
	return d.Skip()
}

func attribute(e xml.StartElement, name string) string {
	for _, a := range e.Attr {
		if a.Name.Local == name {
			return strings.TrimSpace(a.Value)
		}
	}
	return ""
}
