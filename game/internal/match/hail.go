package match

import (
	"crypto/sha256"
	"time"

	"github.com/ackack-rts/ackack/game/internal/setup"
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
	attempt     uint32    // counts its fresh starts, in which next goes back
	next        wire.Turn // the first turn that it lacks, or zero while it has no world
	feed        bool      // the recipient is its donor
	ticket      lockstep.JoinRequest
}

func (h *hail) walk(w *codec.Walker) {
	codec.Int(w, "incarnation", &h.incarnation)
	codec.Int(w, "tag", &h.tag)
	w.String("name", &h.name, setup.MaxName)
	codec.Int(w, "attempt", &h.attempt)
	wire.WalkTurn(w, "next", &h.next)
	w.Bool("feed", &h.feed)
	codec.Optional(w, "ticket", &h.ticket, (*lockstep.JoinRequest).Walk)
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

// standing is where a member is, and what it has to give. For a spectator who is
// kept behind, that is where it was. One who has no access is told only so.
type standing struct {
	access access
	by     wire.Member // who has sent it away

	match   [sha256.Size]byte
	tag     uint32
	present wire.Set
	newest  mark
	// It can feed the turns after oldest and up to turn, and knows the commands since the tick history.
	oldest, turn wire.Turn
	history      fixed.Tick
	// offers is the turn of the parcel that it would send, once wait more ticks have run.
	offers wire.Turn
	wait   fixed.Tick
	// For choosing the quickest way.
	tickCost time.Duration
	size     int32 // of a snapshot

	paused   bool
	pausedBy wire.Member
}

func (s *standing) walk(w *codec.Walker) {
	codec.Int(w, "access", &s.access)
	wire.WalkMember(w, "by", &s.by)
	wire.WalkArray(w, "match", s.match[:])
	codec.Int(w, "tag", &s.tag)
	codec.Int(w, "present", &s.present)
	s.newest.walk(w)
	wire.WalkTurn(w, "oldest", &s.oldest)
	wire.WalkTurn(w, "turn", &s.turn)
	codec.Int(w, "history", &s.history)
	wire.WalkTurn(w, "offers", &s.offers)
	codec.Int(w, "wait", &s.wait)
	codec.Int(w, "tick_cost", &s.tickCost)
	codec.Int(w, "size", &s.size)
	w.Bool("paused", &s.paused)
	wire.WalkMember(w, "paused_by", &s.pausedBy)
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
