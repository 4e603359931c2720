package cli

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"strings"
	"time"

	"github.com/ackack-rts/ackack/game/internal/launch"
	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/net/lobby"
	"github.com/ackack-rts/ackack/sim/order"
)

func hostCommand() command {
	return command{
		name:    "host",
		summary: "opens a lobby and plays",
		details: "Opens a lobby and plays. Friends join with \"ackack join\", or by opening the\naddress in a browser. They are sent the map and the rules.\n\n" +
			"With --server the lobby is a room on that server (see \"ackack serve\"), with a link\nand a code that work over the internet.",
		example: "ackack host --players 3 --ai hard --teams 1,1,2,2\nackack host --server play.example.org\nackack host --bot normal --max-ticks 3000 --json",
		bind:    func(flags *flag.FlagSet) action { return new(hostFlags).bind(flags) },
	}
}

type hostFlags struct {
	set     *flag.FlagSet
	config  online.HostConfig
	launch  launch.Options
	match   matchFlags
	from    *string
	players *int

	spectators spectatorFlags
}

func (h *hostFlags) bind(flags *flag.FlagSet) action {
	c := &h.config
	h.match.bind(flags, "add a seat for each in a `LIST` of easy, normal or hard")
	h.match.bindSpeed(flags)
	bindPlayer(flags, &c.Player)
	bindWindow(flags, &h.launch)
	bindRecord(flags, &h.launch.RecordPath)
	flags.StringVar(&c.Listen, "listen", "", fmt.Sprintf("listen on `ADDR:PORT` (default: every interface, and the first free port from %d)", online.DefaultPort))
	bindServer(flags, &c.Server, "host through the room server at `ADDRESS`, and open no port")
	bindPassword(flags, &c.Player, "let only those join or watch who know `TEXT`")
	h.spectators.bind(flags)
	h.set, h.from = flags, bindFrom(flags)
	h.players = intFlag(flags, "players", 2, 1, order.MaxSeats, "have `N` seats for people, this one included")
	return h.run
}

func (h *hostFlags) run(ctx context.Context, e *env, _ []string) (_ report, err error) {
	c, l := h.config, h.launch
	c.Through = c.Server != ""
	if _, listens := given(h.set, "listen"); listens && c.Through {
		return nil, usagef("--listen does not go with --server: the server listens instead")
	}
	if c.Watching, err = h.spectators.terms(h.set); err != nil {
		return nil, err
	}
	if *h.from != "" {
		c.Saved = new(match.Config)
		*c.Saved, err = h.match.resumeHosted(ctx, e, h.set, *h.from, *h.players)
		c.Setup = c.Saved.Setup
	} else {
		c.Setup, err = h.match.setup(e, *h.players)
	}
	if err != nil {
		return nil, err
	}
	l.Rules, l.Map = c.Setup.Rules, c.Setup.Map
	l.Connect = func(name string, sink record.Sink) (*online.Session, error) {
		c.Name, c.Record, c.Data = cmp.Or(c.Name, name), sink, online.OpenData(e.dataDir, l.RecordPath)
		s, err := online.Host(c)
		if err == nil && c.Through {
			err = awaitRoom(ctx, s)
		}
		if err == nil {
			e.announce(s.View())
		}
		return s, err
	}
	return playOnline(ctx, e, l, c.Player)
}

// spectatorFlags are a host's terms for spectators.
type spectatorFlags struct {
	admission lobby.Admission
	none      bool
	seconds   *int
}

func (s *spectatorFlags) bind(flags *flag.FlagSet) {
	const who = "`WHO` may start to watch the running match: none, ask (a player is asked) or anyone (default ask)"
	flags.Func("spectators", who, func(text string) (err error) {
		s.admission, err = lobby.ParseAdmission(text)
		return err
	})
	flags.BoolVar(&s.none, "no-spectators", false, "the same as --spectators none: nobody watches, from the lobby or later")
	usual, most := int(lobby.DefaultSpectatorDelay.Seconds()), int(lobby.MaxSpectatorDelay.Seconds())
	s.seconds = intFlag(flags, "spectator-delay", usual, 0, most, "keep those who come after the start `SECONDS` behind")
}

func (s *spectatorFlags) terms(flags *flag.FlagSet) (lobby.Watching, error) {
	terms := lobby.Watching{Admission: s.admission}.WithDelay(time.Duration(*s.seconds) * time.Second)
	if !s.none {
		return terms, nil
	}
	if _, named := given(flags, "spectators"); named && s.admission != lobby.AdmitNone {
		return terms, usagef("--no-spectators means --spectators none, and goes with no other")
	}
	terms.Admission = lobby.AdmitNone
	return terms, nil
}

// awaitRoom waits until a server has opened the lobby, or has not.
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
	e.progress("hosting on %s", strings.Join(v.Addresses, ", "))
	if v.Code != "" {
		e.progress("the room's code is %s", v.Code)
	}
	e.progress("in a browser: %s", cmp.Or(v.Link, v.NoBrowser))
}
