package menus

import (
	"slices"
	"strings"
	"testing"

	"github.com/ackack-rts/ackack/game/internal/launch"
	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/game/internal/ui/apptest"
	"github.com/ackack-rts/ackack/maps"
	"github.com/ackack-rts/ackack/render/widget"
)

func TestTheMenusFitFingers(t *testing.T) {
	dir, _ := recordDuel(t)
	u := newUser(t, launch.Options{DataDir: dir})
	u.CheckTargets("the title")
	for _, screen := range [][2]string{
		{"Settings", "Done"}, {"Units", "Close"}, {"Join", "Back"}, {"Host", "Back"}, {"Skirmish", "Back"},
	} {
		u.Touch(screen[0])
		u.CheckTargets(screen[0])
		u.Touch(screen[1])
	}
	u.Touch("Saves and replays")
	u.Control("Watch")
	u.CheckTargets("the records")
	u.Touch("Scores")
	u.Control("Graph")
	u.CheckTargets("a record's scores")
	u.Touch("Close", "Watch")
	u.Control("Timeline")
	u.CheckTargets("the replay")
	for _, name := range []string{"Standings", "Graphs", "Menu"} {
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
	u := newUser(t, launch.Options{})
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

func TestALobbysChatScrollsByFinger(t *testing.T) {
	host, _ := openLobby(t, apptest.Meadow(), "")
	say := func(word string) {
		host.hostedLobby().Say(word + strings.Repeat(" and so on", 18))
		host.Await(word, func() bool {
			lines := host.hostedLobby().View().Chat.Lines
			return len(lines) > 0 && strings.HasPrefix(lines[len(lines)-1].Text, word)
		})
		host.Step()
	}
	host.TakeUp(apptest.Slates()[0])
	host.Touch("Chat page")
	for _, word := range strings.Fields("oldest second third fourth fifth sixth newest") {
		say(word)
	}
	if host.Shows("oldest") || !host.Shows("newest") {
		t.Fatalf("the chat shows %q", host.UI.Texts())
	}
	field := host.Control("Message").Rect
	low, high := widget.Point{X: field.Middle().X, Y: field.Y - 30}, widget.Point{X: field.Middle().X, Y: field.Y - 130}
	for range 5 {
		host.Stroke(0, high, low)
	}
	say("latest")
	if !host.Shows("oldest") || host.Shows("latest") || !host.Shows("newer") {
		t.Errorf("dragged to its start, the chat shows %q", host.UI.Texts())
	}
	for range 6 {
		host.Stroke(0, low, high)
	}
	if !host.Shows("latest") || host.Shows("newer") {
		t.Errorf("dragged to its end, the chat shows %q", host.UI.Texts())
	}
}

func TestAWordThatAPhoneIsStillComposingCanBeSent(t *testing.T) {
	host, _ := openLobby(t, apptest.Meadow(), "")
	host.TakeUp(apptest.Slates()[0])
	host.Touch("Chat page", "Message")
	host.In.Composing = "hi"
	host.Frame(host.In)
	if !slices.ContainsFunc(host.UI.Controls(), func(c widget.Control) bool { return c.Name() == "Send" && !c.Disabled }) {
		t.Error("Send looks disabled")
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
	guest.Drum("Send", 2) // Pause lies beneath it
	host.Read("gl hf")
	guest.Touch("Chat")
	guest.Drum("Close the chat", 2) // and Menu beneath that
	guest.Touch("Chat")
	guest.In.Edits = []widget.Edit{{Text: "still here"}}
	guest.Step()
	guest.Touch("Send")
	host.Read("still here")
	if host.Shows("Paused") || guest.Shows("Paused") || guest.UI.Modal() {
		t.Errorf("the chat's tiles have pressed what lies beneath them: %q", guest.UI.Texts())
	}
	guest.Touch("Clock")
	guest.Read("Direct")
}
