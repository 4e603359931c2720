package online

import (
	"errors"

	"github.com/ackack-rts/ackack/net/lobby"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/grid"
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
		case p.room != nil:
			return p.room.Change(c)
		case c.Seat != p.view.Self || c.Aspect > lobby.Start:
			return errHostOnly
		}
		p.guest.Choose(c.Aspect, c.To)
		return nil
	})
}

// SetMap changes the map, and fits the seats to its starts. Like the methods below, it is for the host only.
func (s *Session) SetMap(m *grid.Map) {
	s.asHost(func(p *peer) error {
		setup := p.setup
		setup.Map = m
		return offer(p.room.Room, setup)
	})
}

// SetRules changes the rules.
func (s *Session) SetRules(r *rules.Rules) {
	s.asHost(func(p *peer) error {
		setup := p.setup
		setup.Rules = r
		return offer(p.room.Room, setup)
	})
}

// SetOptions changes the options.
func (s *Session) SetOptions(o Options) {
	s.asHost(func(p *peer) error { return p.room.SetOptions(o.encode()) })
}

// SetPassword asks all who come from now on for a password, or with a blank one for none.
func (s *Session) SetPassword(password string) {
	s.asHost(func(p *peer) error { return p.setGate(withPassword(p.gate, password)) })
}

// SetWatching changes the terms for spectators. To admit none sends those away who are here.
func (s *Session) SetWatching(terms lobby.Watching) {
	s.asHost(func(p *peer) error {
		gate := p.gate
		gate.Watching = terms
		return p.setGate(gate)
	})
}

// Kick sends a guest away, and bars its address from the lobby and the match.
func (s *Session) Kick(guest wire.Peer) { s.asHost(func(p *peer) error { return p.kick(guest) }) }

// Forgive lets those who were kicked come back.
func (s *Session) Forgive() {
	s.asHost(func(p *peer) error {
		gate := p.gate
		gate.Barred = nil
		return p.setGate(gate)
	})
}

// Start begins the match with the seats that are taken, unless there is an obstacle.
func (s *Session) Start() {
	s.asHost(func(p *peer) error {
		if err := p.checkSaved(); err != nil {
			return err
		}
		return p.room.Start(p.clock())
	})
}

var errHostOnly = errors.New("only the host can change that")

func (s *Session) asGuest(f func(*lobby.Guest)) {
	s.request(func(p *peer) error {
		f(p.guest)
		return nil
	})
}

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
