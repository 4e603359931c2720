// Package online hosts and joins network matches, for the window and for bots.
//
// A [Session] ties the passive lobby to the real network: it links its peer to
// the others, carries the lobby's packets, and at the start hands those links
// to the match. From then on the host is nobody special.
//
// Each seat has a key, made on entering the lobby. Both ends of a link begin by
// proving theirs, so a link speaks for one seat whoever introduced the two. The
// key is kept in a ticket, with which a restarted game gets its seat back. While
// a match runs, a session keeps making links to the members that it does not
// hear; what their silence means for the match is not decided here.
//
// A session has one goroutine, whose loop is in peer.go. It routes each event to one of
// these parts, which keep their own state and share only what is in node.go:
//
//	linkSet       the WebRTC links, and the signalling connections that set them up
//	endpoint      where others call this peer: its HTTP port, or its place in a server's room
//	upkeep        heartbeats, and closing what is of no more use
//	entry         keeps a link to whoever lets this peer in
//	admission     passwords and bans, before a call is answered and on the link
//	participant   follows the lobby, as its lobbyHost or as a lobbyGuest
//	setupClient   fetches the set-up of a running match, from a setupServer
//	membership    gives each link its seat, or a place among the spectators
//	reconnector   makes new links to members who are not heard
//	runningMatch  the match itself, which only match.go touches
package online

import (
	"context"
	"sync"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/net/signaling"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/rules"
)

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

// newSession runs life as the session's goroutine. Its error shows in the View.
func newSession(v View, life func(context.Context, *Session) error) *Session {
	ctx, cancel := context.WithCancel(context.Background())
	s := &Session{
		requests: make(chan func(*peer), maxRequests), answers: make(chan string, 1), changed: make(chan struct{}, 1),
		cancel: cancel, done: make(chan struct{}), view: v,
	}
	go func() {
		defer close(s.done)
		if err := life(ctx, s); err != nil {
			v := s.View()
			v.Phase, v.Err = Failed, err
			s.publish(v)
		}
	}()
	return s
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
	trySend(s.changed, struct{}{})
}

// Answer tries again while the View has a Challenge: with a password, or if there is no seat, as a spectator.
func (s *Session) Answer(password string) { trySend(s.answers, password) }

// Leave quits the lobby or the match, and frees the port shortly after.
func (s *Session) Leave() { s.cancel() }

// Close leaves, and waits until the others have been told: a few seconds at most.
func (s *Session) Close() {
	s.Leave()
	<-s.done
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
	// Challenge, while Connecting, says that a password is wanted, or that there is [NoSeat]. See [Session.Answer].
	Challenge error
	// WaitingFor, unless zero, says what keeps this peer waiting before the start.
	WaitingFor msg.Message
	// Fetching says that a map and its rules are on their way here, and Fetched what share has come.
	Fetching bool
	Fetched  float32

	// State has the seats, and in Obstacle the reason why Start would fail.
	lobby.State
	// Self is this peer's index in Seats, or -1 for a spectator. Once started, the Match says.
	Self int
	// Peer is this one among the lobby's people.
	Peer    wire.Peer
	Chat    lobby.Chat
	Map     *grid.Map
	Rules   *rules.Rules
	Options Options
	// Problem says why the host's latest change was refused, or a guest was.
	// Once started, it says why the seat's key could not be kept.
	Problem msg.Message

	Hosting bool
	// Addresses are what friends can type to join, the likeliest first.
	Addresses []string
	// Link opens the game in a browser, unless it is empty and NoLink says why.
	Link   string
	NoLink msg.Message
	// Code is that of the room, in a game through a server. Claim, which its host
	// and its match's players have, opens the room again under the same code.
	Code  string
	Claim signaling.RoomKey
	// ServerDown says that nobody new can come, until the server is back.
	ServerDown bool
	// FirewallHint is advice for a host whom nobody seems able to reach.
	FirewallHint msg.Message

	// Match is the running match. Its Leave ends the session too.
	Match  client.Match
	Config *client.Config

	rematch *rematchPlan // once started
}

// HostsRematch reports whether it is this peer that opens the lobby again after the match.
func (v View) HostsRematch() bool { return v.rematch != nil && v.rematch.hosts }
