package menus

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/ackack-rts/ackack/game/internal/launch"
	"github.com/ackack-rts/ackack/game/internal/ui/apptest"
	"github.com/ackack-rts/ackack/maps"
)

func TestTheGeneratorGivesTheMapOfItsSeed(t *testing.T) {
	u := newUser(t, launch.Options{Map: apptest.Meadow()})
	u.Click("Map", "option/Generated", "Style", "option/Rivers", "Players", "option/3 players", "Size", "option/112 cells")
	u.Fill("Seed", "4x2")
	u.Control("Start") // which waits for the map
	u.CheckLayout("the generator")
	want, _ := maps.Open("rivers-3-112-42")
	if got := u.skirmish; got.Map.Name != want.Name || maps.Digest(got.Map) != maps.Digest(want) || len(got.Seats) != 3 {
		t.Errorf("got %s with %d seats", got.Map.Name, len(got.Seats))
	}
	u.Click("Another", "Map", "option/Meadow")
	u.Await("the generator to give up", func() bool { return !u.maps.Busy() })
	if got := u.skirmish.Map.Name; got != "Meadow" {
		t.Errorf("got %s after leaving the generator", got)
	}
}

func TestAGuestGetsWhatTheHostGeneratesOrDrops(t *testing.T) {
	host, guest, _ := hostAndGuest(t)
	host.Click("Map", "option/Generated", "Style", "option/Lakes")
	host.Fill("Seed", "7")
	host.Await("the map", func() bool { return !host.maps.Busy() })
	guest.Read("lakes-2-144-7")
	host.Control("Another")
	host.Drop(fstest.MapFS{"dropped.tmx": {Data: maps.Template()}})
	host.Read("dropped")
	guest.Read("dropped")
	guest.Drop(fstest.MapFS{"other.tmx": {Data: maps.Template()}})
	guest.Read("is in the list of maps")
}

func TestOwnMapsAreListedBesideBrokenOnes(t *testing.T) {
	dir, files := t.TempDir(), fstest.MapFS{"a broken one.tmx": {Data: []byte("<map")}}
	for n := range 6 {
		files[fmt.Sprint("mine ", n, ".tmx")] = &fstest.MapFile{Data: maps.Template()}
	}
	if err := os.CopyFS(filepath.Join(dir, "maps"), files); err != nil {
		t.Fatal(err)
	}
	u := newUser(t, launch.Options{Map: apptest.Meadow(), DataDir: dir})
	u.Click("Map", "option/a broken one.tmx")
	u.Read("broken XML")
	u.Click("OK", "Map", "option/Turn to page 2 of 2", "Map", "option/mine 5")
	u.Await("the map", func() bool { return !u.maps.Busy() })
	u.Click("Map", "option/Turn to page 1 of 2", "Map")
	u.Control("option/mine 0")
	u.CheckLayout("the longest list")
	if got := u.skirmish.Map.Name; got != "mine 5" {
		t.Errorf("got %s", got)
	}
}

func TestAPickedMapShowsItsWarningAndIsTaken(t *testing.T) {
	dir, misspelt := t.TempDir(), bytes.Replace(maps.Template(), []byte(`"palette"`), []byte(`"pallete"`), 1)
	if err := os.CopyFS(filepath.Join(dir, "maps"), fstest.MapFS{"mine.tmx": {Data: misspelt}}); err != nil {
		t.Fatal(err)
	}
	u := newUser(t, launch.Options{Map: apptest.Meadow(), DataDir: dir})
	u.Click("Map", "option/mine")
	u.Read(`"pallete" is ignored`)
	u.Click("OK")
	if got := u.skirmish.Map.Name; got != "mine" {
		t.Errorf("got %s", got)
	}
}

func TestADroppedMapOpensTheSetUp(t *testing.T) {
	u := newUser(t, launch.Options{})
	u.Drop(fstest.MapFS{"folder/photo.png": {}})
	u.Read("There is no map")
	u.Click("OK")
	u.Drop(fstest.MapFS{"folder/a.json": {Data: []byte("{}")}, "folder/Mine.TMX": {Data: maps.Template()}})
	u.Control("Start")
	if got := u.skirmish.Map.Name; got != "Mine" {
		t.Errorf("got %s", got)
	}
}
