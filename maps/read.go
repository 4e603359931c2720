package maps

import (
	"cmp"
	"errors"
	"math"
	"strings"
	"unicode"

	"github.com/ackack-rts/ackack/maps/internal/relief"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/msg"
)

// fileFormat is the version of this game's use of Tiled's files: the map property "format".
const fileFormat = "1"

// maxOffset keeps offsets and the places of chunks, in cells, far from overflowing.
const maxOffset = 1 << 20

// reader builds a map from the layers of a file.
type reader struct {
	file      *tmxMap
	folder    folder
	tilesets  map[string]*tileset        // by path
	templates map[string]*objectTemplate // by path
	tiles     tileIndex

	m *grid.Map
	// origin is where the map's north-west corner lies in the file.
	origin pixel
	strays []stray
}

// pixel is a place or a shift in Tiled's coordinates.
type pixel struct{ x, y float64 }

// layer is a tile or object layer, with what its groups add to it.
type layer struct {
	*tmxLayer
	offset pixel
	hidden bool
}

func (l layer) locate(err error) error { return msg.Wrap(err, "maps.in.layer", quoted("Name", l.Name)) }

// read turns a file into a map.
func read(data []byte, fallbackName string, around folder) (m *grid.Map, warnings []msg.Message, err error) {
	file, err := decode[tmxMap](data, "map")
	if err != nil {
		return nil, nil, err
	}
	if err := checkHeader(file); err != nil {
		return nil, nil, err
	}
	r := &reader{file: file, folder: around, tilesets: map[string]*tileset{}, templates: map[string]*objectTemplate{}}
	if r.tiles, err = r.indexTiles(".", file.Tilesets...); err != nil {
		return nil, nil, err
	}
	var tileLayers, objectLayers []layer
	flatten(file.Layers, layer{}, &tileLayers, &objectLayers)
	ramps, err := r.paint(tileLayers)
	if err != nil {
		return nil, nil, err
	}
	if err := relief.Shape(r.m, ramps); err != nil {
		return nil, nil, err
	}
	markers, err := r.markers(objectLayers)
	if err != nil {
		return nil, nil, err
	}
	if err := placeMarkers(r.m, markers); err != nil {
		paintedStart := func(s stray) bool { return s.kind == startMarker && errors.Is(err, errNoStart) }
		return nil, nil, r.explainByStray(err, paintedStart)
	}
	palette, err := choose("maps.header.palette", cmp.Or(file.Properties.get("palette"), "temperate"), paletteNames)
	if err != nil {
		return nil, nil, err
	}
	r.m.Palette = grid.Palette(palette)
	r.m.Name = cmp.Or(oneLine(file.Properties.get("name")), shorten(oneLine(fallbackName), grid.MaxName))
	if err := r.m.Validate(); err != nil {
		return nil, nil, err
	}
	return r.m, r.warnings(), nil
}

func checkHeader(file *tmxMap) error {
	format := cmp.Or(file.Properties.get("format"), fileFormat)
	switch {
	case fold(file.Orientation) != "orthogonal":
		return msg.Error("maps.header.orientation", quoted("Value", file.Orientation))
	case format != fileFormat:
		return msg.Error("maps.header.format", quoted("Value", format), msg.Text("Known", fileFormat))
	case min(file.TileWidth, file.TileHeight) < 1:
		return msg.Error("maps.header.tile_size")
	case !file.Infinite:
		return checkSize(file.Width, file.Height)
	}
	return nil
}

func checkSize(width, height int32) error {
	if min(width, height) < grid.MinSide || max(width, height) > grid.MaxDrawnSide {
		return msg.Error("maps.header.size", msg.Int("Width", width), msg.Int("Height", height),
			msg.Int("Min", grid.MinSide), msg.Int("Max", grid.MaxDrawnSide))
	}
	return nil
}

// flatten lists the layers within a group, from the bottom one up.
func flatten(layers []tmxLayer, group layer, tiles, objects *[]layer) {
	for i := range layers {
		file := &layers[i]
		offset := pixel{group.offset.x + file.OffsetX, group.offset.y + file.OffsetY}
		l := layer{file, offset, group.hidden || isFalse(file.Visible)}
		switch cmp.Or(file.XMLName.Local, fold(file.Type)) {
		case "layer", "tilelayer":
			*tiles = append(*tiles, l)
		case "objectgroup":
			*objects = append(*objects, l)
		case "group":
			flatten(file.Layers, l, tiles, objects)
		}
	}
}

func isFalse(b *bool) bool { return b != nil && !*b }

// inCells returns how many tiles p lies from the origin.
func (r *reader) inCells(p pixel) (x, y float64) {
	return (p.x - r.origin.x) / float64(r.file.TileWidth), (p.y - r.origin.y) / float64(r.file.TileHeight)
}

// shift returns a tile layer's offset from the origin, to the nearest cell.
func (r *reader) shift(l layer) (grid.Cell, error) {
	x, y := r.inCells(l.offset)
	if near := math.Abs(x) <= 2*maxOffset && math.Abs(y) <= 2*maxOffset; !near {
		return grid.Cell{}, l.locate(msg.Error("maps.layer.offset"))
	}
	return grid.Cell{X: int32(math.Round(x)), Y: int32(math.Round(y))}, nil
}

func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || unicode.IsControl(r) }), " ")
}

func shorten(text string, limit int) string {
	return strings.ToValidUTF8(text[:min(len(text), limit)], "")
}
