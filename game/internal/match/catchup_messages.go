package match

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"time"

	"github.com/ackack-rts/ackack/game/internal/match/audience"
	"github.com/ackack-rts/ackack/game/internal/match/history"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/net/lockstep"
	"github.com/ackack-rts/ackack/net/transfer"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
)

// The messages between a follower and the members. The follower polls every seat a few times
// a second, and each member replies. One of them, its donor, also feeds it the turns as they run.

// poll is what a follower wants.
type poll struct {
	incarnation uint64
	tag         uint32    // from the recipient's last reply
	name        string    // a spectator's
	attempt     uint32    // counts its fresh starts, in which next goes back
	next        wire.Turn // the first turn that it lacks, or zero while it has no world
	feed        bool      // the recipient is its donor
	request     lockstep.JoinRequest
}

func (p *poll) walk(w *codec.Walker) {
	codec.Int(w, "incarnation", &p.incarnation)
	codec.Int(w, "tag", &p.tag)
	w.String("name", &p.name, setup.MaxName)
	codec.Int(w, "attempt", &p.attempt)
	wire.WalkTurn(w, "next", &p.next)
	w.Bool("feed", &p.feed)
	codec.Optional(w, "request", &p.request, (*lockstep.JoinRequest).Walk)
}

// tickSum is a world's checksum at a tick.
type tickSum struct {
	tick fixed.Tick
	sum  codec.Checksum
}

func (t *tickSum) walk(w *codec.Walker) {
	codec.Int(w, "tick", &t.tick)
	codec.Int(w, "sum", &t.sum)
}

// pollReply is where a member is, and what it has to give. For a spectator who is
// kept behind, that is where it was. One who has no access is told only so.
type pollReply struct {
	access audience.Access
	by     wire.Member // who has sent it away

	match   [sha256.Size]byte
	tag     uint32
	present wire.Set
	newest  tickSum
	// It can feed the turns after oldest and up to turn, and knows the commands since the tick history.
	oldest, turn wire.Turn
	history      fixed.Tick
	// offers is the turn of the catch-up bundle that it would send, once wait more ticks have run.
	offers wire.Turn
	wait   fixed.Tick
	// For choosing the quickest way.
	tickCost time.Duration
	size     int32 // of a snapshot

	paused   bool
	pausedBy wire.Member
}

func (r *pollReply) walk(w *codec.Walker) {
	codec.Int(w, "access", &r.access)
	wire.WalkMember(w, "by", &r.by)
	wire.WalkArray(w, "match", r.match[:])
	codec.Int(w, "tag", &r.tag)
	codec.Int(w, "present", &r.present)
	r.newest.walk(w)
	wire.WalkTurn(w, "oldest", &r.oldest)
	wire.WalkTurn(w, "turn", &r.turn)
	codec.Int(w, "history", &r.history)
	wire.WalkTurn(w, "offers", &r.offers)
	codec.Int(w, "wait", &r.wait)
	codec.Int(w, "tick_cost", &r.tickCost)
	codec.Int(w, "size", &r.size)
	w.Bool("paused", &r.paused)
	wire.WalkMember(w, "paused_by", &r.pausedBy)
}

// feed is consecutive turns.
type feed struct {
	turns []lockstep.Turn
	// final says that the match is over, so all the rest is on its way.
	final bool
}

func (f *feed) walk(w *codec.Walker) {
	codec.Slice(w, "turns", &f.turns, maxFeedTurns, (*lockstep.Turn).Walk)
	w.Bool("final", &f.final)
}

// catchUpBundle is a match as it stands after one turn. The three ways of joining differ only in
// how its world is made: from a snapshot, or by running commands on the first world or on one's own.
type catchUpBundle struct {
	state    // its game is not sent: the receiver builds it from the rest
	controls controls
	waiting  []order.Issued
	minds    [][]byte // by seat
	sum      tickSum  // of the world

	// One of these is empty.
	world   []byte
	history history.Log
}

func (b *catchUpBundle) walk(w *codec.Walker) {
	b.state.walk(w)
	b.controls.walk(w)
	codec.Slice(w, "commands", &b.waiting, maxHeld, setup.WalkIssued)
	codec.Slice(w, "minds", &b.minds, order.MaxSeats, func(mind *[]byte, w *codec.Walker) {
		codec.Bytes(w, "", mind, transfer.MaxAnswer)
	})
	b.sum.walk(w)
	codec.Bytes(w, "world", &b.world, transfer.MaxAnswer)
	b.history.Walk(w)
}

// newCatchUpBundle returns the match as it stands, with a snapshot.
func newCatchUpBundle(s *state) *catchUpBundle {
	g, world := s.game, s.game.snapshot()
	b := &catchUpBundle{state: *s, controls: g.controls, waiting: g.Waiting, world: world.Bytes}
	b.sum = tickSum{s.Tick(), world.Sum()}
	b.minds = make([][]byte, len(g.setup.Seats))
	for seat, mind := range g.Minds {
		if mind != nil {
			b.minds[seat] = codec.Encode(nil, mind.Walk)
		}
	}
	return b
}

// catchUpRequest asks for a bundle: with a snapshot, or with the commands since a tick.
type catchUpRequest struct {
	snapshot bool
	since    fixed.Tick
}

func (q *catchUpRequest) walk(w *codec.Walker) {
	w.Bool("snapshot", &q.snapshot)
	codec.Int(w, "since", &q.since)
}

// open reads the answer, and checks all that could make running turns on it unsafe.
func (q *catchUpRequest) open(data []byte, s *setup.Match) (*catchUpBundle, error) {
	b := new(catchUpBundle)
	if err := codec.Decode(data, b.walk); err != nil {
		return nil, err
	}
	c := &b.controls
	tick, unconfirmed := b.sum.tick, b.checksums.first
	switch {
	case (b.epoch.Members|c.away|c.left)&^s.People() != 0 || len(b.minds) != len(s.Seats):
		return nil, errors.New("it has other seats")
	case !c.speed.Valid() || int(max(c.pausedBy, c.speedBy)) >= len(s.Seats):
		return nil, errors.New("its speed or its pause is impossible")
	case tick < 0 || unconfirmed > tick+1 || unconfirmed < tick-maxUnconfirmed || b.turn < b.epoch.Opened:
		return nil, errors.New("its ticks or its turns are impossible")
	case q.snapshot && len(b.world) == 0 || !q.snapshot && (b.history.First != q.since || b.history.Last() != tick):
		return nil, errors.New("it is not what was asked for")
	}
	return b, nil
}

// restore checks that the game has come to the bundle's world, and gives it all the rest.
func (b *catchUpBundle) restore() error {
	g := b.game
	if b.sum != (tickSum{g.World.Tick(), g.checksum()}) {
		return msg.Error("match.catch_up.wrong_checksum")
	}
	if err := g.seatMinds(); err != nil {
		return err
	}
	for m := range b.controls.away.All() {
		g.standIn(m)
	}
	g.controls = b.controls
	g.Waiting = b.waiting
	for seat, mind := range g.Minds {
		if mind != nil {
			if err := codec.Decode(b.minds[seat], mind.Walk); err != nil {
				return fmt.Errorf("the mind of seat %d: %w", seat+1, err)
			}
		}
	}
	return nil
}
