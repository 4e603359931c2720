package scene

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/sim/play"
)

const sample = `size = [48, 32]
seconds = 8
fog = false
ground = [{ terrain = "water", from = [30, 0], to = [34, 10] }]
units = [
  { name = "tanks", seat = 0, type = "tank", at = [10, 20], count = 3 },
  { name = "foe", seat = 1, type = "engineer", at = [20.5, 20], hold_fire = true },
  { name = "works", type = "land_factory", at = [6.5, 6.5] },
  { name = "builder", type = "engineer", at = [14, 6] },
]
wrecks = [{ name = "hulk", type = "tank", at = [16, 8] }]
orders = [
  { second = 0.1, units = "tanks", do = "attack", target = "foe" },
]
expect = [
  { units = "foe", alive = 0 },
]
`

func TestMistakesNameTheirLineAndKey(t *testing.T) {
	const order, expectation = `units = "tanks", do = "attack", target = "foe"`, `units = "foe", alive = 0`
	for _, c := range []struct{ old, new, want string }{
		{"size =", "version = 2\nnovelty = 1\nsize =", `line 1: version is "2", but this game reads versions 1 to 1`},
		{"size =", "sise =", `line 1: sise is not a known field; did you mean "size"?`},
		{"size = [48, 32]", "", "the scene needs a size"},
		{"size = [48, 32]", "size = 48", "line 1: size must be two numbers"},
		{"size = [48, 32]", "size = [48, 32, 1]", "line 1: size must be two numbers"},
		{"size = [48, 32]", "size = [48, 1e9]", "line 1: size is 1e9, but must be from 8 to 2048"},
		{"size = [48, 32]", "size = [48, 32]\nmap = 'meadow'", "line 1: size is for flat ground"},
		{"size = [48, 32]", "map = 'moon'", "line 1: map: it is not there"},
		{"fog = false", "rules = 'mine.toml'", "line 3: rules: it is not there"},
		{"fog = false", "fog = 'no'", "line 3: fog must be true or false"},
		{"fog = false", "fog = no", `line 3: cannot read "fog = no": write words in quotes`},
		{"fog = false", "seconds = 9", "line 3: seconds is already defined on line 2"},
		{"fog = false", "teams = [0, 8]", "line 3: teams is 8, but must be from 0 to 7"},
		{"fog = false", "teams = [0, 0]", `line 13: orders.target is "foe", a friend, but "attack" needs an enemy`},
		{"fog = false", "spots = [[31, 4]]", "line 3: spots needs a mass spot at [31, 4], but that is not free ground"},
		{"seconds = 8", "seconds = 0", "line 2: seconds is 0, but must be from 0.1 to 10800"},
		{"seconds = 8", "seconds = nan", "line 2: seconds is nan"},
		{`"water"`, `"watre"`, `line 4: ground.terrain cannot be "watre"`},
		{"to = [34, 10]", "to = [34, 33]", "line 4: ground.to is 33, but must be from 0 to 32"},
		{"to = [34, 10]", "to = [30, 10]", "line 4: ground.to must be east and south of from"},
		{"to = [34, 10]", "to = [34, 10], level = 1.5", "line 4: ground.level is 1.5, but must be a whole number"},
		{"[30, 0], to = [34, 10]", "[0, 0], to = [48, 32]", "line 4: ground leaves no cell"},
		{"ground = [{", "ground = [7, {", "line 4: ground must be a list of tables"},
		{`"tank", at = [10`, `"tnak", at = [10`,
			`line 6: units.type names "tnak", which is not a unit; did you mean "tank"?`},
		{"at = [10, 20], ", "", "line 6: units.at is missing"},
		{"at = [10, 20]", "at = [100, 20]", "line 6: units.at is 100, but must be from 0 to 48"},
		{"count = 3", "cuont = 3", `line 6: units.cuont is not a known field; did you mean "count"?`},
		{"count = 3", "count = '3'", "line 6: units.count must be a number"},
		{"count = 3", "count = 100001", "line 6: units.count is 100001, but must be from 1 to 100000"},
		{"count = 3", "count = 100000, spacing = 0", "line 8: units.count goes past the limit of 100000 units for a seat"},
		{"count = 3", "count = 9000", "line 6: units.count is more than fit"},
		{"count = 3", "health = 301", "line 6: units.health is 301, but must be from 1 to 300"},
		{"count = 3", "door = 'west'", "line 6: units.door is only for factories"},
		{"seat = 1", "seat = 8", "line 7: units.seat is 8, but must be from 0 to 7"},
		{"[6.5, 6.5]", "[31.5, 6.5]", "line 8: units.at: no room for land_factory at cell (31, 6)"},
		{"[6.5, 6.5]", "[10.5, 20.5]", "line 8: units.at: no room for land_factory"},
		{`name = "builder"`, `name = "tanks", seat = 2`, `line 13: orders.units is "tanks", which several seats have`},
		{"second = 0.1", "second = 8.1", "line 13: orders.second is 8.1, but the scene ends at second 8"},
		{`"attack"`, `"atack"`, `did you mean "attack"?`},
		{`target = "foe"`, `target = "fo"`,
			`line 13: orders.target is "fo", but no units have that name; did you mean "foe"?`},
		{order, `units = "tanks"`, "line 13: orders.do is missing"},
		{order, `do = "stop"`, `line 13: orders.units is missing; "stop" needs it`},
		{order, `units = "tanks", do = "move"`, `line 13: orders.at is missing; "move" needs it, or else line`},
		{order, `units = "tanks", do = "move", line = [[1, 1]]`, "line 13: orders.line must have 2 to 64 places"},
		{order, `units = "tanks", do = "move", line = [1, 1]`, "line 13: orders.line must be a list of places"},
		{order, `units = "tanks", do = "retreat", share = 40`, `line 13: orders.at is missing; "retreat" needs it`},
		{order, `units = "tanks", do = "guard", target = "foe"`, `an enemy, but "guard" needs a friend`},
		{order, `units = "tanks", do = "repair", target = "works"`, `orders.do is "repair", which none of "tanks" can do`},
		{order, `units = "builder", do = "produce", type = "tank"`, `which none of "builder" can do`},
		{order, `units = "works", do = "produce", type = "bomber"`,
			`orders.type is "bomber", which none of "works" can make`},
		{order, `units = "builder", do = "reclaim", target = "hulks"`, `no wrecks have that name; did you mean "hulk"?`},
		{expectation, `units = "foe"`, "line 16: expect.alive is missing, and the expectation checks nothing"},
		{expectation, `units = "foe", within = 3`, "line 16: expect.of is missing"},
		{expectation, `units = "foe", of = [3, 3]`, "line 16: expect.within is missing"},
		{expectation, `mass = 3`, "line 16: expect.seat is missing"},
		{expectation, `alive = { at_least = 2, at_most = 1 }`, "line 16: expect.alive must have at_least"},
		{expectation, `alive = { atleast = 2 }`, `expect.alive.atleast is not a known field; did you mean "at_least"?`},
		{expectation, `alive = 1, second = 5, until = 4`, "line 16: expect.second must not be later"},
		{expectation, `alive = 1, by = 5, until = 4`, "line 16: expect.by cannot go with until"},
		{sample, "# nothing", "the scene is empty"},
	} {
		if !strings.Contains(sample, c.old) {
			t.Fatalf("the sample lacks %q", c.old)
		}
		s, err := Parse([]byte(strings.Replace(sample, c.old, c.new, 1)), sources())
		if err == nil {
			_, err = Stage(s)
		}
		if got := lang.Error(err); !strings.Contains(got, c.want) {
			t.Errorf("with %s: got %q, want %q", c.new, got, c.want)
		}
	}
}

