package online

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/game/internal/record"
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
	p.members = newMembership(&p.auth, running, setup)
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

// A match ends its sessions. For a rematch the host opens its lobby again, at the same address
// and as it was left, and the others join that anew. Their seats wait for them by name.
const (
	// returnTimeout allows for a host whose game is still finishing the match.
	returnTimeout = 10 * time.Second
	returnEvery   = 500 * time.Millisecond
)

const errHostStillPlaying msg.Code = "online.host_still_playing"

// previousMatch is what a player brings from a match to its lobby, so as not to be asked for the password again.
type previousMatch struct {
	match  matchID
	access lobby.Access
}

// rematchPlan is the way back to the lobby that a match came from.
type rematchPlan struct {
	// config is a host's. A guest needs only its Player, and the address.
	config  HostConfig
	hosts   bool
	address string
}

// planRematch is called as the match starts here.
func (p *peer) planRematch(setup setup.Match) *rematchPlan {
	game := &p.game
	c := HostConfig{
		Player: p.self.Player, Setup: setup, Through: p.endpoint.inRoom(), Claim: p.view.Claim,
		seats: lobby.Reopen(setup.Seats), hostSeat: game.seatOf(game.host),
	}
	c.Name = p.self.displayName()
	c.InjectDesync = 0
	c.previous = previousMatch{game.match, game.access}
	address, hosts := game.address, game.host == p.self.publicKey()
	switch {
	case p.lobby == nil && !c.Through && c.hostSeat >= 0 && len(game.members[c.hostSeat].endpoints) > 0:
		address = game.members[c.hostSeat].endpoints[0] // it may have come in through any player
	case p.host != nil && !p.view.Saved:
		// The match has lost the open seats, and its map has the starts in another order.
		c.Setup.Map = p.lobby.setup.Map
		c.seats, c.hostSeat = p.view.Seats, p.view.Self
	}
	c.Setup.Seed = rand.Uint64N(1_000_000)
	c.Setup.Seats = nil
	if c.Setup.Minds != nil { // a saved match begins anew
		c.Setup.World, c.Setup.Minds = nil, nil
		c.Setup.Pending = nil
	}
	if hosts && !c.Through {
		c.Listen = p.endpoint.listener.address()
	}
	return &rematchPlan{c, hosts, address}
}

// Rematch returns a new session in the lobby that this one's match came from. Call it once that
// match is Done. Its next match has a record and a ticket of its own. A guest's failure shows in the View.
func (s *Session) Rematch(sink record.Sink, data *Data) (*Session, error) {
	plan := s.View().rematch
	if plan == nil {
		return nil, errors.New("there has been no match")
	}
	c := plan.config
	c.Record, c.Data = sink, data
	if plan.hosts {
		return Host(c)
	}
	return newSession(View{}, func(ctx context.Context, next *Session) error {
		j := joiner{ctx, next, c.Player}
		for end := time.Now().Add(returnTimeout); ; time.Sleep(returnEvery) {
			err := j.tryAll(&candidate{address: plan.address}, nil)
			switch {
			case j.settled(err):
				return err
			case time.Now().Before(end):
			case errors.Is(err, errHostStillPlaying):
				return err
			default:
				return msg.Error("online.no_rematch")
			}
		}
	}), nil
}
