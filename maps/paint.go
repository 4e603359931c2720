package maps

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
)

// These bound the work that a small, well-compressed file can ask for.
const (
	maxTileLayers = 32
	maxTiles      = 1 << 24 // in all layers together
)

// sheet is a decoded tile layer.
type sheet struct {
	layer
	chunks []tmxChunk
	gids   [][]uint32 // for each chunk
	paints paint      // what it gives to the map
}

// paint makes the map from the tile layers, and returns which of its cells are ramps.
func (r *reader) paint(layers []layer) (ramps []bool, err error) {
	sheets, err := r.measure(layers)
	if err != nil {
		return nil, err
	}
	if err := r.unpack(sheets); err != nil {
		return nil, err
	}
	if err := r.frame(sheets); err != nil {
		return nil, err
	}
	ramps, painted := make([]bool, len(r.m.Terrain)), make([]bool, len(r.m.Terrain))
	for _, s := range sheets {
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
				r.m.Terrain[i], painted[i] = t.terrain, true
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
		err := fmt.Errorf(`cell %s has no tile with the property "terrain"; paint ground or another terrain there`, cellName(bare))
		return nil, r.blameStray(err, func(s stray) bool { return s.first == bare })
	}
	return ramps, nil
}

// measure checks the sizes that the layers declare, before anything is decompressed.
func (r *reader) measure(layers []layer) ([]sheet, error) {
	if len(layers) > maxTileLayers {
		return nil, fmt.Errorf("a map may have at most %d tile layers; merge some", maxTileLayers)
	}
	sheets, tiles := make([]sheet, len(layers)), int32(0)
	for i, l := range layers {
		chunks := slices.Concat(l.Data.chunks, l.Chunks)
		if len(chunks) == 0 && !r.file.Infinite {
			chunks = []tmxChunk{{Width: cmp.Or(l.Width, r.file.Width), Height: cmp.Or(l.Height, r.file.Height), Data: l.Data}}
		}
		for _, c := range chunks {
			if min(c.Width, c.Height) < 1 || max(c.Width, c.Height) > grid.MaxDrawnSide {
				return nil, l.blame(fmt.Errorf("it has a piece of %d×%d tiles; each side must be 1 to %d", c.Width, c.Height, grid.MaxDrawnSide))
			}
			if max(fixed.Abs(int64(c.X)), fixed.Abs(int64(c.Y))) > maxOffset {
				return nil, l.blame(fmt.Errorf("it has tiles as far out as (%d, %d); erase them", c.X, c.Y))
			}
			if tiles += c.Width * c.Height; tiles > maxTiles {
				return nil, fmt.Errorf("the layers have more than %d tiles together; merge some", maxTiles)
			}
		}
		sheets[i] = sheet{layer: l, chunks: chunks}
	}
	return sheets, nil
}

// unpack decodes the sheets, and settles what each gives. A hidden one gives only
// what no visible one has: authors hide the heights to see the terrain, but also
// hide a draft that they have painted anew.
func (r *reader) unpack(sheets []sheet) error {
	var u unpacker
	defer u.close()
	var visible paint
	for i := range sheets {
		s := &sheets[i]
		for _, c := range s.chunks {
			c.Data.encoding = cmp.Or(c.Data.encoding, s.Data.encoding)
			c.Data.compression = cmp.Or(s.Data.compression, s.Compression)
			gids, err := u.gids(c.Data, int(c.Width*c.Height))
			if err != nil {
				return s.blame(err)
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
	for i := range sheets {
		if sheets[i].hidden {
			sheets[i].paints &^= visible
		}
	}
	return nil
}

// cells yields the tiles that paint something.
func (s *sheet) cells(tiles tileIndex, shift grid.Cell) iter.Seq2[grid.Cell, *tile] {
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
func (r *reader) frame(sheets []sheet) error {
	sheets = slices.DeleteFunc(slices.Clone(sheets), func(s sheet) bool { return s.paints&paintsTerrain == 0 })
	if len(sheets) == 0 {
		return errors.New(`no tile has the property "terrain", so this seems to be a map of another game; ` + beginAnew)
	}
	r.origin = sheets[0].offset
	if !r.file.Infinite {
		r.m = grid.New(r.file.Width, r.file.Height)
		return nil
	}
	const far = 4 * maxOffset
	low, high := grid.Cell{X: far, Y: far}, grid.Cell{X: -far, Y: -far}
	for _, s := range sheets {
		shift, err := r.shift(s.layer)
		if err != nil {
			return err
		}
		for c, t := range s.cells(r.tiles, shift) {
			if t.paints&paintsTerrain != 0 {
				low, high = grid.Cell{X: min(low.X, c.X), Y: min(low.Y, c.Y)}, grid.Cell{X: max(high.X, c.X), Y: max(high.Y, c.Y)}
			}
		}
	}
	width, height := high.X-low.X+1, high.Y-low.Y+1
	if err := checkSize(width, height); err != nil {
		return fmt.Errorf("its terrain reaches from (%d, %d) to (%d, %d): %w", low.X, low.Y, high.X, high.Y, err)
	}
	r.origin.x += float64(low.X) * float64(r.file.TileWidth)
	r.origin.y += float64(low.Y) * float64(r.file.TileHeight)
	r.m = grid.New(width, height)
	return nil
}
