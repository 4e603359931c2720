package grid

import (
	"errors"
	"fmt"

	"github.com/ackack-rts/ackack/sim/codec"
)

// compiledFormat is the version of the bytes that Walk writes.
const compiledFormat = 1

// Walk writes, reads or prints the map. One that was read must pass Validate before use.
func (m *Map) Walk(w *codec.Walker) {
	w.Format(compiledFormat)
	w.String("name", &m.Name, MaxName)
	codec.Int(w, "palette", &m.Palette)
	codec.Int(w, "width", &m.Width)
	codec.Int(w, "height", &m.Height)
	codec.Bytes(w, "terrain", &m.Terrain, MaxSide*MaxSide)
	codec.Bytes(w, "levels", &m.Levels, MaxSide*MaxSide)
	w.Vecs("starts", &m.Starts, MaxStarts)
	w.Vecs("spots", &m.Spots, MaxSpots)
	codec.Slice(w, "wrecks", &m.Wrecks, MaxWrecks, (*Wreck).walk)
}

func (k *Wreck) walk(w *codec.Walker) {
	w.String("unit", &k.Unit, MaxName)
	w.Vec("pos", &k.Pos)
	codec.Int(w, "heading", &k.Heading)
}

// Validate reports the first thing that makes the map unplayable.
func (m *Map) Validate() error {
	switch {
	case min(m.Width, m.Height) < MinSide || max(m.Width, m.Height) > MaxSide:
		return fmt.Errorf("the map is %d×%d cells; each side must be %d to %d", m.Width, m.Height, MinSide, MaxSide)
	case len(m.Terrain) != int(m.Width*m.Height) || len(m.Levels) != len(m.Terrain):
		return fmt.Errorf("the terrain does not fill %d×%d cells", m.Width, m.Height)
	case len(m.Name) > MaxName:
		return fmt.Errorf("the name is longer than %d bytes", MaxName)
	case m.Palette >= palettes:
		return fmt.Errorf("there is no palette %d", m.Palette)
	case len(m.Starts) == 0:
		return errors.New("the map has no start")
	case len(m.Starts) > MaxStarts:
		return fmt.Errorf("the map has %d starts; the limit is %d", len(m.Starts), MaxStarts)
	case len(m.Spots) > MaxSpots:
		return fmt.Errorf("the map has %d mass spots; the limit is %d", len(m.Spots), MaxSpots)
	case len(m.Wrecks) > MaxWrecks:
		return fmt.Errorf("the map has %d wrecks; the limit is %d", len(m.Wrecks), MaxWrecks)
	}
	for i, t := range m.Terrain {
		if t >= terrainKinds {
			return fmt.Errorf("cell (%d, %d) has unknown terrain %d", int32(i)%m.Width, int32(i)/m.Width, t)
		}
	}
	return m.validatePlaces()
}

func (m *Map) validatePlaces() error {
	for i, start := range m.Starts {
		if c := CellAt(start); !m.At(c).Passable() {
			return fmt.Errorf("start %d, at cell (%d, %d), is not on open ground", i+1, c.X, c.Y)
		}
	}
	for _, spot := range m.Spots {
		c := CellAt(spot)
		if !m.Contains(c) || m.Site(Footprint(spot, SpotSize), true) != NoObstacle || spot != c.Corner() {
			return fmt.Errorf("the mass spot at cell (%d, %d) is not amid four cells of open ground", c.X, c.Y)
		}
	}
	for _, wreck := range m.Wrecks {
		if c := CellAt(wreck.Pos); !m.Contains(c) || len(wreck.Unit) > MaxName {
			return fmt.Errorf("the wreck at cell (%d, %d) is off the map, or its unit's name is too long", c.X, c.Y)
		}
	}
	return nil
}