func TestWhatIsLikelyASlipIsAWarning(t *testing.T) {
	const order = `units = "tanks", do = "attack", target = "foe"`
	for _, c := range []struct{ old, new, want string }{
		{order, `units = "tanks", do = "stop", at = [1, 1]`, `line 13: orders.at means nothing to "stop"`},
		{order, `units = "builder", do = "build", type = "extractor", at = [20, 6]`, "line 13: orders.at is no site"},
		{"count = 3", "count = 30, abreast = 30", "line 6: units.count is more than fit"},
	} {
		warnings := parse(t, strings.Replace(sample, c.old, c.new, 1)).Warnings
		if len(warnings) != 1 || !strings.Contains(lang.Message(warnings[0]), c.want) {
			t.Errorf("with %s: got %v, want %q", c.new, warnings, c.want)
		}
	}
}

func TestLimitsAreKept(t *testing.T) {
	many := func(key, entry string, n int) string {
		return fmt.Sprintf("size = [2048, 2048]\n%s = [%s]", key, strings.Repeat(entry+",", n))
	}
	for want, text := range map[string]string{
		"at most 8388608 bytes":        strings.Repeat(" ", MaxFileSize+1),
		"100000 entries in a list":     many("units", "1", MaxEntries+1),
		"limit of 1000 entries":        many("expect", "{alive=0}", MaxExpectations+1),
		"painted cells":                many("ground", "{from=[0,0],to=[2048,2048]}", 17),
		"limit of 20000 wrecks":        many("wrecks", "{type='tank',at=[0,0],count=10001}", 2),
		"size must be two numbers":     "size = " + strings.Repeat("[", 1000) + strings.Repeat("]", 1000),
		"past the limit of 8 entries ": many("teams", "0", 9),
	} {
		if _, err := Parse([]byte(text), sources()); !strings.Contains(lang.Error(err), want) {
			t.Errorf("got %q, want %q", lang.Error(err), want)
		}
	}
}

