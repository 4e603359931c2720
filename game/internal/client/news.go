package client

import (
	"fmt"
	"slices"

	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/sim/order"
)

// Announcements says who has come, gone or held the match back between two
// statuses of the match at the seat self, in lines fit for a player or a log.
func Announcements(setup *setup.Match, self order.Seat, before, now *Status) (lines []string) {
	if now.Phase > Playing || now.Outcome.Over || now.Joining.Active {
		return nil
	}
	tell := func(seats []order.Seat, format string) {
		for _, seat := range seats {
			if seat != self {
				lines = append(lines, fmt.Sprintf(format, setup.Name(seat)))
			}
		}
	}
	if before.Joining.Active {
		// What it knew before is stale, and no ground for comparing.
		if before = new(Status); int(self) < len(setup.Seats) {
			lines = append(lines, "You are back in the match")
		}
	}
	tell(added(before.Left, now.Left), "%s has left")
	tell(added(slices.Concat(before.Gone, before.Away), now.Gone), "%s has left")
	tell(added(before.Away, now.Away), "%s is away: a computer plays that seat")
	tell(added(joining(before), joining(now)), "%s is rejoining")
	tell(added(slices.Concat(now.Away, now.Gone, now.Left), slices.Concat(before.Away, before.Gone)), "%s is back")
	for _, s := range newcomers(before.Callers, now.Callers) {
		lines = append(lines, s.Name+" asks to watch")
	}
	for _, s := range newcomers(before.Spectators, now.Spectators) {
		lines = append(lines, s.Name+" is watching, "+now.Lag(s))
	}
	for _, s := range newcomers(now.Spectators, before.Spectators) {
		if slices.Contains(now.Dismissed, s.Key) {
			lines = append(lines, s.Name+" was sent away")
		} else {
			lines = append(lines, s.Name+" has stopped watching")
		}
	}
	if before.Speed != 0 && before.Speed != now.Speed {
		lines = append(lines, fmt.Sprintf("%s set the speed to %d%%", setup.Name(now.SpeedBy), now.Speed))
	}
	return lines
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
