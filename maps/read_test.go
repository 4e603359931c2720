package maps

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
)

// terrainSigns draws the kinds of terrain, in their order.
const terrainSigns = ".-~#oT"

// sampleTerrain is painted over a plateau in the east, with a ramp in rows 1 to 3.
const sampleTerrain = `
....................
....................
....................
....................
....................
.-~~-...............
.-~~-.........oo....
..............TT....`

const sampleWithCliffs = `
.........##.........
....................
....................
....................
.........##.........
.-~~-....##.........
.-~~-....##...oo....
.........##...TT....`

const externalTileset = `<tileset firstgid="1" source="ackack.tsx"/>`

// sample returns a map file, with its tiles counted from first and written by encode.
func sample(first uint32, encode func([]uint32) string) string {
	var terrain, heights, ramps []uint32
	for y, row := range strings.Fields(sampleTerrain) {
		for x, sign := range row {
			terrain = append(terrain, first+uint32(strings.IndexRune(terrainSigns, sign)))
			heights = append(heights, first+16+uint32(x/10*12))
			if ramps = append(ramps, 0); y >= 1 && y <= 3 && x >= 4 && x < 16 {
				ramps[len(ramps)-1] = first + 6
			}
		}
	}
	return fmt.Sprintf(`<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" width="20" height="8" tilewidth="16" tileheight="16" infinite="0">
 <properties><property name="name" value="Höhe"/><property name="palette" value="ice"/><property name="format" value="1"/></properties>
 <tileset firstgid="%d" source="ackack.tsx"/>
 <layer name="terrain">%s</layer>
 <layer name="height">%s</layer>
 <layer name="ramps">%s</layer>
 <objectgroup name="objects">
  <object id="1" type="start" x="288" y="24"><properties><property name="seat" value="2"/></properties></object>
  <object id="2" type="start" x="24" y="24"><properties><property name="seat" value="1"/></properties></object>
  <object id="3" type="mass" x="285" y="99"/>
  <object id="4" type="wreck" x="96" y="64" rotation="-90"><properties><property name="unit" value="tank"/></properties></object>
 </objectgroup>
</map>
`, first, encode(terrain), encode(heights), encode(ramps))
}

func asCSV(gids []uint32) string {
	return `<data encoding="csv">` + strings.ReplaceAll(strings.Trim(fmt.Sprint(gids), "[]"), " ", ",") + "</data>"
}

func asBase64(compression string) func([]uint32) string {
	return func(gids []uint32) string {
		raw, _ := binary.Append(nil, binary.LittleEndian, gids)
		if compression != "" {
			var packed bytes.Buffer
			z, _ := zstd.NewWriter(&packed)
			w := map[string]io.WriteCloser{"zlib": zlib.NewWriter(&packed), "gzip": gzip.NewWriter(&packed), "zstd": z}[compression]
			_, _ = w.Write(raw)
			_ = w.Close()
			raw = packed.Bytes()
		}
		return fmt.Sprintf("<data encoding=\"base64\" compression=%q>\n  %s\n</data>", compression, base64.StdEncoding.EncodeToString(raw))
	}
}

func edited(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(sample(1, asCSV)) }

