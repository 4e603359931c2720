package lockstep

import (
	"errors"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/codec"
)

// tellEvery is the gap between two tellings of a decree to one peer.
const tellEvery = 100 * time.Millisecond

// tidings spreads decrees. Whoever still speaks in an old epoch is told how it ended.
type tidings struct {
	nextAt [wire.MaxMembers]time.Duration
	// unaware are those who may not know that we have quit. We tell them until they answer.
	unaware wire.Set
	// expulsion is the decree that has put us out against our will.
	expulsion *Decree
}

// news is a decree as a message.
type news struct {
	decree Decree
	answer bool // is wanted
}

func (n *news) walk(w *codec.Walker) {
	n.decree.walk(w)
	w.Bool("answer", &n.answer)
}

// current reports whether a message with that tag counts. If its epoch has
// ended, the sender is told. One of an epoch that we do not know is ignored: its
// sender will tell us, when our next packet shows that we are behind.
func (s *Session) current(from wire.Member, tag uint32) bool {
	if tag == s.epoch.Tag() {
		return s.others().Has(from)
	}
	i := slices.IndexFunc(s.epoch.past, func(d Decree) bool { return d.Of == tag })
	if i >= 0 && s.now >= s.tidings.nextAt[from] {
		s.tell(from, &s.epoch.past[i], s.tidings.unaware.Has(from))
	}
	return false
}

func (s *Session) tell(m wire.Member, d *Decree, answer bool) {
	s.send(m, wire.Encode(wire.KindDecree, (&news{*d, answer}).walk))
	s.tidings.nextAt[m] = s.now + tellEvery
}

func (s *Session) sendTidings() {
	for m := range s.tidings.unaware.All() {
		if s.now >= s.tidings.nextAt[m] {
			s.tell(m, &s.epoch.past[len(s.epoch.past)-1], true)
		}
	}
}

func (t *tidings) deadline() time.Duration {
	at := Never
	for m := range t.unaware.All() {
		at = min(at, t.nextAt[m])
	}
	return at
}

func (s *Session) receiveDecree(from wire.Member, message []byte) error {
	var n news
	if err := wire.Decode(message, n.walk); err != nil {
		return err
	}
	d := &n.decree
	if d.Of == s.epoch.Tag() && s.member() {
		switch {
		case d.Quit != 0 && s.holds(d):
			s.enact(d) // the bundles vouch for it
		case !s.sound(d):
			return errUnsound
		case d.Fork && d.Leave.Has(s.self) && (!s.stranded() && !s.dispensable.Has(s.self) || d.Bar.Has(s.self)):
			// A minority may go its own way, but takes nobody along who has a better one.
		default:
			s.enact(d)
		}
	}
	if i := slices.IndexFunc(s.epoch.past, func(past Decree) bool { return past.Of == d.Of }); i >= 0 {
		if i == len(s.epoch.past)-1 {
			s.tidings.unaware = s.tidings.unaware.Without(from)
		}
		if n.answer {
			s.tell(from, &s.epoch.past[i], false)
		}
	}
	return nil
}

var errUnsound = errors.New("decree lacks its members' signatures, or does not fit the turns")

// sound reports whether all who stay have signed a decree's motion, and are
// enough. If we are one of them, the rest of it must agree with our log.
func (s *Session) sound(d *Decree) bool {
	stay, text := d.staying(&s.epoch), d.text(&s.epoch)
	if d.Of != s.epoch.Tag() || stay == 0 || !d.Fork && !s.epoch.majority(stay) || stay.Has(s.self) && !s.holds(d) {
		return false
	}
	if a := &s.acceptor; a.accepted != 0 && *d == a.value {
		return true // checked when it was accepted
	}
	for m := range stay.All() {
		if !s.keys.Verify(m, "motion", text, d.endorsements[m]) {
			return false
		}
	}
	return true
}

// holds reports whether we have the turns that a decree declares agreed, and no later one is.
func (s *Session) holds(d *Decree) bool {
	digest, ok := s.log.digest(d.Last)
	return ok && digest == d.Digest && d.Quit == s.log.quitIn(d.Last)
}

// enact ends the epoch. The turns up to its last are agreed, and later bundles
// are void. We seal ours again, so that a member who stays loses no command.
func (s *Session) enact(d *Decree) {
	next, before := s.epoch.After(d), s.others()
	if !s.holds(d) || !next.Members.Has(s.self) && d.Quit == 0 {
		// Not to hold it can befall only one whom a ballot meant to drop.
		s.epoch, s.ready, s.proposal, s.tidings.expulsion = next, nil, proposal{}, d
		s.epoch.Members = next.Members.Without(s.self)
		return
	}
	for s.log.agreed < d.Last {
		s.agree()
	}
	s.ready = append(s.ready, Turn{Number: next.Opened, Epoch: d.Of, Decree: d})

	var void []wire.Bundle
	for turn := d.Last + 1; turn <= s.sealed(); turn++ {
		void = append(void, s.log.entry(turn).bundles[s.self])
	}
	if s.open(next); !s.member() {
		s.tidings.unaware = before
		return
	}
	for _, b := range void {
		s.log.add(s.self, b)
	}
	s.progress()
}

// open begins an epoch.
func (s *Session) open(e Epoch) {
	for m := range (e.Members &^ s.epoch.Members).All() {
		s.gauges[m] = gauge{answeredAt: s.now}
	}
	s.watch.open(e.Members & s.epoch.Members)
	s.epoch, s.log = e, newLog(&e)
	s.acceptor, s.proposal, s.dispute = acceptor{}, proposal{}, dispute{since: s.now}
	for m := range s.links {
		s.links[m] = link{confirmed: e.Opened, heard: e.Opened, news: true}
	}
}

// Epoch is the newest that this member knows. The turns that it runs may be of earlier ones.
func (s *Session) Epoch() *Epoch { return &s.epoch }

// Expelled returns the decree by which the others have gone on without this
// member, or nil. The session is then of no more use.
func (s *Session) Expelled() *Decree { return s.tidings.expulsion }
