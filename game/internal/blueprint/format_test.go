package blueprint

import (
	"errors"
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/sim/grid"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// firstVersion is never changed: every later game must read it as sample.
func firstVersion() string { return string(must(os.ReadFile("testdata/version-1.toml"))) }

func sample() Blueprint {
	return Blueprint{Name: "Zoë’s yard", Buildings: []Building{
		{"extractor", grid.Cell{}, 2, grid.AnySide, Extractor},
		{"generator", grid.Cell{X: 2}, 2, grid.AnySide, Energy},
		{"land_factory2", grid.Cell{Y: 3}, 5, grid.East, LandFactory},
		{"reactor", grid.Cell{X: 4, Y: -4}, 4, grid.AnySide, Energy},
		{"aa_turret", grid.Cell{X: 6}, 2, grid.AnySide, AntiAir},
	}}
}

func TestTheFirstVersionReadsAlikeHoweverItIsSaved(t *testing.T) {
	clean := firstVersion()
	windows := strings.ReplaceAll(clean, "\n", "\r\n")
	for how, file := range map[string]string{
		"clean":        clean,
		"CRLF and BOM": "\ufeff" + windows,
		"UTF-16":       must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)),
		"Windows-1252": must(charmap.Windows1252.NewEncoder().String(windows)),
	} {
		if got, err := Parse([]byte(file)); err != nil || !reflect.DeepEqual(got, sample()) {
			t.Errorf("%s: got %+v, %s", how, got, lang.Error(err))
		}
	}
}

func TestThisVersionWritesTheSample(t *testing.T) {
	if got := string(must(new(sample()).Encode())); got != firstVersion() {
		t.Errorf("got\n%s", got)
	}
}

func TestBuildingsMayHaveHeadersAndLackRoles(t *testing.T) {
	got := must(Parse([]byte("version = 1\n[[buildings]]\nunit = 'radar'\nat = [1, 2]\nsize = 2\n")))
	want := []Building{{Unit: "radar", Corner: grid.Cell{X: 1, Y: 2}, Size: 2}}
	if !reflect.DeepEqual(got.Buildings, want) {
		t.Errorf("got %+v", got)
	}
}

func TestAMistakeIsNamedWithItsLine(t *testing.T) {
	for _, c := range []struct{ right, wrong, says string }{
		{"version = 1\n", "", "version is missing"},
		{"version = 1", "version = 0", "line 1: version is"},
		{"'east'", "'eats'", `line 6: buildings.door cannot be "eats"`},
		{"size = 4", "sise = 4", "line 7: buildings.sise is not a known field"},
		{"size = 4", "size = 9", "line 7: buildings.size is 9, but must be from 1 to 8"},
		{"[2, 0]", "[2.5, 0]", "line 5: buildings.at is 2.5, but must be a whole number"},
		{"[2, 0]", "[2]", "line 5: buildings.at must be two numbers"},
		{"[6, 0]", "[3, 1]", "line 8: this building overlaps the one on line 5"},
		{"'reactor'", `"a\u001b[2J"`, "line 7: buildings.unit must be a unit's key"},
		{"'aa_turret', at", "'aa_turret' at", "line 8: cannot read"},
		{"buildings = [", "buildings = [1,", "line 3: buildings must be a list"},
		{"buildings = [", "buildings = [" + strings.Repeat("{},", MaxBuildings), "the limit of 255"},
		{"\n]", "\n]\n#" + strings.Repeat(" ", MaxFileSize), "larger than 128 kB"},
	} {
		_, err := Parse([]byte(strings.Replace(firstVersion(), c.right, c.wrong, 1)))
		if got := lang.Error(err); !strings.Contains(got, c.says) || errors.Is(err, ErrNewer) {
			t.Errorf("got %q, want %q", got, c.says)
		}
	}
}

func TestANewerFormatIsNotTakenForBroken(t *testing.T) {
	for _, rest := range []string{"", "walls = 3", "no longer TOML", strings.Repeat("#\n", MaxFileSize)} {
		if _, err := Parse([]byte("version = 2\n" + rest)); !errors.Is(err, ErrNewer) {
			t.Errorf("with %.20q: %s", rest, lang.Error(err))
		}
	}
}

func TestTheLargestBlueprintFitsItsFileInUTF16(t *testing.T) {
	b := Blueprint{Name: strings.Repeat("𝄞", MaxName)}
	for i := range int32(MaxBuildings) {
		key := fmt.Sprintf("%0*d", maxUnit, i)
		b.Buildings = append(b.Buildings, Building{key, grid.Cell{X: 2*i - 1024, Y: -1024}, 2, grid.North, LandFactory})
	}
	file := must(unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().Bytes(must(b.Encode())))
	if got, err := Parse(file); !reflect.DeepEqual(got, b) {
		t.Errorf("it reads otherwise: %s", lang.Error(err))
	}
}

func FuzzWhatIsReadCanBeWrittenAndLaid(f *testing.F) {
	f.Add([]byte(firstVersion()))
	f.Add([]byte("version = 1\nname = \"'\\\"\\n{{.Name}}\\u202e\"\n" +
		"[[buildings]]\nunit = 'tank'\nat = [-9, 2]\nsize = 1\n"))
	f.Add([]byte("version=1\nbuildings=[{unit='reactor',at=[0,0],size=1},{unit='storage',at=[1,0],size=1,door='west'}]"))
	r, menu := usual("engineer2")
	f.Fuzz(func(t *testing.T, data []byte) {
		b, err := Parse(data)
		if err != nil {
			if lang.Error(err) == "" {
				t.Error("it is refused without a word")
			}
			return
		}
		if again, err := Parse(must(b.Encode())); !reflect.DeepEqual(again, b) {
			t.Errorf("%+v comes back as %+v, %v", b, again, err)
		}
		requireApart(t, b.Fit(r, menu).Facing(grid.West))
	})
}
