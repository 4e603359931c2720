package maps

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strconv"
	"strings"

	"github.com/ackack-rts/ackack/sim/grid"
)

const (
	// builtinTileset stands in where a map refers to a file of this name that is
	// not there, so that a map can be passed on by itself.
	builtinTileset = "ackack.tsx"

	maxTilesets = 32

	// flipFlags are the bits of a global tile id that only mirror or turn its picture.
	flipFlags = 0xf << 28
)

// tile is what a tile's properties mean to the game.
type tile struct {
	terrain              grid.Terrain
	level                grid.Level
	hasTerrain, hasLevel bool
	ramp                 bool

	// An object that shows the tile inherits these.
	classed
	alignment string
}

func (t *tile) paints() bool { return t.hasTerrain || t.hasLevel || t.ramp }

// tileIndex finds tiles by their global id. Tiles without properties are decoration, and absent.
type tileIndex map[uint32]*tile

func indexTiles(sets []tmxTileset, load func(source string) ([]byte, error)) (tileIndex, error) {
	if len(sets) == 0 || len(sets) > maxTilesets {
		return nil, fmt.Errorf("the map has %d tilesets; it must have 1 to %d", len(sets), maxTilesets)
	}
	index := tileIndex{}
	for _, set := range sets {
		if err := index.add(set, load); err != nil {
			return nil, fmt.Errorf("tileset %.200q: %w", cmp.Or(set.Source, set.Name), err)
		}
	}
	return index, nil
}

func (index tileIndex) add(set tmxTileset, load func(source string) ([]byte, error)) error {
	first := set.FirstGID
	if first == 0 {
		return errors.New("its firstgid must be at least 1")
	}
	if set.Source != "" {
		external, err := loadTileset(set.Source, load)
		if err != nil {
			return err
		}
		set = *external
	}
	for _, entry := range set.Tiles {
		t := &tile{classed: entry.classed, alignment: set.Alignment}
		if err := t.interpret(); err != nil {
			return fmt.Errorf("tile %d: %w", entry.ID, err)
		}
		index[first+entry.ID] = t
	}
	return nil
}

func loadTileset(source string, load func(source string) ([]byte, error)) (*tmxTileset, error) {
	source = strings.ReplaceAll(source, `\`, "/")
	if !strings.EqualFold(path.Ext(source), ".tsx") && !strings.EqualFold(path.Ext(source), ".xml") {
		return nil, errors.New("it must be a .tsx file, or be embedded in the map")
	}
	data, err := load(source)
	if errors.Is(err, fs.ErrNotExist) {
		if !strings.EqualFold(path.Base(source), builtinTileset) {
			return nil, errors.New("the file is missing; put it where the map expects it, or embed it in the map")
		}
		data, err = builtinFiles.ReadFile(builtinTileset)
	}
	if err != nil {
		return nil, err
	}
	return decodeXML[tmxTileset](data, "tileset")
}

func (t *tile) interpret() error {
	if name := t.Properties.get("terrain"); name != "" {
		kind, err := choose("terrain", name, "ground", "shallows", "water", "cliff", "rock", "forest")
		if err != nil {
			return err
		}
		t.terrain, t.hasTerrain = grid.Terrain(kind), true
	}
	if text := t.Properties.get("level"); text != "" {
		level, err := strconv.ParseUint(text, 10, 8)
		if err != nil {
			return fmt.Errorf("level is %.40q, but must be a whole number from 0 to 255", text)
		}
		t.level, t.hasLevel = grid.Level(level), true
	}
	ramp, err := choose("ramp", cmp.Or(t.Properties.get("ramp"), "false"), "false", "true")
	t.ramp = ramp == 1
	return err
}
