package menus

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/ackack-rts/ackack/game/internal/launch"
	"github.com/ackack-rts/ackack/game/internal/ui/apptest"
	"github.com/ackack-rts/ackack/maps"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
)

func meadowForThree() *grid.Map {
	m := apptest.Meadow()
	m.Starts = append(m.Starts, grid.Cell{X: 38, Y: 10}.Corner())
	return m
}

func withSettings(t *testing.T, text string) *user {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "settings.toml"), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return newUser(t, launch.Options{DataDir: dir})
}

func TestOptionsBonusesAndStartsBecomeTheMatch(t *testing.T) {
	field := meadowForThree()
	u := newUser(t, launch.Options{Map: field})
	u.Click("seat 3/Remove", "Victory", "option/Annihilation", "Fog of war", "option/Off",
		"Starting stores", "option/+300%", "Unit limit", "option/250", "seat 2/Bonus", "option/+50%", "Start 3")
	u.CheckLayout("the set-up")
	u.Point(u.Control("Start 2").Rect.Middle())
	to := u.Control("Start 1").Rect.Middle()
	u.In.Left = widget.Button{Down: true, Pressed: true}
	u.Frame(u.In)
	u.In.X, u.In.Y = to.X, to.Y
	u.In.Left = widget.Button{Released: true}
	u.Step()
	u.Click("Start")

	b := u.battle()
	setup, players := b.Setup, b.Frame().Players
	want := sim.Options{NoFog: true, Annihilation: true, HeadStart: 300}
	if setup.Options != want || players[0].UnitLimit != 250 || players[1].Bonus != 50 {
		t.Errorf("got %+v and %+v", setup.Options, players)
	}
	if want := []fixed.Vec{field.Starts[2], field.Starts[0]}; !slices.Equal(setup.Map.Starts[:2], want) {
		t.Errorf("they start at %v, not %v", setup.Map.Starts[:2], want)
	}
	u.Click("Menu")
	u.Read("+50%")
}

func TestTheSetUpLastsUntilTheNextStart(t *testing.T) {
	four, err := maps.ForSeats(4)
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{four.Name, "Generated"} {
		opts := launch.Options{DataDir: t.TempDir()}
		first := newUser(t, opts)
		first.Click("Skirmish", "Map", "option/"+name)
		first.Control("Start")
		if name == four.Name {
			first.Click("seat 3/Remove")
		}
		first.Click("seat 2/Player", "option/Computer: hard", "seat 2/Bonus", "option/+25%", "seat 1/Colour", "option/Red",
			"Start 2", "Fog of war", "option/Off", "Back")
		next := newUser(t, opts)
		next.Click("Skirmish")
		next.Control("Start")
		was, is := first.skirmish.setup(), next.skirmish.setup()
		was.Seed = is.Seed
		if !reflect.DeepEqual(was, is) {
			t.Errorf("%s with %+v became %s with %+v", was.Map.Name, was.Seats, is.Map.Name, is.Seats)
		}
	}
}

func TestAStoredSetUpThatMakesNoSenseIsBroughtIntoRange(t *testing.T) {
	const seat = "[[skirmish.seats]]\nteam = 99\ncolour = -4\nstart = 77\nbonus = 9000\nlevel = 'godlike'\n"
	u := withSettings(t, "[skirmish]\nmap = 'cinder-pit'\nunit_limit = -3\nhead_start = 99999\n"+seat+seat+seat)
	u.Click("Skirmish")
	u.Await("the map", func() bool { return !u.maps.Busy() })
	u.CheckLayout("the set-up")
	s := u.skirmish.setup()
	if len(s.Seats) != 2 || s.Seats[0].Colour == s.Seats[1].Colour || s.Map.Starts[0] == s.Map.Starts[1] ||
		s.Seats[0].Bonus != sim.MaxBonus || s.Seats[1].Bonus != sim.MaxBonus ||
		s.UnitLimit != sim.DefaultUnitLimit || s.Options.HeadStart != sim.MaxHeadStart {
		t.Errorf("got %+v", s)
	}
}

func TestALastMapThatIsGoneIsNamed(t *testing.T) {
	u := withSettings(t, "[skirmish]\nmap = 'gone.tmx'")
	u.Click("Skirmish")
	u.Read("gone.tmx")
	u.Click("OK")
	u.Control("Start")
}

func TestSeatsAfterAnOpenOneLandWhereTheLobbyShowedThem(t *testing.T) {
	field := meadowForThree()
	u := newUser(t, launch.Options{Map: field})
	u.Click("Back", "Host")
	u.Fill("Port", "127.0.0.1:0")
	u.Click("Open lobby", "seat 3/Player", "option/Computer: easy", "Start")
	if got := u.battle().Setup.Map.Starts[1]; got != field.Starts[2] {
		t.Errorf("the computer lands at %v, not %v", got, field.Starts[2])
	}
}
