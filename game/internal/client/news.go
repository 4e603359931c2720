package client

import (
	"slices"

	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
)

// Announcements says who has come, gone or held the match back between two statuses of the match at the seat self.
func Announcements(match *setup.Match, self order.Seat, before, now *Status) (lines []msg.Message) {
	if now.Phase > Playing || now.Outcome.Over || now.Joining.Active {
		return nil
	}
	tell := func(code msg.Code, args ...msg.Arg) { lines = append(lines, msg.New(code, args...)) }
	tellOf := func(seats []order.Seat, code msg.Code) {
		for _, seat := range seats {
			if seat != self {
				tell(code, msg.Part("Name", match.Label(seat)))
			}
		}
	}
	if before.Joining.Active {
		before = new(Status) // what it knew is stale, and no ground for comparing
		if int(self) < len(match.Seats) {
			tell("news.you_are_back")
		}
	}
	tellOf(added(before.Left, now.Left), "news.left")
	tellOf(added(slices.Concat(before.Gone, before.Away), now.Gone), "news.left")
	tellOf(added(before.Away, now.Away), "news.away")
	tellOf(added(joining(before), joining(now)), "news.rejoining")
	tellOf(added(slices.Concat(now.Away, now.Gone, now.Left), slices.Concat(before.Away, before.Gone)), "news.back")
	for _, s := range newcomers(before.Callers, now.Callers) {
		tell("news.asks_to_watch", msg.Text("Name", s.Name))
	}
	for _, s := range newcomers(before.Spectators, now.Spectators) {
		tell("news.watching", msg.Text("Name", s.Name), msg.Part("Lag", now.Lag(s)))
	}
	for _, s := range newcomers(now.Spectators, before.Spectators) {
		if slices.Contains(now.Dismissed, s.Key) {
			tell("news.sent_away", msg.Text("Name", s.Name))
		} else {
			tell("news.stopped_watching", msg.Text("Name", s.Name))
		}
	}
	if before.Speed != 0 && before.Speed != now.Speed {
		tell("news.speed", msg.Part("Name", match.Label(now.SpeedBy)), msg.Int("Speed", now.Speed))
	}
	return lines
}

// Doing says what is going on, for a progress bar.
func (j *Joining) Doing() msg.Message {
	switch {
	case j.Asking:
		return msg.New("joining.asking")
	case j.Wait > 0:
		return msg.New("joining.delayed")
	}
	steps := [...]msg.Code{"joining.searching", "joining.receiving", "joining.simulating", "joining.entering"}
	return msg.New(steps[j.Step])
}

// added returns the items that now has more of than before.
func added[T comparable](before, now []T) []T {
	now = slices.Clone(now)
	for _, item := range before {
		if i := slices.Index(now, item); i >= 0 {
			now = slices.Delete(now, i, i+1)
		}
	}
	return now
}

// newcomers goes by the keys, since a name gets a number while another is like it.
func newcomers(before, now []Spectator) []Spectator {
	return slices.DeleteFunc(slices.Clone(now), func(s Spectator) bool {
		return slices.ContainsFunc(before, func(old Spectator) bool { return old.Key == s.Key })
	})
}

func joining(s *Status) (seats []order.Seat) {
	for _, peer := range s.Peers {
		if peer.Joining {
			seats = append(seats, peer.Seat)
		}
	}
	return seats
}
