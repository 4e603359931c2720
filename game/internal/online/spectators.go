package online

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/net/lobby"
	"github.com/ackack-rts/ackack/net/wire"
)

// A spectator's line only lets it ask. What it may see is for the match to decide.
const (
	// dismissalTime lets the match tell a spectator why it is out.
	dismissalTime = 3 * time.Second
	// dismissalMemory is how long its address may not ask again, under a fresh key.
	dismissalMemory = time.Minute
	// maxSightings is how many spectators' addresses a peer remembers.
	maxSightings = 64
)

var (
	errDismissed = errors.New("a spectator at your address has just been turned away: try again in a minute")
	// Every spectator links to every player, so no other player has room either.
	errCrowded = fmt.Errorf("the match already has %d spectators, which is the limit: try again when one has left", wire.MaxSpectators)
)

// sighting is where a spectator called from, and when it last had a line.
type sighting struct {
	key    wire.Key
	origin string
	at     time.Time
}

// sightings outlast their lines, since a spectator may hear its ruling from another
// player, and hang up, before this peer's match has come to it. The oldest is first.
type sightings []sighting

func (ss *sightings) note(key wire.Key, origin string, now time.Time) {
	if origin == "" { // the call came through another player
		return
	}
	*ss = slices.DeleteFunc(*ss, func(s sighting) bool { return s.key == key && s.origin == origin })
	if len(*ss) == maxSightings {
		*ss = slices.Delete(*ss, 0, 1)
	}
	*ss = append(*ss, sighting{key, origin, now})
}

// cameFrom reports whether any of the keys has lately had a line from an address.
func (ss *sightings) cameFrom(origin string, keys []wire.Key, now time.Time) bool {
	return slices.ContainsFunc(*ss, func(s sighting) bool {
		return s.origin == origin && now.Sub(s.at) <= dismissalMemory && slices.Contains(keys, s.key)
	})
}

func (p *peer) watchesFromStart(key wire.Key) bool {
	return slices.ContainsFunc(p.view.Spectators, func(v lobby.Visitor) bool { return v.Key == key })
}

func (p *peer) admitSpectator(l *line) error {
	status, key := p.link.runner.Status(), l.far.key
	watches := slices.ContainsFunc(status.Spectators, func(s match.Spectator) bool { return s.Key == key })
	switch {
	case p.gate.NoSpectators():
		return lobby.ErrNoSpectators
	case watches || p.watchesFromStart(key):
		return nil
	case p.sightings.cameFrom(l.origin, status.Dismissed, time.Now()):
		return errDismissed
	}
	return p.admit(l)
}

func (p *peer) seatSpectator(l *line) error {
	p.sightings.note(l.far.key, l.origin, time.Now())
	if old := p.find(func(old *line) bool { return old.seated && old.far.key == l.far.key }); old != nil {
		l.member = old.member
		return nil
	}
	for l.member = wire.FirstSpectator; l.member < wire.MaxNodes; l.member++ {
		if p.to(l.member, time.Now()) == nil {
			p.uploads.Forget(l.member)
			return nil
		}
	}
	return errCrowded
}

// sweepSpectators keeps their sightings current, and closes the lines of those whom the match has refused or sent away.
func (p *peer) sweepSpectators(now time.Time) {
	dismissed := p.link.runner.Status().Dismissed
	for _, l := range p.lines {
		if !l.seated || l.member < wire.FirstSpectator || !l.closeAt.IsZero() {
			continue
		}
		p.sightings.note(l.far.key, l.origin, now)
		if slices.Contains(dismissed, l.far.key) {
			l.closeAt = now.Add(dismissalTime)
		}
	}
}
