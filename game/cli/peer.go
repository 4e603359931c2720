package cli

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/launch"
	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/game/internal/platform/store"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/net/signaling"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
)

// peerFlags are those that hosts and guests share.
func peerFlags(p *online.Player, passwordHelp msg.Code) []flag {
	return []flag{
		textFlag("name", "cli.flag.name", &p.Name),
		valueFlag("bot", "cli.flag.bot", &p.Bot, ai.ParseLevel),
		intFlag("inject-desync", "cli.flag.inject_desync", &p.InjectDesync, 1, math.MaxInt32),
		valueFlag("rejoin", "cli.flag.rejoin", &p.Rejoin, func(text string) (client.CatchUp, error) {
			return client.ParseCatchUp(strings.ToLower(strings.TrimSpace(text)))
		}),
		valueFlag("password", passwordHelp, &p.Password, func(text string) (string, error) {
			if utf8.RuneCountInString(text) > lobby.MaxPassword {
				return "", msg.Error("cli.value.too_long", msg.Count(lobby.MaxPassword))
			}
			return text, nil
		}),
	}
}

// playOnline has the window or a bot play. It fills in the player before it calls connect.
func playOnline(
	ctx context.Context, e *env, window launch.Options, player *online.Player, connect func() (*online.Session, error),
) (report, error) {
	var session *online.Session
	window.Connect = func(name string, sink record.Sink) (_ *online.Session, err error) {
		player.Name = cmp.Or(player.Name, name)
		player.Record = sink
		player.Data = online.OpenData(e.dataDir, window.RecordPath)
		session, err = connect()
		return session, err
	}

	var err error
	if player.Bot == 0 {
		_, err = e.openWindow(ctx, window)
	} else if _, err = window.Connect("Bot", e.recordDestination(window.RecordPath)); err == nil {
		err = watchBot(ctx, e, session)
	}
	if session == nil {
		return nil, err
	}
	failure := session.View().Err // before leaving becomes one
	session.Close()
	if v := session.View(); v.Match != nil {
		result, matchErr := networkReport(e, v.Match, &v.Config.Setup)
		return result, cmp.Or(matchErr, err)
	}
	if leftLobby := errors.Is(failure, context.Canceled); err == nil && !leftLobby {
		err = failure
	}
	return nil, withAdvice(err, player)
}

// withAdvice adds what a command line can do about a failure to join.
func withAdvice(err error, player *online.Player) error {
	switch {
	case online.NoSeat(err) && !player.Spectate:
		return msg.Wrap(err, "cli.join.no_seat")
	case errors.As(err, new(online.Unanswered)):
		return msg.Wrap(err, "cli.join.unanswered")
	case errors.Is(err, lobby.ErrNoPassword):
		return msg.Wrap(err, "cli.join.no_password")
	}
	return err
}

// joinOptions join the game that the argument names.
type joinOptions struct {
	player online.Player
	window launch.Options
}

func (j *joinOptions) flags() []flag {
	spectate := switchFlag("spectate", "cli.flag.spectate", &j.player.Spectate)
	return append(peerFlags(&j.player, "cli.flag.join_password"), spectate)
}

func (j *joinOptions) run(ctx context.Context, e *env) (report, error) {
	where := e.args[0]
	player := &j.player
	if player.Spectate && player.Listen != "" {
		return nil, usageError{msg.Error("cli.usage.listen_with_spectate")}
	}
	if online.IsCode(where) && player.Server == "" {
		_, settings, _ := store.Open(e.dataDir) // without them, the server is asked for
		player.Server = settings.Server
	}
	address, err := online.Resolve(where, player.Server)
	if err != nil {
		return nil, usageError{err}
	}
	if _, inRoom := signaling.ParseRoom(address); inRoom && player.Listen != "" {
		return nil, usageError{msg.Error("cli.usage.listen_with_room")}
	}
	player.Page = e.page.host
	player.Find = online.Find
	j.window.Rules = assets.Rules()
	return playOnline(ctx, e, j.window, player, func() (*online.Session, error) {
		return online.Join(where, *player), nil
	})
}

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
	e.progress(lang.Text("cli.host.hosting", msg.List("Addresses", v.Addresses)))
	if v.Code != "" {
		e.progress(lang.Text("cli.host.room_code", msg.Text("Code", v.Code)))
	}
	e.progress(lang.Text("cli.host.in_browser", msg.Text("Link", cmp.Or(v.Link, lang.Message(v.NoLink)))))
}
