// Package online hosts and joins network matches, for the window and for bots.
//
// A [Session] ties the passive lobby to the real network: it links its peer to
// the others, carries the lobby's messages, and at the start hands those links
// to a [match.Runner]. From then on the host is nobody special.
//
// Each seat has a key, made on entering the lobby. Both ends of a link begin by
// proving theirs, so a link speaks for one seat whoever introduced the two. The
// key is kept in a ticket, with which a restarted game gets its seat back. While
// a match runs, a session keeps making links to the members that it does not
// hear; what their silence means for the match is not decided here.
package online

import (
	"context"
	"errors"
	"sync"

	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/net/lobby"
	"github.com/ackack-rts/ackack/net/signaling"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/rules"
)

// DefaultPort is where a host listens unless told otherwise.
const DefaultPort = signaling.DefaultPort

// Player describes whoever plays at this peer.
type Player struct {
	Name string
	// Bot, unless zero, is the level of a computer player that takes the seat.
	// It is always ready, and as the host starts when the seats are full.
	Bot ai.Level
	// InjectDesync is passed on to [match.Config].
	InjectDesync fixed.Tick
	// Record is passed on to [match.Options].
	Record record.Sink

	// Listen is where the page and the signalling are served: "address:port", of
	// which either part may be left out. A host's default is DefaultPort on every
	// interface. A guest's is the port that it joined at, or any if that is in use.
	Listen string
	// Server is the room server that the player has named, if any. It is contacted
	// only to join by a bare code, or to host through it.
	Server string
	// Page is the address that a browser has the game from.
	Page string
	// Data is nil for a player that cannot rejoin after a restart.
	Data *Data
	// Rejoin is how to catch up with a running match. Zero is the quickest way.
	Rejoin match.Way
	// Spectate has the player watch, without a seat.
	Spectate bool
}

// Phase is how far a session has come.
type Phase uint8

// The phases.
const (
	Connecting Phase = iota
	InLobby
	Started // see View.Match
	Failed  // before the start; see View.Err
)

// View is a session as it stands. Nothing that it refers to changes later.
type View struct {
	Phase Phase
	Err   error
	// Awaiting says that a spectator is connected, and the match has yet to start.
	Awaiting bool

	// State has the seats, and in Obstacle the reason why Start would fail. A
	// computer seat's Level is an ai.Level.
	lobby.State
	// Self is this peer's index in Seats.
	Self  int
	Map   *grid.Map
	Rules *rules.Rules
	// Notice says why the host's latest change was refused, or a guest was.
	// Once started, it says why the seat's key could not be kept.
	Notice string

	Hosting bool
	// Addresses are what friends can type to join, the likeliest first.
	Addresses []string
	// Link opens the game in a browser, unless it is empty and NoBrowser says why.
	Link, NoBrowser string
	// Code is that of the room, in a game through a server. Claim, which only its
	// host has, opens the room again under the same code.
	Code  string
	Claim signaling.RoomKey
	// ServerDown says that nobody new can come, until the server is back.
	ServerDown bool

	// Match is the running match. Its Leave ends the session too.
	Match *match.Runner
}

// Session is one peer's way into a network match. Any goroutine may call its
// methods, and only Close waits. Changes show in a later View.
type Session struct {
	requests chan func(*peer)
	changed  chan struct{}
	cancel   context.CancelFunc
	done     chan struct{}

	mu   sync.Mutex
	view View
}

// maxRequests is how many calls may wait for the session's goroutine.
const maxRequests = 64

func newSession(v View) (*Session, context.Context) {
	ctx, cancel := context.WithCancel(context.Background())
	return &Session{
		requests: make(chan func(*peer), maxRequests), changed: make(chan struct{}, 1),
		cancel: cancel, done: make(chan struct{}), view: v,
	}, ctx
}

// HostConfig describes a lobby to open.
type HostConfig struct {
	Player
	// Setup is what will be played. Of its Seats only Team, Computer and Level
	// count: the first that is no computer's is the host's, and the others are
	// open. Without Seats, the map's starts are all open.
	Setup match.Setup
	// Saved, if not nil, is played instead: what [match.Recording.Resume] returned.
	// The host takes its Seat, which must not be a computer's, and the other people's are open.
	Saved *match.Config
	// Through has the lobby be a room on the player's Server, and not on the LAN.
	Through bool
	// Claim, unless empty, is an earlier View's.
	Claim signaling.RoomKey
}

// View returns the session as it stands.
func (s *Session) View() View {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.view
}

// Changed yields after the View may have changed, for one reader.
func (s *Session) Changed() <-chan struct{} { return s.changed }

func (s *Session) publish(v View) {
	s.mu.Lock()
	s.view = v
	s.mu.Unlock()
	select {
	case s.changed <- struct{}{}:
	default:
	}
}

func (s *Session) fail(err error) {
	v := s.View()
	v.Phase, v.Err = Failed, err
	s.publish(v)
}

// Leave quits the lobby or the match, and frees the port shortly after.
func (s *Session) Leave() { s.cancel() }

// Close leaves, and waits until the others have been told: a few seconds at most.
func (s *Session) Close() {
	s.Leave()
	<-s.done
}

// SetReady agrees to the match as it is set up now. Any change withdraws that.
func (s *Session) SetReady(ready bool) {
	s.request(func(p *peer) error {
		p.guest.SetReady(ready)
		return nil
	})
}

// SetSide sets a seat's team and colour, from 0 to 7. The host may set any
// seat's, a guest its own. A colour that is taken becomes the next free one.
func (s *Session) SetSide(seat int, team, colour uint8) {
	s.request(func(p *peer) error {
		switch {
		case p.room != nil:
			return p.room.SetSide(seat, team, colour)
		case seat != p.view.Self:
			return errHostOnly
		}
		p.guest.SetSide(team, colour)
		return nil
	})
}

// SetComputer gives a seat that no person has to a computer. Like the methods
// below, it is for the host only.
func (s *Session) SetComputer(seat int, level ai.Level) {
	s.asHost(func(p *peer) error { return p.room.SetComputer(seat, uint8(level)) })
}

// SetOpen opens a computer's seat to people.
func (s *Session) SetOpen(seat int) { s.asHost(func(p *peer) error { return p.room.SetOpen(seat) }) }

// AddSeat adds an open seat, if the map has room.
func (s *Session) AddSeat() { s.asHost(func(p *peer) error { return p.room.AddSeat() }) }

// RemoveSeat takes away a seat that no person has.
func (s *Session) RemoveSeat(seat int) {
	s.asHost(func(p *peer) error { return p.room.RemoveSeat(seat) })
}

// SetMap changes the map, and adds or removes open seats to fit its starts.
func (s *Session) SetMap(m *grid.Map) {
	s.asHost(func(p *peer) error {
		setup := p.setup
		setup.Map = m
		if err := offer(p.room, setup); err != nil {
			return err
		}
		return fillUp(p.room, len(m.Starts))
	})
}

// Start begins the match without the open seats, unless there is an obstacle.
func (s *Session) Start() { s.asHost(func(p *peer) error { return p.room.Start() }) }

var errHostOnly = errors.New("only the host can change that")

func (s *Session) asHost(f func(*peer) error) {
	s.request(func(p *peer) error {
		if p.room == nil {
			return errHostOnly
		}
		return f(p)
	})
}

// request has f called if the peer is in a lobby. It drops a click that finds so
// many before it: the session has ended.
func (s *Session) request(f func(*peer) error) {
	select {
	case s.requests <- func(p *peer) {
		if p.guest != nil && p.link == nil {
			p.note(f(p))
		}
	}:
	default:
	}
}
