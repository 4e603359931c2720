package maps

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/phrase"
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
func choose(wrong msg.Code, value string, names []string) (int, error) {
	i := slices.Index(names, fold(value))
	if i < 0 {
		return 0, msg.Error(wrong, quoted("Value", value), msg.List("Names", names))
	}
	return i, nil
}

type document interface {
	tmxMap | tmxTileset | tmxTemplate
}

// decode reads a file in XML or JSON, whatever its name. Kind is "map", "tileset" or "template".
func decode[T document](data []byte, kind string) (*T, error) {
	if len(data) > maxFileSize {
		return nil, msg.Error("maps.file.oversize", msg.Int("Mebibytes", maxFileSize>>20))
	}
	text := phrase.Decode(data)
	start := bytes.TrimSpace(text)
	switch {
	case bytes.HasPrefix(start, []byte("<")):
		return decodeXML[T](text, kind)
	case bytes.HasPrefix(start, []byte("{")):
		return decodeJSON[T](text, kind)
	}
	return nil, notTiled[kind]
}

var notTiled = map[string]msg.Code{
	"map": "maps.file.not_map", "tileset": "maps.file.not_tileset", "template": "maps.file.not_template",
}

func atLine(line int, err error) error { return msg.Wrap(err, "maps.in.line", msg.Int("Line", line)) }

// checkExtent refuses a document once it has too many elements, or they lie too deep.
func checkExtent(elements, depth int) error {
	switch {
	case elements > maxElements:
		return msg.Error("maps.file.elements", msg.Int("Max", maxElements))
	case depth > maxNesting:
		return msg.Error("maps.file.nesting", msg.Int("Max", maxNesting))
	}
	return nil
}

// decodeJSON reads a file whose "type" must be kind.
func decodeJSON[T document](text []byte, kind string) (*T, error) {
	if err := boundJSON(text); err != nil {
		return nil, err
	}
	// Before Tiled 1.0 a map had no type.
	var header struct{ Type, Orientation scalar }
	if err := json.Unmarshal(text, &header); err != nil {
		return nil, explainJSON(text, err)
	}
	if header.Type == "" && header.Orientation != "" {
		header.Type = "map"
	}
	if fold(string(header.Type)) != kind {
		return nil, notTiled[kind]
	}
	v := new(T)
	return v, explainJSON(text, json.Unmarshal(text, v))
}

// boundJSON checks the limits of a file before any of it is decoded.
func boundJSON(text []byte) error {
	var lastString []byte
	elements, depth, inTiles := 0, 0, false
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '"':
			start := i + 1
			for i++; i < len(text) && text[i] != '"'; i++ {
				if text[i] == '\\' {
					i++
				}
			}
			lastString = text[start:min(i, len(text))]
		case '[', '{':
			depth++
			inTiles = text[i] == '[' && string(lastString) == "data"
			lastString = nil
		case ']', '}':
			depth--
			inTiles = false
		case ',':
			lastString = nil
			if !inTiles {
				elements++
			}
		default:
			continue
		}
		if err := checkExtent(elements, depth); err != nil {
			return err
		}
	}
	return nil
}

func explainJSON(text []byte, err error) error {
	line := func(offset int64) int { return 1 + bytes.Count(text[:min(offset, int64(len(text)))], []byte("\n")) }
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return atLine(line(syntax.Offset), msg.Wrap(err, "maps.file.broken_json"))
	}
	if misfit, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		found := fmt.Sprintf("%.40s", misfit.Value)
		err = msg.Error("maps.file.wrong_type", quoted("Key", fold(misfit.Field)), msg.Text("Type", found))
		return atLine(line(misfit.Offset), err)
	}
	return err
}

// scalar is a value of any type as text, which is how XML has it.
type scalar string

// UnmarshalJSON implements [json.Unmarshaler].
func (s *scalar) UnmarshalJSON(value []byte) error {
	if value[0] == '"' {
		return json.Unmarshal(value, (*string)(s))
	}
	*s = scalar(value)
	return nil
}

// UnmarshalJSON takes a string of Base64, or an array, whose inside is CSV.
func (t *tmxData) UnmarshalJSON(value []byte) error {
	if value[0] == '"' {
		t.encoding = "base64"
		return json.Unmarshal(value, &t.text)
	}
	t.encoding, t.text = "csv", string(bytes.Trim(value, "[]"))
	return nil
}
