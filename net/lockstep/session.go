package lockstep

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/codec"
)

// MaxLead is the most turns by which a member seals ahead of those it has run.
// Its quitting bundle may be one more.
const MaxLead = 32

// Never is the deadline of a session that has nothing more to do.
const Never time.Duration = math.MaxInt64

// Config describes one member's part in a match.
type Config struct {
	// Epoch is where it starts: [FirstEpoch], or the one that has just admitted it.
	Epoch Epoch
	Self  wire.Member
	Keys  *wire.Keyring
	// Period is the time from one turn to the next.
	Period time.Duration
	// Delay is how long before a turn this member seals its bundle. Play is
	// smooth while it exceeds two one-way trips. A lone member needs none.
	Delay time.Duration
}

// Turn is an agreed turn, ready to run.
type Turn struct {
	Number wire.Turn
	// Epoch is the tag of the one that it belongs to, or ends.
	Epoch uint32
	// Members are those who take part in it; Bundles has an entry for each.
	Members wire.Set
	Bundles [wire.MaxMembers]wire.Bundle
	// Reconfig, if not nil, changes the members. Such a turn has no bundles, and takes no time.
	Reconfig *Reconfig
}

// Walk writes, reads or prints the turn, for those who follow a match without taking part.
func (t *Turn) Walk(w *codec.Walker) {
	wire.WalkTurn(w, "number", &t.Number)
	codec.Int(w, "epoch", &t.Epoch)
	codec.Int(w, "members", &t.Members)
	for m := range t.Members.All() {
		codec.Bytes(w, "payload", &t.Bundles[m].Payload, wire.MaxPayload)
		w.Bool("quit", &t.Bundles[m].Quit)
	}
	if t.Members == 0 {
		if w.Reading() {
			t.Reconfig = new(Reconfig)
		}
		t.Reconfig.walk(w)
	}
}

// Session is one member's side of a match. It is not safe for concurrent use.
type Session struct {
	self wire.Member
	keys *wire.Keyring
	now  time.Duration // as last told
	out  []wire.Datagram

	// These start afresh with each epoch.
	epoch    Epoch
	log      log
	links    [wire.MaxMembers]link
	acceptor acceptor
	proposer proposer
	audit    audit

	ready     []Turn // agreed, and not yet run
	ran       wire.Turn
	quit      bool
	pace      pace
	paths     [wire.MaxMembers]estimator
	detector  detector
	announcer announcer
	// dispensable is as the owner last said.
	dispensable wire.Set
}

// New starts a session. It panics on a configuration that makes no sense.
func New(now time.Duration, c Config) *Session {
	if !c.Epoch.Members.Has(c.Self) || c.Period <= 0 || c.Delay < 0 {
		panic(fmt.Sprintf("lockstep: member %d of %08b, period %v, delay %v", c.Self, c.Epoch.Members, c.Period, c.Delay))
	}
	s := &Session{self: c.Self, keys: c.Keys, now: now, ran: c.Epoch.Opened}
	// One who joins finds the clocks running.
	s.pace = pace{period: c.Period, delay: c.Delay, started: c.Epoch.Opened > 0, due: now + c.Period}
	s.open(c.Epoch)
	return s
}

// SealDue reports whether it is time to call [Session.Seal].
func (s *Session) SealDue(now time.Duration) bool { return s.sealTime() <= now }

func (s *Session) sealTime() time.Duration {
	if s.quit || !s.member() {
		return Never
	}
	return s.pace.sealTime(int(s.sealed() - s.ran))
}

// Seal fixes this member's bundle for its next turn. The session keeps payload,
// which holds at most [wire.MaxPayload] bytes.
func (s *Session) Seal(payload []byte) { s.seal(wire.Bundle{Payload: payload}) }

// Quit seals this member's last bundle, due or not. The others still need its
// packets to run that turn: keep driving the session until it is [Session.Done].
func (s *Session) Quit(payload []byte) { s.seal(wire.Bundle{Payload: payload, Quit: true}) }

func (s *Session) seal(b wire.Bundle) {
	if s.quit || len(b.Payload) > wire.MaxPayload || s.sealed()-s.log.agreed > MaxLead {
		panic("lockstep: bundle sealed after quitting, too large or too early")
	}
	s.quit = b.Quit
	if s.member() {
		s.log.add(s.self, b)
		s.sendSoon()
		s.progress()
	}
}

func (s *Session) sealed() wire.Turn { return s.log.authors[s.self].held }

func (s *Session) member() bool { return s.epoch.Members.Has(s.self) }

// others is empty once this one is no member.
func (s *Session) others() wire.Set {
	if !s.member() {
		return 0
	}
	return s.epoch.Members.Without(s.self)
}

