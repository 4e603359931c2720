// Package online hosts and joins network matches, for the window and for bots.
//
// A [Session] ties the passive lobby to the real network: it links its peer to
// the others, carries the lobby's messages, and at the start hands those links
// to a [realtime.Runner]. From then on the host is nobody special.
//
// Each seat has a key, made on entering the lobby. Both ends of a link begin by
// proving theirs, so a link speaks for one seat whoever introduced the two. The
// key is kept in a ticket, with which a restarted game gets its seat back. While
// a match runs, a session keeps making links to the members that it does not
// hear; what their silence means for the match is not decided here.
package online

import (
	"context"
	"sync"

	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/game/internal/realtime"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/net/lobby"
	"github.com/ackack-rts/ackack/net/signaling"
	"github.com/ackack-rts/ackack/net/wire"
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
	// Record is passed on to [realtime.Options].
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
	// Password is the lobby's, for its host, and otherwise the one to try.
	Password string
	// Find, if not nil, is asked for the game on a computer whose name the network's DNS does not know.
	Find func(Player) Finder

	returning returning // from a match, to its lobby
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
	// Challenge, while Connecting, says that a password is wanted. See [Session.Answer].
	Challenge error

	// State has the seats, and in Obstacle the reason why Start would fail. A
	// computer seat's Level is an ai.Level.
	lobby.State
	// Self is this peer's index in Seats, or -1 for a spectator. Once started, the Match says.
	Self int
	// Peer is this one among the lobby's visitors.
	Peer    wire.Peer
	Chat    lobby.Chat
	Map     *grid.Map
	Rules   *rules.Rules
	Options Options
	// Notice says why the host's latest change was refused, or a guest was.
	// Once started, it says why the seat's key could not be kept.
	Notice string

	Hosting bool
	// Addresses are what friends can type to join, the likeliest first.
	Addresses []string
	// Link opens the game in a browser, unless it is empty and NoBrowser says why.
	Link, NoBrowser string
	// Code is that of the room, in a game through a server. Claim, which its host
	// and its match's players have, opens the room again under the same code.
	Code  string
	Claim signaling.RoomKey
	// ServerDown says that nobody new can come, until the server is back.
	ServerDown bool
	// Firewall is advice for a host whom nobody seems able to reach.
	Firewall string

	// Match is the running match. Its Leave ends the session too.
	Match *realtime.Runner

	reunion *reunion // once started
}

// Session is one peer's way into a network match. Any goroutine may call its
// methods, and only Close waits. Changes show in a later View.
type Session struct {
	requests chan func(*peer)
	answers  chan string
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
		requests: make(chan func(*peer), maxRequests), answers: make(chan string, 1), changed: make(chan struct{}, 1),
		cancel: cancel, done: make(chan struct{}), view: v,
	}, ctx
}

// HostConfig describes a lobby to open.
type HostConfig struct {
	Player
	// Setup is what will be played. The first of its Seats that is no computer's is
	// the host's, and the other people's are open. The map's further starts are
	// closed. Without Seats, all are open.
	Setup match.Setup
	// Saved, if not nil, is played instead: what [match.Recording.Resume] returned.
	// The host takes its Seat, which must not be a computer's, and the other people's are open.
	Saved *match.Config
	// Through has the lobby be a room on the player's Server, and not on the LAN.
	Through bool
	// Claim, unless empty, is an earlier View's.
	Claim signaling.RoomKey
	// NoSpectators keeps them from the lobby and from its match.
	NoSpectators bool

	// seats, for a rematch, take the place of the Setup's.
	seats    lobby.Seats
	hostSeat int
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
