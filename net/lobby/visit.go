package lobby

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/net/allowance"
	"github.com/ackack-rts/ackack/net/wire"
)

// A guest may send messageBurst messages at once, and one more in every messageEvery. A held key sends 30 a second.
const (
	messageBurst = 500
	messageEvery = 10 * time.Millisecond
)

// contact is what only the room knows of a visitor.
type contact struct {
	peer            wire.Peer
	links           []wire.Peer // as it reported them
	messages, lines allowance.Allowance
	pulse
}

func (r *Room) contact(p wire.Peer) *contact {
	if i := slices.IndexFunc(r.contacts, func(c *contact) bool { return c.peer == p }); i >= 0 {
		return r.contacts[i]
	}
	return nil
}

// receive takes in a guest's message. If it returns an error the guest has been
// sent that as its refusal, and is out.
func (r *Room) receive(now time.Duration, from wire.Peer, data []byte) error {
	c := r.contact(from)
	if r.state.Started && c != nil {
		return nil // it crossed the start on its way
	}
	if c != nil {
		c.heard = now
	}
	m, err := decode(data)
	switch {
	case err != nil:
	case c == nil && m.kind == hello:
		err = r.admit(now, from, m)
	case c == nil: // sent before its refusal reached it
	case from != wire.Host && !c.messages.Spend(now, messageEvery, messageBurst*messageEvery):
		err = errors.New("too many lobby messages")
	default:
		err = r.serve(now, c, m)
	}
	if err != nil {
		r.expel(from, err, "%s has left")
	}
	return err
}

// serve does what a visitor asks. A wish that cannot be granted is no fault: another may have been quicker.
func (r *Room) serve(now time.Duration, c *contact, m message) error {
	switch i := r.state.Seats.Of(c.peer); m.kind {
	case choice:
		if m.change.Seat = i; i >= 0 && !r.state.Seats.Robs(m.change) {
			_ = r.Change(m.change) // the next state shows how it went
		}
	case consent:
		if i >= 0 {
			r.consent(&r.state.Seats[i], m.data)
		}
	case links:
		c.links, r.stale = m.peers, true
	case move:
		if err := r.move(c.peer, int(m.seat), m.watch); err != nil {
			r.Whisper(c.peer, "You cannot move: "+err.Error())
		}
	case remark:
		r.pass(now, c, m.text)
	case echo:
		r.onEcho(now, c, m.number)
	default:
		return errors.New("unexpected lobby message")
	}
	return nil
}

// consent counts for nothing if its terms have changed since.
func (r *Room) consent(seat *Seat, terms []byte) {
	ready := bytes.Equal(terms, r.state.terms(r.version))
	if ready == seat.Ready {
		return
	}
	if seat.Ready, r.stale = ready, true; !ready {
		r.callOff(seat.Name + " is not ready")
	}
}

func (r *Room) admit(now time.Duration, p wire.Peer, m message) error {
	var names []string
	for _, v := range r.state.Visitors() {
		if names = append(names, v.Name); v.Key == m.key {
			m.key = wire.Key{}
		}
	}
	switch {
	case m.text != r.version:
		return fmt.Errorf("the versions differ: the host has %s, the guest %s", r.version, m.text)
	case r.state.Started:
		return ErrStarted
	case m.key == wire.Key{}:
		return errors.New("a seat needs a key of its own")
	case m.watch && r.roomToWatch() != nil:
		return r.roomToWatch()
	case !m.watch && r.state.Full():
		return fmt.Errorf("%w: all %d seats are taken", ErrFull, len(r.state.Seats.Taken()))
	}

	v := Visitor{Peer: p, Name: Distinct(CleanName(m.name), names), Key: m.key}
	if m.watch {
		r.announce("%s has come to watch, live and without fog", v.Name)
		r.state.Spectators = append(r.state.Spectators, v)
		r.changed()
	} else {
		r.announce("%s has joined", v.Name)
		r.sit(r.seatFor(v), v)
	}
	r.contacts = append(r.contacts, &contact{peer: p, pulse: pulse{heard: now}})
	return nil
}

func (r *Room) roomToWatch() error {
	switch {
	case r.state.Gate.NoSpectators():
		return ErrNoSpectators
	case len(r.state.Spectators) == wire.MaxSpectators:
		return fmt.Errorf("the lobby already has %d spectators", wire.MaxSpectators)
	}
	return nil
}

// seatFor returns the seat that a new guest gets, in a room that is not full:
// the one that it had before, or else by preference one that nobody had.
func (r *Room) seatFor(v Visitor) int {
	seats := r.state.Seats
	if v.Peer == wire.Host && r.hostSeat < len(seats) && seats[r.hostSeat].Kind == Open {
		return r.hostSeat
	}
	free := slices.IndexFunc(seats, func(s Seat) bool { return s.Kind == Open && s.Former == "" })
	if free < 0 {
		free = seats.FirstOpen()
	}
	switch own := slices.IndexFunc(seats, func(s Seat) bool { return s.Former == v.Name && s.Kind <= Person }); {
	case own < 0:
		return free
	case seats[own].Kind == Open:
		return own
	case seats[own].Peer == wire.Host:
		return free
	default: // a newcomer came first, and makes way
		r.sit(free, r.rise(seats[own].Peer))
		return own
	}
}

func (r *Room) sit(i int, v Visitor) {
	r.state.Seats[i].Kind, r.state.Seats[i].Visitor = Person, v
	r.changed()
}

// rise takes a visitor from its seat, or from among the spectators.
func (r *Room) rise(p wire.Peer) Visitor {
	v, s := *r.state.visitor(p), &r.state
	if i := s.Seats.Of(p); i >= 0 {
		r.callOff(v.Name + " has gone")
		s.Seats[i] = s.Seats[i].vacated()
		r.changed()
	} else {
		s.Spectators, r.stale = slices.Delete(s.Spectators, s.spectator(p), s.spectator(p)+1), true
	}
	return v
}

func (r *Room) move(p wire.Peer, seat int, watch bool) error {
	switch s := &r.state; {
	case !watch && (seat >= len(s.Seats) || s.Seats[seat].Kind != Open):
		return fmt.Errorf("seat %d is not open", seat+1)
	case !watch:
		r.sit(seat, r.rise(p))
	case p == wire.Host: // the others may reach each other through it alone, and spectators relay nothing
		return errors.New("the host keeps a seat")
	case s.spectator(p) >= 0:
	case r.roomToWatch() != nil:
		return r.roomToWatch()
	default:
		v := r.rise(p)
		s.Spectators = append(s.Spectators, v)
	}
	return nil
}

// leave frees the place of a guest who has gone, unless the match has started.
func (r *Room) leave(p wire.Peer) { r.remove(p, "%s has left") }

func (r *Room) remove(p wire.Peer, news string) {
	if r.state.Has(p) && !r.state.Started {
		r.contacts = slices.DeleteFunc(r.contacts, func(c *contact) bool { return c.peer == p })
		r.announce(news, r.state.visitor(p).Name)
		r.rise(p)
	}
}

// expel tells a peer why it is out, and the others the news.
func (r *Room) expel(p wire.Peer, reason error, news string) {
	r.remove(p, news)
	r.outbox = append(r.outbox, letter{to: p, data: message{kind: refusal, text: cleanText(reason.Error(), maxText)}.encode(), last: true})
}
