package game

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/ackack-rts/ackack/game/cli"
	"github.com/ackack-rts/ackack/maps"
)

func TestTheGeneratorGivesTheMapOfItsSeed(t *testing.T) {
	u := newUser(t, cli.Launch{Map: meadow()})
	u.click("Map", "option/Generated", "Style", "option/Rivers", "Players", "option/3 players", "Size", "option/112 cells")
	u.fill("Seed", "4x2")
	u.control("Start") // which waits for the map
	u.checkLayout("the generator")
	want, _ := maps.Open("rivers-3-112-42")
	if got := u.skirmish; idOf(got.field) != idOf(want) || len(got.seats) != 3 {
		t.Errorf("got %s with %d seats", got.field.Name, len(got.seats))
	}
	u.click("Another", "Map", "option/Meadow")
	u.await("the generator to give up", func() bool { return !u.shelf.busy() })
	if got := u.skirmish.field.Name; got != "Meadow" {
		t.Errorf("got %s after leaving the generator", got)
	}
}

func TestAGuestGetsWhatTheHostGeneratesOrDrops(t *testing.T) {
	host, guest, _ := hostAndGuest(t)
	host.click("Map", "option/Generated", "Style", "option/Lakes")
	host.fill("Seed", "7")
	host.await("the map", func() bool { return !host.shelf.busy() })
	guest.read("lakes-2-144-7")
	host.control("Another")
	host.drop(fstest.MapFS{"dropped.tmx": {Data: maps.Template()}})
	host.read("dropped")
	guest.read("dropped")
	guest.drop(fstest.MapFS{"other.tmx": {Data: maps.Template()}})
	guest.read("is in the list of maps")
}

func TestOwnMapsAreListedBesideBrokenOnes(t *testing.T) {
	dir, files := t.TempDir(), fstest.MapFS{"a broken one.tmx": {Data: []byte("<map")}}
	for n := range 6 {
		files[fmt.Sprint("mine ", n, ".tmx")] = &fstest.MapFile{Data: maps.Template()}
	}
	if err := os.CopyFS(filepath.Join(dir, "maps"), files); err != nil {
		t.Fatal(err)
	}
	u := newUser(t, cli.Launch{Map: meadow(), DataDir: dir})
	u.click("Map", "option/a broken one.tmx")
	u.read("broken XML")
	u.click("OK", "Map", "option/Turn to page 2 of 2", "Map", "option/mine 5", "Map", "option/Turn to page 1 of 2", "Map")
	u.control("option/mine 0")
	u.checkLayout("the longest list")
	if got := u.skirmish.field.Name; got != "mine 5" {
		t.Errorf("got %s", got)
	}
}

func TestADroppedMapOpensTheSetUp(t *testing.T) {
	u := newUser(t, cli.Launch{})
	u.drop(fstest.MapFS{"folder/photo.png": {}})
	u.read("There is no map")
	u.click("OK")
	u.drop(fstest.MapFS{"folder/a.json": {Data: []byte("{}")}, "folder/Mine.TMX": {Data: maps.Template()}})
	u.control("Start")
	if got := u.skirmish.field.Name; got != "Mine" {
		t.Errorf("got %s", got)
	}
}
