package maps

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/ackack-rts/ackack/sim/grid"
)

// fileFormat is the version of this game's use of TMX: the map property "format".
const fileFormat = "1"

// maxTileLayers bounds the work that a small, well-compressed file can ask for.
const maxTileLayers = 32

// reader builds a map from the layers of a TMX file, from the bottom one up.
type reader struct {
	file       *tmxMap
	tiles      tileIndex
	tileLayers int
	m          *grid.Map
	ramps      []bool // by cell
	painted    []bool // by cell: a tile gave it a terrain
	markers    []marker
}

// read turns a TMX file into a map. Load fetches the tilesets that it refers to.
func read(data []byte, fallbackName string, load func(source string) ([]byte, error)) (*grid.Map, error) {
	file, err := decodeXML[tmxMap](data, "map")
	if err != nil {
		return nil, err
	}
	r := &reader{file: file}
	if r.m, err = blankMap(file, fallbackName); err != nil {
		return nil, err
	}
	if r.tiles, err = indexTiles(file.Tilesets, load); err != nil {
		return nil, err
	}
	r.ramps, r.painted = make([]bool, len(r.m.Terrain)), make([]bool, len(r.m.Terrain))
	if err := r.layers(file.Layers, pixel{}); err != nil {
		return nil, err
	}
	for i, painted := range r.painted {
		if !painted {
			return nil, fmt.Errorf("%s has no tile with the property \"terrain\"; paint the whole map", r.cellName(i))
		}
	}
	if err := shapeRelief(r.m, r.ramps); err != nil {
		return nil, err
	}
	if err := placeMarkers(r.m, r.markers); err != nil {
		return nil, err
	}
	if err := r.m.Validate(); err != nil {
		return nil, err
	}
	return r.m, nil
}

// blankMap checks the file's header, and returns a map of its size, name and palette.
func blankMap(file *tmxMap, fallbackName string) (*grid.Map, error) {
	switch format := cmp.Or(file.Properties.get("format"), fileFormat); {
	case format != fileFormat:
		return nil, fmt.Errorf("the map has format %.20q, but this game reads format %s", format, fileFormat)
	case file.Orientation != "orthogonal":
		return nil, fmt.Errorf("the map's orientation is %.20q; it must be orthogonal", file.Orientation)
	case file.Infinite:
		return nil, errors.New("the map is infinite; switch that off in Tiled's map properties")
	case min(file.Width, file.Height) < grid.MinSide || max(file.Width, file.Height) > grid.MaxDrawnSide:
		return nil, fmt.Errorf("the map is %d×%d tiles; each side must be %d to %d", file.Width, file.Height, grid.MinSide, grid.MaxDrawnSide)
	case min(file.TileWidth, file.TileHeight) < 1:
		return nil, errors.New("the map's tilewidth and tileheight must be at least 1")
	}
	palette, err := choose("the palette", cmp.Or(file.Properties.get("palette"), "temperate"), "temperate", "desert", "ice", "volcanic")
	if err != nil {
		return nil, err
	}
	m := grid.New(file.Width, file.Height)
	m.Palette = grid.Palette(palette)
	m.Name = cmp.Or(oneLine(file.Properties.get("name")), shorten(oneLine(fallbackName), grid.MaxName))
	return m, nil
}

func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || unicode.IsControl(r) }), " ")
}

func shorten(text string, limit int) string {
	return strings.ToValidUTF8(text[:min(len(text), limit)], "")
}

// layers reads hidden layers too: authors hide the heights to see the terrain.
func (r *reader) layers(layers []tmxLayer, offset pixel) error {
	for i := range layers {
		layer := &layers[i]
		offset := pixel{offset.x + layer.OffsetX, offset.y + layer.OffsetY}
		var err error
		switch layer.XMLName.Local {
		case "layer":
			err = r.paint(layer, offset)
		case "objectgroup":
			err = r.collect(layer.Objects, offset)
		case "group":
			if err := r.layers(layer.Layers, offset); err != nil {
				return err
			}
		}
		if err != nil {
			return fmt.Errorf("layer %.40q: %w", layer.Name, err)
		}
	}
	return nil
}

// paint lays a tile layer over the map. A tile changes only what it has a property for.
func (r *reader) paint(layer *tmxLayer, offset pixel) error {
	if r.tileLayers++; r.tileLayers > maxTileLayers {
		return fmt.Errorf("a map may have at most %d tile layers", maxTileLayers)
	}
	gids, err := layer.Data.gids(len(r.m.Terrain))
	if err != nil {
		return err
	}
	for i, gid := range gids {
		t := r.tiles[gid&^flipFlags]
		if t == nil || !t.paints() {
			continue
		}
		if offset != (pixel{}) {
			return errors.New("it is shifted off the grid; set its offset to 0")
		}
		if t.hasTerrain {
			r.m.Terrain[i], r.painted[i] = t.terrain, true
		}
		if t.hasLevel {
			r.m.Levels[i] = t.level
		}
		r.ramps[i] = r.ramps[i] || t.ramp
	}
	return nil
}

func (r *reader) cellName(i int) string {
	return fmt.Sprintf("cell (%d, %d)", int32(i)%r.m.Width, int32(i)/r.m.Width)
}
