package match

import (
	"cmp"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/net/lobby"
	"github.com/ackack-rts/ackack/net/lockstep"
	"github.com/ackack-rts/ackack/net/wire"
)

const (
	// keptTurns is how many a member keeps, at least, for its followers. One
	// that falls further behind starts over, from its own world.
	keptTurns = 1024
	// A donor sends at most feedTurns, or feedBytes, beyond what its follower has run.
	feedTurns = 512
	feedBytes = 48 << 10 // and the turn that passes it, which leaves a message within wire.MaxDatagram
	// refeedAfter is how long a follower stays at one turn before that is sent again.
	refeedAfter = time.Second
	// forgetAfter is how long it goes unheard before it is no longer fed.
	forgetAfter = 3 * time.Second
	// shunFor is how long a spectator that breaks the limits is ignored.
	shunFor = time.Minute
)

// donor is a member's side of following. Nothing here can make the match wait.
type donor struct {
	turns     []lockstep.Turn // the latest that have run
	newest    mark
	size      int // of the world at that tick
	followers [wire.MaxNodes]follower
}

// follower is a peer that has hailed.
type follower struct {
	hail
	until   time.Duration // it is forgotten then
	fed     wire.Turn     // the newest turn sent
	movedAt time.Duration

	shunnedUntil time.Duration
}

func (d *donor) remember(turn *lockstep.Turn) {
	if len(d.turns) == 2*keptTurns {
		d.turns = slices.Delete(d.turns, 0, keptTurns)
	}
	d.turns = append(d.turns, *turn)
}

func (d *donor) hailed(now time.Duration, m wire.Member) bool { return now < d.followers[m].until }

// audience names the spectators who are fed from here.
func (d *donor) audience(now time.Duration) []string {
	var names []string
	for m := wire.FirstSpectator; m < wire.MaxNodes; m++ {
		if f := &d.followers[m]; now < f.until && f.next != 0 {
			names = append(names, lobby.CleanName(cmp.Or(f.name, "A spectator")))
		}
	}
	return names
}

func (c *Core) receiveHail(now time.Duration, from wire.Member, message []byte) error {
	var h hail
	f := &c.donor.followers[from]
	if err := wire.Decode(message, h.walk); err != nil || c.session == nil {
		return err
	}
	// Turns may have been lost with a link.
	stuck := h.next == f.next && now-f.movedAt >= refeedAfter
	if h.incarnation != f.incarnation || f.next == 0 || h.next < f.next || stuck {
		f.fed = 0
	}
	if h.next != f.next || f.fed < h.next {
		f.movedAt = now
	}
	f.hail, f.until = h, now+forgetAfter

	if from < wire.FirstSpectator {
		c.session.Hailed(now, from, h.incarnation, h.tag)
		if h.ticket.Incarnation != 0 && h.ticket.Seat == from {
			c.session.Knock(now, h.ticket)
		}
	}
	s := standing{
		match: c.epoch.Match, tag: c.session.Epoch().Tag(), present: c.session.Present(), newest: c.donor.newest,
		oldest: c.turn - wire.Turn(len(c.donor.turns)), turn: c.turn, history: c.history.first,
		tickCost: c.pacer.tickCost, size: int32(c.donor.size),
	}
	c.router.Send(now, wire.Datagram{To: from, Data: wire.Encode(wire.KindStanding, s.walk)})
	return nil
}

// feedFollowers sends each follower the turns that it has room for.
func (c *Core) feedFollowers(now time.Duration) {
	d := &c.donor
	oldest := c.turn - wire.Turn(len(d.turns))
	for m := range wire.Member(wire.MaxNodes) {
		f := &d.followers[m]
		if now >= f.until || f.next <= oldest || max(f.fed+1, f.next) > c.turn {
			continue
		}
		var news feed
		for turn, size := f.next, 0; turn <= c.turn && turn < f.next+feedTurns && size < feedBytes; turn++ {
			t := &d.turns[turn-oldest-1]
			if size += weigh(t); turn > f.fed {
				news = append(news, *t)
			}
		}
		if len(news) > 0 {
			f.fed = news[len(news)-1].Number
			c.router.Send(now, wire.Datagram{To: m, Data: wire.Encode(wire.KindFeed, news.walk), Reliable: true})
		}
	}
}

// weigh is no less than a turn's size in a feed.
func weigh(t *lockstep.Turn) int {
	if t.Decree != nil {
		return 1 << 10
	}
	size := 16
	for m := range t.Members.All() {
		size += 4 + len(t.Bundles[m].Payload)
	}
	return size
}
