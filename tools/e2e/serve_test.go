//go:build e2e && linux

package e2e

import (
	"fmt"
	"net"
	"regexp"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/pion/turn/v5"

	"github.com/ackack-rts/ackack/net/signaling"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func serve(t *testing.T, flags string) (*process, string) {
	t.Helper()
	p := ackack(t, "serve --json --listen "+lanAddress+":0 "+flags)
	return p, p.awaitLog(`serving on (\S+)\n`)
}

func TestChromiumHostsThroughAServerAndComesBackAfterAReload(t *testing.T) {
	onlyIfLong(t)
	_, server := serve(t, "")
	page := openTab(t, server+"?host&bot=normal&max-ticks=600&speed=2")
	var link string
	await(t, "the room", func() bool {
		link = regexp.MustCompile(`http://\S+/[A-Z]{6}`).FindString(evaluate[string](page, "document.body.innerText"))
		return link != ""
	})
	guest := ackack(t, "join "+link+" --bot normal --json")
	guest.awaitLog("playing")
	await(t, "the page's ticket", func() bool {
		return evaluate[bool](page, "Object.keys(localStorage).some(key => key.includes('seat-'))")
	})
	page.must(chromedp.Do(page.ctx, chromedp.Navigate(link+"?bot=normal")))
	requireEqualEnds(t, 600, page.result(0), guest.result(0))
}

// allocate asks a server for a relay, from a socket of the tests' own.
func allocate(conn net.PacketConn, pass *signaling.Credentials) (relay net.PacketConn, release func()) {
	client := must(turn.NewClient(&turn.ClientConfig{
		Conn: conn, TURNServerAddr: fmt.Sprint(pass.Host, ":", pass.Port), Username: pass.Username, Password: pass.Password,
	}))
	must(0, client.Listen())
	relay = must(client.Allocate())
	return relay, func() {
		_ = relay.Close() // the server is asked how many are left
		client.Close()
		_ = conn.Close() // likewise
	}
}

// All of these addresses are the tests' own namespace's.
func TestTheRelayEntersAPrivateNetworkOnlyWhenToldTo(t *testing.T) {
	const inner = "10.97.0.1"
	addAddresses(t, inner)
	for flags, open := range map[string]string{"": "", "--relay-to 0.0.0.0/0": "", "--relay-to 10.97.0.0/24": inner} {
		_, server := serve(t, flags)
		door := must(signaling.OpenRoom(t.Context(), server, ""))
		t.Cleanup(door.Close)
		relay, release := allocate(must(net.ListenPacket("udp4", lanAddress+":0")), door.Credentials())
		t.Cleanup(release)
		for _, ip := range []string{inner, "127.0.0.1", lanAddress} {
			sink, buffer := must(net.ListenPacket("udp4", ip+":0")), make([]byte, 9)
			must(relay.WriteTo([]byte("out"), sink.LocalAddr()))
			must(relay.WriteTo([]byte("after it"), relay.LocalAddr()))
			must2(relay.ReadFrom(buffer))
			must(0, sink.SetReadDeadline(time.Now().Add(100*time.Millisecond))) // what was sent is there by now
			_, from, err := sink.ReadFrom(buffer)
			if (err == nil) != (ip == open) {
				t.Errorf("with %q, a socket at %s got %v", flags, ip, err)
			} else if err == nil {
				must(sink.WriteTo([]byte("back"), from))
				must2(relay.ReadFrom(buffer))
			}
			must(0, sink.Close())
		}
	}
}

func must2(_ int, _ net.Addr, err error) { must(0, err) }
