//go:build e2e && linux

package e2e

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"github.com/pion/turn/v5"

	"github.com/ackack-rts/ackack/net/signaling"
	"github.com/ackack-rts/ackack/net/wire"
)

// megabytes returns a line of a process's status, such as VmRSS.
func megabytes(pid int, key string) float64 {
	status := must(os.ReadFile(fmt.Sprintf("/proc/%d/status", pid)))
	kilobytes := regexp.MustCompile(key + `:\s*(\d+) kB`).FindSubmatch(status)[1]
	return must(strconv.ParseFloat(string(kilobytes), 64)) * 1024 / 1e6
}

// BenchmarkAThousandRooms tells a real server's resident memory: before the rooms,
// at its peak, and ten seconds after they have left. Each peer has sent a link's signals.
// A relayed one holds the two allocations that a link's end makes, over UDP and TCP.
func BenchmarkAThousandRooms(b *testing.B) {
	for _, c := range []struct {
		peers   int
		relayed bool
	}{{2, false}, {8, false}, {2, true}} {
		b.Run(fmt.Sprintf("peers=%d,relayed=%v", c.peers, c.relayed), func(b *testing.B) {
			for b.Loop() {
				holdRooms(b, 1000, c.peers, c.relayed)
			}
		})
	}
}

func holdRooms(b *testing.B, rooms, peers int, relayed bool) {
	// The namespace's loopback has addresses to spare, and each room comes from its own.
	const address = "127.0.0.1:7717"
	server := exec.Command(os.Getenv(binaryVariable), "serve", "--listen", address)
	server.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	log := must(server.StderrPipe())
	must(0, server.Start())
	must(log.Read(make([]byte, 1)))
	b.ReportMetric(megabytes(server.Process.Pid, "VmRSS"), "MB-before")

	ctx, leave := context.WithCancel(b.Context())
	for i := range rooms {
		from := net.IPv4(127, 1, byte(i/250), byte(1+i%250))
		dialer, key := net.Dialer{LocalAddr: &net.TCPAddr{IP: from}}, signaling.NewRoomKey()
		client := &http.Client{Transport: &http.Transport{DialContext: dialer.DialContext}}
		for peer := range peers {
			pass := enterRoom(ctx, client, address, key, peer == 0)
			pass.Host = "127.0.0.1"
			if relayed {
				overUDP := must(net.ListenUDP("udp4", &net.UDPAddr{IP: from}))
				for _, conn := range []net.PacketConn{overUDP, turn.NewSTUNConn(must(dialer.Dial("tcp", address)))} {
					relay, release := allocate(conn, pass)
					must(relay.WriteTo(make([]byte, 100), relay.LocalAddr()))
					context.AfterFunc(ctx, release)
				}
			}
		}
	}
	time.Sleep(20 * time.Second) // some heartbeats
	awaitHealth(b, address, fmt.Sprintf(`"rooms":%d,"peers":%d,`, rooms, rooms*peers))
	b.ReportMetric(megabytes(server.Process.Pid, "VmHWM"), "MB-peak")
	leave()
	awaitHealth(b, address, `"rooms":0,"peers":0,"connections":1,"allocations":0,`)
	time.Sleep(10 * time.Second)
	b.ReportMetric(megabytes(server.Process.Pid, "VmRSS"), "MB-after")
	must(0, server.Process.Signal(syscall.SIGTERM))
	must(0, server.Wait())
}

// awaitHealth allows for an allocation whose release was lost, and which outlasts its room by a minute.
func awaitHealth(b *testing.B, address, want string) {
	for got, end := "", time.Now().Add(2*time.Minute); !strings.Contains(got, want); time.Sleep(time.Second) {
		if time.Now().After(end) {
			b.Fatalf("the server says %s, want %s", got, want)
		}
		response, err := http.Get("http://" + address + "/health")
		if err != nil {
			b.Fatal(err)
		}
		got = string(must(io.ReadAll(response.Body)))
		must(0, response.Body.Close())
	}
}

// enterRoom speaks the signalling protocol itself, to choose the address that it comes from.
func enterRoom(
	ctx context.Context,
	client *http.Client,
	address string,
	key signaling.RoomKey,
	hosts bool,
) *signaling.Credentials {
	signal := `{"type":"signal","text":"` + strings.Repeat("x", 500) + `"}`
	query, say := "room="+key.Code(), slices.Repeat([]string{signal}, 8)
	if hosts {
		query, say = "claim", []string{
			fmt.Sprintf(`{"type":"claim","claim":{"room":%q,"door":%q}}`, key, signaling.NewEndpointKey()),
		}
	}
	url := fmt.Sprintf("ws://%s%s?version=%d&%s", address, signaling.Path, wire.Version, query)
	options := &websocket.DialOptions{HTTPClient: client}
	socket, _, err := websocket.Dial(ctx, url, options) //nolint:bodyclose // the library closes it
	must(0, err)
	for _, text := range say {
		must(0, socket.Write(ctx, websocket.MessageText, []byte(text)))
	}
	var welcome struct{ Pass *signaling.Credentials }
	must(0, wsjson.Read(ctx, socket, &welcome))
	go func() {
		defer socket.CloseNow() //nolint:errcheck // nothing more is expected of it
		for err := error(nil); err == nil; {
			_, _, err = socket.Read(ctx)
		}
	}()
	return welcome.Pass
}
