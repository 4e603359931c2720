package lockstep

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"time"

	"github.com/ackack-rts/ackack/net/wire"
)

// MaxLead is the most turns by which a member seals ahead of those it has run.
// Its quitting bundle may be one more.
const MaxLead = 32

// Never is the deadline of a session that has nothing more to do.
const Never time.Duration = math.MaxInt64

// Config describes one member's part in a match.
type Config struct {
	// Match is a hash of all that the members agreed on beforehand. It starts
	// every hash chain, so members that differ in it run no turn.
	Match   [sha256.Size]byte
	Members wire.Set
	Self    wire.Member
	// Period is the time from one turn to the next.
	Period time.Duration
	// Delay is how long before a turn this member seals its bundle. Play is
	// smooth while it exceeds two one-way trips. A lone member needs none.
	Delay time.Duration
}

// Turn is an agreed turn, ready to run.
type Turn struct {
	Number wire.Turn
	// Members are those who take part in it; Bundles has an entry for each.
	Members wire.Set
	Bundles [wire.MaxMembers]wire.Bundle
}

// Session is one member's side of a match. It is not safe for concurrent use.
type Session struct {
	self   wire.Member
	others wire.Set // at the start; see log.membersOf for a given turn
	tag    uint32   // marks this match's packets
	log    log
	links  [wire.MaxMembers]link
	pace   pace
	fork   *Fork
}

// New starts a session. It panics on a configuration that makes no sense.
func New(c Config) *Session {
	if !c.Members.Has(c.Self) || c.Period <= 0 || c.Delay < 0 {
		panic(fmt.Sprintf("lockstep: bad configuration %+v", c))
	}
	return &Session{
		self:   c.Self,
		others: c.Members.Without(c.Self),
		tag:    binary.LittleEndian.Uint32(c.Match[:]),
		log:    newLog(c.Members, c.Match),
		pace:   pace{period: c.Period, delay: c.Delay},
	}
}

// SealDue reports whether it is time to call [Session.Seal].
func (s *Session) SealDue(now time.Duration) bool { return s.sealTime() <= now }

func (s *Session) sealTime() time.Duration {
	if s.quit() {
		return Never
	}
	return s.pace.sealTime(int(s.sealed() - s.log.ran))
}

// Seal fixes this member's bundle for its next turn. The session keeps payload,
// which holds at most [wire.MaxPayload] bytes.
func (s *Session) Seal(payload []byte) { s.seal(wire.Bundle{Payload: payload}) }

// Quit seals this member's last bundle, due or not. The others still need its
// packets to run that turn: keep driving the session until it is [Session.Done].
func (s *Session) Quit(payload []byte) { s.seal(wire.Bundle{Payload: payload, Quit: true}) }

func (s *Session) seal(b wire.Bundle) {
	if s.quit() || len(b.Payload) > wire.MaxPayload || s.sealed()-s.log.ran > MaxLead {
		panic("lockstep: bundle sealed after quitting, too large or too early")
	}
	s.log.add(s.self, b)
	for m := range s.others.All() {
		s.links[m].news = s.links[m].news || s.log.takesPart(m, s.sealed())
	}
	s.completeTurns()
}

func (s *Session) sealed() wire.Turn { return s.log.authors[s.self].held }

func (s *Session) quit() bool { return s.log.authors[s.self].quit }

// completeTurns issues a receipt for each turn that has become whole, and
// checks it against the receipts that came before the turn's bundles did.
func (s *Session) completeTurns() {
	for s.log.whole < s.sealed() {
		receipt, ok := s.log.completeNext()
		if !ok {
			return
		}
		for m := range s.othersIn(receipt.Turn).All() {
			s.links[m].receipt, s.links[m].news = receipt, true
			s.checkReceipt(m, receipt.Turn)
		}
	}
}

// checkReceipt compares m's receipt for a turn with ours, once both exist.
// Chains include their past, so one match vouches for all earlier turns too,
// and a lost receipt is never missed.
func (s *Session) checkReceipt(m wire.Member, turn wire.Turn) {
	e := s.log.entry(turn)
	switch {
	case turn > s.log.whole || !e.claimed.Has(m):
	case e.claims[m] == e.digest:
		s.links[m].confirmed = max(s.links[m].confirmed, turn)
	case s.fork == nil:
		s.fork = &Fork{Turn: turn, With: m}
	}
}

func (s *Session) othersIn(turn wire.Turn) wire.Set {
	return s.log.membersOf(turn).Without(s.self)
}

// agreed is the rule that the game is named for: a turn may run when we hold it
// whole, and every other member has confirmed that it holds the same.
func (s *Session) agreed(turn wire.Turn) bool {
	if turn > s.log.whole {
		return false
	}
	for m := range s.othersIn(turn).All() {
		if s.links[m].confirmed < turn {
			return false
		}
	}
	return true
}

// Next returns the next turn if it is both agreed and due. The caller must run it.
func (s *Session) Next(now time.Duration) (Turn, bool) {
	if s.left() || !s.pace.admit(now, s.agreed(s.log.ran+1)) {
		return Turn{}, false
	}
	return s.log.take(), true
}

// left reports whether this member has run the turn in which it quit.
func (s *Session) left() bool { return s.quit() && s.log.ran == s.sealed() }

// SetPeriod changes the time between turns, from the turn just run. All members
// should do so at the same turn; one that does not only slows the match.
func (s *Session) SetPeriod(period time.Duration) { s.pace.setPeriod(period) }

// Deadline is when the session next has work, if no packet comes first. It may
// be in the past.
func (s *Session) Deadline() time.Duration {
	at := s.sealTime()
	if !s.left() {
		at = min(at, s.pace.admitTime(s.agreed(s.log.ran+1)))
	}
	for m := range s.others.All() {
		at = min(at, s.sendTime(m))
	}
	return at
}

// Done reports whether this member has quit and run its last turn, and knows
// that everyone else can run it too.
//
// No protocol lets both ends know that the other's last packet arrived. So a
// member may have run everything and still never be done, because the answer
// was lost and its sender has gone. Wait a second or two, not for ever.
func (s *Session) Done() bool {
	for m := range s.others.All() {
		if !s.parted(m) {
			return false
		}
	}
	return s.left()
}

// Stalled is the total time for which a turn was due but not agreed.
func (s *Session) Stalled() time.Duration { return s.pace.stalled }

// Waiting names the members who hold up a turn that is due, and says for how
// long they have. The set is empty while the match flows.
func (s *Session) Waiting(now time.Duration) (wire.Set, time.Duration) {
	if !s.pace.waiting {
		return 0, 0
	}
	turn := s.log.ran + 1
	var silent, late wire.Set
	for m := range s.othersIn(turn).All() {
		if now-s.links[m].heardAt >= silence {
			silent = silent.With(m)
		}
		if s.log.authors[m].held < turn {
			late = late.With(m)
		}
		for author := range s.othersIn(turn).All() {
			if s.links[m].held[author] < turn {
				late = late.With(author)
			}
		}
	}
	// One who has gone silent leaves the rest without receipts, and what it
	// last said it held is stale. Blame only it.
	if silent != 0 {
		late = silent
	}
	return late, now - s.pace.waitingSince
}

// Fork is the discovery that two members hold different bundles for a turn.
// Some author told them different things, or one of them lies. The turn will
// never run.
type Fork struct {
	Turn wire.Turn
	With wire.Member
}

// Forked returns the first fork that was found, if any.
func (s *Session) Forked() (Fork, bool) {
	if s.fork == nil {
		return Fork{}, false
	}
	return *s.fork, true
}
