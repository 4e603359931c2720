package game

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/cli"
	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/internal/widget"
	"github.com/ackack-rts/ackack/maps"
	"github.com/ackack-rts/ackack/net/lobby"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/grid"
)

// openLobby returns the window of Ann, who hosts on loopback.
func openLobby(t *testing.T, field *grid.Map, password string) (host *user, address string) {
	host = newUser(t, cli.Launch{Map: field})
	host.click("Back", "Host")
	host.fill("Name", "Ann")
	host.fill("Port", "127.0.0.1:0")
	host.fill("Password", password)
	host.click("Open lobby")
	host.control("Leave")
	return host, host.hostedLobby().View().Addresses[0]
}

func knockAt(t *testing.T, address, name string) *user {
	guest := newUser(t, cli.Launch{PageHost: address})
	guest.click("Join")
	guest.fill("Name", name)
	guest.click("Join")
	return guest
}

func TestFriendsSetUpChatPlayAndReturnForARematch(t *testing.T) {
	field := meadowForThree()
	host, address := openLobby(t, field, "sesame")
	guest := knockAt(t, address, "ann")
	guest.read("This game has a password")
	guest.fill("Password", "barley")
	guest.press(ebiten.KeyEnter)
	guest.read("That was not the password")
	guest.fill("Password", "sesame")
	guest.click("Enter", "Watch")
	host.read("1 watching ann 2")
	guest.click("Take a seat", "Start 3", "seat 2/Colour", "option/Green")
	guest.fill("Message", "<b>good luck</b>")
	guest.press(ebiten.KeyEnter)
	host.read("ann 2: <b>good luck</b>")

	guest.click("Ready")
	host.read("Everyone is ready")
	host.click("Fog of war", "option/Off", "seat 3/Player", "option/Closed")
	guest.read("Closed")
	guest.click("Ready")
	host.click("Start")
	host.battle()
	b := guest.battle()
	if setup := b.config.Setup; !setup.Options.NoFog || setup.Map.Starts[1] != field.Starts[2] || len(setup.Seats) != 2 {
		t.Errorf("got %+v, with the starts %v", setup.Seats, setup.Map.Starts)
	}

	guest.await("play", func() bool { return b.status.Tick > 3 })
	guest.click("Menu", "Resign", "Resign")
	guest.control("Main menu")
	host.control("Back to the lobby")
	host.checkLayout("the result")
	guest.click("Back to the lobby", "Ready")
	guest.read("Green")
	host.click("Back to the lobby", "Start")
	if again := guest.battle(); again == b || again.config.Setup.Map.Starts[1] != field.Starts[2] || !again.config.Setup.Options.NoFog {
		t.Errorf("the rematch is on %v", again.config.Setup.Map.Starts)
	}
}

func TestAKickedGuestIsToldAndLetBackIn(t *testing.T) {
	host, address := openLobby(t, meadow(), "")
	guest := knockAt(t, address, "Bo")
	host.click("seat 2/Kick")
	guest.read("The host has removed you")
	guest.click("Join")
	host.read("Turned Bo away")
	host.click("Access", "Let the kicked back in", "Done")
	host.await("forgiveness", func() bool { return len(host.hostedLobby().View().Gate.Barred) == 0 })
	guest.click("Join")
	guest.control("Ready")
}

func TestRulesDroppedOnALobbyReachItsGuests(t *testing.T) {
	host, address := openLobby(t, meadow(), "")
	guest := knockAt(t, address, "Bo")
	guest.click("Ready")
	host.read("Everyone is ready")
	changed := strings.Replace(string(readFile(t, "../assets/units.toml")), "health = 300", "health = 301", 1)
	host.drop(fstest.MapFS{"mine.toml": {Data: []byte(changed)}})
	guest.read("Custom rules")
	host.read("Bo is not ready")
}

func TestTheFormsAndTheSkirmishFitAPhone(t *testing.T) {
	u := newUser(t, listed{{Name: "Ann", Map: "Meadow", Address: "192.168.178.120:7717", Seats: 2, Playable: true, Locked: true}}.launch())
	for _, screen := range [][]string{{"Host"}, {"Join"}, {"Skirmish"}, {"Skirmish", "Map page", "Map", "option/Generated"}} {
		u.width, u.height = widget.MinWidth, widget.MinHeight
		u.step()
		u.click(screen[0])
		u.width, u.height = 844, 390
		u.step()
		u.click(screen[1:]...)
		if u.checkLayout(screen[0]); u.ui.Pixels() != 1 {
			t.Errorf("%s is shrunk to %v", screen[0], u.ui.Pixels())
		}
		u.click("Back")
	}
}

func TestALobbyIsWorkedByKeyboard(t *testing.T) {
	host, address := openLobby(t, meadow(), "")
	guest := newUser(t, listed{{Address: address, Players: 1, Seats: 2, Playable: true}}.launch())
	guest.click("Join")
	guest.in.Shift = true
	guest.press(ebiten.KeyTab, ebiten.KeyTab)
	guest.in.Shift = false
	guest.press(ebiten.KeyEnter)
	guest.control("Ready")
	guest.press(ebiten.KeyEnter)
	host.read("Everyone is ready")
	host.press(ebiten.KeyEnter)
	guest.battle()
}

func TestAFullLobbyFitsEveryWindow(t *testing.T) {
	field, err := maps.ForSeats(lobby.MaxSeats)
	if err != nil {
		t.Fatal(err)
	}
	host, address := openLobby(t, field, "sesame")
	for i := range 3 {
		s := online.Join(address, online.Player{Name: fmt.Sprint("Guest ", i), Password: "sesame", Spectate: i > 0})
		t.Cleanup(s.Close)
	}
	host.read("2 watching")
	host.control("seat 2/Kick")
	host.click("seat 3/Player", "option/Computer: normal", "seat 3/Style", "option/Economy", "seat 4/Remove")
	host.await("the style", func() bool { return host.hostedLobby().View().Seats[2].Style == uint8(ai.Economy) })
	for _, size := range [][3]int{{1024, 600, 1}, {1920, 1080, 1}, {2560, 1440, 2}, {844, 390, 1}, {2400, 1080, 3}} {
		host.width, host.height, host.display = size[0], size[1], float64(size[2])
		if host.checkLayout("the lobby"); host.ui.Pocket() {
			for _, page := range []string{"Players page", "Map page", "Chat page"} {
				host.click(page)
				host.checkLayout(page)
			}
		}
		for _, dialog := range []string{"Access", "Link"} {
			host.click(dialog)
			host.checkLayout(dialog)
			host.press(ebiten.KeyEscape)
		}
	}
}
