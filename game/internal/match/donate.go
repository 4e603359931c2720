package match

import (
	"errors"
	"fmt"
	"time"

	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/codec"
)

// receiveHail answers a peer outside with this member's standing, and passes a player's ticket to the session.
func (c *Core) receiveHail(now time.Duration, from wire.Member, message []byte) error {
	var h hail
	if err := wire.Decode(message, h.walk); err != nil || c.session == nil {
		return err
	}
	c.donor.hear(now, from, h)
	if from < wire.FirstSpectator {
		c.session.Hailed(now, from, h.incarnation, h.tag)
		if h.ticket.Incarnation != 0 && h.ticket.Seat == from {
			c.session.Knock(now, h.ticket)
		}
	}
	s := standing{
		match: c.epoch.Match, tag: c.session.Epoch().Tag(), present: c.session.Present(), newest: c.donor.newest,
		oldest: c.donor.oldest(c.turn), turn: c.turn, history: c.archive.first(),
		tickCost: c.pacer.tickCost, size: int32(c.donor.size),
	}
	c.router.Send(now, wire.Datagram{To: from, Data: wire.Encode(wire.KindStanding, s.walk)})
	return nil
}

// parcelFor answers a wish with the match as it stands.
func (c *Core) parcelFor(question []byte) ([]byte, error) {
	var q wish
	if err := codec.Decode(question, q.walk); err != nil {
		return nil, err
	}
	switch {
	case c.session == nil:
		return nil, errors.New("this peer is not in the match")
	case !q.snapshot && (q.since < c.archive.first() || q.since > c.Tick()):
		return nil, fmt.Errorf("this peer has the commands of ticks %d to %d only", c.archive.first(), c.Tick())
	}
	var world codec.Snapshot
	c.game.world.Capture(&world)
	p := parcel{agreed: c.agreed, terms: c.game.terms, mark: mark{c.Tick(), world.Sum()}}
	for _, mind := range c.game.minds {
		if p.minds = append(p.minds, nil); mind != nil {
			p.minds[len(p.minds)-1] = codec.Encode(nil, mind.Walk)
		}
	}
	var err error
	if q.snapshot {
		p.world = world.Bytes
	} else if p.history, err = c.archive.since(q.since); err != nil {
		return nil, err
	}
	return codec.Encode(nil, p.walk), nil
}
