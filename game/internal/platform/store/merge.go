package store

import (
	"maps"
	"reflect"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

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
