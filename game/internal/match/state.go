package match

import (
	"errors"
	"slices"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/match/audience"
	"github.com/ackack-rts/ackack/game/internal/match/desync"
	"github.com/ackack-rts/ackack/game/internal/match/recovery"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/net/lockstep"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/play"
	"github.com/ackack-rts/ackack/sim/view"
)

const everyone wire.Set = 1<<wire.MaxMembers - 1

// state is the replicated state of a match. Only agreed turns change it, so it is equal
// on every peer. It knows nothing of clocks, or of which peer it is on.
type state struct {
	game      *game
	turn      wire.Turn // the last that has run
	epoch     lockstep.Epoch
	inboxes   [wire.MaxMembers]inbox
	checksums checksumTable
	vote      recovery.Vote
	votedOut  wire.Set // members whose bundles are not read, by the vote after a desync
	audience  audience.Audience

	drops, rejoins int32
}

// walk visits all but the game, which a [catchUpBundle] carries in one of several forms.
func (s *state) walk(w *codec.Walker) {
	wire.WalkTurn(w, "turn", &s.turn)
	s.epoch.Walk(w)
	for m := range s.inboxes {
		codec.Bytes(w, "partial", &s.inboxes[m].partial, maxAction+wire.MaxPayload)
	}
	s.audience.Walk(w)
	s.checksums.walk(w)
	s.vote.Walk(w)
	codec.Int(w, "voted_out", &s.votedOut)
	codec.Int(w, "drops", &s.drops)
	codec.Int(w, "rejoins", &s.rejoins)
}

// Setup is what the match was started with. Do not change it.
func (s *state) Setup() *setup.Match { return s.game.setup }

// Game is for reading and watching. To change it is a desync, unless the match has no other peer.
func (s *state) Game() *play.Game { return &s.game.Game }

// Tick is the world's newest tick.
func (s *state) Tick() fixed.Tick { return s.game.World.Tick() }

// Frame fills f with what a seat, or view.Everyone, knows at the newest tick.
func (s *state) Frame(seat order.Seat, f *view.Frame) { s.game.World.Frame(seat, f) }

// Stopped reports whether the world is paused, or has had its last tick.
func (s *state) Stopped() bool { return s.game.paused || s.game.ended() }

// Speed is the one that was asked for. A slow machine makes the Period longer.
func (s *state) Speed() setup.Speed { return s.game.speed }

// recovering reports whether the world stands still after a desync.
func (s *state) recovering() bool { return s.vote.Step != client.Idle }

// fits reports whether a turn can be the next. A member's session sees to that; a donor might not.
func (s *state) fits(t *lockstep.Turn) bool {
	if t.Epoch != s.epoch.Tag() {
		return false
	}
	if r := t.Reconfig; r != nil {
		return r.Last == s.turn && (r.Join.Incarnation == 0 || s.Setup().People().Has(r.Join.Seat))
	}
	return t.Members == s.epoch.Members
}

// apply performs one action of a member. Chat and saves change nothing: they only take their place in the order.
func (s *state) apply(m wire.Member, a *action) {
	g, seat := s.game, order.Seat(m)
	switch a.kind {
	case commandAction:
		g.hold(seat, a.command)
	case pingAction:
		g.hold(seat, order.Command{Kind: order.Ping, Pos: a.pos})
	case pauseAction:
		g.paused, g.pausedBy = a.on, seat
	case speedAction:
		if a.speed.Valid() {
			g.speed, g.speedBy = a.speed, seat
		}
	case stepOutAction:
		g.steppingOut = g.steppingOut.With(m)
	case needAction:
		g.needs[m] = a.need
	case recoveryAction:
		s.vote.Receive(m, a.statement)
	case botAction:
		s.audience.SetBot(m, a.on)
	case callersAction:
		s.audience.Callers[m] = a.spectators
	case admitAction:
		for _, spectator := range a.spectators {
			s.audience.Decide(m, spectator, a.on)
		}
	}
}

// remove takes a member out of the match, and lifts its pause. One who quits
// without stepping out resigns. For any other, a computer plays on.
func (s *state) remove(m wire.Member, quit bool) {
	g, seat := s.game, order.Seat(m)
	if quit && !g.steppingOut.Has(m) {
		g.left = g.left.With(m)
		g.issue(seat, order.Command{Kind: order.Resign})
	} else {
		g.standIn(m)
	}
	g.paused = g.paused && g.pausedBy != seat
	g.steppingOut = g.steppingOut.Without(m)
	g.needs[m] = need{}
	s.vote.Leave(m)
	s.inboxes[m] = inbox{}
	s.audience.Callers[m] = nil
}

// admit gives a seat back to its player.
func (s *state) admit(m wire.Member) {
	g := s.game
	g.away, g.left = g.away.Without(m), g.left.Without(m)
	g.Minds[m] = nil
	s.checksums.since[m] = s.Tick() + 1
	s.rejoins++
}

