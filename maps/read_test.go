package maps

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	_ "embed"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/ackack-rts/ackack/assets/lang"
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

// The sample as Tiled writes it, with verbs where the tiles go.
var (
	//go:embed testdata/sample.tmx.fmt
	xmlFormat string
	//go:embed testdata/sample.tmj.fmt
	jsonFormat string
)

const externalTileset = `<tileset firstgid="1" source="ackack.tsx"/>`

// sample returns a map file, with its tiles counted from first and written by encode.
func sample(first uint32, encode func([]uint32) string) string {
	var terrain, heights, ramps []uint32
	for y, row := range strings.Fields(sampleTerrain) {
		for x, sign := range row {
			terrain = append(terrain, first+uint32(strings.IndexRune(terrainSigns, sign)))
			heights = append(heights, first+16+uint32(x/10*12))
			ramps = append(ramps, 0)
			if y >= 1 && y <= 3 && x >= 4 && x < 16 {
				ramps[len(ramps)-1] = first + 6
			}
		}
	}
	return fmt.Sprintf(xmlFormat, first, encode(terrain), encode(heights), encode(ramps))
}

func csv(gids []uint32) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(gids), "[]"), " ", ",")
}

func asCSV(gids []uint32) string { return `<data encoding="csv">` + csv(gids) + "</data>" }

func asBase64(compression string) func([]uint32) string {
	return func(gids []uint32) string {
		raw, _ := binary.Append(nil, binary.LittleEndian, gids)
		if compression != "" {
			var packed bytes.Buffer
			z, _ := zstd.NewWriter(&packed)
			writers := map[string]io.WriteCloser{"zlib": zlib.NewWriter(&packed), "gzip": gzip.NewWriter(&packed), "zstd": z}
			w := writers[compression]
			_, _ = w.Write(raw)
			_ = w.Close()
			raw = packed.Bytes()
		}
		text := base64.StdEncoding.EncodeToString(raw)
		return fmt.Sprintf("<data encoding=\"base64\" compression=%q>\n  %s\n</data>", compression, text)
	}
}

func edited(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(sample(1, asCSV)) }

// infinite returns the sample as an infinite map that begins at the given tile, with more in each layer.
func infinite(x, y int, more string) string {
	file := sample(1, func(gids []uint32) (s string) {
		for row := range 2 {
			s += fmt.Sprintf(`<chunk x="%d" y="%d" width="20" height="4">%s</chunk>`, x, y+4*row, csv(gids[80*row:][:80]))
		}
		return `<data encoding="csv">` + s + more + "</data>"
	})
	return strings.NewReplacer(`infinite="0"`, `infinite="1"`, `width="20" height="8"`, `width="3" height="3"`,
		`name="objects"`, fmt.Sprintf(`offsetx="%d" offsety="%d"`, 16*x, 16*y)).Replace(file)
}

// sampleJSON is the sample as Tiled writes it in JSON.
func sampleJSON() string {
	var layers [][]uint32
	sample(1, func(gids []uint32) string {
		layers = append(layers, gids)
		return ""
	})
	return fmt.Sprintf(jsonFormat, csv(layers[0]), csv(layers[1]), strings.Fields(asBase64("gzip")(layers[2]))[3])
}