func mustRead(t *testing.T, file string) *grid.Map {
	t.Helper()
	m, err := Read([]byte(file))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func at(x, y float64) fixed.Vec { return fixed.Vec{X: toDist(x), Y: toDist(y)} }

func TestStepsBecomeCliffsAndRampsBecomeSlopes(t *testing.T) {
	m := mustRead(t, edited())
	var drawn strings.Builder
	for i, kind := range m.Terrain {
		if i%20 == 0 {
			drawn.WriteByte('\n')
		}
		drawn.WriteByte(terrainSigns[kind])
	}
	if drawn.String() != sampleWithCliffs {
		t.Errorf("got%s\nwant%s", &drawn, sampleWithCliffs)
	}
	ramp := m.Levels[2*20 : 3*20]
	for x := 1; x < len(ramp); x++ {
		if rise := int(ramp[x]) - int(ramp[x-1]); rise < 0 || rise > 5 {
			t.Errorf("the ramp %v rises by %d", ramp, rise)
		}
	}
	if edge := m.Levels[7*20+8:][:4]; edge[0] != 0 || edge[1] >= edge[2] || edge[3] != 24 {
		t.Errorf("the levels across the cliff are %v, want a sharp rise from 0 to 24", edge)
	}
}

func TestObjectsAndPropertiesAreRead(t *testing.T) {
	m := mustRead(t, edited())
	m.Terrain, m.Levels = nil, nil
	want := &grid.Map{
		Name: "Höhe", Palette: grid.Ice, Width: 20, Height: 8,
		Starts: []fixed.Vec{at(1.5, 1.5), at(18, 1.5)},
		Spots:  []fixed.Vec{at(18, 6)},
		Wrecks: []grid.Wreck{{Unit: "tank", Pos: at(6, 4), Heading: 3 * fixed.Quarter}},
	}
	if !reflect.DeepEqual(m, want) {
		t.Errorf("got  %+v\nwant %+v", m, want)
	}
}

func TestEveryWayOfSavingGivesTheSameMap(t *testing.T) {
	tileset, _ := builtinFiles.ReadFile(builtinTileset)
	_, tiles, _ := strings.Cut(string(tileset), "<tileset")
	embedded := `<tileset firstgid="1"` + tiles
	in := func(e encoding.Encoding) string {
		file, _ := e.NewEncoder().String(edited())
		return file
	}
	const start = `type="start" x="24" y="24"`
	want := mustRead(t, edited())
	for name, file := range map[string]string{
		"base64":   sample(1, asBase64("")),
		"zlib":     sample(1, asBase64("zlib")),
		"gzip":     sample(1, asBase64("gzip")),
		"zstd":     sample(1, asBase64("zstd")),
		"firstgid": sample(500, asCSV),
		"tile elements": sample(1, func(gids []uint32) (s string) {
			for _, gid := range gids {
				s += fmt.Sprintf(`<tile gid="%d"/>`, gid)
			}
			return "<data>" + s + "</data>"
		}),
		"flipped": sample(1, func(gids []uint32) string {
			for i := range gids {
				gids[i] |= uint32(i) << 28
			}
			return asCSV(gids)
		}),
		"embedded tileset":   edited(externalTileset, embedded),
		"moved tileset":      edited("ackack.tsx", `..\maps\ackack.tsx`),
		"decoration":         edited(externalTileset, externalTileset+`<tileset firstgid="900" name="flowers"/>`, `csv">0,`, `csv">901,`),
		"groups":             edited(`<layer name="height">`, `<group><group><layer visible="0">`, "<objectgroup", "</group><objectgroup", "</map>", "</group></map>"),
		"shifted objects":    edited(`name="objects"`, `offsety="-8"`, `y="24"`, `y="32"`, `y="99"`, `y="107"`, `y="64"`, `y="72"`),
		"class attribute":    edited(`type="start"`, `class="Start"`),
		"name for class":     edited(`type="mass"`, `name="mass"`),
		"rectangle":          edited(start, `type="start" x="16" y="8" width="16" height="32"`),
		"turned rectangle":   edited(start, `type="start" x="40" y="16" width="16" height="32" rotation="90"`),
		"tile object":        edited(start, `gid="9" x="24" y="24" width="64" height="64"`),
		"tile on its corner": edited(start, `gid="9" x="16" y="32" width="16" height="16"`, externalTileset, strings.Replace(embedded, `objectalignment="center"`, "", 1)),
		"note":               edited("</objectgroup>", `<object x="-50"><text>to do</text></object></objectgroup>`),
		"CRLF and BOM":       "\ufeff" + edited("\n", "\r\n"),
		"UTF-16":             in(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
		"UTF-16, big-endian": in(unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)),
		"Windows-1252":       strings.Replace(in(charmap.Windows1252), "UTF-8", "windows-1252", 1),
	} {
		if got, err := Read([]byte(file)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s gives another map: %v", name, err)
		}
	}
}

func TestMistakesAreNamed(t *testing.T) {
	layer := "<layer>" + asCSV(make([]uint32, 160)) + "</layer>"
	for _, c := range []struct{ file, want string }{
		{"", "not a Tiled map"},
		{`{"type": "map"}`, "not a Tiled map"},
		{"<tileset/>", "not a Tiled map"},
		{strings.Repeat(" ", MaxFileSize+1), "larger than the limit"},
		{"<map>" + strings.Repeat("<a/>", maxTags), "more than 500000 XML tags"},
		{edited("</map>", ""), "broken XML"},
		{edited(`width="20"`, `width="wide"`), `line 2: "wide" is not a number`},
		{edited(`width="20"`, `width="100000"`), "each side must be 8 to 1024"},
		{edited(`width="20"`, `width="21"`), `layer "terrain": it has 160 tiles, but the map has 168`},
		{edited(`tilewidth="16"`, `tilewidth="0"`), "tilewidth"},
		{edited("orthogonal", "isometric"), "must be orthogonal"},
		{edited(`infinite="0"`, `infinite="1"`), "infinite"},
		{edited(`"format" value="1"`, `"format" value="2"`), `format "2"`},
		{edited(`"ice"`, `"snow"`), `the palette cannot be "snow"; the choices are temperate`},
		{edited("Höhe", strings.Repeat("x", 200)), "name is longer"},
		{edited(externalTileset, ""), "0 tilesets"},
		{edited("ackack.tsx", "mine.tsx"), `tileset "mine.tsx": the file is missing`},
		{edited("ackack.tsx", "mine.json"), "must be a .tsx file"},
		{edited(`source="ackack.tsx"/>`, `><tile id="3"><properties><property name="terrain" value="lava"/></properties></tile></tileset>`), `tile 3: terrain cannot be "lava"`},
		{edited(`source="ackack.tsx"/>`, `><tile id="3"><properties><property name="level" value="256"/></properties></tile></tileset>`), "from 0 to 255"},
		{edited(`csv">1,1,`, `csv">1,0,`), "cell (1, 0) has no tile"},
		{edited(`csv">1,1,`, `csv">1,x,`), `tile number 2 is "x"`},
		{edited(`"csv"`, `"base64"`), "cannot be unpacked"},
		{edited(`name="height"`, `name="height" offsetx="16"`), "shifted off the grid"},
		{edited("<objectgroup", strings.Repeat(layer, maxTileLayers)+"<objectgroup"), "at most 32 tile layers"},
		{edited("<objectgroup", "<layer>"+asBase64("zlib")(make([]uint32, 1<<20))+"</layer><objectgroup"), "more tiles than the map's 160"},
		{edited(`type="mass"`, `type="mas"`), `object 3: its class cannot be "mas"`},
		{edited(`type="mass"`, `template="mass.tx"`), "object 3: it uses a template"},
		{edited(`x="285"`, `x="1e30"`), "object 3: it is off the map"},
		{edited(`x="285"`, `x="NaN"`), "object 3: it is off the map"},
		{edited(`x="285"`, `x="48"`), "mass spot at cell (3, 6)"},
		{edited(`type="wreck" x="96" y="64"`, `type="mass" x="270" y="99"`), "objects 3 and 4 overlap"},
		{edited(`"unit"`, `"kind"`), `object 4: a wreck needs the property "unit"`},
		{edited(`type="start"`, `type="mass"`), "no start"},
		{edited(`x="288" y="24"`, `x="160" y="100"`), "start 2, at cell (10, 6), is not on open ground"},
		{edited(`x="288"`, `x="40"`), "less than 4 cells apart"},
		{edited(`"seat" value="2"`, `"seat" value="1"`), "both start seat 1"},
		{edited(`"seat" value="2"`, `"seat" value="9"`), "must be 1 to 8"},
		{edited("</objectgroup>", strings.Repeat(`<object type="mass" x="1" y="1"/>`, 9000)+"</objectgroup>"), "at most 8 starts"},
	} {
		if m, err := Read([]byte(c.file)); m != nil || err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want an error with %q", err, c.want)
		}
	}
}

