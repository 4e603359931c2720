//go:build !js

package menus

import (
	"strings"
	"testing"

	"github.com/ackack-rts/ackack/game/internal/launch"
	"github.com/ackack-rts/ackack/game/internal/server"
)

func TestFriendsMeetThroughAServerByCodeAndByLink(t *testing.T) {
	server, err := server.Start(server.Config{Listen: "127.0.0.1:0"})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(server.Close)
	host := newUser(t, launch.Options{})
	host.Click("Host", "Through a server")
	host.Fill("Server", "ftp://den")
	host.Click("Open lobby")
	host.Read("is not a server's address")
	host.CheckLayout("the form")
	host.Fill("Server", server.URL())
	host.Click("Open lobby")
	host.Read("Waiting for a second player.")
	room := host.Scene().(*lobbyScene).session.View()
	host.Read(room.Link)

	guest := newUser(t, launch.Options{})
	guest.Click("Join")
	guest.Fill("Address", strings.ToLower(room.Code))
	guest.Fill("Server", server.URL())
	guest.Click("Join")
	guest.Control("Ready")

	watcher := newUser(t, launch.Options{PageHost: room.Link, PageServer: server.URL(), Invited: true})
	watcher.Click("Watch")
	watcher.Read(room.Code)
}
