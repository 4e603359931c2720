package match

import (
	"errors"
	"fmt"

	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/net/transfer"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
)

// parcel is a match as it stands after one turn. The three ways of joining
// differ only in how its world is come by: from a snapshot, or by running
// commands on the first world or on one's own.
type parcel struct {
	agreed
	terms   terms
	waiting []order.Issued
	minds   [][]byte // by seat
	mark    mark     // of the world

	// One of these is empty.
	world   []byte
	history history
}

func (p *parcel) walk(w *codec.Walker) {
	p.agreed.walk(w)
	p.terms.walk(w)
	codec.Slice(w, "commands", &p.waiting, maxHeld, setup.WalkIssued)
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

// openParcel reads a parcel, and checks all that could make running turns on it unsafe.
func openParcel(data []byte, q wish, setup *setup.Match) (*parcel, error) {
	p := new(parcel)
	if err := codec.Decode(data, p.walk); err != nil {
		return nil, err
	}
	t := &p.terms
	switch {
	case (p.epoch.Members|t.away|t.left)&^setup.People() != 0 || len(p.minds) != len(setup.Seats):
		return nil, errors.New("it has other seats")
	case !t.speed.Valid() || int(max(t.pausedBy, t.speedBy)) >= len(setup.Seats):
		return nil, errors.New("its speed or its pause is impossible")
	case p.mark.tick < 0 || p.ledger.first > p.mark.tick+1 || p.ledger.first < p.mark.tick-maxUnconfirmed || p.turn < p.epoch.Opened:
		return nil, errors.New("its ticks or its turns are impossible")
	case q.snapshot && len(p.world) == 0 || !q.snapshot && (p.history.first != q.since || p.history.last() != p.mark.tick):
		return nil, errors.New("it is not what was asked for")
	}
	return p, nil
}

var errOtherWorld = errors.New("the world does not match its checksum")

// furnish checks that g has the parcel's world, and gives it the rest of the game.
func (p *parcel) furnish(g *game) error {
	var world codec.Snapshot
	if g.World.Capture(&world); p.mark != (mark{g.World.Tick(), world.Sum()}) {
		return errOtherWorld
	}
	if err := g.seatMinds(); err != nil {
		return err
	}
	for m := range p.terms.away.All() {
		g.standIn(m)
	}
	g.terms = p.terms
	g.Waiting = p.waiting
	for seat, mind := range g.Minds {
		if mind != nil {
			if err := codec.Decode(p.minds[seat], mind.Walk); err != nil {
				return fmt.Errorf("the mind of seat %d: %w", seat+1, err)
			}
		}
	}
	return nil
}
