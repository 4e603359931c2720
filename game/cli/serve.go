//go:build !js

package cli

import (
	"context"
	"fmt"
	"net/netip"
	"os"
	"runtime/debug"
	"strings"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/game/internal/server"
	"github.com/ackack-rts/ackack/sim/msg"
)

const (
	// maxRooms is far past what one machine can hold.
	maxRooms = 1_000_000
	// serverGC trades time for memory: a server is mostly idle connections.
	serverGC = 25
)

func serveCommand() command {
	c := server.Config{
		Listen: fmt.Sprint(":", online.DefaultPort), Rooms: server.DefaultRooms, RoomsEach: server.DefaultRoomsEach,
	}
	return command{
		use: "serve", help: msg.New("cli.command.serve"),
		flags: []flag{
			textFlag("listen", "cli.flag.serve_listen", &c.Listen, msg.Text("Default", c.Listen)),
			textFlag("turn", "cli.flag.turn", &c.TURN),
			textFlag("tls-cert", "cli.flag.tls_cert", &c.CertFile),
			textFlag("tls-key", "cli.flag.tls_key", &c.KeyFile),
			repeatedFlag("proxy", "cli.flag.proxy", &c.Proxies, parseNetwork),
			repeatedFlag("origin", "cli.flag.origin", &c.Origins, server.ParseOrigin),
			repeatedFlag("relay-to", "cli.flag.relay_to", &c.RelayTo, parseIPv4Network),
			valueFlag("public-ip", "cli.flag.public_ip", &c.PublicIP, parsePublicIP),
			intFlag("max-rooms", "cli.flag.max_rooms", &c.Rooms, 1, maxRooms),
			intFlag("max-rooms-each", "cli.flag.max_rooms_each", &c.RoomsEach, 1, maxRooms),
		},
		run: func(ctx context.Context, e *env) (report, error) { return serve(ctx, e, c) },
	}
}

func serve(ctx context.Context, e *env, c server.Config) (report, error) {
	if (c.CertFile == "") != (c.KeyFile == "") {
		return nil, usageError{msg.Error("cli.usage.cert_and_key")}
	}
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(serverGC)
	}
	c.Log = func(err error) { e.progress(lang.Error(err)) }
	s, err := server.Start(c)
	if err != nil {
		return nil, err
	}
	e.progress(lang.Text("cli.serve.serving", msg.Text("URL", s.URL())))
	e.progress(lang.Text("cli.serve.turn", msg.Int("Port", s.TURN().Port())))
	if s.TURN().Addr().IsLoopback() {
		e.progress(lang.Text("cli.serve.loopback"))
	}
	if err := s.NoBrowser(); err != nil {
		e.progress(lang.Error(msg.Wrap(err, "cli.serve.no_browser")))
	}
	<-ctx.Done()
	last := s.Health()
	s.Close()
	return report{{"rooms", last.Rooms}, {"peers", last.Peers}, {"relayed_bytes", last.RelayedBytes}}, nil
}

// repeatedFlag takes a list, and adds to it if it is given again.
func repeatedFlag[T any](name string, help msg.Code, items *[]T, parse parser[T]) flag {
	return valueFlag(name, help, items, func(text string) ([]T, error) {
		more, err := listOf(parse)(text)
		return append(*items, more...), err
	})
}

func parseNetwork(text string) (netip.Prefix, error) {
	text = strings.TrimSpace(text)
	if ip, err := netip.ParseAddr(text); err == nil {
		return ip.Unmap().Prefix(ip.Unmap().BitLen())
	}
	network, err := netip.ParsePrefix(text)
	if err != nil {
		return network, msg.Error("cli.value.not_network", typed("Text", text))
	}
	return network.Masked(), nil
}

func parseIPv4Network(text string) (netip.Prefix, error) {
	network, err := parseNetwork(text)
	if err == nil && !network.Addr().Is4() {
		err = msg.Error("cli.value.not_ipv4_network", typed("Text", text))
	}
	return network, err
}

func parsePublicIP(text string) (netip.Addr, error) {
	ip, err := netip.ParseAddr(strings.TrimSpace(text))
	if err != nil || !ip.Is4() || !ip.IsGlobalUnicast() {
		return ip, msg.Error("cli.value.not_public_ip", typed("Text", text))
	}
	return ip, nil
}
