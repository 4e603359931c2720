package maps

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/klauspost/compress/zstd"

	"github.com/ackack-rts/ackack/sim/msg"
)

// decodeXML reads a file whose outermost element must be root.
func decodeXML[T document](text []byte, root string) (*T, error) {
	tokens := &boundedXML{Decoder: xml.NewDecoder(bytes.NewReader(text))}
	tokens.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil } // it is decoded already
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

// zstdDecoder is shared, since it is costly to make and an infinite map has thousands of chunks.
var zstdDecoder = sync.OnceValues(func() (*zstd.Decoder, error) {
	return zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecodeAllCapLimit(true))
})

// gids returns so many global tile ids, row by row, from any of the forms that Tiled writes.
func (t *tmxData) gids(cells int) (gids []uint32, err error) {
	switch fold(t.encoding) {
	case "csv":
		gids, err = fromCSV(t.text, cells)
	case "base64":
		gids, err = fromBase64(*t, cells)
		err = msg.Wrap(err, "maps.layer.packed")
	case "":
		gids = t.listed
	default:
		err = msg.Error("maps.layer.encoding", quoted("Value", t.encoding))
	}
	switch {
	case err != nil:
		return nil, err
	case len(gids) > cells:
		return nil, msg.Error("maps.layer.long", msg.Int("Size", cells))
	case len(gids) < cells:
		return nil, msg.Error("maps.layer.short", msg.Count(len(gids)), msg.Int("Size", cells))
	}
	return gids, nil
}

// fromCSV stops one tile past the end.
func fromCSV(text string, cells int) ([]uint32, error) {
	gids := make([]uint32, 0, min(cells, len(text)))
	for field := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
		gid, err := strconv.ParseUint(field, 10, 32)
		if err != nil {
			return nil, msg.Error("maps.layer.tile_id", msg.Int("Number", len(gids)+1), quoted("Value", field))
		}
		gids = append(gids, uint32(gid))
		if len(gids) > cells {
			break
		}
	}
	return gids, nil
}

// fromBase64 stops one tile past the end, however far the data would inflate.
func fromBase64(d tmxData, cells int) ([]uint32, error) {
	var text []byte
	for word := range strings.FieldsSeq(d.text) {
		text = append(text, word...)
	}
	packed, err := base64.StdEncoding.AppendDecode(nil, text)
	if err != nil {
		return nil, err
	}
	raw, err := inflate(fold(d.compression), packed, (cells+1)*4)
	if err != nil {
		return nil, err
	}
	gids := make([]uint32, len(raw)/4)
	_, err = binary.Decode(raw, binary.LittleEndian, gids)
	return gids, err
}

// inflate returns at most limit bytes.
func inflate(compression string, packed []byte, limit int) (raw []byte, err error) {
	var r io.Reader = bytes.NewReader(packed)
	switch compression {
	case "":
	case "zlib":
		r, err = zlib.NewReader(r)
	case "gzip":
		r, err = gzip.NewReader(r)
	case "zstd":
		return fromZstd(packed, limit)
	default:
		err = msg.Error("maps.layer.compression", quoted("Value", compression))
	}
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.LimitReader(r, int64(limit)))
}

// fromZstd decodes into a buffer of its own, so that the data cannot ask for a large window.
func fromZstd(packed []byte, limit int) (raw []byte, err error) {
	decoder, err := zstdDecoder()
	if err != nil {
		return nil, err
	}
	room := make([]byte, limit)
	if raw, err = decoder.DecodeAll(packed, room[:0]); errors.Is(err, zstd.ErrDecoderSizeExceeded) {
		return room, nil
	}
	return raw, err
}
