package rules

import (
	"encoding/binary"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/grid"
)

// sample is a file of version 1, and sample2 says the same in version 2.
const sample = `version = 1
commander = "boss"
gravity = 6.25
wreck_percent = 60

[unit.boss]
name = "Großer Boss"
class = "land"
tier = 1
mass = 2000
energy = 0.5
work = 6000
health = 8000
size = 1
radius = 0.7
height = 1.5
speed = 1.3
acceleration = 2.1
turn = 900
sight = 15
build_power = 10
build_range = 6
builds = ["mine", "yard"]
makes_energy = 20

[unit.boss.weapon]
kind = "missile"
targets = ["surface", "sky"]
damage = 100
reload = 1.5
range = 9
speed = 20
homing = 450

[unit.boss.blast]
damage = 3000
radius = 12

[unit.plane]
name = "Plane"
art = "bomber"
class = "air"
tier = 2
mass = 1
energy = 1
work = 1
health = 1
radius = 1
height = 1
speed = 1
acceleration = 1
turn = 1
altitude = 4
sight = 1

[unit.yard]
name = "Yard"
class = "building"
tier = 3
mass = 2
energy = 2
work = 2
health = 2
size = 5
height = 2
sight = 2
build_power = 20
builds = ["plane"]
shield = { strength = 700, radius = 5, regain = 60, restart = 20 }

[unit.mine]
name = "Mine"
class = "building"
tier = 1
mass = 3
energy = 3
work = 3
health = 3
size = 2
height = 3
sight = 3
on_spot = true
`

var sample2 = strings.NewReplacer(
	"version = 1", "version = 2",
	"class = \"land\"", "movement.kind = 'drive'",
	"class = \"air\"", "movement.kind = 'fly'",
	"class = \"building\"", "",
	"\nspeed = 1", "\nmovement.speed = 1",
	"acceleration", "movement.acceleration",
	"turn", "movement.turn",
	"altitude", "movement.altitude",
	"build_", "build.",
	"builds", "build.builds",
	"makes_", "income.",
	"weapon]", "weapons.main]",
).Replace(sample)

// edited replaces the first of each pair of texts in the sample by the second.
func edited(t *testing.T, pairs ...string) string {
	t.Helper()
	text := sample
	for i := 0; i < len(pairs); i += 2 {
		if !strings.Contains(text, pairs[i]) {
			t.Fatalf("the sample has no %q", pairs[i])
		}
		text = strings.Replace(text, pairs[i], pairs[i+1], 1)
	}
	return text
}

