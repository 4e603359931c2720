package lobby

import (
	"slices"
	"time"

	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/msg"
)

const (
	pingEvery = time.Second
	// checkTimeout is how long a start waits for a player who is silent.
	checkTimeout = 10 * time.Second
	// silenceLimit is how long a silent guest keeps its place, and a start waits for one who is heard.
	silenceLimit = time.Minute
)

// pings numbers the pings to one visitor. Only the answer to the latest counts.
type pings struct {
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
		s.setRoundTrip(t.peer, time.Duration(t.milliseconds)*time.Millisecond)
	}
	return s
}

// readyCheck is a start that waits for each player to answer a ping. Channels are
// ordered, so whoever left or withdrew before that ping reached it has said so first.
type readyCheck struct {
	since   time.Duration
	missing []wire.Peer
}

// Start begins the match with the seats that are taken, as soon as every player has
// answered a ready check. If there is an obstacle, it returns that.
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
	r.check = readyCheck{since: now}
	r.state.Starting = true
	r.stale = true
	for _, c := range r.guests {
		if r.state.Seats.Of(c.peer) >= 0 {
			r.check.missing = append(r.check.missing, c.peer)
			r.ping(now, c)
		}
	}
	return nil
}

// cancelStart returns everyone to the lobby, if a start is under way.
func (r *Room) cancelStart(news msg.Message) {
	if r.state.Starting {
		r.check = readyCheck{}
		r.state.Starting = false
		r.stale = true
		r.announce(news)
	}
}

func (r *Room) ping(now time.Duration, c *guestInfo) {
	c.sent++
	c.sentAt = now
	r.send(c.peer, r.pingMessage(c.sent))
}

// pingMessage tells everyone's round trips. With the number zero it wants no answer.
func (r *Room) pingMessage(number uint32) message {
	m := message{kind: ping, number: number}
	for _, v := range r.state.Attendees() {
		m.trips = append(m.trips, trip{v.Peer, uint32(v.RoundTrip.Milliseconds())})
	}
	return m
}

func (r *Room) onPong(now time.Duration, c *guestInfo, number uint32) {
	if number != c.sent || number == c.answered {
		return
	}
	c.answered = number
	r.setRoundTrip(c, now)
	r.check.missing = slices.DeleteFunc(r.check.missing, func(p wire.Peer) bool { return p == c.peer })
	if r.state.Starting && len(r.check.missing) == 0 {
		r.state.Starting, r.state.Started = false, true
		r.stale = true
	}
}

func (r *Room) setRoundTrip(c *guestInfo, now time.Duration) {
	trip := max(now-c.sentAt, time.Millisecond).Round(time.Millisecond)
	if c.peer != wire.Host && trip != r.state.visitor(c.peer).RoundTrip {
		r.state.setRoundTrip(c.peer, trip)
		r.tripsStale = true
	}
}

// tick measures the round trips, and gives up on those who do not answer. Call it a few times a second.
func (r *Room) tick(now time.Duration) {
	if r.state.Started {
		return
	}
	for _, p := range r.check.missing {
		if now-max(r.check.since, r.guestInfo(p).heard) > checkTimeout || now-r.check.since > silenceLimit {
			seat := &r.state.Seats[r.state.Seats.Of(p)]
			seat.Ready = false
			r.cancelStart(msg.New("lobby.cancelled_silent", msg.Text("Name", seat.Name)))
			break
		}
	}
	for _, c := range slices.Clone(r.guests) {
		waited := now - c.sentAt
		switch {
		case c.peer == wire.Host || c.sent > 0 && waited < pingEvery:
		case c.answered == c.sent:
			r.ping(now, c)
		case now-c.heard > silenceLimit || waited > HostTimeout:
			r.remove(c.peer, "lobby.timed_out")
			r.outbox = append(r.outbox, delivery{to: c.peer, last: true})
		case waited > r.state.visitor(c.peer).RoundTrip+pingEvery:
			r.setRoundTrip(c, now) // a silence shows as a round trip that grows
		}
	}
}

// longestStep is more than passes between two readings of a clock, in a program that is awake.
const longestStep = 1500 * time.Millisecond

// Clock is the time to tell a [Server] or a [Client]. It stands still while the program does, as
// on a phone that shows another app, so that nobody else is blamed for that silence.
type Clock struct{ read, awake time.Duration }

// Awake returns how long the program has been awake, given the real time. Call it a few times a second.
func (c *Clock) Awake(now time.Duration) time.Duration {
	c.awake += min(now-c.read, longestStep)
	c.read = now
	return c.awake
}
