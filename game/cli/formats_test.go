//go:build !js

package cli

import (
	"os"
	"reflect"
	"testing"
	"time"

	"github.com/ackack-rts/ackack/game/internal/platform/store"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/sim/ai"
)

// firstRelease has a file of each kind that version 1.0 stores. They are never
// changed or made anew: every later version must open them as these tests do.
const firstRelease = "testdata/1.0"

// amongSamples makes a copy of a release's files the working folder.
func amongSamples(t *testing.T, release string) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(release)); err != nil {
		t.Fatal(err)
	}
	t.Chdir(dir)
}

func TestTheFirstReleasesFilesStillOpen(t *testing.T) {
	amongSamples(t, firstRelease)
	check := func(line string, want object) { resultOf(t, line).expect(t, want) }
	check("replay info match.ackack", object{"ticks": 300.0, "players": []any{"Ann", "Bo", "Computer 3 (easy)"},
		"commands": []any{2.0, 2.0, 1.0}, "complete": true})
	check("match --from match.ackack --max-ticks 310", object{"ticks": 310.0, "map": "lakes-3-128-1"})
	check("replay info rusting.ackack",
		object{"ticks": 2400.0, "sim_version": 4.0, "commands": []any{142.0, 176.0}, "complete": true})
	check("match --from rusting.ackack --max-ticks 2410", object{"ticks": 2410.0, "map": "Cinder Pit"})
	check("desync diff desync.zip",
		object{"tick": 50.0, "entity": "commander 0", "field": "health", "value_a": "12000", "value_b": "11999"})
	check("map check map.tmx --rules units.toml", object{"width": 96.0, "players": 2.0, "spots": 14.0, "wrecks": 2.0})
	check("match --map map.tmx --rules units.toml --max-ticks 9", object{"ticks": 9.0, "map": "map"})
}

func TestTheFirstReleasesDataFolderStillOpens(t *testing.T) {
	amongSamples(t, firstRelease)
	files, settings, err := store.Open(".")
	if err != nil {
		t.Fatal(err)
	}
	want := store.Defaults() // for the settings of later versions
	want.Name = "Zoë"
	want.Volume = 11
	want.Effects = 12
	want.Music = 13
	want.FullScreen = true
	want.Scale = 150
	want.Graphics = store.Low
	want.Shake = false
	want.Vsync = false
	want.EdgeScroll = false
	want.ScrollSpeed = 50
	want.ZoomSpeed = 200
	want.ScrollPans = true
	want.Address = "192.0.2.1:7717"
	want.Server = "https://play.example.org/"
	want.HostThrough = true
	want.Hints = false
	want.Newcomer = false
	want.Keys = map[string]string{"stop": "O"}
	want.Skirmish = store.Skirmish{
		Map: "red-mesa", NoFog: true, Annihilation: true, UnitLimit: 500, HeadStart: 100,
	}.WithSeats(setup.Seat{Team: 1, Colour: 2, Start: 3, Computer: true, Level: ai.Hard, Bonus: 50})
	if !reflect.DeepEqual(settings, want) {
		t.Errorf("the settings are %+v, want %+v", settings, want)
	}

	placement := store.Placement{Monitor: "DP-2", Nth: 1, X: 30, Y: 40, Width: 1200, Height: 700, Maximised: true}
	if got := files.Placement(); got != placement {
		t.Errorf("the window's place is %+v, want %+v", got, placement)
	}

	ticket := store.Ticket{
		Version: 1, Kept: time.Date(2199, 1, 1, 0, 0, 0, 0, time.UTC), // so that it does not expire
		Match:  "a4ad134c522a6a5a66cb0bd0156bfb2ce83eaf856aa0ee8b3c4b8a6d2973237d",
		Secret: "0101010101010101010101010101010101010101010101010101010101010101",
		Seat:   1, Incarnation: 3, Addresses: []string{"192.0.2.1:7717"}, Own: []string{"192.0.2.2:7717"},
		Record: "match.ackack", Name: "Bo", Map: "lakes-3-128-1",
	}
	if got := store.OpenTickets(".").List(); !reflect.DeepEqual(got, []store.Ticket{ticket}) {
		t.Errorf("the tickets are %+v, want %+v", got, ticket)
	}
}
