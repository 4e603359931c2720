package online

import (
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/net/signaling"
	"github.com/ackack-rts/ackack/sim/msg"
)

// This file takes a peer from its address through the lobby to the match, and keeps its view current.

// setAddress notes the address that this peer has come in by, which is one to tell friends.
func (p *peer) setAddress(address string) {
	room, ok := signaling.ParseRoom(address)
	if !ok {
		p.game.address = address
		p.view.Link = pageLink(address)
		return
	}
	room.Endpoint = ""
	p.game.address = room.String()
	p.endpoint.room, p.endpoint.key = room, signaling.NewEndpointKey()
	p.self.Server = room.Server // for a host who has come back by a link, and opens the rematch
	p.view.Link, p.view.Code = room.String(), room.Code
	p.view.Addresses = []string{room.String()}
}

// advance lets the lobby's state machines act on what has happened, and starts the match if they have.
func (p *peer) advance() error {
	if err := p.role.flush(); err != nil {
		return err
	}
	if p.lobby != nil {
		if err := p.lobby.observe(&p.view); err != nil {
			return err
		}
		p.react()
		if err := p.role.flush(); err != nil {
			return err
		}
	}
	if !p.view.Started {
		p.showLobby()
		return nil
	}
	p.self.Spectate = p.view.Self < 0
	if p.self.Spectate && p.endpoint.listener != nil { // only players serve a match
		p.links.detach(p.endpoint.conn())
		p.endpoint.listener.close()
		p.endpoint.listener = nil
	}
	setup := p.lobby.setup
	setup.Options, setup.UnitLimit = p.view.Options.Options, p.view.Options.UnitLimit
	setup.Place(p.view.Seats.Taken())
	p.game.match = setup.ID()
	return p.startWith(&setup, nil)
}

// react reports the links to the other players, and plays a bot's part.
func (p *peer) react() {
	if p.view.Phase != InLobby || p.view.Started || p.view.Self < 0 {
		return
	}
	p.lobby.guest.ReportLinks(p.lobby.linkedTo)
	switch {
	case p.self.Bot == 0:
	case p.host == nil && !p.view.Seats[p.view.Self].Ready:
		p.lobby.guest.SetReady(true)
	case p.host != nil && p.host.room.State().Full() && p.host.room.State().Obstacle() == nil:
		p.view.Problem = msg.Of(p.host.room.Start(p.awake()))
	}
}

func (p *peer) showLobby() {
	v := &p.view
	v.Fetched, v.Fetching = p.role.progress()
	v.ServerDown = p.entry.serverLost
	if p.endpoint.claimed != nil {
		v.ServerDown = p.endpoint.claimed.Down()
	}
	if p.host != nil {
		v.FirewallHint = p.host.firewallHint()
		p.endpoint.listener.advertise(&p.game, v.Map, nil)
	} else {
		v.WaitingFor = p.entry.waitingFor(v.Fetching)
	}
	p.session.publish(*v)
}

// startWith hands the links to a match: one that begins now, or that is under way.
// It takes what [setupClient] returns, and so does nothing without a set-up.
func (p *peer) startWith(setup *setup.Match, err error) error {
	if setup == nil {
		return err
	}
	running, err := startMatch(p.node, setup)
	if err != nil {
		return fatal{err}
	}
	v := &p.view
	v.Problem = msg.Message{}
	if p.host != nil && p.game.past != nil {
		v.Problem = msg.Of(p.self.Data.GiveUpSeat(p.game.past))
	}
	p.members = newMembership(&p.admission, running, setup)
	if err := p.members.issueTicket(setup); err != nil {
		v.Problem = msg.Of(err)
	}
	for _, l := range p.links.all(func(l *link) bool { return l.remote != nil && !l.closing() }) {
		p.sayHello(l)
		p.members.admit(l)
	}
	// Guests who have no link to each other yet can then make one, even if their host is lost first.
	for _, l := range p.links.all(func(l *link) bool { return p.host != nil && l.seated }) {
		p.links.send(l, message{kind: directoryKind, directory: p.game.directory()})
	}
	p.showMatch(setup)
	return nil
}

func (p *peer) showMatch(setup *setup.Match) {
	v := &p.view
	v.rematch = p.planRematch(*setup) // from the lobby's view
	v.Phase = Started
	v.WaitingFor, v.Fetching = msg.Message{}, false
	v.Map, v.Rules = setup.Map, setup.Rules
	p.members.match.show(v)
	if !p.endpoint.inRoom() {
		v.Addresses = p.endpoint.addresses()
	}
	p.endpoint.listener.advertise(&p.game, v.Map, setup.Seats)
	p.session.publish(*v)
}

// learnEndpoints takes another's word for where the members are that have not said so themselves.
func (p *peer) learnEndpoints(d directory) {
	for seat, addresses := range d {
		if m := &p.game.members[seat]; len(m.endpoints) == 0 {
			m.endpoints = p.endpoint.usable(addresses)
		}
	}
	if p.game.started {
		p.members.noteAddresses()
	}
}

func (p *peer) onRoomKey(key signaling.RoomKey) {
	if !p.endpoint.claim(key) {
		return
	}
	p.links.attach(p.endpoint.conn())
	p.view.Claim = key
	if p.view.HostsRematch() { // a host who has rejoined its match opens the same room again after it
		p.view.rematch = new(*p.view.rematch)
		p.view.rematch.config.Claim = key
		p.session.publish(p.view)
	}
}
