package cli

import (
	"cmp"
	"context"
	"strconv"
	"strings"
	"time"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/view"
)

// stallTimeout is how long a bot stays in a match that does not move. It allows for
// a window that is still loading, and for people who vote to wait.
const stallTimeout = 3 * time.Minute

// statusLine is a line of progress that is printed when it changes.
type statusLine string

func (s *statusLine) update(e *env, line string) {
	if line != "" && line != string(*s) {
		e.progress(line)
	}
	*s = statusLine(line)
}

// watchBot prints how a bot is doing, and returns when it should leave.
func watchBot(ctx context.Context, e *env, session *online.Session) error {
	var seats, notice, waiting, firewall statusLine
	var chatPrinted int
	var log matchLog
	for poll := time.Tick(100 * time.Millisecond); ; {
		v := session.View()
		notice.update(e, lang.Message(v.Problem))
		waiting.update(e, lang.Message(v.WaitingFor))
		var files <-chan client.File
		switch v.Phase {
		case online.Connecting:
		case online.Failed:
			return v.Err
		case online.InLobby:
			seats.update(e, describeLobby(v))
			firewall.update(e, lang.Message(v.FirewallHint))
			printChat(e, v.Chat, chatPrinted)
			chatPrinted = v.Chat.Count
		case online.Started:
			seats.update(e, describeMatch(v))
			log.update(e, &v.Config.Setup, v.Match.Status())
			if time.Since(log.lastAdvance) > stallTimeout {
				return msg.Error("cli.bot.gave_up", msg.Text("Time", stallTimeout.String()))
			}
			files = v.Match.Files()
		}

		select {
		case <-poll:
		case <-session.Changed():
		case f, running := <-files:
			if !running {
				return nil
			}
			e.keepReport(f)
		case <-ctx.Done():
			return errInterrupted
		}
	}
}

// matchLog prints what happens in a match.
type matchLog struct {
	notice, waiting, joining, relays statusLine

	last                      client.Status
	lastAdvance, lastSlowdown time.Time
}

func (l *matchLog) update(e *env, setup *setup.Match, status client.Status) {
	const minute = 60 * fixed.Second
	l.notice.update(e, lang.Message(status.Notice))
	l.waiting.update(e, describeWait(setup, status))
	l.joining.update(e, describeJoining(setup, status.Joining))
	if relays := describeRelays(setup, status.Peers); relays != "" || l.relays != "" {
		l.relays.update(e, cmp.Or(relays, lang.Text("cli.bot.direct")))
	}
	if len(status.Slowest) > 0 && time.Since(l.lastSlowdown) > time.Minute {
		l.lastSlowdown = time.Now()
		e.progress(lang.Text("cli.bot.slowed", msg.Part("Names", setup.Labels(status.Slowest...)...)))
	}
	if !status.Joining.Active && status.JoinedBy != 0 && (l.last.Joining.Active || l.last.JoinedBy == 0) {
		e.progress(lang.Text("cli.bot.caught_up", wayArg(status.JoinedBy), msg.Int("Tick", status.Tick)))
	}
	for _, line := range client.Announcements(setup, status.Seat, &l.last, &status) {
		e.progress(lang.Message(line))
	}
	if status.Tick/minute > l.last.Tick/minute && !status.Joining.Active {
		e.printTick(status.Tick)
	}
	if l.lastAdvance.IsZero() || advances(&l.last, &status) {
		l.lastAdvance = time.Now()
	}
	l.last = status
}

func (e *env) printTick(tick fixed.Tick) { e.progress(lang.Text("cli.tick", msg.Int("Tick", tick))) }

// advances reports whether a match moves, or has good cause not to. Catching up has a timeout of its own.
func advances(before, now *client.Status) bool {
	j := now.Joining
	joining := j.Step == client.Receiving || j.Asking || j.Wait > 0
	held := now.Paused || now.Desync.Active()
	return now.Tick != before.Tick || joining || held && len(now.Waiting) == 0
}

// printChat prints the lines that follow those already printed.
func printChat(e *env, chat lobby.Chat, printed int) {
	unread := max(0, chat.Count-printed)
	for _, line := range chat.Lines[max(0, len(chat.Lines)-unread):] {
		if line.Name != "" {
			e.progress(lang.Text("cli.bot.chat", msg.Text("Name", line.Name), msg.Text("Text", line.Text)))
		} else {
			e.progress(lang.Text("cli.bot.lobby_event", msg.Part("Text", line.News)))
		}
	}
}

func describeLobby(v online.View) string {
	var names []string
	for _, seat := range v.Seats {
		switch seat.Kind() {
		case lobby.Closed:
		case lobby.Open:
			names = append(names, lang.Text("cli.bot.open_seat"))
		case lobby.Computer:
			names = append(names, lang.Text("cli.bot.computer_seat"))
		case lobby.Person:
			names = append(names, seat.Name)
		}
	}
	for _, spectator := range v.Spectators {
		names = append(names, lang.Text("cli.bot.spectator", msg.Text("Name", spectator.Name)))
	}
	if obstacle := v.Obstacle(); v.Full() && obstacle != nil {
		return lang.Error(msg.Wrap(obstacle, "cli.bot.lobby_held_up", msg.List("Names", names)))
	}
	return lang.Text("cli.bot.lobby", msg.List("Names", names))
}

func describeMatch(v online.View) string {
	setup := &v.Config.Setup
	mapName := typed("Map", setup.Map.Name)
	if v.Match.Status().Seat == view.Everyone {
		return lang.Text("cli.bot.watching", mapName)
	}
	name := msg.Part("Name", setup.Label(v.Match.Status().Seat))
	seed := msg.Text("Seed", strconv.FormatUint(setup.Seed, 10))
	if len(v.Addresses) == 0 {
		return lang.Text("cli.bot.playing", mapName, name, seed)
	}
	return lang.Text("cli.bot.playing_and_serving", mapName, name, seed, msg.List("Addresses", v.Addresses))
}

func describeWait(setup *setup.Match, status client.Status) string {
	switch {
	case len(status.Waiting) == 0:
		return ""
	case status.NoQuorum:
		return lang.Text("cli.bot.no_majority", msg.Part("Names", setup.Labels(status.Waiting...)...))
	}
	return lang.Text("cli.bot.waiting", msg.Part("Names", setup.Labels(status.Waiting...)...))
}

func describeJoining(setup *setup.Match, j client.Joining) string {
	switch {
	case !j.Active:
		return ""
	case j.Step == client.Searching:
		return lang.Text("cli.bot.searching", msg.Part("Doing", j.Doing()))
	}
	return lang.Text("cli.bot.catching_up", wayArg(j.Way), msg.Part("Name", setup.Label(j.From)))
}

func wayArg(way client.CatchUp) msg.Arg {
	codes := [...]msg.Code{"cli.bot.way_quickest", "cli.bot.way_snapshot", "cli.bot.way_replay", "cli.bot.way_own"}
	return msg.Part("Way", codes[min(max(way, client.Quickest), client.ByOwn)-client.Quickest].Message())
}

func describeRelays(setup *setup.Match, peers []client.Peer) string {
	var relays []string
	for _, peer := range peers {
		if peer.Relayed && peer.Silent == 0 {
			name, via := setup.Label(peer.Seat), setup.Label(peer.Via)
			relays = append(relays, lang.Text("cli.bot.relayed", msg.Part("Name", name), msg.Part("Via", via)))
		}
	}
	return strings.Join(relays, "; ")
}
