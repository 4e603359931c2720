package maps

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strconv"

	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/msg"
)

const (
	// builtinTileset stands in where a map refers to a file of this name that is
	// not there, so that a map can be passed on by itself.
	builtinTileset = "ackack.tsx"

	maxTilesets = 32

	// flipFlags are the bits of a global tile id that only mirror or turn its picture.
	flipFlags = 0xf << 28
)

// paint is a set of the things that tiles can give to a cell.
type paint uint8

const (
	paintsTerrain paint = 1 << iota
	paintsLevel
	paintsRamp
	paintsMarker // which gives nothing but a warning
)

// tile is what a tile's properties mean to the game. Without any it is decoration.
type tile struct {
	paints  paint
	terrain grid.Terrain
	level   grid.Level
	marker  markerKind

	// An object that shows the tile inherits these.
	classed
	alignment string
}

type tileset struct {
	tiles     map[uint32]tile // by their ids within the set
	alignment string
}

// numberedTileset is a tileset with the global id that a file gives to its first tile.
type numberedTileset struct {
	first uint32
	*tileset
}

// tileIndex finds tiles by their global id. Its highest first id comes first.
type tileIndex []numberedTileset

func (index tileIndex) find(gid uint32) tile {
	gid &^= flipFlags
	for _, set := range index {
		if gid >= set.first {
			t := set.tiles[gid-set.first]
			t.alignment = set.alignment
			return t
		}
	}
	return tile{}
}

// indexTiles reads the tilesets that the file at from has, or refers to.
func (r *reader) indexTiles(from string, sets ...tmxTileset) (tileIndex, error) {
	if len(sets) > maxTilesets {
		return nil, msg.Error("maps.tileset.too_many", msg.Int("Found", len(sets)), msg.Int("Max", maxTilesets))
	}
	var index tileIndex
	for _, entry := range sets {
		set, err := r.tileset(from, &entry)
		if err != nil {
			return nil, msg.Wrap(err, "maps.in.tileset", quoted("Name", cmp.Or(entry.Source, entry.Name)))
		}
		index = append(index, numberedTileset{entry.FirstGID, set})
	}
	slices.SortStableFunc(index, func(a, b numberedTileset) int { return cmp.Compare(b.first, a.first) })
	return index, nil
}

func (r *reader) tileset(from string, entry *tmxTileset) (*tileset, error) {
	if entry.FirstGID == 0 {
		return nil, msg.Error("maps.tileset.first_gid")
	}
	if entry.Source == "" {
		return interpretTileset(entry)
	}
	name := resolve(from, entry.Source)
	if set := r.tilesets[name]; set != nil {
		return set, nil
	}
	if !slices.Contains([]string{".tsx", ".tsj", ".xml", ".json"}, fold(path.Ext(name))) {
		return nil, msg.Error("maps.tileset.extension")
	}
	data, _, err := r.folder.read(name)
	if errors.Is(err, fs.ErrNotExist) {
		if fold(stem(name)) != stem(builtinTileset) {
			return nil, msg.Error("maps.tileset.missing")
		}
		data, err = builtinFiles.ReadFile(builtinTileset)
	}
	if err != nil {
		return nil, err
	}
	file, err := decode[tmxTileset](data, "tileset")
	if err != nil {
		return nil, err
	}
	r.tilesets[name], err = interpretTileset(file)
	return r.tilesets[name], err
}

func interpretTileset(file *tmxTileset) (*tileset, error) {
	set := &tileset{tiles: map[uint32]tile{}, alignment: fold(file.ObjectAlignment)}
	for _, entry := range file.Tiles {
		t := tile{classed: entry.classed}
		if err := t.interpret(); err != nil {
			return nil, msg.Wrap(err, "maps.in.tile", msg.Int("Number", entry.ID))
		}
		set.tiles[entry.ID] = t
	}
	return set, nil
}

func (t *tile) interpret() error {
	if kind := slices.Index(markerNames, fold(cmp.Or(t.Class, t.Type))); kind >= 0 {
		t.marker = markerKind(kind)
		t.paints |= paintsMarker
	}
	if name := t.Properties.get("terrain"); name != "" {
		kind, err := choose("maps.tileset.terrain", name, terrainNames)
		if err != nil {
			return err
		}
		t.terrain = grid.Terrain(kind)
		t.paints |= paintsTerrain
	}
	if text := t.Properties.get("level"); text != "" {
		level, err := strconv.ParseUint(text, 10, 8)
		if err != nil {
			return msg.Error("maps.tileset.level", quoted("Value", text))
		}
		t.level = grid.Level(level)
		t.paints |= paintsLevel
	}
	ramp, err := choose("maps.tileset.ramp", cmp.Or(t.Properties.get("ramp"), "false"), []string{"false", "true"})
	if ramp == 1 {
		t.paints |= paintsRamp
	}
	return err
}

// These are in the order of grid's constants.
var (
	terrainNames = grid.TerrainNames()
	paletteNames = []string{"temperate", "desert", "ice", "volcanic"}
)
