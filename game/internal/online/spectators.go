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
)

var (
	errDismissed = errors.New("a spectator at your address has just been turned away: try again in a minute")
	// Every spectator links to every player, so no other player has room either.
	errCrowded = fmt.Errorf("the match already has %d spectators, which is the limit: try again when one has left", wire.MaxSpectators)
)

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
	case slices.ContainsFunc(p.dismissed, func(g guess) bool { return g.origin == l.origin }):
		return errDismissed
	}
	return p.admit(l)
}

func (p *peer) seatSpectator(l *line) error {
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

// dismiss closes the lines of those whom the match has refused or sent away.
func (p *peer) dismiss(now time.Time) {
	p.dismissed = slices.DeleteFunc(p.dismissed, func(g guess) bool { return now.Sub(g.at) > dismissalMemory })
	keys := p.link.runner.Status().Dismissed
	for _, l := range p.lines {
		if !l.seated || l.member < wire.FirstSpectator || !l.closeAt.IsZero() || !slices.Contains(keys, l.far.key) {
			continue
		}
		l.closeAt = now.Add(dismissalTime)
		if l.origin != "" {
			p.dismissed = append(p.dismissed, guess{l.origin, now})
		}
	}
}
