package maps

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"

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
	return encodeTMX(p), nil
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

// encodeTMX writes a painting, whose names need no escaping, as Tiled would.
func encodeTMX(p landscape.Painting) []byte {
	out := fmt.Appendf(nil, `<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" renderorder="right-down" width="%d" height="%d" tilewidth="%d" tileheight="%[3]d" infinite="0" nextlayerid="5" nextobjectid="%d">
 <properties>
  <property name="format" type="int" value="%s"/>
  <property name="name" value="%s"/>
  <property name="palette" value="%s"/>
 </properties>
 <tileset firstgid="1" source="%s"/>
`, p.Width, p.Height, tilePixels, len(p.Starts)+len(p.Spots)+len(p.Wrecks)+1, fileFormat, p.Name, paletteNames()[p.Palette], builtinTileset)
	out = appendLayer(out, p.Map, 1, "terrain", func(i int) uint32 { return firstTerrainTile + uint32(p.Terrain[i]) })
	out = appendLayer(out, p.Map, 2, "height", func(i int) uint32 { return firstLevelTile + uint32(p.Levels[i]/2) })
	out = appendLayer(out, p.Map, 3, "ramps", func(i int) uint32 {
		if p.Ramps[i] {
			return rampTile
		}
		return 0
	})
	return append(appendObjects(out, p.Map), "</map>\n"...)
}

func appendLayer(out []byte, m *grid.Map, id int, name string, gid func(i int) uint32) []byte {
	var raw []byte
	for i := range m.Terrain {
		raw = binary.LittleEndian.AppendUint32(raw, gid(i))
	}
	var packed bytes.Buffer
	z := zlib.NewWriter(&packed)
	_, _ = z.Write(raw) // a buffer takes all
	_ = z.Close()
	return fmt.Appendf(out, ` <layer id="%d" name="%s" width="%d" height="%d">
  <data encoding="base64" compression="zlib">
   %s
  </data>
 </layer>
`, id, name, m.Width, m.Height, base64.StdEncoding.EncodeToString(packed.Bytes()))
}

func appendObjects(out []byte, m *grid.Map) []byte {
	out = append(out, " <objectgroup id=\"4\" name=\"objects\">\n"...)
	id := 0
	object := func(gid, pixels int, pos fixed.Vec, heading fixed.Angle, property string) {
		const pixel = fixed.Cell / tilePixels
		id++
		out = fmt.Appendf(out, `  <object id="%d" gid="%d" x="%d" y="%d" width="%d" height="%[5]d"`, id, gid, pos.X/pixel, pos.Y/pixel, pixels)
		if heading != 0 {
			out = fmt.Appendf(out, ` rotation="%s"`, strconv.FormatFloat(float64(heading)*180/float64(fixed.Half), 'f', -1, 64))
		}
		if property == "" {
			out = append(out, "/>\n"...)
			return
		}
		out = fmt.Appendf(out, ">\n   <properties>\n    <property %s/>\n   </properties>\n  </object>\n", property)
	}
	for seat, start := range m.Starts {
		object(startTile, 4*tilePixels, start, 0, fmt.Sprintf(`name="seat" type="int" value="%d"`, seat+1))
	}
	for _, spot := range m.Spots {
		object(massTile, grid.SpotSize*tilePixels, spot, 0, "")
	}
	for _, wreck := range m.Wrecks {
		object(wreckTile, tilePixels*3/2, wreck.Pos, wreck.Heading, fmt.Sprintf(`name="unit" value="%s"`, wreck.Unit))
	}
	return append(out, " </objectgroup>\n"...)
}
