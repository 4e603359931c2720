package cli

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/game/internal/store"
	"github.com/ackack-rts/ackack/net/lobby"
	"github.com/ackack-rts/ackack/net/signaling"
	"github.com/ackack-rts/ackack/sim/order"
)

// patience is how long a bot waits for a silent peer before it leaves. At the
// start, a window may still be loading.
func patience(phase match.Phase) time.Duration {
	if phase == match.Starting {
		return 3 * time.Minute
	}
	return 45 * time.Second
}

func hostCommand() command {
	return command{
		name:    "host",
		summary: "opens a lobby and plays",
		details: "Opens a lobby and plays. Friends join with \"ackack join\", or by opening the\naddress in a browser. They are sent the map and the rules.",
		example: "ackack host --players 3 --ai hard --teams 1,1,2,2\nackack host --bot normal --max-ticks 3000 --json",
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
			flags.StringVar(&c.Listen, "listen", fmt.Sprint(":", online.DefaultPort), "listen on `ADDR:PORT`")
			players := intFlag(flags, "players", 2, 1, order.MaxSeats, "have `N` seats for people, this one included")
			return func(ctx context.Context, e *env, _ []string) (_ report, err error) {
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
					c.Name, c.Record = cmp.Or(c.Name, name), sink
					s, err := online.Host(c)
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

func (e *env) announce(v online.View) {
	e.progress("hosting on %s", strings.Join(v.Addresses, ", "))
	e.progress("in a browser: %s", cmp.Or(v.NoBrowser, "http://"+v.Addresses[0]+"/"))
}

func joinCommand() command {
	return command{
		name:    "join",
		args:    []string{"ADDR:PORT"},
		summary: "joins a lobby and plays",
		details: fmt.Sprintf("Joins a lobby and plays. ADDR is a number or a name, and the port is %d unless\ngiven. The link to the host's page works too.", online.DefaultPort),
		example: "ackack join 192.168.1.20 --name Ann",
		bind: func(flags *flag.FlagSet) action {
			var player online.Player
			var l Launch
			bindPlayer(flags, &player)
			bindWindow(flags, &l)
			bindRecord(flags, &l.RecordPath)
			return func(ctx context.Context, e *env, args []string) (report, error) {
				address, err := signaling.ParseAddress(args[0])
				if err != nil {
					return nil, usageError{err}
				}
				if l.Rules, err = loadRules(""); err != nil {
					return nil, err
				}
				l.Connect = func(name string, sink record.Sink) (*online.Session, error) {
					player.Name, player.Record = cmp.Or(player.Name, name), sink
					return online.Join(address, player), nil
				}
				return playOnline(ctx, e, l, player)
			}
		},
	}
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
		return nil, cmp.Or(err, failure)
	}
	result, verdict := networkReport(e, session.View().Match)
	return result, cmp.Or(verdict, err)
}

// follow tells how a bot is doing, and returns when it should leave.
func follow(ctx context.Context, e *env, session *online.Session) error {
	var seats, notice, waiting news
	var minute int32
	for poll := time.Tick(200 * time.Millisecond); ; {
		v := session.View()
		var done <-chan struct{}
		switch v.Phase {
		case online.Connecting:
		case online.Failed:
			return v.Err
		case online.InLobby:
			seats.tell(e, describeLobby(v))
			notice.tell(e, v.Notice)
		case online.Started:
			status, setup := v.Match.Status(), v.Match.Setup()
			seats.tell(e, fmt.Sprintf("playing %q as %s, with seed %d", setup.Map.Name, setup.Name(v.Match.Seat()), setup.Seed))
			notice.tell(e, status.Notice)
			waiting.tell(e, describeWait(setup, status))
			if limit := patience(status.Phase); status.WaitingFor > limit {
				return fmt.Errorf("gave up %s after %v", waiting, limit)
			}
			if status.Phase == match.Desynced {
				return nil // to save the evidence and leave, as the dialog offers
			}
			if now := int32(status.Tick / 600); now > minute {
				minute = now
				e.progress("tick %d", status.Tick)
			}
			done = v.Match.Done()
		}

		select {
		case <-poll:
		case <-session.Changed():
		case <-done:
			return nil
		case <-ctx.Done():
			return errInterrupted
		}
	}
}

// news is a line of progress that is printed when it changes.
type news string

func (n *news) tell(e *env, line string) {
	if line != "" && line != string(*n) {
		e.progress("%s", line)
	}
	*n = news(line)
}

func describeLobby(v online.View) string {
	names := make([]string, len(v.Seats))
	for i, seat := range v.Seats {
		names[i] = [...]string{lobby.Open: "(open)", lobby.Person: seat.Name, lobby.Computer: "(computer)"}[seat.Kind]
	}
	line := "in the lobby: " + strings.Join(names, ", ")
	if obstacle := v.Obstacle(); v.Full() && obstacle != nil {
		line += "; " + obstacle.Error()
	}
	return line
}

func describeWait(setup *match.Setup, status match.Status) string {
	if len(status.Waiting) == 0 {
		return ""
	}
	return "waiting for " + setup.Names(status.Waiting)
}

// networkReport sums up a match that has been left, and saves the evidence of a
// desync. Its error says why the match did not come to a proper end.
func networkReport(e *env, runner *match.Runner) (report, error) {
	result, status := runner.Result(), runner.Status()
	err, desyncs, reports := status.Err, 0, []string{}
	if status.Desync != nil {
		dir, saveErr := e.reportsDir()
		var path string
		if saveErr == nil {
			path, saveErr = runner.SaveEvidence(dir)
		}
		if saveErr == nil {
			reports = append(reports, path)
		}
		desyncs, err = 1, errors.Join(errors.New(status.Desync.Describe(runner.Setup())), saveErr)
	}
	return append(resultReport(runner), report{
		{"seat", runner.Seat()},
		{"desyncs", desyncs},
		// A desync ends the match, and no member is dropped or let back in.
		{"recoveries", 0}, {"drops", 0}, {"rejoins", 0},
		{"reports", reports},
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