func TestOpenFindsTheTilesetBesideTheMap(t *testing.T) {
	dir := t.TempDir()
	tileset, _ := builtinFiles.ReadFile(builtinTileset)
	for name, text := range map[string]string{
		"my map.tmx": edited(`name="name"`, `name="author"`),
		"ackack.tsx": strings.Replace(string(tileset), `"forest"`, `"rock"`, 1),
		"broken.tmx": "<map>",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	m, err := Open(filepath.Join(dir, "my map.tmx"))
	if err != nil {
		t.Fatal(err)
	}
	if got := m.At(grid.Cell{X: 14, Y: 7}); m.Name != "my map" || got != grid.Rock {
		t.Errorf("got name %q and terrain %d, want the file's name and its own tileset's rock", m.Name, got)
	}
	for name, want := range map[string]string{"broken.tmx": "broken.tmx: line 1", "absent": "nor a built-in map (twin-fords", ".": "not a plain file"} {
		if _, err := Open(filepath.Join(dir, name)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("opening %s: got %v, want an error with %q", name, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add([]byte(edited()))
	f.Add([]byte(sample(7, asBase64("zlib"))))
	f.Fuzz(func(t *testing.T, data []byte) {
		if m, err := Read(data); err == nil && m.Validate() != nil {
			t.Errorf("read a map that is not valid: %v", m.Validate())
		}
	})
}
