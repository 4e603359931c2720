package online

import (
	"errors"
	"fmt"
	"time"

	"github.com/ackack-rts/ackack/net/lobby"
	"github.com/ackack-rts/ackack/net/rtc"
	"github.com/ackack-rts/ackack/net/signaling"
	"github.com/ackack-rts/ackack/net/wire"
)

const (
	// entryPatience is how long one who is not in yet waits for the next sign of progress.
	entryPatience = 2 * time.Minute
	// callPatience is how long one who can only be called waits for a first call.
	callPatience = 12 * time.Second
	// absencePatience lets a room's host claim its door again, after a restart of the server.
	absencePatience = 10 * time.Second
	redialEvery     = time.Second
	// explainAfter is how long a player waits before being told what for.
	explainAfter = 5 * time.Second
	// blockedAfter is how long the search for a route may take before the host is told of it.
	blockedAfter = 8 * time.Second
	// maxUnrouted attempts may be answered and find no route, before a firewall is blamed.
	maxUnrouted = 2
)

var (
	errNotLetIn = errors.New("the connection ended before the host let you in: try again")
	errAsleep   = errors.New("the host's game does not answer: a phone or a tablet must have it on its screen")
)

// approach keeps a line to whoever lets this peer in, until it has a match: a lobby's host, or any
// player of a running one. Such entry lines come and go, and so do their hubs.
type approach struct {
	address string // empty for a host on a LAN, and for one who waits to be called
	dialing bool
	dialAt  time.Time

	// The furthest that any attempt has come. These times are the awake clock's.
	best         rtc.Stage
	fetched      float32
	progressAt   time.Duration
	failingSince time.Duration // of the dials; zero if the last one worked
	enteredAt    time.Duration // when an entry line was last up
	unrouted     int
	// hungUp says that the far end has closed a line that worked.
	hungUp bool
}

// entryLine returns the best line to the way in that has greeted, or nil.
func (p *peer) entryLine(now time.Time) *line {
	return p.bestLine(now, func(l *line) bool { return l.entry && l.far != nil })
}

func (p *peer) callEntry(hub *signaling.Conn, dialTook time.Duration) {
	l := p.call(route{hub: hub, peer: wire.Host})
	l.entry, l.lastStep = true, dialTook
}

// keepEntry makes new entry lines while none works. Its error ends the session.
func (p *peer) keepEntry(now time.Time) error {
	in := p.find(func(l *line) bool { return l.entry && l.up(now) })
	attempts := p.all(func(l *line) bool { return l.entry && !l.carried })
	mayDial := p.address != "" && !p.dialing && now.After(p.dialAt)
	if in != nil {
		p.enteredAt, p.hungUp = p.clock(), false
		p.hangUp(p.all(func(l *line) bool { return l.entry && l != in })...)
	}
	// A guest in a room stays with the server, for the passes that links to later guests need.
	if mayDial && (in == nil && p.wantsAnother(attempts, now) || in != nil && p.throughServer() && len(p.hubs) == 0) {
		p.dialing = true
		p.dial(p.entrances(), p.onEntranceDialed)
	}
	for _, l := range attempts {
		if l.stage == rtc.Routing && !l.complained && now.Sub(l.movedAt) > blockedAfter && p.best == rtc.Routing {
			l.complained = true
			p.tell(l, message{kind: blockedKind})
		}
	}
	return p.checkPatience()
}

// entrances are the address that the player came by, and those of the players that an invitation has named.
func (p *peer) entrances() []string {
	addresses := []string{p.address}
	for _, m := range p.members {
		addresses = append(addresses, p.venue.locate(m.doors)...)
	}
	return addresses
}

func (p *peer) onEntranceDialed(d dialed) error {
	now := time.Now()
	p.dialing, p.dialAt = false, now.Add(redialEvery)
	p.venue.lost = p.throughServer() && d.err != nil && !errors.Is(d.err, signaling.ErrAbsent)
	in := p.link != nil || p.find(func(l *line) bool { return l.entry && l.up(now) }) != nil
	if d.err != nil {
		if in {
			return nil
		}
		return p.judgeAbsence(d.err)
	}
	p.failingSince = 0
	p.plug(d.hub)
	if in {
		d.hub.Stay()
	} else {
		p.callEntry(d.hub, d.took)
	}
	return nil
}

// judgeAbsence says whether a failure to dial, with no line left, ends the session. A room
// is also missing while its server restarts, and while its host's phone shows another app.
func (p *peer) judgeAbsence(err error) error {
	if p.failingSince == 0 {
		p.failingSince = p.clock()
	}
	gone := p.hungUp || errors.Is(err, signaling.ErrAbsent) && !p.throughServer()
	switch {
	case errors.Is(err, signaling.ErrNoAnswer):
	case gone && p.view.Phase == Connecting:
		return errNotLetIn
	case gone:
		return lobby.ErrClosed
	case p.key == nil && p.clock()-p.failingSince > absencePatience:
		return err
	}
	return nil
}

// onEntryDown notes what the end of an entry line shows. Its error ends the session.
func (p *peer) onEntryDown(l *line, cause error) error {
	switch {
	case errors.Is(cause, rtc.ErrClosed):
		p.hungUp = p.hungUp || l.up(time.Now())
	case errors.Is(cause, rtc.ErrNoRoute) && p.best == rtc.Routing:
		if p.unrouted++; p.unrouted == maxUnrouted {
			return fmt.Errorf("cannot reach the host: %w", cause)
		}
	case l.stage == rtc.Calling && !errors.Is(cause, rtc.ErrUnanswered): // another attempt would fail alike
		return fmt.Errorf("cannot reach the host: %w", cause)
	}
	return nil
}

// checkPatience gives up on getting in, if nothing has moved for long. In the lobby, its client decides.
func (p *peer) checkPatience() error {
	best := p.best
	for _, l := range p.all(func(l *line) bool { return l.entry || p.address == "" }) {
		best = max(best, l.stage)
	}
	fetched, _ := p.fetching()
	if best != p.best || fetched != p.fetched {
		p.best, p.fetched, p.progressAt = best, fetched, p.clock()
	}
	switch waited := p.clock() - p.progressAt; {
	case p.view.Phase != Connecting:
	case p.address == "" && best == rtc.Calling && waited > callPatience:
		return ErrGone
	case waited > entryPatience && best == rtc.Calling:
		return errAsleep
	case waited > entryPatience:
		return errors.New("the connection to the game has stalled: it loses too many packets, or its far end is asleep")
	}
	return nil
}

// fetching returns the share of a set-up that has come, and whether one is on its way.
func (p *peer) fetching() (float32, bool) {
	switch {
	case p.client != nil:
		return p.client.Progress()
	case p.fetcher != nil:
		return p.fetcher.Progress()
	}
	return 0, false
}

// waiting words what a player without a match is kept waiting for, if that is worth telling.
func (p *peer) waiting() string {
	_, fetching := p.fetching()
	cutOff := p.key != nil && p.clock()-max(p.enteredAt, p.progressAt) > explainAfter
	switch {
	case p.room != nil:
	case cutOff && p.venue.lost:
		return "the server cannot be reached, and neither can the host: waiting for one of them"
	case cutOff:
		return "nothing is heard from the host, and the game keeps trying: its phone may be showing another app"
	case fetching:
		return "receiving the map and the rules"
	case p.key != nil || p.address == "" || p.clock()-p.progressAt < explainAfter:
	case p.best == rtc.Calling:
		return "waiting for the host's game to answer: a phone or a tablet must have it on its screen"
	default:
		return "the host has answered, and the link to it is being set up"
	}
	return ""
}
