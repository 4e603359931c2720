package match

import (
	"crypto/sha256"
	"time"

	"github.com/ackack-rts/ackack/net/lobby"
	"github.com/ackack-rts/ackack/net/lockstep"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
)

// The messages between a peer that follows a match and its members. The follower
// hails every seat a few times a second, and each member answers with its
// standing. One of them, the donor, also feeds it the turns as they run.

// hail is what a follower wants.
type hail struct {
	incarnation uint64
	tag         uint32    // from the recipient's last standing
	name        string    // a spectator's
	next        wire.Turn // the turn that it will run next; zero for all but the donor
	ticket      lockstep.Ticket
}

func (h *hail) walk(w *codec.Walker) {
	codec.Int(w, "incarnation", &h.incarnation)
	codec.Int(w, "tag", &h.tag)
	w.String("name", &h.name, maxSeatName)
	wire.WalkTurn(w, "next", &h.next)
	codec.Optional(w, "ticket", &h.ticket, (*lockstep.Ticket).Walk)
}

// mark is a world's checksum at a tick.
type mark struct {
	tick fixed.Tick
	sum  codec.Checksum
}

func (m *mark) walk(w *codec.Walker) {
	codec.Int(w, "tick", &m.tick)
	codec.Int(w, "sum", &m.sum)
}

// standing is where a member is, and what it has to give.
type standing struct {
	match   [sha256.Size]byte
	tag     uint32
	present wire.Set
	newest  mark
	// It can feed the turns after oldest and up to turn, and knows the commands since the tick history.
	oldest, turn wire.Turn
	history      fixed.Tick
	// For choosing the quickest way.
	tickCost time.Duration
	size     int32 // of a snapshot
}

func (s *standing) walk(w *codec.Walker) {
	wire.WalkArray(w, "match", s.match[:])
	codec.Int(w, "tag", &s.tag)
	codec.Int(w, "present", &s.present)
	s.newest.walk(w)
	wire.WalkTurn(w, "oldest", &s.oldest)
	wire.WalkTurn(w, "turn", &s.turn)
	codec.Int(w, "history", &s.history)
	codec.Int(w, "tick_cost", &s.tickCost)
	codec.Int(w, "size", &s.size)
}

// feed is consecutive turns.
type feed []lockstep.Turn

func (f *feed) walk(w *codec.Walker) {
	codec.Slice(w, "turns", (*[]lockstep.Turn)(f), feedTurns, (*lockstep.Turn).Walk)
}

func walkAudience(w *codec.Walker, names *[]string) {
	codec.Slice(w, "audience", names, wire.MaxSpectators, func(name *string, w *codec.Walker) {
		if w.String("", name, maxSeatName); w.Reading() {
			*name = lobby.CleanName(*name)
		}
	})
}
