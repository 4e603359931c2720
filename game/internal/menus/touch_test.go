package menus

import (
	"strings"
	"testing"

	"github.com/ackack-rts/ackack/game/cli"
	"github.com/ackack-rts/ackack/game/internal/apptest"
	"github.com/ackack-rts/ackack/maps"
	"github.com/ackack-rts/ackack/net/lobby"
	"github.com/ackack-rts/ackack/render/widget"
)

func TestTheMenusFitFingers(t *testing.T) {
	dir, _ := recordDuel(t)
	u := newUser(t, cli.Launch{DataDir: dir})
	u.CheckTargets("the title")
	for _, screen := range [][2]string{{"Settings", "Done"}, {"Units", "Close"}, {"Join", "Back"}, {"Host", "Back"}, {"Skirmish", "Back"}} {
		u.Touch(screen[0])
		u.CheckTargets(screen[0])
		u.Touch(screen[1])
	}
	u.Touch("Saves and replays")
	u.Control("Watch")
	u.CheckTargets("the records")
	u.Touch("Watch")
	u.Control("Timeline")
	u.CheckTargets("the replay")
	for _, name := range []string{"Players", "Scores"} {
		u.Touch(name)
		u.CheckTargets("the replay's " + name)
	}
}

func TestALobbyFitsFingers(t *testing.T) {
	field, err := maps.ForSeats(lobby.MaxSeats)
	if err != nil {
		t.Fatal(err)
	}
	u, _ := openLobby(t, field, "")
	u.TakeUp(apptest.Slates()[0])
	for _, page := range []string{"Players page", "Map page", "Chat page"} {
		for _, s := range apptest.Slates()[:2] {
			u.TakeUp(s)
			u.Touch(page)
			u.CheckLayout(page)
		}
	}
	u.Touch("Link")
	u.CheckTargets("the invitation")
}

func TestTheTutorialSpeaksOfTaps(t *testing.T) {
	u := newUser(t, cli.Launch{})
	u.TakeUp(apptest.Slates()[0])
	u.Touch("Tutorial")
	for b := u.battle(); ; u.Touch("Skip") {
		u.CheckLayout(b.Hint.Title)
		for _, word := range []string{"click", "shift", "wheel", "key", "above the minimap"} {
			if strings.Contains(strings.ToLower(b.Hint.Text), word) {
				t.Errorf("the lesson says %q", b.Hint.Text)
			}
		}
		if b.Hint.Step == b.Hint.Steps {
			break
		}
	}
}

func TestChatByFingers(t *testing.T) {
	host, address := openLobby(t, apptest.Meadow(), "")
	guest := knockAt(t, address, "Bo")
	guest.TakeUp(apptest.Slates()[0])
	guest.Touch("Ready")
	host.Click("Start")
	host.Await("the match", func() bool { guest.Step(); return host.Shows("Round trip") })
	guest.Touch("Chat")
	guest.CheckTargets("the chat")
	guest.In.Edits = []widget.Edit{{Text: "gl hf"}}
	guest.Step()
	guest.Touch("Send")
	host.Read("gl hf")
	guest.Touch("Clock")
	guest.Read("Direct")
}
