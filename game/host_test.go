package game

import (
	"strings"
	"testing"

	"github.com/ackack-rts/ackack/game/cli"
	"github.com/ackack-rts/ackack/game/internal/serve"
)

func TestFriendsMeetThroughAServerByCodeAndByLink(t *testing.T) {
	server, err := serve.Start(serve.Config{Listen: "127.0.0.1:0"})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(server.Close)
	host := newUser(t, cli.Launch{})
	host.click("Host", "Through a server")
	host.fill("Server", "ftp://den")
	host.click("Open lobby")
	host.read("is not a server's address")
	host.checkLayout("the form")
	host.fill("Server", server.URL())
	host.click("Open lobby")
	host.read("Waiting for a second player.")
	room := host.scene.(*lobbyScene).session.View()
	host.read(room.Link)

	guest := newUser(t, cli.Launch{})
	guest.click("Join")
	guest.fill("Address", strings.ToLower(room.Code))
	guest.fill("Server", server.URL())
	guest.click("Join")
	guest.control("Ready")

	watcher := newUser(t, cli.Launch{PageHost: room.Link, PageServer: server.URL()})
	watcher.click("Watch")
	watcher.read(room.Code)
}
