package lobby

import (
	"bytes"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/net/tokenbucket"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/msg"
)

// A guest may send messageBurst messages at once, and one more in every messageEvery. A held key sends 30 a second.
const (
	messageBurst = 500
	messageEvery = 10 * time.Millisecond
)

// guestInfo is what only the room knows of a visitor.
type guestInfo struct {
	peer            wire.Peer
	links           []wire.Peer // as it reported them
	messages, lines tokenbucket.Bucket
	pings
}

func (r *Room) guestInfo(p wire.Peer) *guestInfo {
	if i := slices.IndexFunc(r.guests, func(c *guestInfo) bool { return c.peer == p }); i >= 0 {
		return r.guests[i]
	}
	return nil
}

// receive takes in a guest's message. If it returns an error the guest has been
// sent that as its refusal, and is out.
func (r *Room) receive(now time.Duration, from wire.Peer, data []byte) error {
	c := r.guestInfo(from)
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
		err = msg.Error("lobby.too_many_messages")
	default:
		err = r.serve(now, c, m)
	}
	if err != nil {
		r.expel(from, err, "lobby.left")
	}
	return err
}

// serve does what a visitor asks. A wish that cannot be granted is no fault: another may have been quicker.
func (r *Room) serve(now time.Duration, c *guestInfo, m message) error {
	i := r.state.Seats.Of(c.peer)
	switch m.kind {
	case choice:
		m.change.Seat = i
		if i >= 0 && !r.state.Seats.TakesFromAnother(m.change) {
			_ = r.Change(m.change) // the next state shows how it went
		}
	case consent:
		if i >= 0 {
			r.consent(&r.state.Seats[i], m.data)
		}
	case links:
		c.links = m.peers
		r.stale = true
	case move:
		if err := r.move(c.peer, int(m.seat), m.watch); err != nil {
			r.Notify(c.peer, msg.Of(msg.Wrap(err, "lobby.cannot_move")))
		}
	case say:
		r.say(now, c, m.text)
	case pong:
		r.onPong(now, c, m.number)
	default:
		return errUnexpected
	}
	return nil
}

// consent counts for nothing if its terms have changed since.
func (r *Room) consent(seat *Seat, terms []byte) {
	ready := bytes.Equal(terms, r.state.terms(r.version))
	if ready == seat.Ready {
		return
	}
	seat.Ready = ready
	r.stale = true
	if !ready {
		r.cancelStart(msg.New("lobby.cancelled_not_ready", msg.Text("Name", seat.Name)))
	}
}

func (r *Room) admit(now time.Duration, p wire.Peer, m message) error {
	_, keyTaken := r.state.Holder(m.key)
	switch {
	case m.text != r.version:
		return msg.Error("lobby.versions_differ", msg.Text("Host", r.version), msg.Text("Guest", m.text))
	case r.state.Started:
		return ErrStarted
	case keyTaken || m.key == wire.Key{}:
		return msg.Error("lobby.needs_own_key")
	case m.watch && r.roomToWatch() != nil:
		return r.roomToWatch()
	case !m.watch && r.state.Full():
		return msg.Error(ErrFull, msg.Count(len(r.state.Seats.Taken())))
	}

	var names []string
	for _, v := range r.state.Attendees() {
		names = append(names, v.Name)
	}
	v := Attendee{Peer: p, Name: Distinct(m.name, names), Key: m.key}
	if m.watch {
		r.announce(msg.New("lobby.came_to_watch", msg.Text("Name", v.Name)))
		r.state.Spectators = append(r.state.Spectators, v)
		r.changed()
	} else {
		r.announce(msg.New("lobby.joined", msg.Text("Name", v.Name)))
		r.sit(r.seatFor(v), v)
	}
	r.guests = append(r.guests, &guestInfo{peer: p, pings: pings{heard: now}})
	return nil
}

func (r *Room) roomToWatch() error {
	switch {
	case r.state.Access.NoSpectators():
		return ErrNoSpectators
	case len(r.state.Spectators) == wire.MaxSpectators:
		return msg.Error("lobby.spectators_full", msg.Count(wire.MaxSpectators))
	}
	return nil
}

// seatFor returns the seat that a new guest gets, in a room that is not full:
// the one that it had before, or else by preference one that nobody had.
func (r *Room) seatFor(v Attendee) int {
	seats := r.state.Seats
	if v.Peer == wire.Host && r.hostSeat < len(seats) && seats[r.hostSeat].Kind() == Open {
		return r.hostSeat
	}
	free := slices.IndexFunc(seats, func(s Seat) bool { return s.Kind() == Open && s.Former == "" })
	if free < 0 {
		free = seats.FirstOpen()
	}
	own := slices.IndexFunc(seats, func(s Seat) bool { return s.Former == v.Name && s.Kind() <= Person })
	switch {
	case own < 0:
		return free
	case seats[own].Kind() == Open:
		return own
	case seats[own].Peer == wire.Host:
		return free
	default: // a newcomer came first, and makes way
		r.sit(free, r.unseat(seats[own].Peer))
		return own
	}
}

func (r *Room) sit(i int, v Attendee) {
	seat := r.state.Seats[i].vacated()
	seat.Present = true
	seat.Name, seat.Key = v.Name, v.Key
	seat.Peer, seat.RoundTrip = v.Peer, v.RoundTrip
	r.state.Seats[i] = seat
	r.changed()
}

// unseat takes a visitor from its seat, or from among the spectators.
func (r *Room) unseat(p wire.Peer) Attendee {
	v, s := r.state.visitor(p), &r.state
	if i := s.Seats.Of(p); i >= 0 {
		r.cancelStart(msg.New("lobby.cancelled_gone", msg.Text("Name", v.Name)))
		s.Seats[i] = s.Seats[i].vacated()
		r.changed()
	} else {
		s.Spectators = slices.Delete(s.Spectators, s.spectator(p), s.spectator(p)+1)
		r.stale = true
	}
	return v
}

func (r *Room) move(p wire.Peer, seat int, watch bool) error {
	s := &r.state
	switch {
	case !watch && (seat >= len(s.Seats) || s.Seats[seat].Kind() != Open):
		return msg.Error("lobby.seat_not_open", msg.Int("Seat", seat+1))
	case !watch:
		r.sit(seat, r.unseat(p))
	case p == wire.Host: // the others may reach each other through it alone, and spectators relay nothing
		return msg.Error("lobby.host_keeps_seat")
	case s.spectator(p) >= 0:
	case r.roomToWatch() != nil:
		return r.roomToWatch()
	default:
		v := r.unseat(p)
		s.Spectators = append(s.Spectators, v)
	}
	return nil
}

// leave frees the place of a guest who has gone, unless the match has started.
func (r *Room) leave(p wire.Peer) { r.remove(p, "lobby.left") }

func (r *Room) remove(p wire.Peer, news msg.Code) {
	if r.state.Has(p) && !r.state.Started {
		r.guests = slices.DeleteFunc(r.guests, func(c *guestInfo) bool { return c.peer == p })
		r.announce(msg.New(news, msg.Text("Name", r.state.visitor(p).Name)))
		r.unseat(p)
	}
}

// expel tells a peer why it is out, and the others the news.
func (r *Room) expel(p wire.Peer, reason error, news msg.Code) {
	r.remove(p, news)
	data := message{kind: refusal, reason: msg.Of(reason)}.encode()
	r.outbox = append(r.outbox, delivery{to: p, data: data, last: true})
}
