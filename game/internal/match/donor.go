package match

import (
	"cmp"
	"time"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/net/wire"
)

const (
	// A donor sends feedWindow bytes beyond what its follower has, in messages of
	// feedSize, each with the turn that passes it. That is within wire.MaxDatagram.
	feedWindow = 32 << 10
	feedSize   = 4 << 10
	// maxFeedTurns is more than fit one message.
	maxFeedTurns = 512
	// refeedAfter is how long a follower lacks a turn before that is sent again, in case it
	// went with a link. Each time it doubles: on a slow line, repeats only queue up behind it.
	refeedAfter = time.Second
	maxRefeeds  = 4
	// forgetAfter is how long a follower goes unheard before it is no longer fed.
	forgetAfter = 5 * time.Second
	// reserveFor is how long the turns that it needs are kept after that.
	reserveFor = 2 * time.Minute
	// shunFor is how long a spectator that breaks the limits is ignored.
	shunFor = time.Minute
)

// donor is a member's side of following. Nothing here can make the match wait.
type donor struct {
	backlog
	newest  mark
	size    int // of the world at that tick
	hailers [wire.MaxNodes]hailer
}

// hailer is a peer that has hailed: it follows the match, or is about to.
type hailer struct {
	hail
	spectator client.Spectator // who holds the number, if it is no seat's
	until     time.Duration    // it is forgotten then
	// needs is the first turn that it lacks, or will once its parcel has come. Zero is none.
	needs   wire.Turn
	fed     wire.Turn // the newest turn sent
	movedAt time.Duration
	refeeds int

	shunnedUntil time.Duration
}

// remember keeps a turn that has just run.
func (d *donor) remember(now time.Duration, t keptTurn) {
	wanted := t.Number
	for m := range d.hailers {
		if f := &d.hailers[m]; f.needs != 0 && now < f.until+reserveFor {
			wanted = min(wanted, f.needs-1)
		}
	}
	d.add(t, wanted)
}

// hear notes what a peer wants, and goes back to its turn if some may have been lost with a link.
func (d *donor) hear(now time.Duration, from wire.Member, h hail) {
	f := &d.hailers[from]
	f.until = now + forgetAfter
	if f.spectator.Name == "" {
		f.spectator.Name = cmp.Or(lobby.CleanName(h.name), "A spectator")
	}
	switch {
	case h.incarnation != f.incarnation || h.attempt > f.attempt || h.feed && !f.feed:
		f.fed, f.refeeds, f.movedAt = 0, 0, now
	case h.attempt < f.attempt || h.next < f.next:
		return // it was overtaken on the way
	case h.next > f.next || f.fed < h.next:
		f.refeeds, f.movedAt = 0, now
	case now-f.movedAt >= refeedAfter<<f.refeeds:
		f.fed, f.refeeds, f.movedAt = 0, min(f.refeeds+1, maxRefeeds), now
	}
	f.hail, f.needs = h, cmp.Or(h.next, f.needs)
}

func (d *donor) hailed(now time.Duration, m wire.Member) bool { return now < d.hailers[m].until }

func (d *donor) shun(now time.Duration, m wire.Member) {
	d.hailers[m] = hailer{spectator: d.hailers[m].spectator, shunnedUntil: now + shunFor}
}

func (d *donor) shuns(now time.Duration, m wire.Member) bool { return now < d.hailers[m].shunnedUntil }

// callers are the spectators who hail this peer.
func (d *donor) callers(now time.Duration) []client.Spectator {
	var callers []client.Spectator
	for m := wire.FirstSpectator; m < wire.MaxNodes; m++ {
		if d.hailed(now, m) {
			callers = append(callers, d.hailers[m].spectator)
		}
	}
	return callers
}

// feed returns the turns up to last that a follower has room for.
func (d *donor) feed(m wire.Member, last wire.Turn, final bool) (out []wire.Datagram) {
	f := &d.hailers[m]
	if !f.feed || len(d.turns) == 0 || f.next < d.turns[0].Number || max(f.fed+1, f.next) > last {
		return nil
	}
	news, size, inFlight := feed{final: final}, 0, 0
	for number := f.next; number <= last && inFlight < feedWindow; number++ {
		t := &d.turn(number).Turn
		inFlight += weigh(t)
		if number <= f.fed {
			continue
		}
		news.turns, f.fed = append(news.turns, *t), number
		size += weigh(t)
		if size >= feedSize || number == last || inFlight >= feedWindow {
			out = append(out, wire.Datagram{To: m, Data: wire.Encode(wire.KindFeed, news.walk), Reliable: true})
			news.turns, size = nil, 0
		}
	}
	return out
}
