package cli

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/game/internal/match/realtime"
	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/net/lobby"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/view"
)

// patience is how long a bot stays in a match that does not move. It allows for
// a window that is still loading, and for people who vote to wait.
const patience = 3 * time.Minute

// news is a line of progress that is printed when it changes.
type news string

func (n *news) tell(e *env, line string) {
	if line != "" && line != string(*n) {
		e.progress("%s", line)
	}
	*n = news(line)
}

// follow tells how a bot is doing, and returns when it should leave.
func follow(ctx context.Context, e *env, session *online.Session) error {
	var seats, notice, waiting, firewall news
	var heard int
	var commentary commentary
	for poll := time.Tick(100 * time.Millisecond); ; {
		v := session.View()
		notice.tell(e, v.Notice)
		waiting.tell(e, v.Waiting)
		var done <-chan struct{}
		switch v.Phase {
		case online.Connecting:
		case online.Failed:
			return v.Err
		case online.InLobby:
			seats.tell(e, describeLobby(v))
			firewall.tell(e, v.Firewall)
			heard = tellChat(e, v.Chat, heard)
		case online.Started:
			seats.tell(e, describeMatch(v))
			status := commentary.tell(e, v.Match)
			if status.Desync == nil && !status.Gathering {
				e.saveReports(status.Incidents)
			}
			if time.Since(commentary.moved) > patience {
				return fmt.Errorf("gave up after %v without progress", patience)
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

// commentary tells what happens in a match.
type commentary struct {
	notice, waiting, joining, relays news

	last          match.Status
	moved, blamed time.Time
}

func (c *commentary) tell(e *env, runner *realtime.Runner) match.Status {
	const minute = 60 * fixed.Second
	status, setup := runner.Status(), runner.Setup()
	c.notice.tell(e, status.Notice)
	c.waiting.tell(e, describeWait(setup, status))
	c.joining.tell(e, describeJoining(setup, status.Joining))
	if relays := describeRelays(setup, status.Peers); relays != "" || c.relays != "" {
		c.relays.tell(e, cmp.Or(relays, "reaching everyone directly"))
	}
	if len(status.Slowest) > 0 && time.Since(c.blamed) > time.Minute {
		c.blamed = time.Now()
		e.progress("slowed by the machine of %s", setup.Names(status.Slowest))
	}
	if status.Joining == nil && status.JoinedBy != 0 && (c.last.Joining != nil || c.last.JoinedBy == 0) {
		e.progress("caught up by %v at tick %d", status.JoinedBy, status.Tick)
	}
	for _, line := range match.Announcements(setup, runner.Seat(), &c.last, &status) {
		e.progress("%s", line)
	}
	if status.Tick/minute > c.last.Tick/minute && status.Joining == nil {
		e.progress("tick %d", status.Tick)
	}
	if c.moved.IsZero() || advances(&c.last, &status) {
		c.moved = time.Now()
	}
	c.last = status
	return status
}

// advances reports whether a match moves, or has good cause not to. Catching up has its own patience, which follows its progress.
func advances(before, now *match.Status) bool {
	joining := now.Joining != nil && (now.Joining.Stage == match.Receiving || now.Joining.Asking || now.Joining.Wait > 0)
	held := now.Paused || now.Desync != nil
	return now.Tick != before.Tick || joining || held && len(now.Waiting) == 0
}

// tellChat prints the lines after so many, and returns how many there have been.
func tellChat(e *env, chat lobby.Chat, heard int) int {
	for _, line := range chat.Lines[max(0, len(chat.Lines)-max(0, chat.Count-heard)):] {
		if line.Name != "" {
			e.progress("chat: %s: %s", line.Name, line.Text)
		} else {
			e.progress("lobby: %s", line.Text)
		}
	}
	return chat.Count
}

func describeLobby(v online.View) string {
	var names []string
	for _, seat := range v.Seats {
		if seat.Kind != lobby.Closed {
			names = append(names, [...]string{lobby.Open: "(open)", lobby.Person: seat.Name, lobby.Computer: "(computer)"}[seat.Kind])
		}
	}
	for _, spectator := range v.Spectators {
		names = append(names, spectator.Name+" (watching)")
	}
	line := "in the lobby: " + strings.Join(names, ", ")
	if obstacle := v.Obstacle(); v.Full() && obstacle != nil {
		line += "; " + obstacle.Error()
	}
	return line
}

func describeMatch(v online.View) string {
	setup := v.Match.Setup()
	if v.Match.Seat() == view.Everyone {
		return fmt.Sprintf("watching %q", setup.Map.Name)
	}
	line := fmt.Sprintf("playing %q as %s, with seed %d", setup.Map.Name, setup.Name(v.Match.Seat()), setup.Seed)
	if len(v.Addresses) > 0 {
		line += "; serving on " + strings.Join(v.Addresses, ", ")
	}
	return line
}

func describeWait(setup *match.Setup, status match.Status) string {
	switch {
	case len(status.Waiting) == 0:
		return ""
	case status.Stranded:
		return "no majority without " + setup.Names(status.Waiting)
	}
	return "waiting for " + setup.Names(status.Waiting)
}

func describeJoining(setup *match.Setup, j *match.Joining) string {
	switch {
	case j == nil:
		return ""
	case j.Stage == match.Searching:
		return strings.ToLower(j.Doing())
	}
	return fmt.Sprintf("catching up by %v, from %s", j.Way, setup.Name(j.From))
}

func describeRelays(setup *match.Setup, peers []match.Peer) string {
	var relays []string
	for _, peer := range peers {
		if peer.Relayed && peer.Silent == 0 {
			relays = append(relays, fmt.Sprintf("reaching %s through %s", setup.Name(peer.Seat), setup.Name(peer.Via)))
		}
	}
	return strings.Join(relays, "; ")
}
