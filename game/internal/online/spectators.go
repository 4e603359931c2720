package online

import (
	"slices"
	"time"

	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/net/transfer"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/msg"
)

const (
	// dismissalTime lets the match tell a spectator why it is out.
	dismissalTime = 3 * time.Second
	// dismissalMemory is how long its address may not ask again, under a fresh key.
	dismissalMemory = time.Minute
	// maxOrigins is how many spectators' addresses a peer remembers.
	maxOrigins = 64
)

const errDismissed msg.Code = "online.dismissed"

// spectators numbers the links of those without a seat. Such a link only lets its
// peer ask to watch. What it may see is for the match to decide.
type spectators struct {
	*node
	admission *admission
	uploads   *transfer.Exchange
	origins   originLog
}

func (s *spectators) fromLobby(key wire.Key) bool {
	return slices.ContainsFunc(s.game.lobby.Spectators, func(v lobby.Attendee) bool { return v.Key == key })
}

// admit gives a link a spectator's number, or says why not.
func (s *spectators) admit(l *link, status matchStatus) error {
	key := l.remote.key
	switch {
	case s.game.gate.NoSpectators():
		return lobby.ErrNoSpectators
	case slices.Contains(status.spectators, key) || s.fromLobby(key):
	case s.origins.cameFrom(l.origin, status.dismissed, time.Now()):
		return errDismissed
	default:
		if err := s.admission.checkHello(l); err != nil {
			return err
		}
	}
	s.origins.note(key, l.origin, time.Now())
	if old := s.links.find(func(old *link) bool { return old.seated && old.leadsTo(key) }); old != nil {
		l.member = old.member
		return nil
	}
	for l.member = wire.FirstSpectator; l.member < wire.MaxNodes; l.member++ {
		if s.links.toMember(l.member) == nil {
			s.uploads.Forget(l.member)
			return nil
		}
	}
	// Every spectator links to every player, so no other player has room either.
	return msg.Error("online.spectators_full", msg.Count(wire.MaxSpectators))
}

// sweep keeps their origins current, and closes the links of those whom the match has refused or sent away.
func (s *spectators) sweep(now time.Time, dismissed []wire.Key) {
	for _, l := range s.links.all(func(l *link) bool { return l.toSpectator() && !l.closing() }) {
		s.origins.note(l.remote.key, l.origin, now)
		if slices.Contains(dismissed, l.remote.key) {
			l.closeAt = now.Add(dismissalTime)
		}
	}
}

// originEntry is where a spectator called from, and when it last had a link.
type originEntry struct {
	key    wire.Key
	origin string
	at     time.Time
}

// originLog outlasts the links, since a spectator may hear its ruling from another
// player, and hang up, before this peer's match has come to it. The oldest is first.
type originLog []originEntry

func (log *originLog) note(key wire.Key, origin string, now time.Time) {
	if origin == "" { // the call came through another player
		return
	}
	*log = slices.DeleteFunc(*log, func(e originEntry) bool { return e.key == key && e.origin == origin })
	if len(*log) == maxOrigins {
		*log = slices.Delete(*log, 0, 1)
	}
	*log = append(*log, originEntry{key, origin, now})
}

// cameFrom reports whether any of the keys has lately had a link from an address.
func (log *originLog) cameFrom(origin string, keys []wire.Key, now time.Time) bool {
	return slices.ContainsFunc(*log, func(e originEntry) bool {
		return e.origin == origin && now.Sub(e.at) <= dismissalMemory && slices.Contains(keys, e.key)
	})
}