func mustRead(t *testing.T, file string) *grid.Map {
	t.Helper()
	m, err := Read([]byte(file))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func requireError(t *testing.T, file, want string) {
	t.Helper()
	if m, err := Read([]byte(file)); m != nil || !strings.Contains(lang.Error(err), want) {
		t.Errorf("got %v, want an error with %q", err, want)
	}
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
	in := func(e encoding.Encoding, declared string) string {
		file, _ := e.NewEncoder().String(edited("UTF-8", declared))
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
		"embedded tileset": edited(externalTileset, embedded),
		"moved tileset":    edited("ackack.tsx", `..\maps\ackack.tsx`),
		"decoration":       edited(externalTileset, externalTileset+`<tileset firstgid="900"/>`, `csv">0,`, `csv">901,`),
		"groups": edited(`<layer name="height">`, `<group><group><layer visible="0">`,
			"<objectgroup", "</group><objectgroup", "</map>", "</group></map>"),
		"shifted objects": edited(`name="objects"`, `offsety="-8"`,
			`y="24"`, `y="32"`, `y="99"`, `y="107"`, `y="64"`, `y="72"`),
		"class attribute":  edited(`type="start"`, `class="Start"`),
		"name for class":   edited(`type="mass"`, `name="mass"`),
		"rectangle":        edited(start, `type="start" x="16" y="8" width="16" height="32"`),
		"turned rectangle": edited(start, `type="start" x="40" y="16" width="16" height="32" rotation="90"`),
		"tile object":      edited(start, `gid="9" x="24" y="24" width="64" height="64"`),
		"tile on its corner": edited(start, `gid="9" x="16" y="32" width="16" height="16"`,
			externalTileset, strings.Replace(embedded, `objectalignment="center"`, "", 1)),
		"unclassed object": edited("</objectgroup>", `<object name="idea" x="-50"/></objectgroup>`),
		"infinite":         infinite(-37, 5, ""),
		"all shifted": edited(`<layer name="terrain">`, `<group offsetx="-21.5" offsety="48"><layer name="terrain">`,
			"</map>", "</group></map>"),
		"shifted ramps": edited(`name="ramps">`, `name="ramps" offsetx="64" offsety="16" width="12" height="3">`+
			asCSV(slices.Repeat([]uint32{7}, 36))+`</layer><layer visible="0">`),
		"all hidden": edited("<layer ", `<layer visible="0" `, "<objectgroup", `<objectgroup visible="0"`),
		"hidden draft": edited("</map>", `<group visible="0"><layer>`+asCSV(slices.Repeat([]uint32{3}, 160))+
			`</layer><objectgroup><object type="mass" x="48" y="48"/></objectgroup></group></map>`),
		"upper case": edited("ackack.tsx", "ACKACK.TSX", `"palette" value="ice"`, `"Palette" value="ICE"`,
			`"unit" value="tank"`, `"Unit" value="Tank"`),
		"JSON":               sampleJSON(),
		"JSON with BOM":      "\ufeff" + strings.ReplaceAll(sampleJSON(), "\n", "\r\n"),
		"note":               edited("</objectgroup>", `<object x="-50"><text>to do</text></object></objectgroup>`),
		"CRLF and BOM":       "\ufeff" + edited("\n", "\r\n"),
		"UTF-16":             in(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "UTF-8"),
		"UTF-16, big-endian": in(unicode.UTF16(unicode.BigEndian, unicode.UseBOM), "UTF-16"),
		"Windows-1252":       in(charmap.Windows1252, "windows-1252"),
		"Latin-1":            in(charmap.ISO8859_1, "ISO-8859-1"),
		"BOM over a name":    in(unicode.UTF8BOM, "windows-1252"),
		"unmarked UTF-16":    in(unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), "UTF-8"),
		"unmarked UTF-16LE":  in(unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), "UTF-8"),
		"1252, named UTF-8":  in(charmap.Windows1252, "UTF-8"),
		"UTF-8, named 1252":  in(unicode.UTF8, "windows-1252"),
		"1252 by an alias":   in(charmap.Windows1252, "cp1252"),
		"two marks":          "\ufeff\ufeff" + edited(),
	} {
		if got, err := Read([]byte(file)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s gives another map: %v", name, err)
		}
	}
}

