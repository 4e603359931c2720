//go:build !js

package cli

import (
	"context"
	"flag"
	"fmt"
	"net/netip"
	"os"
	"runtime/debug"
	"strings"

	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/game/internal/server"
)

const (
	// maxRooms is far past what one machine can hold.
	maxRooms = 1_000_000
	// serverGC trades time for memory: a server is mostly idle connections.
	serverGC = 25
)

func serveCommands() []command {
	return []command{{
		name:    "serve",
		summary: "runs the room server for play over the internet",
		details: "Runs the room server for play over the internet: the page, rooms with links and\n" +
			"codes, signalling, and STUN and TURN. Open its port for TCP and UDP. Players host\n" +
			"from its page, or with \"ackack host --server\". It stores nothing, and Ctrl-C ends it.",
		example: "ackack serve\n" +
			"ackack serve --listen :443 --tls-cert fullchain.pem --tls-key privkey.pem\n" +
			"ackack serve --listen 127.0.0.1:7717 --proxy 127.0.0.1 --turn :3478",
		bind: bindServe,
	}}
}

func bindServe(flags *flag.FlagSet) action {
	var c server.Config
	flags.StringVar(&c.Listen, "listen", fmt.Sprint(":", online.DefaultPort), "listen on `ADDR:PORT`")
	flags.StringVar(&c.TURN, "turn", "", "serve STUN and TURN on an `ADDR:PORT` of their own (default: that of --listen)")
	flags.StringVar(&c.CertFile, "tls-cert", "", "serve HTTPS with the certificate chain in `FILE`, which is read again when it changes")
	flags.StringVar(&c.KeyFile, "tls-key", "", "take that certificate's private key from `FILE`")
	flags.Func("proxy", "believe the X-Forwarded headers of a `LIST` of addresses or networks", appendList(&c.Proxies, parseNetwork))
	flags.Func("origin", "let in the pages of a `LIST` of other sites, such as https://games.example.org", appendList(&c.Origins, server.ParseOrigin))
	flags.Func("relay-to", "relay to a `LIST` of IPv4 networks too, and not only between a room's peers", appendList(&c.RelayTo, func(text string) (netip.Prefix, error) {
		network, err := parseNetwork(text)
		if err == nil && !network.Addr().Is4() {
			err = fmt.Errorf("%q is not an IPv4 network", text)
		}
		return network, err
	}))
	flags.Func("public-ip", "say that the relay is at the IPv4 `ADDR` (default: one of this machine's)", func(text string) (err error) {
		if c.PublicIP, err = netip.ParseAddr(strings.TrimSpace(text)); err != nil || !c.PublicIP.Is4() || !c.PublicIP.IsGlobalUnicast() {
			return fmt.Errorf("%q is not a machine's IPv4 address", text)
		}
		return nil
	})
	rooms := intFlag(flags, "max-rooms", server.DefaultRooms, 1, maxRooms, "hold at most `N` rooms")
	roomsEach := intFlag(flags, "max-rooms-each", server.DefaultRoomsEach, 1, maxRooms, "let one address open at most `N` of them")

	return func(ctx context.Context, e *env, _ []string) (report, error) {
		c.Rooms, c.RoomsEach, c.Log = *rooms, *roomsEach, e.progress
		return runServer(ctx, e, c)
	}
}

func runServer(ctx context.Context, e *env, c server.Config) (report, error) {
	if (c.CertFile == "") != (c.KeyFile == "") {
		return nil, usagef("--tls-cert and --tls-key go together")
	}
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(serverGC)
	}
	server, err := server.Start(c)
	if err != nil {
		return nil, err
	}
	e.progress("serving on %s", server.URL())
	e.progress("STUN and TURN on port %d, UDP and TCP", server.TURN().Port())
	if server.TURN().Addr().IsLoopback() {
		e.progress("that is a loopback address, so only players on this machine can link; see --turn")
	}
	if err := server.NoBrowser(); err != nil {
		e.progress("only desktops can play: %v", err)
	}
	<-ctx.Done()
	last := server.Health()
	server.Close()
	return report{{"rooms", last.Rooms}, {"peers", last.Peers}, {"relayed_bytes", last.RelayedBytes}}, nil
}

// appendList is [list] for a flag that may be given more than once.
func appendList[T any](items *[]T, read func(string) (T, error)) func(string) error {
	return func(text string) error {
		var more []T
		err := list(&more, read)(text)
		*items = append(*items, more...)
		return err
	}
}

func parseNetwork(text string) (netip.Prefix, error) {
	text = strings.TrimSpace(text)
	if ip, err := netip.ParseAddr(text); err == nil {
		return ip.Unmap().Prefix(ip.Unmap().BitLen())
	}
	network, err := netip.ParsePrefix(text)
	if err != nil {
		return network, fmt.Errorf("%q is neither an address nor a network such as 10.0.0.0/8", text)
	}
	return network.Masked(), nil
}
