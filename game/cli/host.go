package cli

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/launch"
	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/net/signaling"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
)

// hostOptions open a lobby.
type hostOptions struct {
	config  online.HostConfig
	window  launch.Options
	match   matchOptions
	players int

	admission    lobby.Admission
	noSpectators bool
	delaySeconds int
}

func newHostOptions() *hostOptions {
	return &hostOptions{match: newMatchOptions(0), players: 2, delaySeconds: int(lobby.DefaultSpectatorDelay.Seconds())}
}

func (h *hostOptions) flags() []flag {
	maxDelay := int(lobby.MaxSpectatorDelay.Seconds())
	return slices.Concat(h.match.flags("cli.flag.host_ai"), peerFlags(&h.config.Player, "cli.flag.host_password"), []flag{
		h.match.speedFlag(),
		valueFlag("server", "cli.flag.host_server", &h.config.Server, signaling.ParseServer),
		intFlag("players", "cli.flag.players", &h.players, 1, order.MaxSeats),
		valueFlag("spectators", "cli.flag.spectators", &h.admission, lobby.ParseAdmission),
		switchFlag("no-spectators", "cli.flag.no_spectators", &h.noSpectators),
		intFlag("spectator-delay", "cli.flag.spectator_delay", &h.delaySeconds, 0, maxDelay),
	})
}

func (h *hostOptions) run(ctx context.Context, e *env) (_ report, err error) {
	c := &h.config
	c.Through = c.Server != ""
	if c.Watching, err = h.spectatorTerms(e); err != nil {
		return nil, err
	}
	if c.Saved != nil {
		c.Setup = c.Saved.Setup
	} else if c.Setup, err = h.match.setup(ctx, e, h.players); err != nil {
		return nil, err
	}
	h.window.Rules, h.window.Map = c.Setup.Rules, c.Setup.Map
	return playOnline(ctx, e, h.window, &c.Player, func() (*online.Session, error) {
		session, err := online.Host(*c)
		if err == nil && c.Through {
			err = awaitRoom(ctx, session)
		}
		if err == nil {
			e.announce(session.View())
		}
		return session, err
	})
}

func (h *hostOptions) spectatorTerms(e *env) (lobby.Watching, error) {
	terms := lobby.Watching{Admission: h.admission}.WithDelay(time.Duration(h.delaySeconds) * time.Second)
	if !h.noSpectators {
		return terms, nil
	}
	if e.given["spectators"] && h.admission != lobby.AdmitNone {
		return terms, usageError{msg.Error("cli.usage.no_spectators")}
	}
	terms.Admission = lobby.AdmitNone
	return terms, nil
}

// awaitRoom waits until a server has opened the lobby, or has failed to.
func awaitRoom(ctx context.Context, s *online.Session) error {
	for s.View().Phase == online.Connecting {
		select {
		case <-s.Changed():
		case <-ctx.Done():
			return errInterrupted
		}
	}
	return s.View().Err
}

func (e *env) announce(v online.View) {
	e.progress(lang.Text("cli.host.hosting", commaList("Addresses", v.Addresses)))
	if v.Code != "" {
		e.progress(lang.Text("cli.host.room_code", msg.Text("Code", v.Code)))
	}
	e.progress(lang.Text("cli.host.in_browser", msg.Text("Link", cmp.Or(v.Link, lang.Message(v.NoLink)))))
}

// commaList is a list without "and", which scripts can split.
func commaList(name string, items []string) msg.Arg { return msg.Text(name, strings.Join(items, ", ")) }
