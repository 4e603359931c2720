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
	turns   []lockstep.Turn // the latest that have run
	newest  mark
	size    int // of the world at that tick
	hailers [wire.MaxNodes]hailer
}

// hailer is a peer that has hailed: it follows the match, or is about to.
type hailer struct {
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

// oldest is the turn before the first that is kept, given the last that has run.
func (d *donor) oldest(last wire.Turn) wire.Turn { return last - wire.Turn(len(d.turns)) }

// hear notes what a peer wants, and goes back to its turn if some may have been lost with a link.
func (d *donor) hear(now time.Duration, from wire.Member, h hail) {
	f := &d.hailers[from]
	stuck := h.next == f.next && now-f.movedAt >= refeedAfter
	if h.incarnation != f.incarnation || f.next == 0 || h.next < f.next || stuck {
		f.fed = 0
	}
	if h.next != f.next || f.fed < h.next {
		f.movedAt = now
	}
	f.hail, f.until = h, now+forgetAfter
}

func (d *donor) hailed(now time.Duration, m wire.Member) bool { return now < d.hailers[m].until }

func (d *donor) shun(now time.Duration, m wire.Member) {
	d.hailers[m] = hailer{shunnedUntil: now + shunFor}
}

func (d *donor) shuns(now time.Duration, m wire.Member) bool { return now < d.hailers[m].shunnedUntil }

// audience names the spectators who are fed from here.
func (d *donor) audience(now time.Duration) []string {
	var names []string
	for m := wire.FirstSpectator; m < wire.MaxNodes; m++ {
		if f := &d.hailers[m]; now < f.until && f.next != 0 {
			names = append(names, lobby.CleanName(cmp.Or(f.name, "A spectator")))
		}
	}
	return names
}

// feed returns for each follower the turns that it has room for, up to the last that has run.
func (d *donor) feed(now time.Duration, last wire.Turn) (out []wire.Datagram) {
	oldest := d.oldest(last)
	for m := range wire.Member(wire.MaxNodes) {
		f := &d.hailers[m]
		if now >= f.until || f.next <= oldest || max(f.fed+1, f.next) > last {
			continue
		}
		var news feed
		for turn, size := f.next, 0; turn <= last && turn < f.next+feedTurns && size < feedBytes; turn++ {
			t := &d.turns[turn-oldest-1]
			if size += weigh(t); turn > f.fed {
				news = append(news, *t)
			}
		}
		if len(news) > 0 {
			f.fed = news[len(news)-1].Number
			out = append(out, wire.Datagram{To: m, Data: wire.Encode(wire.KindFeed, news.walk), Reliable: true})
		}
	}
	return out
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
