//go:build !js

package menus

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/game/internal/launch"
	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/game/internal/platform/store"
	"github.com/ackack-rts/ackack/game/internal/server"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/game/internal/ui/apptest"
	"github.com/ackack-rts/ackack/sim/ai"
)

func (u *user) requireNoStored(secret, kept string) {
	u.T.Helper()
	stored := string(readFile(u.T, filepath.Join(u.Launch.DataDir, "settings.toml")))
	if strings.Contains(stored, secret) || !strings.Contains(stored, kept) {
		u.T.Errorf("the settings are:\n%s", stored)
	}
}

func TestAPastedLinksPasswordIsUsedButNotStored(t *testing.T) {
	_, address := openLobby(t, apptest.Meadow(), "open sesame&")
	link := "http://" + address + "/?join#password=open%20sesame%26"
	guest := newUser(t, launch.Options{})
	guest.Click("Host", "Through a server")
	guest.Fill("Server", link)
	guest.Click("Back", "Join")
	guest.Fill("Address", link)
	guest.Click("Join")
	guest.Control("Ready")
	guest.requireNoStored("sesame", address)
}

func TestAPasswordThatAnEarlierVersionStoredIsErased(t *testing.T) {
	dir := t.TempDir()
	settings := "version = 1\nlast_address = 'den:7717/?join#password=sesame'\n" +
		"server = 'https://hall.test/KQMBTX?password=sesame'\n"
	if err := os.WriteFile(filepath.Join(dir, "settings.toml"), []byte(settings), 0o600); err != nil {
		t.Fatal(err)
	}
	newUser(t, launch.Options{DataDir: dir}).requireNoStored("sesame", "den:7717")
}

func TestAnInvitationOpensItsGameDespiteAnOldTicket(t *testing.T) {
	_, address := openLobby(t, meadowForThree(), "")
	for _, played := range []string{"192.0.2.1:7717", address} {
		dir := t.TempDir()
		ticket := store.Ticket{Match: "00", Map: "Old Meadow", Addresses: []string{played}}
		if err := store.OpenTickets(dir).Keep(ticket); err != nil {
			t.Fatal(err)
		}
		guest := newUser(t, launch.Options{DataDir: dir, PageHost: address, Invited: true})
		guest.Control("Address")
		guest.CheckLayout("the invitation")
		if guest.Shows("Old Meadow") != (played == address) {
			t.Errorf("with a ticket to %s, the hint about it is wrong", played)
		}
		guest.Click("Join")
		guest.Control("Ready")
	}
}

func TestALatecomerIsOfferedToWatchAndAMatchThatAllHaveLeftIsHostedAgain(t *testing.T) {
	server, err := server.Start(server.Config{Listen: "127.0.0.1:0"})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(server.Close)
	bot, err := online.Host(online.HostConfig{
		Player: online.Player{Name: "Ann", Bot: ai.Easy, Server: server.URL()}, Through: true,
		Setup: setup.Match{Rules: assets.Rules(), Map: apptest.Meadow()},
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(bot.Close)
	late := newUser(t, launch.Options{})
	late.Await("the room", func() bool { return bot.View().Link != "" })
	u := knockAt(t, bot.View().Link, "Bo")
	u.Click("Ready")
	b := u.battle()
	u.Await("play", func() bool { return b.Status().Tick > 3 })

	late.Click("Join")
	late.Fill("Address", bot.View().Link)
	late.Click("Join")
	late.Read("The match has begun")
	late.Click("Watch")
	late.Read("Waiting for a player to let you in")

	u.Click("Menu", "Leave the match", "Step out")
	u.Control("Rejoin")
	bot.Close()
	u.Click("Rejoin")
	u.Read("Continue on the title menu, then Host it")
	u.Click("OK")
	u.Read("Nobody answers there")
	u.CheckLayout("the match that nobody answers in")
	u.Click("Continue", "Host it")
	u.Fill("Port", "127.0.0.1:0")
	u.Click("Open lobby")
	u.Read("Waiting for Ann")
}