// progress issues a receipt for each turn that has become whole, and queues each
// that has become agreed. A member that has made a Paxos promise does neither: the
// proposer relies on what it reported.
func (s *Session) progress() {
	if s.acceptor.promised != 0 {
		return
	}
	for s.log.completeNext() {
		for m := range s.others().All() {
			s.checkReceipt(m, s.log.whole)
		}
		s.sendSoon()
	}
	for s.confirmedByAll(s.log.agreed + 1) {
		if quit := s.agree(); quit != 0 {
			s.apply(&Reconfig{Of: s.epoch.Tag(), Last: s.log.agreed, Digest: s.log.agreedDigest, Quit: quit})
			return
		}
	}
}

// checkReceipt compares m's receipt for a turn with ours, once both exist.
// Chains include their past, so one match vouches for all earlier turns too,
// and a lost receipt is never missed.
func (s *Session) checkReceipt(m wire.Member, turn wire.Turn) {
	if e := s.log.entry(turn); turn <= s.log.whole && e.claimed.Has(m) && e.claims[m] == e.digest {
		s.links[m].confirmed = max(s.links[m].confirmed, turn)
	}
}

// confirmedByAll is the rule that the game is named for: a turn may run when we
// hold it whole, and every other member has confirmed that it holds the same.
func (s *Session) confirmedByAll(turn wire.Turn) bool {
	return turn <= s.log.whole && s.unconfirmed(turn) == 0
}

// unconfirmed are the others whose matching receipts have not reached a turn.
func (s *Session) unconfirmed(turn wire.Turn) wire.Set {
	return s.others().Where(func(m wire.Member) bool { return s.links[m].confirmed < turn })
}

// agree moves the log's oldest turn to those that are ready, and returns who quits in it.
func (s *Session) agree() wire.Set {
	e := s.log.take()
	turn := Turn{Number: s.log.agreed, Epoch: s.epoch.Tag(), Members: s.epoch.Members, Bundles: e.bundles}
	s.ready = append(s.ready, turn)
	s.audit.progressAt = s.now
	return e.quit
}

// Next returns the next turn if it is both agreed and due. The caller must run it.
func (s *Session) Next(now time.Duration) (Turn, bool) {
	s.advanceClock(now)
	if !s.reconfigIsNext() {
		if s.finished() || !s.pace.admit(now, len(s.ready) > 0) {
			return Turn{}, false
		}
		s.slew()
	}
	turn := s.ready[0]
	s.ready = slices.Delete(s.ready, 0, 1)
	s.ran = turn.Number
	return turn, true
}

func (s *Session) reconfigIsNext() bool { return len(s.ready) > 0 && s.ready[0].Reconfig != nil }

func (s *Session) finished() bool { return !s.member() && len(s.ready) == 0 }

// SetPeriod changes the time between turns, from the turn just run. All members
// should do so at the same turn; one that does not only slows the match.
func (s *Session) SetPeriod(period time.Duration) { s.pace.setPeriod(period) }

// SetDelay changes how far ahead bundles are sealed; see [Session.NeededDelay].
func (s *Session) SetDelay(delay time.Duration) { s.pace.delay = delay }

// Receive takes in a message, and keeps it. The caller vouches for its author.
// One that returns an error could not have come from an honest member of this
// match. It has changed nothing, and the match can go on.
func (s *Session) Receive(now time.Duration, from wire.Member, message []byte) error {
	if from >= wire.MaxMembers || from == s.self {
		return errors.New("packet is from no member of this match")
	}
	s.advanceClock(now)
	switch kind := wire.KindOf(message); kind {
	case wire.KindPacket:
		return s.receivePacket(from, message)
	case wire.KindSigned:
		return s.receiveSigned(from, message)
	case wire.KindPrepare, wire.KindPromise, wire.KindAccept, wire.KindAccepted:
		return s.receivePaxos(from, message)
	case wire.KindReconfig:
		return s.receiveReconfig(from, message)
	default:
		return fmt.Errorf("there is no message of kind %d", kind)
	}
}

// Outgoing does what is due, and returns the messages to send. Any may be lost.
// The slice is good until the session's next call.
func (s *Session) Outgoing(now time.Duration) []wire.Datagram {
	s.advanceClock(now)
	if s.member() {
		s.runAudit()
		s.propose()
	}
	s.sendPackets()
	s.announceQuit()
	out := s.out
	s.out = out[:0]
	return out
}

func (s *Session) send(to wire.Member, message []byte) {
	s.out = append(s.out, wire.Datagram{From: s.self, To: to, Data: message})
}

// Deadline is when the session next has work, if no message comes first. It may
// be in the past. The slow timers, of the failure detector and the audit, are
// looked at whenever a packet is due.
func (s *Session) Deadline() time.Duration {
	at := min(s.sealTime(), s.proposer.deadline(), s.announcer.deadline())
	switch {
	case s.reconfigIsNext():
		return immediately
	case !s.finished():
		at = min(at, s.pace.admitTime(len(s.ready) > 0))
	}
	for m := range s.others().All() {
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
func (s *Session) Done() bool { return s.finished() && s.announcer.uninformed == 0 }

// Stalled is the total time for which a turn was due but not agreed.
func (s *Session) Stalled() time.Duration { return s.pace.stalled }
