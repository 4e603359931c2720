package lobby

import (
	"slices"
	"time"

	"github.com/ackack-rts/ackack/net/wire"
)

const (
	pingEvery = time.Second
	// callPatience is how long a start waits for a player who is silent.
	callPatience = 10 * time.Second
	// silenceLimit is how long a silent guest keeps its place, and a start waits for one who is heard.
	silenceLimit = time.Minute
)

// pulse numbers the pings to one visitor. Only the answer to the latest counts.
type pulse struct {
	sent, answered uint32
	sentAt         time.Duration
	heard          time.Duration // when anything last came from it
}

// trip is a visitor's round trip, as a ping tells it.
type trip struct {
	peer         wire.Peer
	milliseconds uint32
}

func (s State) withTrips(trips []trip) State {
	s = s.clone()
	for _, t := range trips {
		if v := s.visitor(t.peer); v != nil {
			v.RoundTrip = time.Duration(t.milliseconds) * time.Millisecond
		}
	}
	return s
}

// rollCall is a start that waits for each player to answer a ping. Channels are
// ordered, so whoever left or withdrew before that ping reached it has said so first.
type rollCall struct {
	since   time.Duration
	missing []wire.Peer
}

// Start begins the match with the seats that are taken, as soon as every player has
// answered a roll call. If there is an obstacle, it returns that.
func (r *Room) Start(now time.Duration) error {
	switch {
	case r.state.Started:
		return ErrStarted
	case r.state.Starting:
		return nil
	}
	if err := r.state.Obstacle(); err != nil {
		return err
	}
	r.call, r.state.Starting, r.stale = rollCall{since: now}, true, true
	for _, c := range r.contacts {
		if r.state.Seats.Of(c.peer) >= 0 {
			r.call.missing = append(r.call.missing, c.peer)
			r.ping(now, c)
		}
	}
	return nil
}

// callOff returns everyone to the lobby, if a start is under way.
func (r *Room) callOff(reason string) {
	if r.state.Starting {
		r.call, r.state.Starting, r.stale = rollCall{}, false, true
		r.announce("The start is called off: %s", reason)
	}
}

func (r *Room) ping(now time.Duration, c *contact) {
	c.sent, c.sentAt = c.sent+1, now
	r.outbox = append(r.outbox, letter{to: c.peer, data: r.pingMessage(c.sent)})
}

// pingMessage tells everyone's round trips. With the number zero it wants no answer.
func (r *Room) pingMessage(number uint32) []byte {
	m := message{kind: ping, number: number}
	for _, v := range r.state.Visitors() {
		m.trips = append(m.trips, trip{v.Peer, uint32(v.RoundTrip.Milliseconds())})
	}
	return m.encode()
}

func (r *Room) onEcho(now time.Duration, c *contact, number uint32) {
	if number != c.sent || number == c.answered {
		return
	}
	c.answered = number
	r.setRoundTrip(c, now)
	r.call.missing = slices.DeleteFunc(r.call.missing, func(p wire.Peer) bool { return p == c.peer })
	if r.state.Starting && len(r.call.missing) == 0 {
		r.state.Starting, r.state.Started, r.stale = false, true, true
	}
}

func (r *Room) setRoundTrip(c *contact, now time.Duration) {
	trip, v := max(now-c.sentAt, time.Millisecond).Round(time.Millisecond), r.state.visitor(c.peer)
	if c.peer != wire.Host && trip != v.RoundTrip {
		v.RoundTrip, r.retimed = trip, true
	}
}

// tick measures the round trips, and gives up on those who do not answer. Call it a few times a second.
func (r *Room) tick(now time.Duration) {
	if r.state.Started {
		return
	}
	for _, p := range r.call.missing {
		if now-max(r.call.since, r.contact(p).heard) > callPatience || now-r.call.since > silenceLimit {
			seat := &r.state.Seats[r.state.Seats.Of(p)]
			seat.Ready = false
			r.callOff(seat.Name + " does not answer")
			break
		}
	}
	for _, c := range slices.Clone(r.contacts) {
		switch waited := now - c.sentAt; {
		case c.peer == wire.Host || c.sent > 0 && waited < pingEvery:
		case c.answered == c.sent:
			r.ping(now, c)
		case now-c.heard > silenceLimit || waited > HostPatience:
			r.remove(c.peer, "%s has timed out")
			r.outbox = append(r.outbox, letter{to: c.peer, last: true})
		case waited > r.state.visitor(c.peer).RoundTrip+pingEvery:
			r.setRoundTrip(c, now) // a silence shows as a round trip that grows
		}
	}
}
