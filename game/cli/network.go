package cli

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"unicode/utf8"

	"github.com/ackack-rts/ackack/game/internal/launch"
	"github.com/ackack-rts/ackack/game/internal/match/realtime"
	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/net/lobby"
	"github.com/ackack-rts/ackack/net/signaling"
	"github.com/ackack-rts/ackack/sim/view"
)

func bindServer(flags *flag.FlagSet, server *string, usage string) {
	flags.Func("server", usage, func(text string) (err error) {
		*server, err = signaling.ParseServer(text)
		return err
	})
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
func playOnline(ctx context.Context, e *env, l launch.Options, player online.Player) (report, error) {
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
		if err = cmp.Or(err, failure); online.NoSeat(err) && !player.Spectate {
			err = fmt.Errorf("%w: watch with --spectate, or if you had a seat, use the same --data-dir", err)
		} else if errors.As(err, new(online.Unanswered)) {
			err = fmt.Errorf(`%w. If your match has stopped for everyone, one of you can go on with "ackack host --from RECORD"`, err)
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
	e.saveLastReports(status)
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
