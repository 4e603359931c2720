package match

import (
	"time"

	"github.com/ackack-rts/ackack/sim/order"
)

// Presence says who takes part in a network match, and how well.
type Presence struct {
	// Joining is nil unless this peer is catching up with the others. Commands
	// given meanwhile are discarded.
	Joining *Joining
	// JoinedBy is the way in which it last did, or zero.
	JoinedBy Way

	// DropIn counts down to dropping those who are waited for. It is zero
	// unless one of them is silent.
	DropIn time.Duration
	// Patient are the seats that vote to wait longer. Half of those present carry it.
	Patient []order.Seat
	// Stranded says that this peer has looked for a majority and found none.
	// Its player may wait, save and leave, or [Continue].
	Stranded bool
	// Continuing are the seats that have chosen to. Half of those present carry it.
	Continuing []order.Seat

	// Away are the seats that a computer plays until their people return.
	Away []order.Seat
	// Gone are the defeated seats whose people are not here. Nothing is left there to play.
	Gone []order.Seat
	// Alone says that no other peer holds the match, so nobody can rejoin once this one has left.
	Alone bool
	// NoReturn says that a restarted game should not get this seat back. That may change when another player comes.
	NoReturn bool
	// Onlooker says that this seat's team is out. Its player may see through the fog, and is heard only by others who do.
	Onlooker bool

	// Delay is how long before a turn its commands are sent.
	Delay time.Duration
	// Slowest are the seats whose machines hold the match below its speed.
	Slowest []order.Seat
	// Peers are the people who play, this peer's too, and those who are away.
	Peers []Peer
}

// Peer is one row of the network panel.
type Peer struct {
	Seat order.Seat
	// RoundTrip is zero for this peer itself, and until it has been measured.
	RoundTrip time.Duration
	// Loss is the percentage of its packets that do not arrive here.
	Loss int
	// Delay is the one that its links need.
	Delay time.Duration
	// TickCost is how long its machine takes for a tick.
	TickCost time.Duration
	// Relayed says that what is sent to it goes through others, of whom Via is one.
	Relayed bool
	Via     order.Seat
	// Silent is how long it has not answered, once that is worth telling.
	Silent time.Duration
	// Joining says that it is away, and catching up.
	Joining bool
}

// Joining is how far a peer has come in catching up.
type Joining struct {
	Stage Stage
	// Way and From, the donor, are known once it has stopped Searching.
	Way  Way
	From order.Seat
	// Progress is that of the stage, from 0 to 1.
	Progress float32
	// Asking says that a spectator waits for a player to let it in. Once one has, Wait
	// is how much of the match must yet be played before any of it is old enough to show.
	Asking bool
	Wait   time.Duration
}

// Stage is one step of catching up.
type Stage uint8

// The stages, in order.
const (
	Searching  Stage = iota // for a peer that plays
	Receiving               // its world, or the commands of past ticks
	Simulating              // up to the present
	Entering                // checking the world with the others, and asking for the seat
)

// Doing says what is going on, for a progress bar.
func (j *Joining) Doing() string {
	switch {
	case j.Asking:
		return "Waiting for a player to let you in"
	case j.Wait > 0:
		return "Waiting for the match to get ahead"
	}
	return [...]string{"Looking for the other players", "Receiving the match", "Catching up", "Entering the match"}[j.Stage]
}

func (c *Core) describePresence(now time.Duration, s *Status) {
	g := c.game
	defeated := g.defeated()
	s.JoinedBy, s.Delay, s.Slowest = c.joinedBy, g.delay(), seatsOf(g.slowest())
	s.Away, s.Gone = seatsOf(g.away&^defeated), seatsOf(g.away&defeated)
	s.Alone, s.NoReturn = c.alone(), c.noReturn()
	s.Onlooker = !c.spectator() && g.onlooker(c.self)
	if c.session == nil {
		s.Stranded = c.joiner.stranded(now)
		joining := c.joiner.describe(now)
		if watching := c.spectator() && joining.Stage == Entering; !watching && c.phase <= Playing {
			s.Joining = joining
		}
	} else if h := c.session.Hold(); h.For >= noticeAfter && !h.Brief && c.phase != Over && c.phase != Failed {
		s.Waiting, s.WaitingFor, s.DropIn, s.Stranded = seatsOf(h.Late), h.For, h.DropIn, h.Stranded
		s.Patient, s.Continuing = seatsOf(h.Patient), seatsOf(h.Continuing)
	}
	for m := range (c.epoch.Members | g.away&^defeated).All() {
		p := Peer{Seat: order.Seat(m), Delay: g.needs[m].delay, TickCost: g.needs[m].tickCost, Joining: g.away.Has(m) && c.donor.hailed(now, m)}
		if c.session != nil && m != c.self && c.epoch.Members.Has(m) {
			path := c.session.Path(m)
			p.RoundTrip, p.Loss, p.Silent = path.RoundTrip, path.Loss, path.Silent
			if relays := c.router.Relays(now, m); relays != 0 {
				p.Relayed, p.Via = true, order.Seat(relays.First())
			}
		}
		s.Peers = append(s.Peers, p)
	}
}
