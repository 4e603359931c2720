package game

import (
	"fmt"
	"net"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/game/cli"
	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/sim/ai"
)

func TestEveryMenuFitsEveryWindow(t *testing.T) {
	for _, size := range [][3]int{{1024, 600, 1}, {1366, 768, 1}, {1920, 1080, 1}, {3840, 2160, 2}} {
		u := newUser(t, cli.Launch{})
		u.width, u.height, u.display = size[0], size[1], float64(size[2])
		u.checkLayout("the title")
		for _, item := range []string{"Host", "Join", "Settings"} {
			u.click(item)
			u.checkLayout(item)
			u.press(ebiten.KeyEscape)
		}
	}
}

func TestTheSetUpBecomesTheMatch(t *testing.T) {
	field := meadow()
	field.Starts = append(field.Starts, field.Starts[0].Add(field.Starts[1]).Scale(1, 2))
	u := newUser(t, cli.Launch{Map: field})
	u.checkLayout("the set-up")
	u.click("seat 3/Remove", "seat 2/Team", "option/1")
	u.read("All players are on one team.")
	u.click("seat 3/Player", "option/Computer: hard", "seat 1/Colour", "option/Red", "Start")
	want := []match.Seat{{Name: "Player", Colour: 1}, {Computer: true, Level: ai.Easy}, {Team: 2, Colour: 2, Computer: true, Level: ai.Hard}}
	if got := u.battle().config.Setup.Seats; fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestSettingsLastUntilTheNextStart(t *testing.T) {
	dir := t.TempDir()
	u := newUser(t, cli.Launch{DataDir: dir})
	u.click("Settings")
	u.fill("Name", "Zoë")
	u.click("Music", "Interface scale", "option/125%", "Graphics effects", "option/Low", "Hints", "Done")
	if got := newUser(t, cli.Launch{DataDir: dir}).settings; got.Name != "Zoë" || got.Music != 50 || got.Scale != 125 || got.Hints || got.Graphics != "low" {
		t.Errorf("got %+v", got)
	}
}

func TestBrokenSettingsAreReportedInTheWindow(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "settings.toml"), []byte("volume = loud"), 0o600); err != nil {
		t.Fatal(err)
	}
	u := newUser(t, cli.Launch{DataDir: dir})
	u.read("The settings are broken (line 1")
	u.click("OK")
	u.control("Skirmish")
}

func TestDroppedFilesAreTakenOrTheirFaultIsShown(t *testing.T) {
	field, err := os.ReadFile("../maps/red-mesa.tmx")
	if err != nil {
		t.Fatal(err)
	}
	u := newUser(t, cli.Launch{})
	for _, c := range []struct{ name, content, want string }{
		{"cut.tmx", string(field[:200]), "cut.tmx: "},
		{"mod.toml", "version = 1\ngravity = = 6", "line 2"},
		{"cat.png", "", "neither a map"},
	} {
		u.drop(fstest.MapFS{c.name: {Data: []byte(c.content)}})
		u.read(c.want)
		u.click("OK")
	}
	u.drop(fstest.MapFS{"Mesa.TMX": {Data: field}, "mod.toml": {Data: []byte(assets.RulesText())}})
	u.read("Red Mesa")
	u.read("Playing by the rules of mod.toml")
}

func TestABusyPortIsNamed(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	u := newUser(t, cli.Launch{})
	u.click("Host")
	u.fill("Port", taken.Addr().String())
	u.press(ebiten.KeyEnter)
	u.read("is already in use")
}

func TestAWrongAddressIsNamedAndCanBeMended(t *testing.T) {
	u := newUser(t, cli.Launch{})
	u.click("Join")
	u.fill("Address", "127.0.0.1:port")
	u.click("Join")
	var form *joinForm
	u.await("the fault", func() bool {
		form, _ = u.scene.(*joinForm)
		return form != nil && form.fault != nil
	})
	u.read(sentence(form.fault.Error()))
	u.checkLayout("the form")
	u.control("Address")
}

// hostAndGuest returns two windows in one lobby on loopback. The guest's world goes wrong at tick 15.
func hostAndGuest(t *testing.T) (host, guest *user, address string) {
	host = newUser(t, cli.Launch{Map: meadow()})
	host.click("Back", "Host")
	host.fill("Name", "Ann")
	host.fill("Port", "127.0.0.1:0")
	host.click("Open lobby")
	host.read("Waiting for a second player.")
	address = host.scene.(*lobbyScene).session.View().Addresses[0]
	host.read(address)
	guest = newUser(t, cli.Launch{Connect: func(_ string, sink record.Sink) (*online.Session, error) {
		return online.Join(address, online.Player{Name: "Bo", InjectDesync: 15, Record: sink}), nil
	}})
	host.read("Bo is not ready.")
	return host, guest, address
}

func TestAFullLobbyAndALeavingHostAreNamed(t *testing.T) {
	host, guest, address := hostAndGuest(t)
	late := newUser(t, cli.Launch{PageHost: address})
	late.click("Join", "Join")
	late.read("full")
	guest.control("Ready")
	host.click("Leave")
	guest.read("The host has closed the lobby.")
}
