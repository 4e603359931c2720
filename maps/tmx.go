package maps

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// maxTags bounds memory: a tag of four bytes can become a struct of two hundred.
const maxTags = 500_000

// The types in this file mirror the parts of TMX that the game reads.

type tmxMap struct {
	Orientation string       `xml:"orientation,attr"`
	Infinite    bool         `xml:"infinite,attr"`
	Width       int32        `xml:"width,attr"`
	Height      int32        `xml:"height,attr"`
	TileWidth   int32        `xml:"tilewidth,attr"`
	TileHeight  int32        `xml:"tileheight,attr"`
	Properties  properties   `xml:"properties>property"`
	Tilesets    []tmxTileset `xml:"tileset"`
	Layers      []tmxLayer   `xml:",any"`
}

type tmxTileset struct {
	FirstGID  uint32    `xml:"firstgid,attr"`
	Name      string    `xml:"name,attr"`
	Source    string    `xml:"source,attr"`
	Alignment string    `xml:"objectalignment,attr"`
	Tiles     []tmxTile `xml:"tile"`
}

type tmxTile struct {
	ID uint32 `xml:"id,attr"`
	classed
}

// tmxLayer is a tile layer, an object layer or a group, as XMLName tells. One
// type for all keeps them in the order of the file.
type tmxLayer struct {
	XMLName xml.Name
	Name    string      `xml:"name,attr"`
	OffsetX float64     `xml:"offsetx,attr"`
	OffsetY float64     `xml:"offsety,attr"`
	Data    tmxData     `xml:"data"`
	Objects []tmxObject `xml:"object"`
	Layers  []tmxLayer  `xml:",any"`
}

type tmxData struct {
	Encoding    string `xml:"encoding,attr"`
	Compression string `xml:"compression,attr"`
	Text        string `xml:",chardata"`
	Tiles       []struct {
		GID uint32 `xml:"gid,attr"`
	} `xml:"tile"`
}

type tmxObject struct {
	ID       int32     `xml:"id,attr"`
	Name     string    `xml:"name,attr"`
	GID      uint32    `xml:"gid,attr"`
	Template string    `xml:"template,attr"`
	X        float64   `xml:"x,attr"`
	Y        float64   `xml:"y,attr"`
	Width    float64   `xml:"width,attr"`
	Height   float64   `xml:"height,attr"`
	Rotation float64   `xml:"rotation,attr"`
	Text     *struct{} `xml:"text"`
	classed
}

// classed is what tiles and objects have in common. Tiled 1.9 writes the class
// as "class", and versions before and after it as "type".
type classed struct {
	Type       string     `xml:"type,attr"`
	Class      string     `xml:"class,attr"`
	Properties properties `xml:"properties>property"`
}

type properties []struct {
	Name  string `xml:"name,attr"`
	Value string `xml:"value,attr"`
	Text  string `xml:",chardata"` // a value of several lines
}

// get returns a property's value, or "" if there is none.
func (ps properties) get(name string) string {
	for _, p := range ps {
		if fold(p.Name) == name {
			return strings.TrimSpace(p.Value + p.Text)
		}
	}
	return ""
}

// choose returns the place of a value among the names that it may have.
func choose(what, value string, names ...string) (int, error) {
	i := slices.Index(names, fold(value))
	if i < 0 {
		return 0, fmt.Errorf("%s cannot be %.40q; the choices are %s", what, value, strings.Join(names, ", "))
	}
	return i, nil
}

// decodeXML reads a file whose outermost element must be root.
func decodeXML[T tmxMap | tmxTileset](data []byte, root string) (*T, error) {
	if len(data) > MaxFileSize {
		return nil, fmt.Errorf("the file is larger than the limit of %d MiB", MaxFileSize>>20)
	}
	text, err := toUTF8(data)
	if err != nil {
		return nil, err
	}
	if bytes.Count(text, []byte("<")) > maxTags {
		return nil, fmt.Errorf("the file has more than %d XML tags; save its layers as CSV or Base64", maxTags)
	}
	notTiled := fmt.Errorf("this is not a Tiled %s in XML (.tmx for a map, .tsx for a tileset)", root)
	if !bytes.HasPrefix(bytes.TrimSpace(text), []byte("<")) {
		return nil, notTiled
	}
	d := xml.NewDecoder(bytes.NewReader(text))
	// Editors change a file's encoding and leave its declaration, so that is not believed.
	d.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	for {
		token, err := d.Token()
		if errors.Is(err, io.EOF) {
			return nil, notTiled
		}
		if err != nil {
			return nil, explainXML(d, err)
		}
		if start, ok := token.(xml.StartElement); ok {
			if start.Name.Local != root {
				return nil, notTiled
			}
			v := new(T)
			return v, explainXML(d, d.DecodeElement(v, &start))
		}
	}
}

func toUTF8(data []byte) ([]byte, error) {
	switch {
	case bytes.HasPrefix(data, []byte("\xff\xfe")), bytes.HasPrefix(data, []byte("<\x00")):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder().Bytes(data)
	case bytes.HasPrefix(data, []byte("\xfe\xff")), bytes.HasPrefix(data, []byte("\x00<")):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewDecoder().Bytes(data)
	case !utf8.Valid(data):
		return charmap.Windows1252.NewDecoder().Bytes(data)
	}
	return bytes.TrimLeft(data, "\ufeff"), nil
}

func explainXML(d *xml.Decoder, err error) error {
	if err == nil {
		return nil
	}
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		return fmt.Errorf("line %d: broken XML: %.100s", syntax.Line, syntax.Msg)
	}
	line, _ := d.InputPos()
	if number, ok := errors.AsType[*strconv.NumError](err); ok {
		return fmt.Errorf("line %d: %.40q is not a number that fits there", line, number.Num)
	}
	return fmt.Errorf("line %d: %w", line, err)
}
