package match

import (
	"errors"
	"fmt"

	"github.com/ackack-rts/ackack/net/transfer"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
)

// parcel is a match as it stands after one turn. The three ways of joining
// differ only in how its world is come by: from a snapshot, or by running
// commands on the first world or on one's own.
type parcel struct {
	agreed
	terms terms
	minds [][]byte // by seat
	mark  mark     // of the world

	// One of these is empty.
	world   []byte
	history history
}

func (p *parcel) walk(w *codec.Walker) {
	p.agreed.walk(w)
	p.terms.walk(w)
	codec.Slice(w, "minds", &p.minds, order.MaxSeats, func(mind *[]byte, w *codec.Walker) { codec.Bytes(w, "", mind, transfer.MaxAnswer) })
	p.mark.walk(w)
	codec.Bytes(w, "world", &p.world, transfer.MaxAnswer)
	p.history.walk(w)
}

// wish asks for a parcel: with the commands since a tick, or with a snapshot.
type wish struct {
	snapshot bool
	since    fixed.Tick
}

func (q *wish) walk(w *codec.Walker) {
	w.Bool("snapshot", &q.snapshot)
	codec.Int(w, "since", &q.since)
}

func (c *Core) parcelFor(question []byte) ([]byte, error) {
	var q wish
	if err := codec.Decode(question, q.walk); err != nil {
		return nil, err
	}
	switch {
	case c.session == nil:
		return nil, errors.New("this peer is not in the match")
	case !q.snapshot && (q.since < c.history.first || q.since > c.Tick()):
		return nil, fmt.Errorf("this peer has the commands of ticks %d to %d only", c.history.first, c.Tick())
	}
	var world codec.Snapshot
	c.game.world.Capture(&world)
	p := parcel{agreed: c.agreed, terms: c.game.terms, mark: mark{c.Tick(), world.Sum()}}
	for _, mind := range c.game.minds {
		if p.minds = append(p.minds, nil); mind != nil {
			p.minds[len(p.minds)-1] = codec.Encode(nil, mind.Walk)
		}
	}
	if q.snapshot {
		p.world = world.Bytes
	} else {
		p.history = c.history.since(q.since)
	}
	return codec.Encode(nil, p.walk), nil
}

// openParcel reads a parcel, and checks all that could make running turns on it unsafe.
func (c *Core) openParcel(data []byte, q wish) (*parcel, error) {
	p := new(parcel)
	if err := codec.Decode(data, p.walk); err != nil {
		return nil, err
	}
	setup, t := &c.config.Setup, &p.terms
	switch {
	case (p.epoch.Members|t.away|t.left)&^setup.people() != 0 || len(p.minds) != len(setup.Seats):
		return nil, errors.New("it has other seats")
	case !t.speed.valid() || int(max(t.pausedBy, t.speedBy)) >= len(setup.Seats):
		return nil, errors.New("its speed or its pause is impossible")
	case p.mark.tick < 0 || p.ledger.first > p.mark.tick+1 || p.ledger.first < p.mark.tick-maxUnconfirmed || p.turn < p.epoch.Opened:
		return nil, errors.New("its ticks or its turns are impossible")
	case q.snapshot && len(p.world) == 0 || !q.snapshot && (p.history.first != q.since || p.history.last() != p.mark.tick):
		return nil, errors.New("it is not what was asked for")
	}
	return p, nil
}

// gameAt returns a game without minds, whose world is a snapshot or with nil the first.
func (c *Core) gameAt(snapshot []byte) (*game, error) {
	setup := c.config.Setup
	if snapshot != nil {
		setup.World = snapshot
	}
	g, err := newWorld(&setup)
	if err == nil {
		g.setup = &c.config.Setup
	}
	return g, err
}

var errOtherWorld = errors.New("the world does not match its checksum")

// furnish checks that g has the parcel's world, and gives it the rest of the game.
func (p *parcel) furnish(g *game) error {
	var world codec.Snapshot
	if g.world.Capture(&world); p.mark != (mark{g.world.Tick(), world.Sum()}) {
		return errOtherWorld
	}
	if err := g.seatMinds(); err != nil {
		return err
	}
	for m := range p.terms.away.All() {
		g.standIn(m)
	}
	g.terms = p.terms
	for seat, mind := range g.minds {
		if mind != nil {
			if err := codec.Decode(p.minds[seat], mind.Walk); err != nil {
				return fmt.Errorf("the mind of seat %d: %w", seat+1, err)
			}
		}
	}
	return nil
}

// recallPast starts a restarted peer from the last snapshot in its own record,
// if that loads. Whether it is of this match shows when the ticks since have run.
func (c *Core) recallPast() {
	past := c.config.Past
	if past == nil || past.SimVersion != sim.Version {
		return
	}
	if state, err := past.Snapshots[len(past.Snapshots)-1].Load(); err == nil {
		if g, err := c.gameAt(state.World); err == nil {
			c.game = g
		}
	}
}
