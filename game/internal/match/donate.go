package match

import (
	"errors"
	"fmt"
	"time"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
)

// identify notes who holds a spectator's number. Nothing that was meant for the last holder goes to the next.
func (c *Core) identify(m wire.Member, key wire.Key) {
	if m >= wire.FirstSpectator && m < wire.MaxNodes && c.donor.hailers[m].spectator.Key != key {
		c.donor.hailers[m], c.strikes[m] = hailer{spectator: client.Spectator{Key: key}}, 0
		c.exchange.Forget(m)
	}
}

// rulingOn says what a peer may have of the match. A seat's key is all that a player needs.
func (c *Core) rulingOn(m wire.Member) ruling {
	if m < wire.FirstSpectator {
		return ruling{access: live}
	}
	return c.audience.judge(c.donor.hailers[m].spectator, c.epoch.Members)
}

// receiveHail answers a peer outside with this member's standing, and passes a player's ticket to the session.
func (c *Core) receiveHail(now time.Duration, from wire.Member, message []byte) error {
	var h hail
	if err := wire.Decode(message, h.walk); err != nil || c.session == nil {
		return err
	}
	c.donor.hear(now, from, h)
	if from < wire.FirstSpectator {
		c.session.NoteIncarnation(now, from, h.incarnation, h.tag)
		if h.ticket.Incarnation != 0 && h.ticket.Seat == from {
			c.session.RequestJoin(now, h.ticket)
		}
	}
	s := c.standingFor(c.rulingOn(from))
	c.router.Send(now, wire.Datagram{To: from, Data: wire.Encode(wire.KindStanding, s.walk)})
	return nil
}

// standingFor tells a peer no more than its access allows. Even the size of the world would say who is winning.
func (c *Core) standingFor(r ruling) standing {
	d := &c.donor
	s := standing{access: r.access, by: r.by}
	if r.access < delayed {
		return s
	}
	s.match, s.tag, s.present = c.epoch.Match, c.session.Epoch().Tag(), c.session.Present()
	s.oldest, s.history, s.paused, s.pausedBy = d.oldest(c.turn), c.archive.first(), c.game.paused, wire.Member(c.game.pausedBy)
	if r.access == live {
		s.turn, s.offers, s.newest = c.turn, c.turn, d.newest
		s.tickCost, s.size = c.pacer.tickCost, int32(d.size)
		return s
	}
	s.turn, s.newest = d.released.Number, d.released.after
	switch offer := d.offer(); {
	case offer != nil:
		s.offers, s.size = offer.turn, int32(len(offer.parcel))
		s.tickCost = maxTickCost // the present one would tell, and a snapshot is never far wrong
	case len(d.checkpoints) > 0:
		s.wait = max(1, d.checkpoints[0].tick+c.audience.delay-c.Tick())
	default:
		s.wait = c.audience.delay
	}
	return s
}

// keep adds the turn that has just run to the backlog.
func (c *Core) keep(now time.Duration, t keptTurn) {
	c.donor.remember(now, t)
	switch {
	case !c.audience.keepsBehind():
	case c.phase == client.Over:
		c.donor.releaseAll()
	default:
		c.donor.release(c.Tick() - c.audience.delay)
		c.makeCheckpoint()
	}
}

// makeCheckpoint sets a parcel aside if one is due. It must be made now, to be old enough when a spectator comes.
func (c *Core) makeCheckpoint() {
	if c.session != nil && c.audience.keepsBehind() && !c.recovering() && c.donor.wantsCheckpoint(c.Tick(), c.audience.delay) {
		c.donor.addCheckpoint(checkpoint{c.turn, c.Tick(), codec.Encode(nil, c.pack().walk)})
	}
}

// feedFollowers sends each the turns that it may have.
func (c *Core) feedFollowers(now time.Duration) {
	c.owesEnd = false
	for m := range wire.Member(wire.MaxNodes) {
		if !c.donor.hailed(now, m) {
			continue
		}
		last := c.turn
		switch access := c.rulingOn(m).access; {
		case access < delayed:
			continue
		case access == delayed:
			last = c.donor.released.Number
		}
		c.send(now, c.donor.feed(m, last, c.phase == client.Over))
		if m >= wire.FirstSpectator && c.phase == client.Over && c.donor.hailers[m].next <= c.lastTurn && now < c.closeBy {
			c.owesEnd, c.owesUntil = true, min(c.donor.hailers[m].until, c.closeBy)
		}
	}
}

// pack returns the match as it stands, with a snapshot.
func (c *Core) pack() *parcel {
	var world codec.Snapshot
	c.game.World.Capture(&world)
	p := &parcel{agreed: c.agreed, terms: c.game.terms, mark: mark{c.Tick(), world.Sum()}, world: world.Bytes}
	p.waiting = c.game.Waiting
	p.minds = make([][]byte, len(c.Setup().Seats))
	for seat, mind := range c.game.Minds {
		if mind != nil {
			p.minds[seat] = codec.Encode(nil, mind.Walk)
		}
	}
	return p
}

// newestParcel returns the latest state of the match that a peer may have.
func (c *Core) newestParcel(access access) (*parcel, error) {
	offer := c.donor.offer()
	switch {
	case c.session == nil:
		return nil, errors.New("this peer is not in the match")
	case access == live:
		return c.pack(), nil
	case access != delayed:
		return nil, errors.New("no player has let you in")
	case offer == nil:
		return nil, errors.New("this peer has nothing that is old enough")
	}
	p := new(parcel)
	return p, codec.Decode(offer.parcel, p.walk)
}

// parcelFor answers a wish, and keeps the turns that follow until the peer has them.
func (c *Core) parcelFor(m wire.Member, question []byte) ([]byte, error) {
	var q wish
	if err := codec.Decode(question, q.walk); err != nil {
		return nil, err
	}
	p, err := c.newestParcel(c.rulingOn(m).access)
	if err != nil {
		return nil, err
	}
	if !q.snapshot {
		p.world = nil
		if p.history, err = c.historyOf(q.since, p.mark.tick); err != nil {
			return nil, err
		}
	}
	c.donor.hailers[m].needs = p.turn + 1
	return codec.Encode(nil, p.walk), nil
}

// historyOf returns the commands that lead from one tick to another.
func (c *Core) historyOf(from, to fixed.Tick) (history, error) {
	if from < c.archive.first() || from > to {
		return history{}, fmt.Errorf("this peer has the commands of ticks %d to %d only", c.archive.first(), to)
	}
	h, err := c.archive.since(from)
	return h.until(to), err
}
