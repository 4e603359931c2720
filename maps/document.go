package maps

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

const (
	// maxElements bounds memory: an element of three bytes can become a struct of
	// three hundred. The tiles of a layer do not count.
	maxElements = 500_000

	// maxNesting bounds how deep elements, and so groups of layers, lie in each other.
	maxNesting = 100
)

// The types in this file mirror the parts of Tiled's files that the game reads.
// XML and JSON agree on nearly all names, so the same types serve both.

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
	FirstGID        uint32    `xml:"firstgid,attr"`
	Name            string    `xml:"name,attr"`
	Source          string    `xml:"source,attr"`
	ObjectAlignment string    `xml:"objectalignment,attr"`
	Tiles           []tmxTile `xml:"tile"`
}

type tmxTile struct {
	ID uint32 `xml:"id,attr"`
	classed
}

type tmxTemplate struct {
	Tileset *tmxTileset `xml:"tileset"`
	Object  tmxObject   `xml:"object"`
}

// tmxLayer is a layer of any kind, or a group. One type for all keeps them in the order of the file.
type tmxLayer struct {
	XMLName xml.Name    `json:"-"`
	Name    string      `xml:"name,attr"`
	Visible *bool       `xml:"visible,attr"`
	OffsetX float64     `xml:"offsetx,attr"`
	OffsetY float64     `xml:"offsety,attr"`
	Width   int32       `xml:"width,attr"`
	Height  int32       `xml:"height,attr"`
	Data    tmxData     `xml:"data"`
	Objects []tmxObject `xml:"object"`
	Layers  []tmxLayer  `xml:",any"`

	// JSON has these here, and XML as the element's name and in the data.
	Type        string     `xml:"-"`
	Compression string     `xml:"-"`
	Chunks      []tmxChunk `xml:"-"`
}

// tmxData is tile ids, not yet decoded unless each was an XML element.
type tmxData struct {
	encoding, compression string
	text                  string
	listed                []uint32
	chunks                []tmxChunk
}

// tmxChunk is a rectangle of a tile layer. Those of an infinite map have many.
type tmxChunk struct {
	X, Y, Width, Height int32
	Data                tmxData
}

// tmxObject has nil for what the file leaves to the object's template.
type tmxObject struct {
	ID       int32     `xml:"id,attr"`
	Name     string    `xml:"name,attr"`
	GID      uint32    `xml:"gid,attr"`
	Template string    `xml:"template,attr"`
	X        float64   `xml:"x,attr"`
	Y        float64   `xml:"y,attr"`
	Width    *float64  `xml:"width,attr"`
	Height   *float64  `xml:"height,attr"`
	Rotation *float64  `xml:"rotation,attr"`
	Visible  *bool     `xml:"visible,attr"`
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
	Value scalar `xml:"value,attr"`
	Text  string `xml:",chardata" json:"-"` // a value of several lines
}

// get returns a property's value, or "" if there is none.
func (ps properties) get(name string) string {
	for _, p := range ps {
		if fold(p.Name) == name {
			return strings.TrimSpace(string(p.Value) + p.Text)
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

type document interface {
	tmxMap | tmxTileset | tmxTemplate
}

// decode reads a file in XML or JSON, whatever its name. Kind is "map", "tileset" or "template".
func decode[T document](data []byte, kind string) (*T, error) {
	if len(data) > maxFileSize {
		return nil, fmt.Errorf("the file is larger than the limit of %d MiB; save its layers compressed", maxFileSize>>20)
	}
	text, err := toUTF8(data)
	if err != nil {
		return nil, err
	}
	switch start := bytes.TrimSpace(text); {
	case bytes.HasPrefix(start, []byte("<")):
		return decodeXML[T](text, kind)
	case bytes.HasPrefix(start, []byte("{")):
		return decodeJSON[T](text, kind)
	}
	return nil, notTiled(kind)
}

var errNotTiled = errors.New("this is not a Tiled")

func notTiled(kind string) error {
	return fmt.Errorf("%w %s; save it from Tiled as XML or JSON", errNotTiled, kind)
}

// checkExtent refuses a document once it has too many elements, or they lie too deep.
func checkExtent(elements, depth int) error {
	switch {
	case elements > maxElements:
		return fmt.Errorf("the file has more than %d elements", maxElements)
	case depth > maxNesting:
		return fmt.Errorf("the file nests more than %d levels deep; use fewer groups within groups", maxNesting)
	}
	return nil
}

func toUTF8(data []byte) ([]byte, error) {
	switch {
	case bytes.HasPrefix(data, []byte("\xff\xfe")), len(data) > 1 && data[0] != 0 && data[1] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder().Bytes(data)
	case bytes.HasPrefix(data, []byte("\xfe\xff")), bytes.HasPrefix(data, []byte{0}):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewDecoder().Bytes(data)
	}
	if data = bytes.TrimLeft(data, "\ufeff"); !utf8.Valid(data) {
		return charmap.Windows1252.NewDecoder().Bytes(data)
	}
	return data, nil
}
