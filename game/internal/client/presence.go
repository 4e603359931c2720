package client

import (
	"slices"
	"strconv"
	"time"

	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
)

// Presence says who takes part in a network match, and how well.
type Presence struct {
	// Joining is zero unless this peer is catching up with the others. Commands
	// given meanwhile are discarded.
	Joining Joining
	// JoinedBy is the way in which it last did, or zero.
	JoinedBy CatchUp

	// DropIn counts down to dropping those who are waited for. It is zero
	// unless one of them is silent.
	DropIn time.Duration
	// VotedToWait are the seats that vote to wait longer. Half of those present carry it.
	VotedToWait []order.Seat
	// NoQuorum says that this peer has looked for a majority and found none.
	// Its player may wait, save and leave, or [Continue].
	NoQuorum bool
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
	Active bool
	Step   JoinStep
	// Way and From, the donor, are known once it has stopped Searching.
	Way  CatchUp
	From order.Seat
	// Progress is that of the step, from 0 to 1.
	Progress float32
	// Asking says that a spectator waits for a player to let it in. Once one has, Wait
	// is how much of the match must yet be played before any of it is old enough to show.
	Asking bool
	Wait   time.Duration
}

// JoinStep is one step of catching up.
type JoinStep uint8

// The steps, in order.
const (
	Searching  JoinStep = iota // for a peer that plays
	Receiving                  // its world, or the commands of past ticks
	Simulating                 // up to the present
	Entering                   // checking the world with the others, and asking for the seat
)

// CatchUp is how a peer catches up with a match that is under way.
type CatchUp uint8

// The ways. Where one is impossible or fails its check, a snapshot is taken instead.
const (
	Quickest   CatchUp = iota + 1 // whichever promises to be
	BySnapshot                    // another peer's world
	ByReplay                      // every tick since the start
	ByOwn                         // this peer's last world, and the ticks since
)

func wayNames() []string { return []string{"quickest", "snapshot", "replay", "own"} }

// String is the way's name on the command line.
func (w CatchUp) String() string { return wayNames()[min(max(w, Quickest), ByOwn)-1] }

// ParseCatchUp undoes [CatchUp.String].
func ParseCatchUp(name string) (CatchUp, error) {
	i := slices.Index(wayNames(), name)
	if i < 0 {
		return 0, msg.Error("match.no_such_catch_up", msg.Text("Name", strconv.Quote(name)))
	}
	return CatchUp(i + 1), nil
}

// Watchers says who watches a network match.
type Watchers struct {
	// Spectators are watching. Callers wait for a player to [Admit] them.
	Spectators, Callers []Spectator
	// Dismissed were refused or sent away, whether or not they have gone.
	Dismissed []wire.Key
	// SpectatorDelay is how far behind those who are not Live are kept, by the match's clock.
	SpectatorDelay time.Duration
	// Behind says that this peer is one of them.
	Behind bool
}

// Lag says how far behind a spectator is: "live", or "2 minutes behind".
func (g *Watchers) Lag(s Spectator) msg.Message {
	if s.Live {
		return lobby.DelayMessage(0)
	}
	return lobby.DelayMessage(g.SpectatorDelay)
}

// Spectator is somebody without a seat, who watches or asks to.
type Spectator struct {
	Key  wire.Key
	Name string
	// Live says that it is not kept behind.
	Live bool
}

// Announcements says who has come, gone or held the match back between two statuses of the match at the seat self.
func Announcements(match *setup.Match, self order.Seat, before, now *Status) (lines []msg.Message) {
	if now.Phase > Playing || now.Outcome.Over || now.Joining.Active {
		return nil
	}
	tell := func(code msg.Code, args ...msg.Arg) { lines = append(lines, msg.New(code, args...)) }
	tellOf := func(seats []order.Seat, code msg.Code) {
		for _, seat := range seats {
			if seat != self {
				tell(code, msg.Part("Name", match.Label(seat)))
			}
		}
	}
	if before.Joining.Active {
		before = new(Status) // what it knew is stale, and no ground for comparing
		if int(self) < len(match.Seats) {
			tell("news.you_are_back")
		}
	}
	tellOf(added(before.Left, now.Left), "news.left")
	tellOf(added(slices.Concat(before.Gone, before.Away), now.Gone), "news.left")
	tellOf(added(before.Away, now.Away), "news.away")
	tellOf(added(joining(before), joining(now)), "news.rejoining")
	tellOf(added(slices.Concat(now.Away, now.Gone, now.Left), slices.Concat(before.Away, before.Gone)), "news.back")
	for _, s := range newcomers(before.Callers, now.Callers) {
		tell("news.asks_to_watch", msg.Text("Name", s.Name))
	}
	for _, s := range newcomers(before.Spectators, now.Spectators) {
		tell("news.watching", msg.Text("Name", s.Name), msg.Part("Lag", now.Lag(s)))
	}
	for _, s := range newcomers(now.Spectators, before.Spectators) {
		if slices.Contains(now.Dismissed, s.Key) {
			tell("news.sent_away", msg.Text("Name", s.Name))
		} else {
			tell("news.stopped_watching", msg.Text("Name", s.Name))
		}
	}
	if before.Speed != 0 && before.Speed != now.Speed {
		tell("news.speed", msg.Part("Name", match.Label(now.SpeedBy)), msg.Int("Speed", now.Speed))
	}
	return lines
}

// Doing says what is going on, for a progress bar.
func (j *Joining) Doing() msg.Message {
	switch {
	case j.Asking:
		return msg.New("joining.asking")
	case j.Wait > 0:
		return msg.New("joining.delayed")
	}
	steps := [...]msg.Code{"joining.searching", "joining.receiving", "joining.simulating", "joining.entering"}
	return msg.New(steps[j.Step])
}

// added returns the items that now has more of than before.
func added[T comparable](before, now []T) []T {
	now = slices.Clone(now)
	for _, item := range before {
		if i := slices.Index(now, item); i >= 0 {
			now = slices.Delete(now, i, i+1)
		}
	}
	return now
}

// newcomers goes by the keys, since a name gets a number while another is like it.
func newcomers(before, now []Spectator) []Spectator {
	return slices.DeleteFunc(slices.Clone(now), func(s Spectator) bool {
		return slices.ContainsFunc(before, func(old Spectator) bool { return old.Key == s.Key })
	})
}

func joining(s *Status) (seats []order.Seat) {
	for _, peer := range s.Peers {
		if peer.Joining {
			seats = append(seats, peer.Seat)
		}
	}
	return seats
}
