package battle

import (
	"testing"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/game/internal/ui/apptest"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/fixed"
)

// againstABot has the user play Bo in a network match that Ann, a bot, hosts. It also returns her match and address.
func againstABot(t *testing.T, watching lobby.Watching, desyncAt fixed.Tick) (*user, client.Match, string) {
	host, err := online.Host(online.HostConfig{
		Player:   online.Player{Name: "Ann", Bot: ai.Easy, Listen: "127.0.0.1:0"},
		Setup:    setup.Match{Rules: assets.Rules(), Map: apptest.Meadow()},
		Watching: watching,
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(host.Close)
	u, address := newUser(t), host.View().Addresses[0]
	guest := online.Join(address, online.Player{Name: "Bo", InjectDesync: desyncAt, Record: u.Sink("")})
	t.Cleanup(guest.Close)
	u.Await("the lobby", func() bool { return guest.View().Phase == online.InLobby })
	guest.SetReady(true)
	started := func() bool { return guest.View().Phase == online.Started && host.View().Phase == online.Started }
	u.Await("the start", started)
	runner := guest.View().Match
	u.play(Plan{Config: client.Config{Setup: guest.View().Config.Setup}, Match: runner})
	return u, host.View().Match, address
}

func TestAPlayerLetsALatecomerInAndSendsItAway(t *testing.T) {
	u, _, address := againstABot(t, lobby.Watching{}.WithDelay(0), 0)
	u.battle()
	fan := online.Join(address, online.Player{Name: "Di", Spectate: true})
	t.Cleanup(fan.Close)
	u.Await("its match", func() bool { return fan.View().Phase == online.Started })
	watcher := fan.View().Match
	watcher.Send(client.Loaded{})
	u.Read("Di asks to watch")
	u.CheckLayout("the question")
	if s := watcher.Status(); s.Tick != 0 {
		t.Fatalf("before the answer it has %+v", s)
	}
	u.Click("Let in")
	u.Await("it to watch", func() bool { return watcher.Status().Tick > 0 })

	u.Click("Players")
	u.Click("spectator Di/Send away")
	u.Await("it to be told", func() bool { return watcher.Status().Phase == client.Failed })
	if got := lang.Message(watcher.Status().Err); got != "Bo has sent you away" {
		t.Errorf("it is told %q", got)
	}
}

func TestTheLastPersonIsNotOfferedToStepOut(t *testing.T) {
	u, ann, _ := againstABot(t, lobby.Watching{}, 0)
	b := u.battle()
	b.askToLeave(u.App)
	u.Control("Step out")
	ann.Send(client.StepOut{})
	u.Read("nobody can rejoin once you have left")
	if u.Shows("Step out") {
		t.Errorf("the screen says %q", u.UI.Texts())
	}
	runner := b.View.Match
	u.Click("Leave")
	u.Await("the match to be deserted", func() bool { return runner.Status().NoReturn })
}
