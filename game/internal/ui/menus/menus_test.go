package menus

import (
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/game/internal/launch"
	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/game/internal/ui/apptest"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/maps"
	"github.com/ackack-rts/ackack/sim/ai"
)

func TestEveryMenuFitsEveryWindow(t *testing.T) {
	for _, size := range [][3]int{{1024, 600, 1}, {1366, 768, 1}, {1920, 1080, 1}, {3840, 2160, 2}} {
		u := newUser(t, launch.Options{})
		u.Width, u.Height = size[0], size[1]
		u.Display = float64(size[2])
		u.CheckLayout("the title")
		for _, item := range []string{"Host", "Join", "Settings"} {
			u.Click(item)
			u.CheckLayout(item)
			u.Press(ebiten.KeyEscape)
		}
	}
}

func TestTheSetUpBecomesTheMatch(t *testing.T) {
	field := apptest.Meadow()
	field.Starts = append(field.Starts, field.Starts[0].Add(field.Starts[1]).Scale(1, 2))
	u := newUser(t, launch.Options{Map: field})
	u.CheckLayout("the set-up")
	u.Click("seat 3/Remove", "seat 2/Team", "option/1")
	u.Read("All players are on one team.")
	u.Click("seat 3/Player", "option/Computer: hard", "seat 1/Colour", "option/Red", "Start")
	want := []setup.Seat{
		{Name: "Player", Colour: 1},
		{Computer: true, Level: ai.Easy},
		{Team: 2, Colour: 2, Computer: true, Level: ai.Hard},
	}
	if got := u.battle().Setup.Seats; fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestSettingsLastUntilTheNextStart(t *testing.T) {
	dir := t.TempDir()
	u := newUser(t, launch.Options{DataDir: dir})
	u.Click("Settings")
	u.Fill("Name", "Zoë")
	u.Click("Music", "Interface scale", "option/125%", "Graphics effects", "option/Low", "Hints and advice", "Done")
	got := newUser(t, launch.Options{DataDir: dir}).Settings
	if got.Name != "Zoë" || got.Music != 50 || got.Scale != 125 || got.Hints || got.Graphics != "low" {
		t.Errorf("got %+v", got)
	}
}

func TestBrokenSettingsAreReportedInTheWindow(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "settings.toml"), []byte("volume = loud"), 0o600); err != nil {
		t.Fatal(err)
	}
	u := newUser(t, launch.Options{DataDir: dir})
	u.Read("The settings are broken (line 1")
	u.Click("OK")
	u.Control("Skirmish")
}

func TestDroppedFilesAreTakenOrTheirFaultIsShown(t *testing.T) {
	field, err := os.ReadFile("../../../../maps/red-mesa.tmx")
	if err != nil {
		t.Fatal(err)
	}
	u := newUser(t, launch.Options{})
	for _, c := range []struct{ name, content, want string }{
		{"cut.tmx", string(field[:200]), "cut.tmx: "},
		{"mod.toml", "version = 1\ngravity = = 6", "line 2"},
		{"cat.png", "", "neither a map"},
	} {
		u.Drop(fstest.MapFS{c.name: {Data: []byte(c.content)}})
		u.Read(c.want)
		u.Click("OK")
	}
	u.Drop(fstest.MapFS{"Mesa.TMX": {Data: field}, "mod.toml": {Data: []byte(assets.RulesText())}})
	u.Read("Red Mesa")
	u.Read("Playing by the rules of mod.toml")
}

func TestADroppedFileIsTakenInSpiteOfItsWarnings(t *testing.T) {
	u := newUser(t, launch.Options{})
	u.Drop(fstest.MapFS{"mine.tmx": {Data: []byte(strings.Replace(string(maps.Template()), `"palette"`, `"pallete"`, 1))}})
	u.Read(`"pallete" is ignored`)
	u.Click("OK")
	misspelt := strings.Replace(assets.RulesText(), "[unit.tank]", "[unit.tank]\nart = 'lancr'", 1)
	u.Drop(fstest.MapFS{"mod.toml": {Data: []byte(misspelt)}})
	u.Read(`"lancr" is not a drawing`)
	u.Click("OK")
	u.Read("Playing by the rules of mod.toml")
}

func TestABusyPortIsNamed(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	u := newUser(t, launch.Options{})
	u.Click("Host")
	u.Fill("Port", taken.Addr().String())
	u.Press(ebiten.KeyEnter)
	u.Read("is already in use")
}

func TestAWrongAddressIsNamedAndCanBeMended(t *testing.T) {
	u := newUser(t, launch.Options{})
	u.Click("Join")
	u.Fill("Address", "127.0.0.1:port")
	u.Click("Join")
	var form *joinForm
	u.Await("the fault", func() bool {
		form, _ = u.Scene().(*joinForm)
		return form != nil && form.fault != nil
	})
	u.Read(kit.Explain(form.fault))
	u.CheckLayout("the form")
	u.Control("Address")
}

// hostAndGuest returns two windows in one lobby on loopback. The guest's world goes wrong at tick 15.
func hostAndGuest(t *testing.T) (host, guest *user, address string) {
	host = newUser(t, launch.Options{Map: apptest.Meadow()})
	host.Click("Back", "Host")
	host.Fill("Name", "Ann")
	host.Fill("Port", "127.0.0.1:0")
	host.Click("Open lobby")
	host.Read("Waiting for a second player.")
	address = host.Scene().(*lobbyScene).session.View().Addresses[0]
	host.Read(address)
	guest = newUser(t, launch.Options{Connect: func(_ string, sink record.Sink) (*online.Session, error) {
		return online.Join(address, online.Player{Name: "Bo", InjectDesync: 15, Record: sink}), nil
	}})
	host.Read("Bo is not ready.")
	return host, guest, address
}

func TestAFullLobbyAndALeavingHostAreNamed(t *testing.T) {
	host, guest, address := hostAndGuest(t)
	late := newUser(t, launch.Options{PageHost: address})
	late.Click("Join", "Join")
	late.Read("The lobby is full")
	late.CheckLayout("the offer to watch")
	late.Click("Watch")
	host.Read("1 watching")
	guest.Control("Ready")
	if !host.AtStake() || guest.AtStake() {
		t.Error("a page should ask before it is reloaded, but only the host's")
	}
	host.Click("Leave", "Keep it open", "Leave")
	host.Read("that sends 2 guests away")
	host.Click("Close it")
	guest.Read("The host has closed the lobby.")
}