func TestAFileReadsTheSameHoweverItIsSavedOrSpelt(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(sample)
	if err != nil {
		t.Fatal(err)
	}
	head, _, _ := strings.Cut(sample, "orders = [")
	want := played(t, sample).checksum()
	for name, text := range map[string]string{
		"a byte order mark": "\ufeff" + sample,
		"CRLF":              strings.ReplaceAll(sample, "\n", "\r\n"),
		"UTF-16":            utf16,
		"decimals":          "version = 1.0\n" + strings.NewReplacer("= 3 ", "= 3.0 ", "[48,", "[48.0,").Replace(sample),
		"second 0":          strings.Replace(sample, "second = 0.1", "second = 0", 1),
		"headers": head + "[[orders]]\nunits = 'tanks'\ndo = 'attack'\ntarget = 'foe'\n" +
			"[[expect]]\nalive = 1\n[[expect]]\n[expect.alive]\nat_least = 1\n",
	} {
		if got := played(t, text).checksum(); got != want {
			t.Errorf("with %s the checksum is %v, want %v", name, got, want)
		}
	}
	if played(t, "seed = 2\n"+sample).checksum() == want {
		t.Error("the seed changes nothing")
	}
}

func TestScenesAreToldFromRules(t *testing.T) {
	for text, want := range map[string]bool{
		sample: true, sample[:100]: true, "map = 'meadow'": true, assets.RulesText(): false, "[unit.tank]": false, "": false,
	} {
		if got := Resembles([]byte(text)); got != want {
			t.Errorf("%.30q: got %v", text, got)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(sample))
	f.Add([]byte(everyCommand))
	f.Add([]byte("map = 'meadow'\n[[units]]\ntype = 'extractor'\nat = [10, 10]\n[[expect]]\nseat = 5\nmass.at_most = 1\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		s, err := Parse(data, sources())
		if err != nil {
			if text := lang.Error(err); text == "" || strings.Contains(text, "<no value>") {
				t.Fatalf("the mistake reads %q", text)
			}
			return
		}
		if err := s.Map.Validate(); err != nil {
			t.Fatal(lang.Error(err))
		}
		s.Bounds(s.Map)
		var units int32
		for i := range s.groups {
			units += s.groups[i].count
		}
		if units > 500 || len(s.Map.Terrain) > 1<<16 { // too slow to play so often
			return
		}
		if r, err := Stage(s); err == nil {
			for game := (play.Game{World: r.World, Director: r}); !r.Over() && r.World.Tick() < 3; {
				game.Step()
			}
		}
	})
}
