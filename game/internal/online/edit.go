package online

import (
	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/rules"
)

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
	s.editGate(func(g *lobby.Access) { *g = withPassword(*g, password) })
}

// SetWatching changes the terms for spectators. To admit none sends those away who are here.
func (s *Session) SetWatching(w lobby.Watching) { s.editGate(func(g *lobby.Access) { g.Watching = w }) }

// Kick sends a guest away, and bars its address from the lobby and the match.
func (s *Session) Kick(guest wire.Peer) { s.asHost(func(h *lobbyHost) error { return h.kick(guest) }) }

// Forgive lets those who were kicked come back.
func (s *Session) Forgive() { s.editGate(func(g *lobby.Access) { g.Banned = nil }) }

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

func (s *Session) editGate(edit func(*lobby.Access)) {
	s.asHost(func(h *lobbyHost) error {
		gate := h.game.gate
		edit(&gate)
		return h.setGate(gate)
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
