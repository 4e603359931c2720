package cli

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/game/internal/realtime"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/game/internal/store"
	"github.com/ackack-rts/ackack/net/lobby"
	"github.com/ackack-rts/ackack/net/signaling"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

func hostCommand() command {
	return command{
		name:    "host",
		summary: "opens a lobby and plays",
		details: "Opens a lobby and plays. Friends join with \"ackack join\", or by opening the\naddress in a browser. They are sent the map and the rules.\n\n" +
			"With --server the lobby is a room on that server (see \"ackack serve\"), with a link\nand a code that work over the internet.",
		example: "ackack host --players 3 --ai hard --teams 1,1,2,2\nackack host --server play.example.org\nackack host --bot normal --max-ticks 3000 --json",
		bind: func(flags *flag.FlagSet) action {
			var c online.HostConfig
			var l Launch
			var m matchFlags
			m.bind(flags, "add a seat for each in a `LIST` of easy, normal or hard")
			m.bindSpeed(flags)
			bindPlayer(flags, &c.Player)
			bindWindow(flags, &l)
			bindRecord(flags, &l.RecordPath)
			from := bindFrom(flags)
			flags.StringVar(&c.Listen, "listen", "", fmt.Sprintf("listen on `ADDR:PORT` (default: every interface, and the first free port from %d)", online.DefaultPort))
			bindServer(flags, &c.Server, "host through the room server at `ADDRESS`, and open no port")
			bindPassword(flags, &c.Player, "let only those join or watch who know `TEXT`")
			flags.BoolVar(&c.NoSpectators, "no-spectators", false, "let nobody watch, in the lobby or during the match")
			players := intFlag(flags, "players", 2, 1, order.MaxSeats, "have `N` seats for people, this one included")
			return func(ctx context.Context, e *env, _ []string) (_ report, err error) {
				c.Through = c.Server != ""
				if _, listens := given(flags, "listen"); listens && c.Through {
					return nil, usagef("--listen does not go with --server: the server listens instead")
				}
				if *from != "" {
					c.Saved = new(match.Config)
					*c.Saved, err = m.resumeHosted(ctx, e, flags, *from, *players)
					c.Setup = c.Saved.Setup
				} else {
					c.Setup, err = m.setup(*players)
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
		},
	}
}

func bindServer(flags *flag.FlagSet, server *string, usage string) {
	flags.Func("server", usage, func(text string) (err error) {
		*server, err = signaling.ParseServer(text)
		return err
	})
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

func joinCommand() command {
	return command{
		name:    "join",
		args:    []string{"ADDR:PORT"},
		summary: "joins a lobby and plays, or rejoins or watches a running match",
		details: fmt.Sprintf("Joins a lobby and plays. ADDR is a number or a name, and the port is %d unless\n"+
			"given. The link to the host's page works too, and so do the link and the code of a\n"+
			"room on a server.\n\n"+
			"A running match can be reached at any of its desktop players. With the data\n"+
			"folder of a game that played in it, this takes that game's seat again.", online.DefaultPort),
		example: "ackack join 192.168.1.20 --name Ann\nackack join 192.168.1.31 --spectate\nackack join https://play.example.org/KQMBTX\nackack join KQMBTX --server play.example.org",
		bind: func(flags *flag.FlagSet) action {
			var player online.Player
			var l Launch
			bindPlayer(flags, &player)
			bindWindow(flags, &l)
			bindRecord(flags, &l.RecordPath)
			flags.StringVar(&player.Listen, "listen", "", "serve the page and the signalling on `ADDR:PORT` (default: the host's port, or a free one)")
			bindServer(flags, &player.Server, "look for a room's code on the server at `ADDRESS` (default: the one last named in the window)")
			bindPassword(flags, &player, "enter a game whose password is `TEXT` (a window asks, if need be)")
			flags.BoolVar(&player.Spectate, "spectate", false, "watch, without a seat; with --bot, without a window too")
			return func(ctx context.Context, e *env, args []string) (report, error) {
				if player.Spectate && player.Listen != "" {
					return nil, usagef("--listen does not go with --spectate: only players serve the match")
				}
				if online.IsCode(args[0]) && player.Server == "" {
					_, settings, _ := store.Open(e.dataDir) // without them, the server is asked for
					player.Server = settings.Server
				}
				address, err := online.Resolve(args[0], player.Server)
				if err != nil {
					return nil, usageError{err}
				}
				if _, inRoom := signaling.ParseRoom(address); inRoom && player.Listen != "" {
					return nil, usagef("--listen does not go with a room: its server listens instead")
				}
				if l.Rules, err = loadRules(""); err != nil {
					return nil, err
				}
				l.Connect = func(name string, sink record.Sink) (*online.Session, error) {
					player.Name, player.Record = cmp.Or(player.Name, name), sink
					player.Data, player.Page = online.OpenData(e.dataDir, l.RecordPath), pageHost()
					player.Find = online.Find
					return online.Join(address, player), nil
				}
				return playOnline(ctx, e, l, player)
			}
		},
	}
}

func bindPassword(flags *flag.FlagSet, p *online.Player, usage string) {
	flags.Func("password", usage, func(text string) error {
		if p.Password = text; utf8.RuneCountInString(text) > lobby.MaxPassword {
			return fmt.Errorf("it may have at most %d characters", lobby.MaxPassword)
		}
		return nil
	})
}

// playOnline connects as l says, and has the window or a bot play.
func playOnline(ctx context.Context, e *env, l Launch, player online.Player) (report, error) {
	var session *online.Session
	connect := l.Connect
	l.Connect = func(name string, sink record.Sink) (_ *online.Session, err error) {
		session, err = connect(name, sink)
		return session, err
	}

	var err error
	if player.Bot == 0 {
		_, err = e.open(ctx, l)
	} else if _, err = l.Connect("Bot", e.destination(l.RecordPath)); err == nil {
		err = follow(ctx, e, session)
	}
	if session == nil {
		return nil, err
	}
	failure := session.View().Err // before leaving becomes one
	session.Close()
	if session.View().Match == nil {
		if errors.Is(failure, context.Canceled) {
			failure = nil // the player left the lobby
		}
		if err = cmp.Or(err, failure); errors.Is(err, online.ErrStarted) {
			err = fmt.Errorf("%w: rejoin with the same --data-dir, or watch with --spectate", err)
		} else if errors.Is(err, lobby.ErrNoPassword) {
			err = fmt.Errorf("%w: give it with --password", err)
		}
		return nil, err
	}
	result, verdict := networkReport(e, session.View().Match)
	return result, cmp.Or(verdict, err)
}

// networkReport sums up a match that has been left, and saves the reports of its
// desyncs. Its error says why the match did not come to a proper end.
func networkReport(e *env, runner *realtime.Runner) (report, error) {
	result, status := runner.Result(), runner.Status()
	e.saveReports(status.Incidents)
	each, all, err := []string{}, []string{}, status.Err
	for _, in := range status.Incidents {
		saved := e.reports[in]
		if err = cmp.Or(err, saved.err); saved.err == nil {
			each, all = append(each, saved.Each...), append(all, saved.All)
		}
	}
	seat := new(runner.Seat())
	if *seat == view.Everyone {
		seat = nil
	}
	return append(resultReport(runner), report{
		{"seat", seat},
		{"desyncs", result.Desyncs},
		{"recoveries", result.Recoveries},
		{"recovery_ms", result.Recovery.Milliseconds()},
		{"drops", result.Drops},
		{"rejoins", result.Rejoins},
		{"reports", each},
		{"bug_reports", all},
		{"stall_ms", result.Stalled.Milliseconds()},
		{"command_ms_p95", result.CommandP95.Milliseconds()},
		{"sent_bytes_per_s", result.SentPerSecond},
	}...), err
}

func (e *env) reportsDir() (string, error) {
	files, _, err := store.Open(e.dataDir)
	if err != nil {
		e.progress("%v", err) // about the settings, and no obstacle here
	}
	dir, err := files.Dir()
	return filepath.Join(dir, "reports"), err
}