func TestMistakesAreNamed(t *testing.T) {
	layer := "<layer>" + asCSV(make([]uint32, 160)) + "</layer>"
	withLayers := func(layers string) string { return edited("<objectgroup", layers+"<objectgroup") }
	withTile := func(property string) string {
		return edited(`source="ackack.tsx"/>`, `><tile id="3"><properties>`+property+`</properties></tile></tileset>`)
	}
	for _, c := range []struct{ file, want string }{
		{"", "not a Tiled map"},
		{`{"type": "tileset"}`, "not a Tiled map"},
		{"{\n\"type\": map}", "line 2: broken JSON"},
		{`{"type": "map", "width": "wide"}`, `"width" cannot be this string`},
		{`{"type": "map", "layers": [` + strings.Repeat("0,", maxElements) + "0]}", "more than 500000 elements"},
		{`{"type": "map", "layers": ` + strings.Repeat(`[{"layers":`, maxNesting), "nests more than 100 levels"},
		{edited("<objectgroup", strings.Repeat("<group>", maxNesting)+"<objectgroup"), "nests more than 100 levels"},
		{"<tileset/>", "not a Tiled map"},
		{strings.Repeat(" ", maxFileSize+1), "larger than the limit"},
		{"<map>" + strings.Repeat("<a/>", maxElements), "more than 500000 elements"},
		{edited("</map>", ""), "broken XML"},
		{edited(`width="20"`, `width="wide"`), `line 2: "wide" is not a number`},
		{edited(`width="20"`, `width="100000"`), "each side must be 8 to 1024"},
		{edited(`width="20"`, `width="21"`), `layer "terrain": it has 160 tiles, but its size asks for 168`},
		{edited(`tilewidth="16"`, `tilewidth="0"`), "tilewidth"},
		{edited("orthogonal", "isometric"), "must be orthogonal"},
		{edited(`name="ramps"`, `name="ramps" width="5000"`), "each side must be 1 to 1024"},
		{withLayers(strings.Repeat(`<layer width="1024" height="1024"/>`, 17)), "more than 16777216 tiles together"},
		{infinite(0, 0, `<chunk x="2000" y="0" width="1" height="1">1</chunk>`), "reaches from (0, 0) to (2000, 7)"},
		{infinite(0, 0, `<chunk x="2000000000" y="0" width="1" height="1">1</chunk>`), "as far out as"},
		{edited(`"format" value="1"`, `"format" value="2"`), `format "2"`},
		{edited(`"ice"`, `"snow"`), `the palette cannot be "snow"; the choices are temperate`},
		{edited("Höhe", strings.Repeat("x", 200)), "name is longer"},
		{edited(externalTileset, ""), "a map of another game; begin from the template"},
		{edited("ackack.tsx", "mine.tsx"), `tileset "mine.tsx": the file is missing`},
		{edited("ackack.tsx", "/etc/passwd"), "must be a .tsx or .tsj file"},
		{withTile(`<property name="terrain" value="lava"/>`), `tile 3: terrain cannot be "lava"`},
		{withTile(`<property name="level" value="256"/>`), "from 0 to 255"},
		{edited(`csv">1,1,`, `csv">1,0,`), `cell (1, 0) has no tile with the property "terrain"; paint ground`},
		{edited(`csv">1,1,`, `csv">1,x,`), `tile number 2 is "x"`},
		{edited(`"csv"`, `"base64"`), "cannot be unpacked"},
		{edited(`name="height"`, `name="height" offsetx="NaN"`), "offset is too large"},
		{edited("<objectgroup", strings.Repeat(layer, maxTileLayers)+"<objectgroup"), "at most 32 tile layers"},
		{withLayers("<layer>" + asBase64("zlib")(make([]uint32, 1<<20)) + "</layer>"), "more tiles than the 160"},
		{withLayers("<layer>" + asBase64("zstd")(make([]uint32, 1<<20)) + "</layer>"), "more tiles than the 160"},
		{edited(`type="mass"`, `type="mas"`), `object 3: its class cannot be "mas"`},
		{edited(`type="mass"`, `template="mass.tx"`), "object 3: template \"mass.tx\": the file is missing"},
		{edited(`x="285"`, `x="1e30"`), "object 3: it is off the map"},
		{edited(`x="285"`, `x="NaN"`), "object 3: it is off the map"},
		{edited(`x="285"`, `x="48"`), "mass spot at cell (3, 6)"},
		{edited(`type="wreck" x="96" y="64"`, `type="mass" x="270" y="99"`), "objects 3 and 4 overlap"},
		{edited(`"unit"`, `"kind"`), `object 4: a wreck needs the property "unit"`},
		{edited(`type="start"`, `type="mass"`), "no start"},
		{edited(`x="288" y="24"`, `x="160" y="100"`), "start 2, at cell (10, 6), is not on open ground"},
		{edited(`x="288"`, `x="40"`), "less than 4 cells apart"},
		{edited(`"seat" value="2"`, `"seat" value="1"`),
			`both start seat 1; change the property "seat" of the one at cell (1, 1)`},
		{edited(`"seat" value="2"`, `"seat" value="9"`), "must be 1 to 8"},
		{withLayers("<objectgroup>" + strings.Repeat(`<object type="mass"/>`, 9000) + "</objectgroup>"), "at most 8 starts"},
	} {
		requireError(t, c.file, c.want)
	}
}

func TestOpenFindsTheTilesetBesideTheMap(t *testing.T) {
	dir := t.TempDir()
	tileset, _ := builtinFiles.ReadFile(builtinTileset)
	put(t, dir, "my map.tmx", edited(`name="name"`, `name="author"`))
	put(t, dir, "ackack.tsx", strings.Replace(string(tileset), `"forest"`, `"rock"`, 1))
	put(t, dir, "broken.tmx", "<map>")
	m, err := Open(filepath.Join(dir, "my map.tmx"))
	if err != nil {
		t.Fatal(err)
	}
	if got := m.At(grid.Cell{X: 14, Y: 7}); m.Name != "my map" || got != grid.Rock {
		t.Errorf("got name %q and terrain %d, want the file's name and its own tileset's rock", m.Name, got)
	}
	for name, want := range map[string]string{
		"broken.tmx": "broken.tmx: line 1", "absent": "nor a built-in map (twin-fords", ".": "not a plain file",
	} {
		if _, err := Open(filepath.Join(dir, name)); !strings.Contains(lang.Error(err), want) {
			t.Errorf("opening %s: got %v, want an error with %q", name, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add([]byte(edited()))
	f.Add([]byte(sample(7, asBase64("zlib"))))
	f.Add([]byte(sample(7, asBase64("zstd"))))
	f.Add([]byte(infinite(-3, 2, "")))
	f.Add([]byte(sampleJSON()))
	f.Add([]byte(templated))
	f.Add([]byte(`<map orientation="orthogonal" infinite="1" tilewidth="1" tileheight="1"><tileset firstgid="1">
<tile id="0"><properties><property name="terrain" value="ground"/></properties></tile></tileset>
<layer><data><chunk width="1" height="1"><tile gid="1"/></chunk></data></layer></map>`))
	files := os.DirFS(project(f))
	f.Fuzz(func(t *testing.T, data []byte) {
		m, _, err := read(data, "fuzz", folder{files: files, home: "maps"})
		if err != nil {
			return
		}
		if err := m.Validate(); err != nil {
			t.Fatalf("read a map that is not valid: %v", err)
		}
		Check(m)
	})
}
