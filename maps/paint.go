package maps

import (
	"cmp"
	"iter"
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/msg"
)

// These bound the work that a small, well-compressed file can ask for.
const (
	maxTileLayers = 32
	maxTiles      = 1 << 24 // in all layers together
)

// tileLayer is a decoded tile layer.
type tileLayer struct {
	layer
	chunks []tmxChunk
	gids   [][]uint32 // for each chunk
	paints paint      // what it gives to the map
}

// paint makes the map from the tile layers, and returns which of its cells are ramps.
func (r *reader) paint(layers []layer) (ramps []bool, err error) {
	decoded, err := r.measure(layers)
	if err != nil {
		return nil, err
	}
	if err := r.unpack(decoded); err != nil {
		return nil, err
	}
	if err := r.frame(decoded); err != nil {
		return nil, err
	}
	ramps, painted := make([]bool, len(r.m.Terrain)), make([]bool, len(r.m.Terrain))
	for _, s := range decoded {
		shift, err := r.shift(s.layer)
		if err != nil {
			return nil, err
		}
		for c, t := range s.cells(r.tiles, shift) {
			if !r.m.Contains(c) {
				continue
			}
			i, paints := r.m.Index(c), t.paints&s.paints
			if paints&paintsTerrain != 0 {
				r.m.Terrain[i] = t.terrain
				painted[i] = true
			}
			if paints&paintsLevel != 0 {
				r.m.Levels[i] = t.level
			}
			if paints&paintsMarker != 0 {
				r.noteStray(s.tmxLayer, t.marker, c)
			}
			ramps[i] = ramps[i] || paints&paintsRamp != 0
		}
	}
	if i := int32(slices.Index(painted, false)); i >= 0 {
		bare := grid.Cell{X: i % r.m.Width, Y: i / r.m.Width}
		err := msg.Error("maps.layer.bare_cell", cellArg("Cell", bare))
		return nil, r.explainByStray(err, func(s stray) bool { return s.first == bare })
	}
	return ramps, nil
}

// measure checks the sizes that the layers declare, before anything is decompressed.
func (r *reader) measure(layers []layer) ([]tileLayer, error) {
	if len(layers) > maxTileLayers {
		return nil, msg.Error("maps.layer.too_many", msg.Int("Max", maxTileLayers))
	}
	decoded := make([]tileLayer, len(layers))
	var tiles int32
	for i, l := range layers {
		chunks := slices.Concat(l.Data.chunks, l.Chunks)
		if len(chunks) == 0 && !r.file.Infinite {
			chunks = []tmxChunk{{Width: cmp.Or(l.Width, r.file.Width), Height: cmp.Or(l.Height, r.file.Height), Data: l.Data}}
		}
		for _, c := range chunks {
			if min(c.Width, c.Height) < 1 || max(c.Width, c.Height) > grid.MaxDrawnSide {
				return nil, l.locate(msg.Error("maps.layer.chunk_size",
					msg.Int("Width", c.Width), msg.Int("Height", c.Height), msg.Int("Max", grid.MaxDrawnSide)))
			}
			if max(fixed.Abs(int64(c.X)), fixed.Abs(int64(c.Y))) > maxOffset {
				return nil, l.locate(msg.Error("maps.layer.far_out", cellArg("Cell", grid.Cell{X: c.X, Y: c.Y})))
			}
			tiles += c.Width * c.Height
			if tiles > maxTiles {
				return nil, msg.Error("maps.layer.too_many_tiles", msg.Int("Max", maxTiles))
			}
		}
		decoded[i] = tileLayer{layer: l, chunks: chunks}
	}
	return decoded, nil
}

// unpack decodes the sheets, and settles what each gives. A hidden one gives only
// what no visible one has: authors hide the heights to see the terrain, but also
// hide a draft that they have painted anew.
func (r *reader) unpack(decoded []tileLayer) error {
	var visible paint
	for i := range decoded {
		s := &decoded[i]
		for _, c := range s.chunks {
			c.Data.encoding = cmp.Or(c.Data.encoding, s.Data.encoding)
			c.Data.compression = cmp.Or(s.Data.compression, s.Compression)
			gids, err := c.Data.gids(int(c.Width * c.Height))
			if err != nil {
				return s.locate(err)
			}
			s.gids = append(s.gids, gids)
		}
		for _, t := range s.cells(r.tiles, grid.Cell{}) {
			s.paints |= t.paints
		}
		if !s.hidden {
			visible |= s.paints
		}
	}
	for i := range decoded {
		if decoded[i].hidden {
			decoded[i].paints &^= visible
		}
	}
	return nil
}

// cells yields the tiles that paint something.
func (s *tileLayer) cells(tiles tileIndex, shift grid.Cell) iter.Seq2[grid.Cell, *tile] {
	return func(yield func(grid.Cell, *tile) bool) {
		var last uint32
		var t tile
		for n, c := range s.chunks {
			for y := range c.Height {
				for x, gid := range s.gids[n][y*c.Width:][:c.Width] {
					if gid != last {
						last, t = gid, tiles.find(gid)
					}
					if t.paints != 0 && !yield(grid.Cell{X: shift.X + c.X + int32(x), Y: shift.Y + c.Y + y}, &t) {
						return
					}
				}
			}
		}
	}
}

// frame makes the blank map. It lies where the lowest layer of terrain lies, and
// if the file is infinite, it is the rectangle around all terrain.
func (r *reader) frame(decoded []tileLayer) error {
	decoded = slices.DeleteFunc(slices.Clone(decoded), func(s tileLayer) bool { return s.paints&paintsTerrain == 0 })
	if len(decoded) == 0 {
		return msg.Error("maps.layer.no_terrain")
	}
	r.origin = decoded[0].offset
	if !r.file.Infinite {
		r.m = grid.New(r.file.Width, r.file.Height)
		return nil
	}
	const far = 4 * maxOffset
	low, high := grid.Cell{X: far, Y: far}, grid.Cell{X: -far, Y: -far}
	for _, s := range decoded {
		shift, err := r.shift(s.layer)
		if err != nil {
			return err
		}
		for c, t := range s.cells(r.tiles, shift) {
			if t.paints&paintsTerrain != 0 {
				low = grid.Cell{X: min(low.X, c.X), Y: min(low.Y, c.Y)}
				high = grid.Cell{X: max(high.X, c.X), Y: max(high.Y, c.Y)}
			}
		}
	}
	width, height := high.X-low.X+1, high.Y-low.Y+1
	if err := checkSize(width, height); err != nil {
		return msg.Wrap(err, "maps.in.terrain", cellArg("From", low), cellArg("To", high))
	}
	r.origin.x += float64(low.X) * float64(r.file.TileWidth)
	r.origin.y += float64(low.Y) * float64(r.file.TileHeight)
	r.m = grid.New(width, height)
	return nil
}
