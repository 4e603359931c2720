package menus

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/launch"
	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/game/internal/ui/apptest"
	"github.com/ackack-rts/ackack/maps"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/grid"
)

// openLobby returns the window of Ann, who hosts on loopback.
func openLobby(t *testing.T, field *grid.Map, password string) (host *user, address string) {
	host = newUser(t, launch.Options{Map: field})
	host.Click("Back", "Host")
	host.Fill("Name", "Ann")
	host.Fill("Port", "127.0.0.1:0")
	host.Fill("Password", password)
	host.Click("Open lobby")
	host.Control("Leave")
	return host, host.hostedLobby().View().Addresses[0]
}

func knockAt(t *testing.T, address, name string) *user {
	guest := newUser(t, launch.Options{PageHost: address, Invited: true})
	guest.Fill("Name", name)
	guest.Click("Join")
	return guest
}

func TestFriendsSetUpChatPlayAndReturnForARematch(t *testing.T) {
	field := meadowForThree()
	host, address := openLobby(t, field, "sesame")
	guest := knockAt(t, address, "ann")
	guest.Read("This game has a password")
	guest.Fill("Password", "barley")
	guest.Press(ebiten.KeyEnter)
	guest.Read("That was not the password")
	guest.Fill("Password", "sesame")
	guest.Click("Enter", "Watch")
	host.Read("1 watching ann 2")
	guest.Click("Take a seat", "Start 3", "seat 2/Colour", "option/Green")
	guest.Fill("Message", "<b>good luck</b>")
	guest.Press(ebiten.KeyEnter)
	host.Read("ann 2: <b>good luck</b>")

	guest.Click("Ready")
	host.Read("Everyone is ready")
	host.Click("Fog of war", "option/Off", "seat 3/Player", "option/Closed")
	guest.Read("Closed")
	guest.Click("Ready")
	host.Click("Start")
	host.battle()
	b := guest.battle()
	if setup := b.Setup; !setup.Options.NoFog || setup.Map.Starts[1] != field.Starts[2] || len(setup.Seats) != 2 {
		t.Errorf("got %+v, with the starts %v", setup.Seats, setup.Map.Starts)
	}

	guest.Await("play", func() bool { return b.Status().Tick > 3 })
	guest.Click("Menu", "Resign", "Resign")
	guest.Control("Main menu")
	host.Control("Back to the lobby")
	host.CheckLayout("the result")
	guest.Click("Back to the lobby", "Ready")
	for _, way := range []string{"Watch the replay", "Main menu"} {
		host.Click(way)
		host.Read("the lobby closes for everyone")
		host.Press(ebiten.KeyEscape)
	}
	if !host.AtStake() {
		t.Error("a reload would close the lobby without a question")
	}
	guest.Read("Green")
	host.Click("Back to the lobby", "Start")
	if again := guest.battle(); again == b || again.Setup.Map.Starts[1] != field.Starts[2] || !again.Setup.Options.NoFog {
		t.Errorf("the rematch is on %v", again.Setup.Map.Starts)
	}
}

func TestAKickedGuestIsToldAndLetBackIn(t *testing.T) {
	host, address := openLobby(t, apptest.Meadow(), "")
	guest := knockAt(t, address, "Bo")
	host.Click("seat 2/Kick")
	guest.Read("The host has removed you")
	guest.Click("Join")
	host.Read("Turned Bo away")
	host.Click("Access", "Let the kicked back in", "Done")
	host.Await("forgiveness", func() bool { return len(host.hostedLobby().View().Access.Banned) == 0 })
	guest.Click("Join")
	guest.Control("Ready")
}

func TestGuestsSeeTheTermsForSpectatorsAndReadyAnew(t *testing.T) {
	host, address := openLobby(t, apptest.Meadow(), "")
	guest := knockAt(t, address, "Bo")
	guest.Read("Latecomers watch if a player lets them in, 2 minutes behind")
	guest.Click("Ready")
	host.Read("Everyone is ready")
	host.Click("Access", "Late spectators", "option/Anyone who can join")
	guest.Read("Any latecomer may watch, 2 minutes behind")
	host.Click("Delay", "option/Live", "Done")
	guest.Read("Any latecomer may watch, live")
	guest.Click("Ready")
	host.Read("Everyone is ready")
	t.Cleanup(online.Join(address, online.Player{Name: "Cy", Spectate: true}).Close)
	host.Read("Bo is not ready")
}

func TestRulesDroppedOnALobbyReachItsGuests(t *testing.T) {
	host, address := openLobby(t, apptest.Meadow(), "")
	guest := knockAt(t, address, "Bo")
	guest.Click("Ready")
	host.Read("Everyone is ready")
	changed := strings.Replace(string(readFile(t, "../../../../assets/units.toml")), "health = 300", "health = 301", 1)
	host.Drop(fstest.MapFS{"mine.toml": {Data: []byte(changed)}})
	guest.Read("Custom rules")
	host.Read("Bo is not ready")
}

func TestTheFormsAndTheSkirmishFitAPhone(t *testing.T) {
	games := listed{{Name: "Ann", Map: "Meadow", Address: "192.168.178.120:7717", Seats: 2, Playable: true, Locked: true}}
	u := newUser(t, games.launch())
	generator := []string{"Skirmish", "Map page", "Map", "option/Generated"}
	for _, screen := range [][]string{{"Host"}, {"Join"}, {"Skirmish"}, generator} {
		u.Width, u.Height = widget.MinWidth, widget.MinHeight
		u.Step()
		u.Click(screen[0])
		u.Width, u.Height = 844, 390
		u.Step()
		u.Click(screen[1:]...)
		u.CheckLayout(screen[0])
		if u.UI.Pixels() != 1 {
			t.Errorf("%s is shrunk to %v", screen[0], u.UI.Pixels())
		}
		u.Click("Back")
	}
}

func TestALobbyIsWorkedByKeyboard(t *testing.T) {
	host, address := openLobby(t, apptest.Meadow(), "")
	guest := newUser(t, listed{{Address: address, Players: 1, Seats: 2, Playable: true}}.launch())
	guest.Click("Join")
	guest.In.Shift = true
	guest.Press(ebiten.KeyTab, ebiten.KeyTab)
	guest.In.Shift = false
	guest.Press(ebiten.KeyEnter)
	guest.Control("Ready")
	guest.Press(ebiten.KeyEnter)
	host.Read("Everyone is ready")
	host.Press(ebiten.KeyEnter)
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
	host.Read("2 watching")
	host.Control("seat 2/Kick")
	host.Click("seat 3/Player", "option/Computer: normal", "seat 3/Style", "option/Economy", "seat 4/Remove")
	host.Await("the style", func() bool { return host.hostedLobby().View().Seats[2].Style == ai.Economy })
	for _, size := range [][3]int{{1024, 600, 1}, {1920, 1080, 1}, {2560, 1440, 2}, {844, 390, 1}, {2400, 1080, 3}} {
		host.Width, host.Height = size[0], size[1]
		host.Display = float64(size[2])
		host.CheckLayout("the lobby")
		if host.UI.SmallWindow() {
			for _, page := range []string{"Players page", "Map page", "Chat page"} {
				host.Click(page)
				host.CheckLayout(page)
			}
		}
		for _, dialog := range []string{"Access", "Link"} {
			host.Click(dialog)
			host.CheckLayout(dialog)
			host.Press(ebiten.KeyEscape)
		}
	}
}