func mustParse(t *testing.T, text string) *Rules {
	t.Helper()
	r, err := Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestNumbersAreCompiledToTicksAndFixedPoint(t *testing.T) {
	r := mustParse(t, sample)
	want := Unit{
		Key: "boss", Name: "Großer Boss", Art: "boss", Layer: Surface, Tier: 1,
		Cost: Resources{2_000_000, 500}, Work: 6_000_000, Health: 8000,
		Size: 1, Radius: 717, Height: 1536, Sight: 15360,
		Movement: Movement{Locomotion: Driving, Terrain: grid.Land, Speed: 133, Acceleration: 22, Turn: 16384},
		Builder:  Builder{BuildPower: 1000, BuildRange: 6144, Builds: []TypeID{4, 3}}, Makes: Resources{Energy: 2000},
		Weapons: []Weapon{{
			Key: "main", Kind: Missile, Targets: AllLayers, Damage: 100, Reload: 15, Range: 9216, Speed: 2048, Homing: 8192,
		}},
		Blast: Blast{3000, 12288},
	}
	if got := *r.Type(r.Commander); !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
	if r.Gravity != 64 || r.WreckPercent != 60 {
		t.Errorf("got gravity %d and wrecks of %d%%, want 64 and 60", r.Gravity, r.WreckPercent)
	}
	if yard := r.Type(3); yard.Radius != 2560 || yard.Shield != (Shield{700, 5120, 6, 200}) {
		t.Errorf("the yard has radius %d and shield %+v", yard.Radius, yard.Shield)
	}
	if plane := r.Type(2); plane.Art != "bomber" || plane.Layer != Sky || plane.Altitude != 4096 || !r.Type(4).OnSpot {
		t.Errorf("the plane is %+v, and the mine %+v", plane, r.Type(4))
	}
}

func TestEveryWayOfSavingGivesTheSameRules(t *testing.T) {
	wide := func(order binary.ByteOrder, text string) string {
		data, _ := binary.Append(nil, order, utf16.Encode([]rune(text)))
		return string(data)
	}
	const blast = "[unit.boss.blast]\ndamage = 3000\nradius = 12\n"
	want := mustParse(t, sample)
	for name, text := range map[string]string{
		"BOM and CRLF":       "\ufeff" + strings.ReplaceAll(sample, "\n", "\r\n"),
		"version 2":          sample2,
		"CR":                 strings.ReplaceAll(sample, "\n", "\r"),
		"UTF-16":             wide(binary.LittleEndian, "\ufeff"+sample),
		"UTF-16, big-endian": wide(binary.BigEndian, "\ufeff"+sample),
		"unmarked UTF-16":    wide(binary.BigEndian, sample),
		"Windows-1252":       strings.ReplaceAll(sample, "ß", "\xdf"),
		"two marks":          "\ufeff\ufeff" + sample,
		"no last line feed":  strings.TrimSpace(sample),
		"dotted keys":        edited(t, blast, "", "sight = 15", "sight = 15\nblast.damage = 3000\n\"blast\" . radius = 12"),
		"inline table":       edited(t, blast, "", "sight = 15", "sight = 15\nblast = {radius = 12, damage = 3000}"),
		"table at the end":   edited(t, blast, "") + blast,
		"other numerals":     edited(t, "8000", "8_000", "6000", "6e3", "tier = 1", "tier = 1.0"),
		"a list of lines":    edited(t, `["mine", "yard"]`, "[\n 'mine', # first\n 'yard',\n]"),
		"a list of one":      edited(t, `["plane"]`, `"plane"`),
		"spelt-out defaults": edited(t, "size = 5", "size = 5\nradius = 2.5\nspeed = 0\nhovers = false\nbeats = []"),
	} {
		if got, err := Parse([]byte(text)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s gives other rules: %v", name, err)
		}
	}
}

func TestAMistakeNamesItsLineUnitAndField(t *testing.T) {
	const weapon = "weapon = {kind = 'beam', targets = 'sky', damage = 1, reload = 1, range = 1}"
	for _, c := range []struct{ old, new, want string }{
		{"version = 1", "version = 3\nnovelty = 1", `line 1: version is "3", but this game reads versions 1 to 2`},
		{"version = 1\n", "", "line 1: version is missing"},
		{`"boss"`, `"plane"`, "line 2: commander must be a land unit"},
		{"gravity", "gravty", `line 3: gravty is not a known field; did you mean "gravity"?`},
		{"[unit.plane]", "[units.plane]", `line 39: units is not a known field; did you mean "unit"?`},
		{"[unit.plane]", "[unit.boss]", `line 39: unit "boss": is already defined on line 6`},
		{"[unit.plane]", "[[unit]]", "line 39: unit has double brackets"},
		{"[unit.plane]", "[unit.plane", `line 39: cannot read "[unit.plane"`},
		{"[unit.boss.weapon]", "[unit.bos.weapon]",
			`line 26: unit "bos": has the table "weapon", but there is no such unit; did you mean "boss"?`},
		{"name = \"Plane\"\n", "", `line 39: unit "plane": name is missing`},
		{"health = 8000", "helth = 8000", `line 13: unit "boss": helth is not a known field; did you mean "health"?`},
		{"health = 8000\n", "", `line 6: unit "boss": health is missing`},
		{"class = \"air\"\n", "", `line 39: unit "plane": class is missing`},
		{"health = 8000", "health = 1\nhealth = 2", `line 14: unit "boss": health is already defined on line 13`},
		{"8000", `"8000"`, `line 13: unit "boss": health must be a number, without quotes`},
		{"8000", "4294967297", `line 13: unit "boss": health is 4294967297, but must be from 1 to 10000000`},
		{"8000", "-1", "health is -1, but must be from 1"},
		{"8000", "nan", "health is nan, but must be from 1"},
		{"8000", "8.5", "health is 8.5, but must be a whole number"},
		{"1.3", "1,3", `line 17: unit "boss": cannot read "speed = 1,3": write numbers like 1.5`},
		{`"Plane"`, "“Plane”", `line 40: unit "plane": cannot read "name = “Plane”": write plain quotes`},
		{"tier = 1", "tier =\u00a01", "no-break or wide space"},
		{`"land"`, "land", `line 8: unit "boss": cannot read "class = land": write words in quotes`},
		{`["plane"]`, "[plane]", "write words in quotes"},
		{`"Plane"`, "tank", "write words in quotes"},
		{`"Plane"`, "flak", "write words in quotes"},
		{sample, "[unit.sniper]\nname = 'Sniper'\n", `add them to the file that "ackack rules export" writes`},
		{sample, "# nothing\n", "the rules file is empty"},
		{"version", "ver\x00s\x00", "save the file as UTF-8"},
		{`"Plane"`, `"a\nb"`, `line 40: unit "plane": name must be one line`},
		{`"land"`, `"sea"`, `line 8: unit "boss": class cannot be "sea"; the choices are land, air, building`},
		{"size = 1", "size = 3", `line 14: unit "boss": size must be 1, 2 or 4`},
		{"makes_energy = 20", "makes_energy = 1e-9", "must be 0, or from 0.01 to 100000"},
		{"makes_energy = 20", "altitude = 3", `line 24: unit "boss": altitude is 3, but is only for aircraft`},
		{"makes_energy = 20", "hovers = true", "hovers is only for aircraft"},
		{"makes_energy = 20", "on_spot = true", "on_spot is only for buildings of size 2"},
		{"makes_energy = 20", "upgrade = 'yard'", "upgrade is only for buildings"},
		{"makes_energy = 20", "income = {energy = 20}", "income is not a known field"},
		{"build_power = 10\n", "", "builds needs build_power"},
		{"build_range = 6\n", "", `line 6: unit "boss": build_range is needed`},
		{`"yard"]`, "\n\"yrad\"]", `line 24: unit "boss": builds names "yrad", which is not a unit; did you mean "yard"?`},
		{`"yard"]`, `"mine"]`, `line 23: unit "boss": builds names "mine" twice`},
		{`"yard"]`, `"plane"]`, "only a factory can build"},
		{`["plane"]`, `["mine"]`, "a factory builds only land units and aircraft"},
		{`["plane"]`, `[["plane"]]`, "must be a unit's key"},
		{"reload = 1.5", "reload = 0.25", `line 30: unit "boss": weapon.reload is 0.25, but must be a multiple of 0.1`},
		{"range = 9", "range = 9\nmin_range = 9", `line 32: unit "boss": weapon.min_range must be less than range`},
		{`["surface", "sky"]`, "[]", `line 28: unit "boss": weapon.targets must hold`},
		{`"missile"`, `"shell"`, "weapon.homing is 450, but is only for missiles"},
		{"on_spot = true", weapon, "weapon.turn is needed on a building"},
		{"on_spot = true", strings.Replace(weapon, "beam", "bomb", 1), `"bomb" is only for aircraft`},
		{"on_spot = true", "on_spot = 'yes'", "must be true or false"},
		{"on_spot = true", "radius = 3", "half its size"},
		{"on_spot = true", "upgrade = 'yard'", "upgrade needs build_power"},
		{"size = 5", "size = 5\nupgrade = 'mine'", "not a building with the same size"},
		{"size = 5", "size = 5\nupgrade = 'yard'", `line 65: unit "yard": upgrade leads back to this unit`},
	} {
		r, err := Parse([]byte(edited(t, c.old, c.new)))
		if r != nil || err == nil || !strings.Contains(lang.Error(err), c.want) {
			t.Errorf("with %q: got %v\nwant %s", c.new, lang.Error(err), c.want)
		}
	}
}

func TestAMistakeInAPartNamesItsTable(t *testing.T) {
	const gun = "{kind = 'beam', targets = 'sky', damage = 1, reload = 1, range = 1}\n"
	const guns = "weapons.a = " + gun + "weapons.b = " + gun + "weapons.c = " + gun + "weapons.d = " + gun
	for _, c := range []struct{ old, new, want string }{
		{"tier = 1", "class = 'land'", `line 9: unit "boss": class is only for files of version 1`},
		{"weapons.main]", "weapon]", `line 26: unit "boss": weapon is not a known field; did you mean "weapons"?`},
		{"weapons.main]", "weapons.'a b']", "a weapon's key must be"},
		{"income.energy = 20\n", guns, "weapons goes past the limit of 4"},
		{"range = 9", "range = 9\noffset = -5", "weapons.main.offset is -5, but must be from -4 to 4"},
		{"range = 9", "range = 9\nmin_range = 9", `line 32: unit "boss": weapons.main.min_range must be less`},
		{"'drive'", "'swim'", "movement.kind cannot be \"swim\"; the choices are drive, fly"},
		{"'drive'", "'drive'\nmovement.terrain = []", `line 9: unit "boss": movement.terrain must hold a terrain`},
		{"'fly'", "'fly'\nmovement.terrain = 'water'", "movement.terrain is only for units that drive"},
		{"'fly'", "'fly'\nlayer = 'space'", "the choices are surface, sky"},
		{"build.power = 10\n", "", "build.power is missing"},
		{"build.range = 6\n", "", "build.range is needed"},
		{"income.energy = 20", "radar = {}", "radar.range is missing"},
	} {
		_, err := Parse([]byte(strings.Replace(sample2, c.old, c.new, 1)))
		if got := lang.Error(err); !strings.Contains(got, c.want) {
			t.Errorf("with %q: got %s\nwant %s", c.new, got, c.want)
		}
	}
}

func TestCompiledRulesAreReadAsTheyWereWritten(t *testing.T) {
	want := mustParse(t, strings.Replace(sample2, "range = 9", "range = 9\noffset = -0.5", 1))
	var got Rules
	err := codec.Decode(codec.Encode(nil, want.Walk), got.Walk)
	if err != nil || !reflect.DeepEqual(&got, want) || got.Units[0].Weapons[0].Offset != -512 {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestFilesPastTheLimitsAreRefused(t *testing.T) {
	many := func(format string, n int) string {
		var b strings.Builder
		for i := range n {
			fmt.Fprintf(&b, format, i)
		}
		return b.String()
	}
	for want, text := range map[string]string{
		"at most 1048576 bytes":   strings.Repeat("#", MaxFileSize+1),
		"limit of 250 units":      sample + many("[unit.u%d]\n", MaxTypes),
		"1000 entries in a table": many("k%d = 1\n", 50_000),
		"1000 entries in a list":  "k = [" + many("%d,", 50_000) + "]",
		"nested more than":        "k = " + strings.Repeat("[", 500_000),
	} {
		_, err := Parse([]byte(text))
		if err == nil || !strings.Contains(lang.Error(err), want) || len(lang.Error(err)) > 300 {
			t.Errorf("got %.400v, want a short error with %q", err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(sample))
	f.Add([]byte(sample2))
	f.Fuzz(func(t *testing.T, data []byte) {
		r, err := Parse(data)
		if err == nil {
			err = r.Validate()
		} else if isLine(lang.Error(err), 1000) {
			return
		}
		if err != nil {
			t.Errorf("got invalid rules, or a message that is not one short line: %q", err)
		}
	})
}
