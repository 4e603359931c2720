package maps

import (
	"bytes"
	"compress/zlib"
	_ "embed"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"text/template"

	"github.com/ackack-rts/ackack/maps/internal/landscape"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
)

// The built-in tileset: the side of a tile in pixels, and the global ids of its tiles.
const (
	tilePixels = 16

	firstTerrainTile = 1
	rampTile         = 7
	startTile        = 9
	massTile         = 10
	wreckTile        = 11
	firstLevelTile   = 17 // and one more for every two levels
)

// GenerateFile returns the map of a recipe as a TMX file, to be changed in Tiled.
// It reads as exactly the map that [Generate] returns.
func GenerateFile(r Recipe) ([]byte, error) {
	p, _, err := generate(r)
	if err != nil {
		return nil, err
	}
	return encodeTMX(p)
}

// Template returns a TMX file to begin a map from: a small duel with one of everything.
func Template() []byte {
	data, err := builtinFiles.ReadFile("template.tmx")
	if err != nil {
		panic(err)
	}
	return data
}

// WriteTileset puts the built-in tileset and its picture into a folder, where
// Tiled looks for them. It replaces no file.
func WriteTileset(dir string) error {
	for _, name := range []string{builtinTileset, "ackack.png"} {
		data, err := builtinFiles.ReadFile(name)
		if err != nil {
			return err
		}
		file, err := os.OpenFile(filepath.Join(dir, name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if errors.Is(err, fs.ErrExist) {
			continue
		}
		if err != nil {
			return err
		}
		_, err = file.Write(data)
		if err = errors.Join(err, file.Close()); err != nil {
			return errors.Join(err, os.Remove(file.Name()))
		}
	}
	return nil
}

//go:embed generated.tmpl
var generatedTemplate string

// generatedFile fills generated.tmpl. None of its text needs escaping.
type generatedFile struct {
	*grid.Map
	Format, Palette    string
	TilePixels, NextID int
	Layers             []generatedLayer
	Objects            []generatedObject
}

type generatedLayer struct {
	ID         int
	Name, Data string
}

type generatedObject struct {
	ID, GID, Side, Seat int
	X, Y                fixed.Dist // in pixels
	Rotation            float64
	Unit                string
}

// encodeTMX writes a painting as Tiled would.
func encodeTMX(p landscape.Painting) ([]byte, error) {
	f := generatedFile{Map: p.Map, Format: fileFormat, Palette: paletteNames[p.Palette], TilePixels: tilePixels, NextID: 1}
	ramps := map[bool]uint32{true: rampTile}
	f.addLayer("terrain", func(i int) uint32 { return firstTerrainTile + uint32(p.Terrain[i]) })
	f.addLayer("height", func(i int) uint32 { return firstLevelTile + uint32(p.Levels[i]/2) })
	f.addLayer("ramps", func(i int) uint32 { return ramps[p.Ramps[i]] })
	for seat, start := range p.Starts {
		f.addObject(start, generatedObject{GID: startTile, Side: 4 * tilePixels, Seat: seat + 1})
	}
	for _, spot := range p.Spots {
		f.addObject(spot, generatedObject{GID: massTile, Side: grid.SpotSize * tilePixels})
	}
	for _, w := range p.Wrecks {
		degrees := float64(w.Heading) * 180 / float64(fixed.Half)
		f.addObject(w.Pos, generatedObject{GID: wreckTile, Side: tilePixels * 3 / 2, Rotation: degrees, Unit: w.Unit})
	}
	var out bytes.Buffer
	err := template.Must(template.New("").Parse(generatedTemplate)).Execute(&out, f)
	return out.Bytes(), err
}

func (f *generatedFile) addLayer(name string, gid func(i int) uint32) {
	var raw []byte
	for i := range f.Terrain {
		raw = binary.LittleEndian.AppendUint32(raw, gid(i))
	}
	var packed bytes.Buffer
	z := zlib.NewWriter(&packed)
	_, _ = z.Write(raw) // a buffer takes all
	_ = z.Close()
	f.Layers = append(f.Layers, generatedLayer{len(f.Layers) + 1, name, base64.StdEncoding.EncodeToString(packed.Bytes())})
}

func (f *generatedFile) addObject(pos fixed.Vec, o generatedObject) {
	const pixel = fixed.Cell / tilePixels
	o.ID = f.NextID
	o.X, o.Y = pos.X/pixel, pos.Y/pixel
	f.Objects = append(f.Objects, o)
	f.NextID++
}