// maxUnconfirmed bounds the ticks in a checksumTable. A checksum rides in the next
// bundle that its author seals, so an honest one is about MaxLead late at worst.
const maxUnconfirmed = 2 * lockstep.MaxLead

// sums are one peer's checksums for one tick.
type sums struct{ world, minds codec.Checksum }

// checksumTable compares the members' checksums, tick by tick. It reads them
// from agreed turns, our own included, so every peer finds a mismatch in the same turn.
type checksumTable struct {
	first fixed.Tick // the oldest tick that is not confirmed
	rows  []row      // from first on
	// since is the first tick that each member must report: one who has just joined has run no earlier one.
	since [wire.MaxMembers]fixed.Tick

	// trail has this peer's own states, for ticks from first on: the evidence,
	// should one turn out wrong. A peer that has just joined lacks the oldest.
	trail desync.Trail
	// diverged says that the members have confirmed a tick that is otherwise here.
	// That can happen only to a follower.
	diverged bool
}

// row holds the checksums reported for one tick.
type row struct {
	by   wire.Set
	sums [wire.MaxMembers]sums
}

// walk visits what is the same on every peer.
func (t *checksumTable) walk(w *codec.Walker) {
	codec.Int(w, "first", &t.first)
	for m := range t.since {
		codec.Int(w, "since", &t.since[m])
	}
	codec.Slice(w, "rows", &t.rows, maxUnconfirmed+1, func(r *row, w *codec.Walker) {
		codec.Int(w, "by", &r.by)
		for m := range r.by.All() {
			codec.Int(w, "world", &r.sums[m].world)
			codec.Int(w, "minds", &r.sums[m].minds)
		}
	})
}

// restart begins anew, at the tick of a world that all have loaded.
func (t *checksumTable) restart(tick fixed.Tick) {
	*t = checksumTable{first: tick, trail: t.trail}
	t.trail.Break()
}

func (t *checksumTable) row(tick fixed.Tick) *row {
	for len(t.rows) <= int(tick-t.first) {
		t.rows = append(t.rows, row{})
	}
	return &t.rows[tick-t.first]
}

// report enters m's checksums. It does not go by this peer's tick, which is
// behind the others' if the match was decided in its world alone.
func (t *checksumTable) report(m wire.Member, reported sumsReport) error {
	if len(reported.sums) > 0 && int64(reported.first)+int64(len(reported.sums))-1 > int64(t.first)+maxUnconfirmed {
		return errors.New("it reports checksums for ticks that cannot have run")
	}
	for i, s := range reported.sums {
		if tick := reported.first + fixed.Tick(i); tick >= t.first && !t.row(tick).by.Has(m) {
			r := t.row(tick)
			r.by, r.sums[m] = r.by.With(m), s
		}
	}
	return nil
}

// forget strikes out the reports of a member that has gone.
func (t *checksumTable) forget(m wire.Member) {
	for i := range t.rows {
		t.rows[i].by = t.rows[i].by.Without(m)
	}
}

// settle confirms, and forgets, each tick for which all of members have reported
// the same. It stops at the first for which they differ, and returns who agrees with whom.
func (t *checksumTable) settle(members wire.Set, newest fixed.Tick) []wire.Set {
	for members != 0 && t.first <= newest && t.missing(members) == 0 {
		r := t.row(t.first)
		if groups := r.groups(); len(groups) > 1 {
			return groups
		}
		if t.trail.Awaits(t.first) {
			world, minds := t.trail.Confirm()
			t.diverged = t.diverged || r.by != 0 && r.sums[r.by.First()] != sums{world, minds}
		}
		t.rows = slices.Delete(t.rows, 0, 1)
		t.first++
	}
	return nil
}

// missing are those of members who owe their report of the oldest tick.
func (t *checksumTable) missing(members wire.Set) wire.Set {
	return (members &^ t.row(t.first).by).Where(func(m wire.Member) bool { return t.since[m] <= t.first })
}

// groups sorts the members by what they reported, the largest group first.
func (r *row) groups() []wire.Set {
	var groups []wire.Set
	for rest := r.by; rest != 0; {
		theirs := r.sums[rest.First()]
		group := rest.Where(func(m wire.Member) bool { return r.sums[m] == theirs })
		groups = append(groups, group)
		rest &^= group
	}
	slices.SortStableFunc(groups, func(a, b wire.Set) int { return b.Len() - a.Len() })
	return groups
}

// worldsAgree reports whether only the minds differ at the oldest tick.
func (t *checksumTable) worldsAgree() bool {
	r := t.row(t.first)
	return r.by.Where(func(m wire.Member) bool { return r.sums[m].world != r.sums[r.by.First()].world }) == 0
}
