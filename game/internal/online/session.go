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
//	authenticator passwords and bans, before a call is answered and on the link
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
	"github.com/ackack-rts/ackack/game/internal/setup"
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

// SetReady agrees to the match as it is set up now. Any change withdraws that.
func (s *Session) SetReady(ready bool) { s.asGuest(func(g *lobby.Guest) { g.SetReady(ready) }) }

// Say sends a line to everyone in the lobby.
func (s *Session) Say(text string) { s.asGuest(func(g *lobby.Guest) { g.Say(text) }) }

// TakeSeat moves this peer to an open seat.
func (s *Session) TakeSeat(seat int) { s.asGuest(func(g *lobby.Guest) { g.TakeSeat(seat) }) }

// Watch gives up this peer's seat, and has it stay as a spectator.
func (s *Session) Watch() { s.asGuest((*lobby.Guest).Watch) }

// Change changes a seat. A guest may change only the team, the colour and the start of its own.
func (s *Session) Change(c lobby.Change) {
	s.request(func(p *peer) error {
		switch {
		case p.host != nil:
			return p.host.room.Change(c)
		case c.Seat != p.view.Self || c.Aspect > lobby.Start:
			return lobby.ErrHostOnly
		}
		p.lobby.guest.Choose(c.Aspect, c.To)
		return nil
	})
}

// SetMap changes the map, and fits the seats to its starts. Like the methods below, it is for the host only.
func (s *Session) SetMap(m *grid.Map) { s.editSetup(func(setup *setup.Match) { setup.Map = m }) }

// SetRules changes the rules.
func (s *Session) SetRules(r *rules.Rules) { s.editSetup(func(setup *setup.Match) { setup.Rules = r }) }

// SetOptions changes the options.
func (s *Session) SetOptions(o Options) {
	s.asHost(func(h *lobbyHost) error { return h.room.SetOptions(o.encode()) })
}

// SetPassword asks all who come from now on for a password, or with a blank one for none.
func (s *Session) SetPassword(password string) {
	s.editAccess(func(a *lobby.Access) { *a = withPassword(*a, password) })
}

// SetWatching changes the terms for spectators. To admit none sends those away who are here.
func (s *Session) SetWatching(w lobby.Watching) {
	s.editAccess(func(a *lobby.Access) { a.Watching = w })
}

// Kick sends a guest away, and bars its address from the lobby and the match.
func (s *Session) Kick(guest wire.Peer) { s.asHost(func(h *lobbyHost) error { return h.kick(guest) }) }

// Forgive lets those who were kicked come back.
func (s *Session) Forgive() { s.editAccess(func(a *lobby.Access) { a.Banned = nil }) }

// Start begins the match with the seats that are taken, unless there is an obstacle.
func (s *Session) Start() {
	s.asHost(func(h *lobbyHost) error {
		if err := h.checkSaved(); err != nil {
			return err
		}
		return h.room.Start(h.awake())
	})
}

func (s *Session) editSetup(edit func(*setup.Match)) {
	s.asHost(func(h *lobbyHost) error {
		setup := h.setup
		edit(&setup)
		return offer(h.room.Room, setup)
	})
}

func (s *Session) editAccess(edit func(*lobby.Access)) {
	s.asHost(func(h *lobbyHost) error {
		access := h.game.access
		edit(&access)
		return h.setAccess(access)
	})
}

func (s *Session) asGuest(f func(*lobby.Guest)) {
	s.request(func(p *peer) error {
		f(p.lobby.guest)
		return nil
	})
}

func (s *Session) asHost(f func(*lobbyHost) error) {
	s.request(func(p *peer) error {
		if p.host == nil {
			return lobby.ErrHostOnly
		}
		return f(p.host)
	})
}

// request has f called if the peer is in a lobby. It drops a click that finds so
// many before it: the session has ended.
func (s *Session) request(f func(*peer) error) {
	trySend(s.requests, func(p *peer) {
		if p.lobby != nil && !p.game.started {
			p.view.Problem = msg.Of(f(p))
		}
	})
}
