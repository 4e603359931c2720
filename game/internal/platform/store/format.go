package store

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/ackack-rts/ackack/sim/msg"
)

// parse returns a file's settings, and all its keys as far as it could be read.
func parse(data []byte) (settings Settings, stored map[string]any, err error) {
	settings = Defaults()
	if len(data) > maxSize {
		return settings, nil, msg.Error("store.oversize", msg.Int("Kilobytes", maxSize>>10))
	}
	// Editors add byte-order marks, and some save UTF-16.
	if data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data); err != nil {
		return settings, nil, err
	}
	data = plainSpaces(data)
	if err := toml.Unmarshal(data, &stored); err != nil {
		return settings, stored, explainSyntax(data, err)
	}
	if err := toml.Unmarshal(data, &settings); err != nil {
		return settings, stored, explainValue(err)
	}
	err = settings.normalise()
	return settings, stored, err
}

// plainSpaces replaces the no-break and wide spaces that come with text from a page. Those within quotes are meant.
func plainSpaces(data []byte) []byte {
	const quoted = `(?s:"""(\\.|.)*?"{3,5}|'''.*?'{3,5})|"(\\.|[^"\n])*"|'[^'\n]*'`
	return regexp.MustCompile(quoted+`|#.*|\p{Zs}`).ReplaceAllFunc(data, func(part []byte) []byte {
		if bytes.ContainsAny(part[:1], `"'#`) {
			return part
		}
		return []byte(" ")
	})
}

func explainSyntax(data []byte, err error) error {
	at, ok := errors.AsType[*toml.DecodeError](err)
	if !ok {
		return err
	}
	row, column := at.Position()
	// The library takes a character's first byte for the character.
	if lines := bytes.Split(data, []byte("\n")); row <= len(lines) && column <= len(lines[row-1]) {
		if r, size := utf8.DecodeRune(lines[row-1][column-1:]); size > 1 {
			return msg.Error("store.unquoted", msg.Int("Line", row), msg.Text("Character", fmt.Sprintf("%#U", r)))
		} else if r == utf8.RuneError {
			return msg.Error("store.not_utf8", msg.Int("Line", row))
		}
	}
	return msg.Error("store.syntax", msg.Int("Line", row), msg.Text("Detail", strings.TrimPrefix(at.Error(), "toml: ")))
}

func explainValue(err error) error {
	at, ok := errors.AsType[*toml.DecodeError](err)
	if !ok {
		return err
	}
	row, _ := at.Position()
	return msg.Error("store.wrong_kind", msg.Int("Line", row), msg.Text("Key", strings.Join(at.Key(), ".")))
}

// normalise brings numbers into their ranges, and takes names in any letter case.
func (s *Settings) normalise() error {
	for _, volume := range []*int{&s.Volume, &s.Effects, &s.Music} {
		*volume = max(0, min(*volume, 100))
	}
	s.Scale = max(MinScale, min(s.Scale, MaxScale))
	for _, speed := range []*int{&s.ScrollSpeed, &s.ZoomSpeed} {
		*speed = max(MinSpeed, min(*speed, MaxSpeed))
	}
	for _, action := range slices.Sorted(maps.Keys(s.Keys)) {
		key := s.Keys[action]
		delete(s.Keys, action)
		s.Keys[strings.ToLower(action)] = key
	}
	s.Graphics = Graphics(strings.ToLower(strings.TrimSpace(string(s.Graphics))))
	if !slices.Contains([]Graphics{High, Medium, Low}, s.Graphics) {
		return msg.Error("store.graphics")
	}
	return nil
}

// withChanges returns the stored settings with what a window has changed since it last read or saved them. Each
// setting and each key is changed by itself. A skirmish is changed as a whole, since its seats go with its map.
func withChanges(stored, before, now Settings) Settings {
	keys := map[string]string{}
	maps.Copy(keys, stored.Keys)
	merged := reflect.ValueOf(&stored).Elem()
	for i := range merged.NumField() {
		was, is := reflect.ValueOf(before).Field(i), reflect.ValueOf(now).Field(i)
		if !reflect.DeepEqual(was.Interface(), is.Interface()) {
			merged.Field(i).Set(is)
		}
	}
	for action, key := range now.Keys {
		if key != before.Keys[action] {
			keys[action] = key
		}
	}
	stored.Keys = keys
	return stored
}

// toTable returns the settings as TOML has them, with the stored keys that are none of theirs.
func toTable(settings Settings, stored map[string]any) (map[string]any, error) {
	data, err := toml.Marshal(settings)
	if err != nil {
		return nil, err
	}
	var all map[string]any
	if err := toml.Unmarshal(data, &all); err != nil {
		return nil, err
	}
	keepUnknown(all, stored)
	keepUnknown(all, map[string]any{"version": version})
	return all, nil
}

// keepUnknown copies the keys that a table lacks from an older one, also in the tables within.
func keepUnknown(table, older map[string]any) {
	for key, old := range older {
		switch value := table[strings.ToLower(key)].(type) {
		case nil:
			table[key] = old
		case map[string]any:
			inner, _ := old.(map[string]any)
			keepUnknown(value, inner)
		case []any:
			rows, _ := old.([]any)
			for i := range min(len(value), len(rows)) {
				if row, ok := value[i].(map[string]any); ok {
					inner, _ := rows[i].(map[string]any)
					keepUnknown(row, inner)
				}
			}
		}
	}
}
