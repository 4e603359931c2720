package maps

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"unicode/utf8"

	"github.com/ackack-rts/ackack/sim/msg"
)

// decodeJSON reads a file whose "type" must be kind.
func decodeJSON[T document](text []byte, kind string) (*T, error) {
	if !utf8.Valid(text) {
		return nil, errNotUTF8 // encoding/json would change the text without a word
	}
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
